"""The one place where a driver's exception becomes one of ours."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from spamsql import errors
from spamsql.schema.version import MIGRATE

# A routine is missing, or does not match its caller. Both happen briefly during a migration.
ROUTINE_GAP = (1305, 1318)
NO_SUCH_TABLE = 1146
# The server turned the write away untouched: it is a replica, or no longer the primary.
READ_ONLY_SERVER = (1290, 1836)
LOCK_WAIT_TIMEOUT = 1205
# Conflicts that take the whole transaction with them, and not just the call.
ENDS_TRANSACTION = (1020, 1213, 3101)
# By KILL QUERY, and by MariaDB's max_statement_time.
KILLED = (1317, 1969)
# What a driver means when it gives no number and calls the connection closed.
_GONE = 2006
_BY_DRIVER = (2002, 2003, 2005, _GONE, 2013, 2026, 2055)

_KINDS: list[tuple[tuple[int, ...], type[errors.SpamSQLError], str]] = [
    # Our routines' own numbers, from sql/common/macros/refusals.sql.
    ((30001, 30002, 30004, 30006), errors.InvalidInputError, "{}"),
    ((30003,), errors.LimitError, "{}"),
    ((30005,), errors.ConflictError, "{}"),
    ((1153, 1301, 2020), errors.LimitError, "{}. Send less, or raise max_allowed_packet."),
    (
        (1197, 3100, 3231),
        errors.LimitError,
        "{}. The transaction was rolled back, most likely for its size: prune the user, or raise"
        " group_replication_transaction_size_limit or max_binlog_cache_size.",
    ),
    (
        (1045, 1130, 1698, 1820, 1862, 2059, 2061, 3118, 4151),
        errors.AuthenticationError,
        "{}. Check the account's name and password.",
    ),
    (
        (1044, 1142, 1143, 1227, 1370),
        errors.PermissionDeniedError,
        "{}. Check the database's name and the account's grants; `spamsql doctor` lists them.",
    ),
    (
        (*READ_ONLY_SERVER, 1792),
        errors.PermissionDeniedError,
        "{}. Write to the primary, outside any read-only transaction.",
    ),
    ((1046,), errors.ConfigurationError, "{}. End the URL with the database's name."),
    ((1049,), errors.ConfigurationError, "{}. Create it, or correct the URL."),
    (
        (*ROUTINE_GAP, NO_SUCH_TABLE),
        errors.NotMigratedError,
        f"spamsql is not fully installed in this database ({{}}). {MIGRATE}",
    ),
    ((LOCK_WAIT_TIMEOUT, *ENDS_TRANSACTION), errors.BusyError, "{}. Nothing was written."),
    (KILLED, errors.DatabaseError, "The server stopped the call ({})."),
    ((3024,), errors.CallTimeoutError, "The server did not answer in time ({})."),
    (
        (1040, 1053, 1152, *range(1158, 1162), 1203, 1927, 4031, *_BY_DRIVER),
        errors.ServerUnreachableError,
        "The server cannot be reached ({}). Check that it runs, and the URL's host and port.",
    ),
]
_BY_NUMBER = {number: (kind, advice) for numbers, kind, advice in _KINDS for number in numbers}


def translate(error: Exception) -> errors.SpamSQLError:
    if isinstance(error, errors.SpamSQLError):
        return error
    if isinstance(error, exc.TimeoutError):
        return errors.CallTimeoutError("Every pooled connection stayed busy. Raise pool_size.")
    if isinstance(error, exc.DBAPIError) and isinstance(error.orig, Exception):
        error = error.orig
    number, message = _number_and_message(error)
    kind, advice = _BY_NUMBER.get(number or 0, (errors.DatabaseError, "{}"))
    return kind(advice.format(message.rstrip(".")), number)


def was_cut_short(error: errors.SpamSQLError) -> bool:
    """Whether the call may have ended at any point, its commit included."""
    return isinstance(error, errors.ServerUnreachableError) or error.code in KILLED


@contextmanager
def translated() -> Iterator[None]:
    """For code that talks to the server through SQLAlchemy."""
    try:
        yield
    except exc.SQLAlchemyError as error:
        raise translate(error) from error


def _number_and_message(error: Exception) -> tuple[int | None, str]:
    number = getattr(error, "errno", None)  # mysql-connector-python, and the socket's own errors
    if isinstance(number, int) and number >= 1000:
        return number, str(getattr(error, "msg", error))
    match error.args:
        case (int(number), str(message), *_) if abs(number) >= 1000:  # The others, and Django
            return number, message
    # Each driver has its own classes, under the names that the DB-API gives them.
    if isinstance(error, OSError) or type(error).__name__ in ("InterfaceError", "OperationalError"):
        return _GONE, f"the connection is closed: {error}"
    return None, str(error)
