"""Where a file's rows wait between being checked and being imported: SQLite, in a temporary file.

It finds duplicates and adds up counts in bounded memory, and what is imported is then exactly
what was checked, even from a pipe.
"""

import json
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from spamsql.errors import FileFormatError, InvalidInputError
from spamsql.transfer.format import Fault, Line
from spamsql.transfer.report import Meter
from spamsql.transfer.server import Server


@dataclass(frozen=True)
class User:
    """`key` is their number in the spool, and `line` is where the file names them."""

    key: int
    line: int
    id: str
    fields: Line


class Spool(ABC):
    """A checked file's users. Each format keeps their rows in tables of its own."""

    def __init__(self, store: sqlite3.Connection, name: str) -> None:
        self.name = name
        self.default_shared_model: str | None = None
        self.users = self.words = self.records = 0
        self._store = store
        store.execute("CREATE TABLE user (key INTEGER PRIMARY KEY, line, id UNIQUE, fields, model)")
        store.execute("CREATE INDEX models ON user (model)")

    @abstractmethod
    def load(self, server: Server, user: User, uid: int, meter: Meter) -> None:
        """Fill the empty user `uid` with the rows of one of these."""

    def __iter__(self) -> Iterator[User]:
        """Shared models first, so that each is there before the users who build on it."""
        return self._select(
            "ORDER BY id IS ? DESC,"
            " EXISTS (SELECT 1 FROM user AS other WHERE other.model = user.id) DESC, key",
            self.default_shared_model,
        )

    def find(self, user_id: str) -> User | None:
        return next(self._select("WHERE id = ?", user_id), None)

    def _keep(self, user: User) -> None:
        model = user.fields.get("shared_model")
        self._store.execute(
            "INSERT OR REPLACE INTO user VALUES (?, ?, ?, ?, ?)",
            (user.key, user.line, user.id, json.dumps(user.fields), model),
        )

    def _select(self, rest: str, value: str | None) -> Iterator[User]:
        rows = self._store.execute(f"SELECT key, line, id, fields FROM user {rest}", [value])
        return (User(key, line, name, json.loads(fields)) for key, line, name, fields in rows)


@contextmanager
def temporary_store() -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect("")) as store:
            store.execute("PRAGMA cache_size = -20000")
            yield store
    except sqlite3.OperationalError as error:
        raise InvalidInputError(
            f"Cannot keep the file's rows in a temporary file: {error}. Set TMPDIR to a folder"
            " with room for them."
        ) from error


def damaged(name: str, line: int, fault: Fault) -> FileFormatError:
    return FileFormatError(f"{name} line {fault.line or line}: {fault}. Nothing was imported.")
