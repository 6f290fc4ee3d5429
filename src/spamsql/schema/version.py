"""Compares a database's revision with the one this client was released with."""

from spamsql.errors import NotMigratedError, SchemaTooNewError, SchemaTooOldError
from spamsql.schema.names import REVISION

MIGRATE = "Run `spamsql migrate` or SpamFilter.migrate()."


def refuse_newer(revision: str | None) -> None:
    if revision is not None and revision > REVISION:
        raise SchemaTooNewError(
            f"The database is at revision {revision}, newer than this client's {REVISION}."
            " Upgrade the spamsql package."
        )


def require_current(revision: str | None) -> None:
    refuse_newer(revision)
    if revision is None:
        raise NotMigratedError(f"spamsql is not installed in this database. {MIGRATE}")
    if revision < REVISION:
        raise SchemaTooOldError(
            f"The database is at revision {revision}, and this client needs {REVISION}. {MIGRATE}"
        )
