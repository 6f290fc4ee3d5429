"""Learning, checking and explaining one message of raw text."""

from typing import cast

from spamsql.client.arguments import (
    DocId,
    Message,
    UserId,
    identifier,
    optional_identifier,
    optional_number,
    string,
    text_and_fields,
)
from spamsql.client.base import Base
from spamsql.results import CategoryScore, Evidence, Explanation, Feature, Outcome, Result


class MessageCalls(Base):
    def learn(self, uid: UserId, text: Message, label: str, doc_id: DocId | None = None) -> Outcome:
        """Learn a message as "spam", "ham" or one of the user's categories.

        With a `doc_id`, learning it again changes nothing, another label or text replaces it,
        and `forget` can take it out.
        """
        rows = self._database.call(
            "LearnMessage",
            identifier(uid),
            optional_identifier(doc_id, "doc_id"),
            *text_and_fields(text),
            string(label, "label"),
            repeatable=doc_id is not None,
            writes=True,
        )
        return cast(Outcome, rows[0][0])

    def forget(self, uid: UserId, doc_id: DocId) -> bool:
        """Take a learned document out again. False if the id is unknown."""
        user, document = identifier(uid), identifier(doc_id, "doc_id")
        rows = self._database.call("ForgetDocument", user, document, repeatable=True, writes=True)
        return bool(rows[0][0])

    def check(self, uid: UserId, text: Message) -> Result:
        """Spam, ham or unsure."""
        rows = self._database.call(
            "CheckMessage", identifier(uid), *text_and_fields(text), repeatable=True
        )
        return Result(*rows[0])

    def classify(self, uid: UserId, text: Message) -> list[CategoryScore]:
        """The user's categories, most probable first."""
        rows = self._database.call(
            "ClassifyMessage", identifier(uid), *text_and_fields(text), repeatable=True
        )
        return [CategoryScore(*row) for row in rows]

    def explain(self, uid: UserId, text: Message, limit: int | None = 10) -> Explanation:
        """The `limit` strongest pieces of evidence, and one more that sums up the rest."""
        rows = self._database.call(
            "ExplainMessage",
            identifier(uid),
            *text_and_fields(text),
            optional_number(limit, "limit"),
            repeatable=True,
        )
        verdict, probability, score = rows[0][3:]
        return Explanation(verdict, probability, score, tuple(Evidence(*row[:3]) for row in rows))

    def features(self, text: Message) -> list[Feature]:
        """What the filter sees in a message."""
        rows = self._database.call("ShowFeatures", *text_and_fields(text), repeatable=True)
        return [Feature(*row[:2]) for row in rows]
