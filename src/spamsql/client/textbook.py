"""The four textbook models."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypedDict, Unpack

from spamsql.client.arguments import (
    Message,
    UserId,
    as_json,
    comma_separated,
    identifier,
    number,
    string,
    text_and_fields,
)
from spamsql.client.base import Base
from spamsql.results import CategoryScore

Model = Literal["multinomial", "bernoulli", "weighted", "fisher"]


class MultinomialOptions(TypedDict, total=False):
    """None, like leaving an option out, means its default: 1, False and "bag"."""

    smoothing: float | None
    skip_unknown: bool | None
    counting: Literal["bag", "set"] | None


class ModelOptions(MultinomialOptions, total=False):
    """Bernoulli has `smoothing` and `priors` ("equal"). Weighted and Fisher have no options."""

    priors: Literal["equal", "learned"] | None


@dataclass(frozen=True, slots=True)
class ModelScore(CategoryScore):
    """`value` is the model's own figure, and `probability` its share among the categories.

    `score` is ln(value), and stays exact where `value` is too small for a float. It is None for a
    category that is impossible or has no documents.
    """

    value: float


class TextbookCalls(Base):
    def score_words(
        self,
        uid: UserId,
        words: Iterable[str],
        model: Model = "multinomial",
        **options: Unpack[ModelOptions],
    ) -> list[ModelScore]:
        """The user's categories, or spam and ham, by a textbook model. The best comes first."""
        return self._scores(
            "ScoreWords", uid, comma_separated(words), string(model, "model"), _json(options)
        )

    def score_text(
        self,
        uid: UserId,
        text: Message,
        model: Model = "multinomial",
        **options: Unpack[ModelOptions],
    ) -> list[ModelScore]:
        """As `score_words`, for the plain words of raw text."""
        return self._scores(
            "ScoreMessage", uid, *text_and_fields(text), string(model, "model"), _json(options)
        )

    def word_evidence(
        self, uid: UserId, word: str, **options: Unpack[MultinomialOptions]
    ) -> list[ModelScore]:
        """P(category | word) by the multinomial model. The most probable comes first."""
        return self._scores("WordEvidence", uid, string(word, "word"), _json(options))

    def _scores(self, routine: str, uid: UserId, *arguments: str | None) -> list[ModelScore]:
        rows = self._database.call(routine, identifier(uid), *arguments, repeatable=True)
        return [ModelScore(*row) for row in rows]


def _json(options: MultinomialOptions) -> str | None:
    """The routines judge the names and the values, so these only have to fit into JSON."""
    given = {
        name: value if isinstance(value, str | bool) else number(value, name)
        for name, value in options.items()
        if value is not None
    }
    return as_json(given) if given else None
