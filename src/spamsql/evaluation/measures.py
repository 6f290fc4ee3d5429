"""The figures that sum up a trial."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import NormalDist

from spamsql.evaluation.trial import Judgement

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Rate:
    """`low` and `high` are Wilson's 95% interval, which stays sound at counts near 0."""

    count: int
    of: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class SpamMeasures:
    spam_caught: Rate
    spam_missed: Rate
    ham_flagged: Rate
    unsure: Rate
    auc: float


@dataclass(frozen=True)
class BudgetAdvice:
    """Without `enough_ham`, the threshold flags none of the sample but promises nothing."""

    budget: float
    threshold: float
    spam_caught: Rate
    ham_flagged: Rate
    enough_ham: bool
    ham_needed: int


@dataclass(frozen=True)
class CategoryMeasures:
    accuracy: Rate
    recall: dict[str, Rate]
    precision: dict[str, Rate]
    # By label, then by verdict.
    confusion: dict[str, dict[str, int]]


def rate(count: int, of: int) -> Rate:
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    share = count / of if of else 0.0
    centre = (count + z * z / 2) / (of + z * z)
    margin = z * math.sqrt(count * (1 - share) + z * z / 4) / (of + z * z)
    low, high = centre - margin if count else 0.0, centre + margin if count < of else 1.0
    return Rate(count, of, share, low, high)


def spam_measures(judgements: Sequence[Judgement]) -> SpamMeasures:
    sizes = Counter(it.label for it in judgements)
    cases = Counter((it.label, it.verdict) for it in judgements)
    return SpamMeasures(
        spam_caught=rate(cases["spam", "spam"], sizes["spam"]),
        spam_missed=rate(cases["spam", "ham"], sizes["spam"]),
        ham_flagged=rate(cases["ham", "spam"], sizes["ham"]),
        unsure=rate(cases["spam", "unsure"] + cases["ham", "unsure"], len(judgements)),
        auc=sum((x2 - x1) * (y1 + y2) / 2 for (x1, y1), (x2, y2) in pairwise(roc(judgements))),
    )


def roc(judgements: Sequence[Judgement]) -> list[tuple[float, float]]:
    """The shares of ham flagged and of spam caught, as the threshold falls."""
    sizes, above = Counter(it.label for it in judgements), Counter[str]()
    points = [(0.0, 0.0)]
    ranked = sorted(judgements, key=lambda it: -it.probability)
    for _, tied in groupby(ranked, key=lambda it: it.probability):
        above.update(it.label for it in tied)
        points.append((above["ham"] / sizes["ham"], above["spam"] / sizes["spam"]))
    return points


def budget_advice(judgements: Sequence[Judgement], budget: float) -> BudgetAdvice:
    """The lowest threshold that keeps new ham within the budget, with 95% confidence.

    One that spent the whole budget on the sample would exceed it on new messages half the time.
    """
    ham = sorted(it.probability for it in judgements if it.label == "ham")
    spam = sorted(it.probability for it in judgements if it.label == "spam")
    allowed = allowed_mistakes(len(ham), budget)
    threshold = _round_up(ham[-1 - (allowed or 0)])
    return BudgetAdvice(
        budget,
        threshold,
        spam_caught=rate(len(spam) - bisect_right(spam, threshold), len(spam)),
        ham_flagged=rate(len(ham) - bisect_right(ham, threshold), len(ham)),
        enough_ham=allowed is not None,
        ham_needed=math.ceil(math.log(1 - CONFIDENCE) / math.log1p(-budget)),
    )


def allowed_mistakes(size: int, budget: float) -> int | None:
    """The most mistakes in `size` tries that still show a rate below the budget. None if not 0."""
    tail, log_term = 0.0, size * math.log1p(-budget)
    for mistakes in range(size):
        tail += math.exp(log_term)  # The binomial distribution, in logarithms against underflow.
        if tail > 1 - CONFIDENCE:
            return mistakes - 1 if mistakes else None
        log_term += math.log((size - mistakes) / (mistakes + 1) * budget / (1 - budget))
    return size - 1


def category_measures(judgements: Sequence[Judgement]) -> CategoryMeasures:
    sizes = Counter(it.label for it in judgements)
    chosen = Counter(it.verdict for it in judgements)
    cases = Counter((it.label, it.verdict) for it in judgements)
    names = sorted(sizes | chosen)
    return CategoryMeasures(
        accuracy=rate(sum(cases[name, name] for name in names), len(judgements)),
        recall={name: rate(cases[name, name], sizes[name]) for name in names},
        precision={name: rate(cases[name, name], chosen[name]) for name in names},
        confusion={
            label: {verdict: cases[label, verdict] for verdict in names if cases[label, verdict]}
            for label in names
        },
    )


def worst_mistakes(judgements: Sequence[Judgement], categories: bool) -> dict[str, list[Judgement]]:
    """The surest first. Unsure verdicts that lean the wrong way count too."""
    ranked = sorted(judgements, key=lambda it: -it.probability)
    if categories:
        return {"misfiled": [it for it in ranked if it.verdict != it.label]}
    return {
        "ham": [it for it in ranked if it.label == "ham" and it.probability > 0.5],
        "spam": [it for it in reversed(ranked) if it.label == "spam" and it.probability < 0.5],
    }


def _round_up(probability: float) -> float:
    """To a number that is short to type, yet keeps three digits of its distance from 0 or 1."""
    if not 1e-12 < probability < 1 - 1e-12:
        return probability
    scale: int = 10 ** (2 - math.floor(math.log10(min(probability, 1 - probability))))
    return (math.floor(probability * scale) + 1) / scale
