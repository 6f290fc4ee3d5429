"""What the client's calls return."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["spam", "ham", "unsure"]
Outcome = Literal["learned", "replaced", "unchanged"]


@dataclass(frozen=True, slots=True)
class Result:
    """A verdict, the probability of spam, and the score behind it: above 0 leans spam."""

    verdict: Verdict
    probability: float
    score: float

    @property
    def is_spam(self) -> bool:
        return self.verdict == "spam"


@dataclass(frozen=True, slots=True)
class WordScores:
    """Naive Bayes log scores: the higher wins. None for a class that was never learned."""

    spam: float | None
    ham: float | None


@dataclass(frozen=True, slots=True)
class CategoryScore:
    category: str
    probability: float
    score: float | None


@dataclass(frozen=True, slots=True)
class Feature:
    """Something that the filter saw: its kind (word, pair, field...) and its text."""

    kind: str
    text: str


@dataclass(frozen=True, slots=True)
class Evidence:
    """One part of a score. The parts of an explanation add up to it."""

    kind: str
    text: str
    contribution: float


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a message got its verdict, or its best category. The strongest evidence comes first."""

    verdict: str
    probability: float
    score: float
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, slots=True)
class LearnCounts:
    """How many documents were new, took an earlier one's place, or were known as they are."""

    learned: int = 0
    replaced: int = 0
    unchanged: int = 0

    @property
    def total(self) -> int:
        return self.learned + self.replaced + self.unchanged

    def __add__(self, other: "LearnCounts") -> "LearnCounts":
        return LearnCounts(
            self.learned + other.learned,
            self.replaced + other.replaced,
            self.unchanged + other.unchanged,
        )


@dataclass(frozen=True, slots=True)
class Stats:
    """`total`, `spam` and `ham` count documents; `categories` does so for a user who sorts."""

    total: int
    spam: int
    ham: int
    vocabulary: int
    categories: dict[str, int]
    spam_threshold: float
    ham_threshold: float
    shared_model: str | None
