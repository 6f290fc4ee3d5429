"""The whole installation as one script, for teams that have the `mysql` client and no Python."""

from spamsql.schema import guard, migrate, routines
from spamsql.schema.names import LOCK_WAIT_SECONDS, REVISION, VERSION_TABLE, migration_lock

HEADER = f"""\
-- Installs or upgrades spamsql (revision {REVISION}). It is safe to run again.
--   mysql DATABASE < this_file.sql
"""


def install_script() -> str:
    revisions = reversed(list(migrate.revisions().walk_revisions()))
    lock = migration_lock()
    statements = [
        *routines.SESSION_SETUP,
        "SET autocommit = 1",
        _stop_with("IF(DATABASE() IS NULL, 'No database selected', NULL)"),
        _stop_with(f"IF(GET_LOCK({lock}, {LOCK_WAIT_SECONDS}), NULL, 'A migration is running')"),
        _stop_with(f"CONCAT('The ', ({guard.stranger_query()}), ' {guard.ADVICE}')"),
        f"CREATE TABLE IF NOT EXISTS {VERSION_TABLE} (version_num VARCHAR(32) PRIMARY KEY)",
        _stop_with(
            f"(SELECT 'The database is newer than this script' FROM {VERSION_TABLE}"
            f" WHERE version_num > '{REVISION}')"
        ),
        *(sql for revision in revisions for sql in getattr(revision.module, "STATEMENTS", [])),
        *(sql for it in routines.shipped() for sql in (routines.drop(it.name), it.create)),
        "START TRANSACTION",
        f"DELETE FROM {VERSION_TABLE} WHERE version_num > ''",
        f"INSERT INTO {VERSION_TABLE} VALUES ('{REVISION}')",
        "COMMIT",
        f"DO RELEASE_LOCK({lock})",
    ]
    return f"{HEADER}DELIMITER ;;\n\n" + "".join(f"{sql};;\n\n" for sql in statements)


def _stop_with(reason: str) -> str:
    """Fails unless `reason` is NULL. A script cannot SIGNAL, but a bad mode is quoted in full."""
    return (
        f"SELECT {reason} INTO @spamsql_refusal;;\n"
        f"SET SESSION sql_mode = IFNULL(@spamsql_refusal, '{routines.SQL_MODE}')"
    )
