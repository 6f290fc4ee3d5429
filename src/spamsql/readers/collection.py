"""The distinct messages of any number of inputs, kept on disk until all have proved readable."""

import pickle
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b
from itertools import pairwise

from spamsql.document import Document
from spamsql.readers.message import Message

# Labels count as sorted if they change this much less often than they would at random.
_SORTED_RATIO = 0.1


class Collection:
    """Of messages with one key, the last is kept, in the place of the first."""

    def __init__(self, key: Callable[[Message], str] = lambda message: message.doc_id) -> None:
        self.read = 0
        self.contradictions = 0  # Repeats with another label than the message before.
        self.first_contradiction: tuple[str, str] | None = None  # The two origins.
        self.labels: Counter[str | None] = Counter()
        self._key = key
        self._store = sqlite3.connect("")  # A temporary file, which has no name.
        self._store.executescript(
            """
            PRAGMA journal_mode = OFF;
            CREATE TABLE messages (place INTEGER PRIMARY KEY, key UNIQUE, label, message);
            """
        )

    def add(self, message: Message) -> None:
        self.read += 1
        key = blake2b(_bytes(self._key(message)), digest_size=16).digest()
        document = message.document
        parts = (document.text, document.fields, message.label, message.doc_id, message.origin)
        row = (key, _bytes(message.label or ""), pickle.dumps(parts))
        self.labels[message.label] += 1
        if self._store.execute(
            "INSERT OR IGNORE INTO messages VALUES (NULL, ?, ?, ?)", row
        ).rowcount:
            return
        [(place,)] = self._store.execute("SELECT place FROM messages WHERE key = ?", (key,))
        earlier = self[place]
        self.labels[earlier.label] -= 1
        if earlier.label != message.label:
            self.labels = +self.labels
            self.contradictions += 1
            self.first_contradiction = self.first_contradiction or (earlier.origin, message.origin)
        self._store.execute("REPLACE INTO messages VALUES (?, ?, ?, ?)", (place, *row))

    def __len__(self) -> int:
        return self.labels.total()

    def __getitem__(self, place: int) -> Message:
        [(blob,)] = self._store.execute("SELECT message FROM messages WHERE place = ?", (place,))
        text, fields, *rest = pickle.loads(blob)
        return Message(Document(text, fields), *rest)

    def __iter__(self) -> Iterator[Message]:
        return map(self.__getitem__, self.places())

    def places(self) -> range:
        return range(1, len(self) + 1)

    def is_sorted_by_label(self) -> bool:
        labels = self._store.execute("SELECT label FROM messages ORDER BY place")
        changes = sum(one != other for one, other in pairwise(labels))
        at_random = len(self) - sum(size**2 / len(self) for size in self.labels.values())
        return changes > 0 and (changes < len(self.labels) or changes < at_random * _SORTED_RATIO)

    def interleaved(self) -> Iterable[int]:
        """Places, with each label's messages in their order but spread evenly among the others."""
        rows = self._store.execute(
            """
            SELECT place FROM messages
            ORDER BY (ROW_NUMBER() OVER (PARTITION BY label ORDER BY place) - 0.5)
                     / COUNT(*) OVER (PARTITION BY label), place
            """
        )
        return (place for (place,) in rows)

    def close(self) -> None:
        self._store.close()


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
