"""What an export or an import tells its caller."""

from collections.abc import Callable
from dataclasses import dataclass, field

# Called with the rows done so far, and the rows in all where that is known.
Progress = Callable[[int, int | None], object]


@dataclass(frozen=True, slots=True)
class TransferReport:
    """How many users, rows of words and records of documents were written.

    `unlinked` maps each imported user whose link was dropped to the shared model that the file
    names but does not hold. `skipped` names the users who sort, which MongoDB's files cannot hold.
    """

    users: int
    words: int
    records: int = 0
    unlinked: dict[str, str] = field(default_factory=dict)
    skipped: tuple[str, ...] = ()


class Meter:
    """Counts rows, and tells a `Progress` now and then."""

    def __init__(self, progress: Progress | None, total: int | None = None) -> None:
        self._progress = progress
        self._total = total
        self._done = 0

    def add(self, rows: int = 1) -> None:
        before, self._done = self._done, self._done + rows
        if self._progress and (before // 1000 != self._done // 1000 or self._done == self._total):
            self._progress(self._done, self._total)
