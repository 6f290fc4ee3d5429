"""Reads the routines in sql/, and brings a database's copies into line with them."""

import hashlib
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from spamsql.connection.failures import LOCK_WAIT_TIMEOUT, translate
from spamsql.connection.statements import VERBATIM
from spamsql.errors import BusyError
from spamsql.schema import macros
from spamsql.schema.names import LOCK_WAIT_SECONDS, MARK, source_folder

# A routine keeps the mode and the collation of the session that created it.
SQL_MODE = "STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION"
SESSION_SETUP = ("SET NAMES utf8mb4 COLLATE utf8mb4_bin", f"SET SESSION sql_mode = '{SQL_MODE}'")


@dataclass(frozen=True)
class Routine:
    name: str
    checksum: str
    create: str


@cache
def _macros() -> dict[str, macros.Macro]:
    files = sorted(source_folder("sql").glob("*/macros/*.sql"))
    return macros.parse("\n".join(file.read_text("utf-8") for file in files))


def expand(sql: str) -> str:
    """`sql` as the server gets it: no comments, and the macros of sql/ pasted in."""
    return macros.expand(macros.strip_comments(sql), _macros())


@cache
def shipped() -> list[Routine]:
    """Internal routines come first, so that a public one never appears before what it calls."""
    routines = []
    for file in source_folder("sql").glob("*/*.sql"):
        text = expand(file.read_text("utf-8")).removesuffix(";")
        checksum = hashlib.sha256(text.encode()).hexdigest()[:12]
        create = text.replace("COMMENT '", f"COMMENT '{MARK} {checksum} ", 1)
        routines.append(Routine(file.stem, checksum, create))
    return sorted(routines, key=lambda it: (not it.name.startswith("spamsql_"), it.name))


def installed(connection: Connection) -> dict[str, str]:
    """The checksum of each of our routines in the connection's database, by name."""
    rows = connection.exec_driver_sql(
        "SELECT routine_name, CAST(routine_comment AS CHAR) FROM information_schema.routines"
        " WHERE routine_schema = DATABASE() AND routine_type = 'PROCEDURE'"
    )
    return {name: comment.split()[1] for name, comment in rows if comment.startswith(f"{MARK} ")}


def drop(name: str) -> str:
    return f"DROP PROCEDURE IF EXISTS `{name}`"


def install(connection: Connection, *, force: bool = False) -> None:
    """Replace only what has changed: a routine is briefly absent while it is replaced."""
    checksums = installed(connection)
    for routine in shipped():
        if checksums.pop(routine.name, None) != routine.checksum or force:
            _drop_gently(connection, routine.name)
            connection.exec_driver_sql(routine.create, execution_options=VERBATIM)
    for obsolete in checksums:
        _drop_gently(connection, obsolete)


def uninstall(connection: Connection) -> None:
    for name in installed(connection):
        connection.exec_driver_sql(drop(name))


def _drop_gently(connection: Connection, name: str) -> None:
    """A DROP waits for each open transaction that has used the routine, and new calls queue
    behind it. So it waits a second at a time, and lets them through in between."""
    connection.exec_driver_sql("SET SESSION lock_wait_timeout = 1")
    for _ in range(LOCK_WAIT_SECONDS // 2):
        try:
            connection.exec_driver_sql(drop(name))
            break
        except DBAPIError as error:
            if translate(error).code != LOCK_WAIT_TIMEOUT:
                raise
        connection.exec_driver_sql("DO SLEEP(1)")
    else:
        raise BusyError(f"An open transaction has used {name}. End it, and migrate again.")
    connection.exec_driver_sql("SET SESSION lock_wait_timeout = DEFAULT")
