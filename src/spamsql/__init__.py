"""A per-user spam filter that lives inside MySQL."""

from importlib import import_module
from typing import TYPE_CHECKING

from spamsql.document import Document
from spamsql.errors import (
    AuthenticationError,
    BusyError,
    CallTimeoutError,
    ConfigurationError,
    ConflictError,
    DatabaseError,
    FileFormatError,
    InvalidInputError,
    LimitError,
    LocalServerError,
    MigrationRefusedError,
    NotMigratedError,
    OutcomeUnknownError,
    PermissionDeniedError,
    SchemaError,
    SchemaTooNewError,
    SchemaTooOldError,
    ServerUnreachableError,
    SpamSQLError,
)
from spamsql.results import (
    CategoryScore,
    Evidence,
    Explanation,
    Feature,
    LearnCounts,
    Result,
    Stats,
    WordScores,
)
from spamsql.schema.names import include_name
from spamsql.transfer.report import TransferReport
from spamsql.upkeep.results import Finding, Pruned

if TYPE_CHECKING:
    from spamsql.client.asynchronous import AsyncSpamFilter
    from spamsql.client.spam_filter import SpamFilter
    from spamsql.client.textbook import ModelScore
else:
    # SQLAlchemy takes most of a command's start-up, and `spamsql --help` has no use for it.
    _LAZY = {
        "SpamFilter": "spam_filter",
        "AsyncSpamFilter": "asynchronous",
        "ModelScore": "textbook",
    }

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module 'spamsql' has no attribute {name!r}")
        return getattr(import_module(f"spamsql.client.{_LAZY[name]}"), name)


__all__ = [
    "AsyncSpamFilter",
    "AuthenticationError",
    "BusyError",
    "CallTimeoutError",
    "CategoryScore",
    "ConfigurationError",
    "ConflictError",
    "DatabaseError",
    "Document",
    "Evidence",
    "Explanation",
    "Feature",
    "FileFormatError",
    "Finding",
    "InvalidInputError",
    "LearnCounts",
    "LimitError",
    "LocalServerError",
    "MigrationRefusedError",
    "ModelScore",
    "NotMigratedError",
    "OutcomeUnknownError",
    "PermissionDeniedError",
    "Pruned",
    "Result",
    "SchemaError",
    "SchemaTooNewError",
    "SchemaTooOldError",
    "ServerUnreachableError",
    "SpamFilter",
    "SpamSQLError",
    "Stats",
    "TransferReport",
    "WordScores",
    "include_name",
]
