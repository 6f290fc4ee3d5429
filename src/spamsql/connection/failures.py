"""The one place where a driver's exception becomes one of ours."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from spamsql import errors
from spamsql.schema.version import MIGRATE

# Our routines' own numbers, from sql/common/macros/refusals.sql.
REFUSALS = range(50001, 50007)
# A routine is missing, or does not match its caller. Both happen briefly during a migration.
ROUTINE_GAP = (1305, 1318)
NO_SUCH_TABLE = 1146
# The server turned the write away untouched: it is a replica, or no longer the primary.
READ_ONLY_SERVER = (1290, 1836)

_KINDS: list[tuple[tuple[int, ...], type[errors.SpamSQLError], str]] = [
    ((50001, 50002, 50004, 50006), errors.InvalidInputError, "{}"),
    ((50003,), errors.LimitError, "{}"),
    ((50005,), errors.ConflictError, "{}"),
    ((1153, 1301, 2020), errors.LimitError, "{}. Send less, or raise max_allowed_packet."),
    ((1045, 1698, 1862, 3118), errors.AuthenticationError, "{}. Check the name and password."),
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
    ((1020, 1205, 1213, 3101), errors.BusyError, "{}. The call was rolled back; try it again."),
    (
        (1040, 1053, 1158, 1159, 1160, 1161, 1927, 2002, 2003, 2005, 2006, 2013, 2055, 3024, 4031),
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


@contextmanager
def translated() -> Iterator[None]:
    """For code that talks to the server through SQLAlchemy."""
    try:
        yield
    except exc.SQLAlchemyError as error:
        raise translate(error) from error


def _number_and_message(error: Exception) -> tuple[int | None, str]:
    if isinstance(number := getattr(error, "errno", None), int):  # mysql-connector-python
        return number, str(getattr(error, "msg", error))
    match error.args:
        case (int(number), str(message), *_):  # The other drivers, and Django
            return number, message
    return None, str(error)
