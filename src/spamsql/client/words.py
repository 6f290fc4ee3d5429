"""Learning and scoring words that the caller has already split."""

from collections.abc import Iterable

from spamsql.client.arguments import UserId, comma_separated, identifier, number, string
from spamsql.client.base import Base
from spamsql.results import WordScores


class WordCalls(Base):
    def add_document(self, uid: UserId, words: Iterable[str], is_spam: bool) -> None:
        """Learn one document. Words are trimmed and lower-cased, and blank ones skipped."""
        self._database.call(
            "AddDocument",
            identifier(uid),
            comma_separated(words),
            number(is_spam, "is_spam"),
            repeatable=False,
        )

    def check_document(self, uid: UserId, words: Iterable[str]) -> WordScores:
        """Score words by multinomial naive Bayes."""
        rows = self._database.call(
            "CheckDocument", identifier(uid), comma_separated(words), repeatable=True
        )
        return WordScores(*rows[0])

    def increment_word_stats(self, uid: UserId, word: str, *, spam: int = 0, ham: int = 0) -> None:
        """Add to how often one word has occurred in each class."""
        self._database.call(
            "IncrementWordStats",
            identifier(uid),
            string(word, "word"),
            number(spam, "spam"),
            number(ham, "ham"),
            repeatable=False,
        )
