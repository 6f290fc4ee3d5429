"""Every error that spamsql raises. Each message names the cause and what to do."""


class SpamSQLError(Exception):
    """The base of them all.

    `code` is the server's error number, where it gave one. From `learn_many`, `kept` is how many
    documents, counted from the start, were learned before the failure.
    """

    kept: int | None = None

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code


class ConfigurationError(SpamSQLError):
    """The URL is missing or malformed, or an optional package is not installed."""


class InvalidInputError(SpamSQLError, ValueError):
    """An argument was refused. Nothing was written."""


class LimitError(InvalidInputError):
    """An argument is larger than its stated limit."""


class FileFormatError(InvalidInputError):
    """A file is damaged, or can be read in more than one way."""


class ConflictError(SpamSQLError):
    """The call clashes with what is stored, such as a user or a document id that exists."""


class ServerUnreachableError(SpamSQLError):
    """No server answered, or the connection broke during a call that is safe to repeat."""


class CallTimeoutError(ServerUnreachableError):
    """The server did not answer in time. The call is safe to repeat."""


class OutcomeUnknownError(SpamSQLError):
    """A write was cut short, and may or may not have been committed."""


class BusyError(SpamSQLError):
    """A deadlock, a lock wait or a migration rolled the call back. It is safe to repeat."""


class AuthenticationError(SpamSQLError):
    """The server refused the account's name or password."""


class PermissionDeniedError(SpamSQLError):
    """The account lacks a grant, or the server or the transaction is read-only."""


class SchemaError(SpamSQLError):
    """The database does not hold the tables and routines that this client needs."""


class NotMigratedError(SchemaError):
    """spamsql is not installed in the database, or only in part."""


class SchemaTooOldError(SchemaError):
    """The database was migrated by an earlier release than this client."""


class SchemaTooNewError(SchemaError):
    """The database was migrated by a later release than this client."""


class MigrationRefusedError(SchemaError):
    """Going on would harm somebody else's table or routine, or drop learned data."""


class LocalServerError(SpamSQLError):
    """The private server could not be fetched, started or stopped."""


class DatabaseError(SpamSQLError):
    """Any other failure that the server or the driver reported."""
