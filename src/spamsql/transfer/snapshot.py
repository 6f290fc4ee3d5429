"""Users' rows as they were at one moment, read a page at a time."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from spamsql.errors import DatabaseError, InvalidInputError
from spamsql.transfer.format import FIELDS, FLAG, TABLES, USER_COLUMNS, Line, Rule
from spamsql.transfer.server import Server, user_id

# For each kind of line: its key within a user, and the rows of a page.
PAGING = {
    "category": (["category"], 1000),
    "word": (["word", "category"], 5000),
    "record": (["doc_id"], 200),
}
_TEXT = ("name", "words", "derived")


class Snapshot:
    def __init__(self, server: Server, user: str | None) -> None:
        """Of one user, or with None of all."""
        self._server = server
        server.begin_snapshot()
        self._users = "TRUE"
        if user is not None:
            if (uid := server.find_user(user)) is None:
                raise InvalidInputError(f"There is no user {user!r} to export.")
            self._users = f"uid = {uid}"

    def users(self) -> Iterator[tuple[int, Line]]:
        columns = ["uid", "name", *USER_COLUMNS]
        for uid, name, *values in self._pages("documents", columns, self._users, ["uid"], 1000):
            yield uid, {"id": user_id(name, uid), **_line(USER_COLUMNS, values)}

    def lines(self, kind: str, uid: int, condition: str = "TRUE") -> Iterator[Line]:
        fields, where = FIELDS[kind], f"uid = {uid} AND {condition}"
        for row in self._pages(TABLES[kind], list(fields), where, *PAGING[kind]):
            yield _line(fields, row)

    def _pages(
        self, table: str, columns: list[str], where: str, key: list[str], size: int
    ) -> Iterator[Any]:
        # Pages, because each driver streams in its own way, and a slow reader would time it out.
        after = "TRUE"
        while True:
            # Text comes as bytes, which the connection's character set cannot alter.
            selected = (f"CAST({it} AS BINARY)" if it in _TEXT else it for it in columns)
            rows = self._server.run(
                f"SELECT {', '.join(selected)} FROM {self._server.schema}{table}"
                f" FORCE INDEX (PRIMARY) WHERE {where} AND ({after})"
                f" ORDER BY {', '.join(key)} LIMIT {size}"
            )
            yield from rows
            if len(rows) < size:
                return
            after = "FALSE"
            for column in reversed(key):
                last = rows[-1][columns.index(column)]
                last = last if isinstance(last, int) else f"X'{last.hex()}'"
                after = f"{column} > {last} OR ({column} = {last} AND ({after}))"


def _line(fields: dict[str, Rule], row: Any) -> Line:
    line = dict(zip(fields, row, strict=True))
    for name, value in line.items():
        if isinstance(value, bytes | bytearray):
            try:
                line[name] = value.decode()
            except UnicodeError:
                raise DatabaseError(f"A stored {name} is not UTF-8: {value[:60]!r}") from None
        elif fields[name] is FLAG:
            line[name] = bool(value)
        elif isinstance(value, float):
            line[name] = value + 0.0  # MySQL keeps a -0.0, and MariaDB does not.
        elif isinstance(value, datetime):
            line[name] = f"{value.isoformat()}Z"
    return line
