"""What `prune` and `doctor` return."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Topic = Literal[
    "connection", "account", "revision", "tables", "routines", "server", "users", "totals"
]
Level = Literal["ok", "note", "warning", "error"]


@dataclass(frozen=True, slots=True)
class Pruned:
    """Rows are those of `words`. Records are what `forget` needs of a document."""

    rows_dropped: int = 0
    rows_left: int = 0
    records_dropped: int = 0

    def __add__(self, other: "Pruned") -> "Pruned":
        return Pruned(
            self.rows_dropped + other.rows_dropped,
            self.rows_left + other.rows_left,
            self.records_dropped + other.records_dropped,
        )


@dataclass(frozen=True, slots=True)
class Finding:
    """An error breaks calls or results, a warning is a risk, and a note may well be intended.

    `mend` says what to do, unless all is ok. `uid` is the user concerned, if there is one.
    """

    topic: Topic
    level: Level
    message: str
    mend: str | None = None
    uid: str | None = None


def some_of(names: Sequence[str], shown: int = 5) -> str:
    more = f" and {len(names) - shown} more" if len(names) > shown else ""
    return ", ".join(names[:shown]) + more
