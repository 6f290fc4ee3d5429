"""Checks that one user's lines agree with each other, so that no later call can trip over them."""

import hashlib
import sqlite3
from collections import Counter

from spamsql.transfer.format import Fault, Line, items, shown
from spamsql.transfer.spool import User

_TOTALS = ("vocabulary", "spam_occurrences", "ham_occurrences", "spam_presences", "ham_presences")


class Audit:
    def __init__(self, store: sqlite3.Connection, user: User) -> None:
        self.user = user
        self._store = store
        self._fields = fields = user.fields
        self._categories: list[tuple[int, Line]] = []
        self._names: set[str] = set()
        self._sums: Counter[tuple[int, str]] = Counter()
        self._records: Counter[tuple[int, str]] = Counter()

        if fields["spam"] > (0 if fields["categories"] else fields["total"]):
            raise Fault("spam must not be above total, and must be 0 for a user who sorts")
        spam, ham = fields["spam_threshold"], fields["ham_threshold"]
        if spam is not None and ham is not None and ham > spam:
            raise Fault("ham_threshold is above spam_threshold")
        if fields["shared_model"] == user.id:
            raise Fault("a user cannot be their own shared model")
        if fields["follows_default"] and fields["shared_model"] is not None:
            raise Fault("a user who follows the default has no shared_model")

        # What is left of each row's counts when the records so far have been forgotten.
        store.execute(
            "CREATE TABLE IF NOT EXISTS rest (word, category, generation, line, spam, ham,"
            " spam_documents CHECK (spam_documents BETWEEN 0 AND spam),"
            " ham_documents CHECK (ham_documents BETWEEN 0 AND ham),"
            " PRIMARY KEY (word, category)) WITHOUT ROWID"
        )
        store.execute("DELETE FROM rest")

    def add(self, kind: str, line: Line, number: int) -> None:
        if kind == "category":
            self._add_category(line, number)
            return
        if line["category"] > len(self._categories):
            raise Fault(f"this user has no category {line['category']}")
        if line["generation"] > self._fields["generation"]:
            raise Fault("generation is later than the user's")
        if kind == "word":
            self._add_word(line, number)
        else:
            self._add_record(line)

    def finish(self) -> None:
        self._expect(self.user.line, self._fields, "categories", len(self._categories))
        for name in _TOTALS:
            self._expect(self.user.line, self._fields, name, self._sums[0, name])
        if not self._categories:
            return

        documents = sum(line["documents"] for _, line in self._categories)
        self._expect(self.user.line, self._fields, "total", documents)
        for number, line in self._categories:
            for name in ("occurrences", "presences"):
                self._expect(number, line, name, self._sums[line["category"], f"ham_{name}"])
        for number, word in self._store.execute(
            "SELECT MIN(line), word FROM rest GROUP BY word"
            " HAVING SUM(IIF(category, ham, -ham)) OR SUM(IIF(category, 1, -1) * ham_documents)"
        ):
            raise Fault(f"category 0 of {shown(word)} is not the sum of its categories", number)

    def _add_category(self, line: Line, number: int) -> None:
        if line["category"] != len(self._categories) + 1:
            raise Fault("categories must be numbered from 1, in order")
        if line["name"].lower() in self._names:
            raise Fault(f"this user has the category {shown(line['name'])} twice")
        self._names.add(line["name"].lower())
        self._categories.append((number, line))

    def _add_word(self, line: Line, number: int) -> None:
        category = line["category"]
        if not line["spam"] + line["ham"]:
            raise Fault("spam and ham are both 0")
        if line["spam"] and self._fields["categories"]:
            raise Fault("spam must be 0 for a user who sorts")
        is_plain = not "A" <= line["word"][0] <= "Z"
        self._sums[category, "vocabulary"] += is_plain
        for side in ("spam", "ham"):
            documents = line[f"{side}_documents"]
            if documents > line[side]:
                raise Fault(f"{side}_documents is above {side}")
            if documents > self._documents(category, side) and not self._fields["has_estimates"]:
                raise Fault(f"{side}_documents is above the documents that the user has learned")
            if is_plain:
                self._sums[category, f"{side}_occurrences"] += line[side]
                self._sums[category, f"{side}_presences"] += documents
        self._store.execute(
            "INSERT INTO rest VALUES (:word, :category, :generation, :line, :spam, :ham,"
            " :spam_documents, :ham_documents)",
            line | {"line": number},
        )

    def _add_record(self, line: Line) -> None:
        """Forget it, on paper."""
        category, side = line["category"], "spam" if line["is_spam"] else "ham"
        if self._categories and (line["is_spam"] or not category):
            raise Fault("a record of a user who sorts has a category, and is not spam")
        self._records[category, side] += 1
        if self._records[category, side] > self._documents(category, side):
            raise Fault("there are more records with this label than documents")

        features = Counter(map(spelling, items(f"{line['words']},{line['derived']}")))
        del features[""]
        held = set()
        for row_category in {0, category}:
            try:
                rows = self._store.executemany(
                    f"UPDATE rest SET {side} = {side} - ?2, {side}_documents = {side}_documents - 1"
                    f" WHERE word = ?1 AND category = {row_category}"
                    f" AND generation <= {line['generation']}",
                    features.items(),
                )
            except sqlite3.IntegrityError:
                raise Fault("the records up to this one claim more than the words hold") from None
            held.add(rows.rowcount)
        may_be_pruned = line["generation"] < self._fields["generation"]
        if len(held) > 1 or (held != {len(features)} and not may_be_pruned):
            raise Fault("the record lists a word that has no line, and was not pruned")

    def _documents(self, category: int, side: str) -> int:
        spam: int = self._fields["spam"]
        total: int = (
            self._categories[category - 1][1]["documents"] if category else self._fields["total"]
        )
        return spam if side == "spam" else total - spam

    @staticmethod
    def _expect(number: int, line: Line, name: str, found: int) -> None:
        if line[name] != found:
            raise Fault(f"{name} is {line[name]}, but the user's lines add up to {found}", number)


def spelling(item: str) -> str:
    """The row that an item of a record stands for, as `$spelling` finds it in the database."""
    item = item.strip(" ")
    if len(data := item.encode()) <= 160:
        return item
    return f"{item[:20]}SHA{hashlib.sha256(data).hexdigest()}"
