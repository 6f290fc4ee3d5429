"""The result of `evaluate`, as facts for JSON and as lines for a person."""

from collections.abc import Iterator
from dataclasses import asdict
from shlex import quote
from typing import Any

from spamsql.cli import answering
from spamsql.cli.terminal import count, table
from spamsql.evaluation import measures
from spamsql.evaluation.measures import BudgetAdvice, CategoryMeasures, Rate, SpamMeasures
from spamsql.evaluation.trial import Trial
from spamsql.readers.collection import Collection

_ROUGH_BELOW = 30
_MISTAKE_TITLES = {
    "ham": "Ham that looked most like spam:",
    "spam": "Spam that looked most like ham:",
    "misfiled": "The surest mistakes:",
}


def describe(
    collection: Collection, trial: Trial, advice: BudgetAdvice | None, mistakes: int, user: str
) -> tuple[dict[str, Any], list[str]]:
    """`advice` is None for categories."""
    checked, repeated = len(trial.judgements), collection.read - len(collection)
    facts: dict[str, Any] = {
        "read": collection.read,
        "repeated": repeated,
        "learned": trial.learned,
        "checked": checked,
    }
    lines = [f"Learned {count(trial.learned, 'message')}, then checked {checked:,} others."]
    if repeated:
        lines.append(f"Left out {count(repeated, 'repeat')}, which would flatter the result.")
    if unused := len(collection) - trial.learned - checked:
        lines.append(f"Left out {unused:,} for speed; a larger --sample takes them in.")

    if advice:
        found = measures.spam_measures(trial.judgements)
        facts |= asdict(found) | {"budget": advice}
        lines += ["", *_spam_lines(found, trial), "", *_advice_lines(advice, trial, user)]
        warnings = list(_spam_warnings(advice))
    else:
        sorting = measures.category_measures(trial.judgements)
        facts |= asdict(sorting)
        lines += ["", *_category_lines(sorting)]
        warnings = list(_too_few({name: it.of for name, it in sorting.recall.items()}))
    facts["warnings"] = warnings
    lines += ["", *warnings] if warnings else []

    facts["worst_mistakes"] = []
    for kind, judgements in measures.worst_mistakes(trial.judgements, advice is None).items():
        worst = [
            {"label": it.label, "verdict": it.verdict, "probability": it.probability}
            | answering.identity(collection[it.place])
            for it in judgements[:mistakes]
        ]
        facts["worst_mistakes"] += worst
        lines += (
            ["", _MISTAKE_TITLES[kind], *_mistake_lines(worst, advice is None)] if worst else []
        )
    return facts, lines


def _spam_lines(found: SpamMeasures, trial: Trial) -> list[str]:
    rates = {
        "Spam caught": found.spam_caught,
        "Spam passed as ham": found.spam_missed,
        "Ham flagged": found.ham_flagged,
        "Unsure": found.unsure,
    }
    return [
        f"With the default thresholds (spam above {trial.spam_threshold:g},"
        f" ham below {trial.ham_threshold:g}):",
        *_rate_lines(rates),
        f"  The area under the ROC curve is {found.auc:.4f}; 1 is perfect.",
    ]


def _advice_lines(advice: BudgetAdvice, trial: Trial, user: str) -> list[str]:
    rates = {"Spam caught": advice.spam_caught, "Ham flagged": advice.ham_flagged}
    if not advice.enough_ham:
        return [f"Above {advice.threshold}, none of this ham is flagged:", *_rate_lines(rates)]
    ham = f" --ham {advice.threshold}" if advice.threshold < trial.ham_threshold else ""
    return [
        f"To flag at most {advice.budget * 100:g}% of ham, with 95% confidence, call it spam above"
        f" {advice.threshold}:",
        *_rate_lines(rates),
        f"  To set it: spamsql thresholds --user {quote(user)} --spam {advice.threshold}{ham}",
    ]


def _spam_warnings(advice: BudgetAdvice) -> Iterator[str]:
    if not advice.enough_ham:
        yield (
            f"The sample is too small for a budget of {advice.budget * 100:g}%: that takes"
            f" {advice.ham_needed:,} checked ham, and there are {advice.ham_flagged.of:,}."
            " Add messages, or raise --budget or --holdout."
        )
    yield from _too_few({"spam": advice.spam_caught.of, "ham": advice.ham_flagged.of})


def _too_few(sizes: dict[str, int]) -> Iterator[str]:
    if few := [f"{size} {name}" for name, size in sizes.items() if size < _ROUGH_BELOW]:
        yield f"These figures are rough, since so few were checked: {', '.join(few)}."


def _category_lines(found: CategoryMeasures) -> list[str]:
    rows = [("Category", "Checked", "Recall", "Precision", "Most often taken for")]
    for name, recall in found.recall.items():
        others = {other: size for other, size in found.confusion[name].items() if other != name}
        other = max(others, key=others.__getitem__, default=None)
        confused = "" if other is None else f"{other} ({others[other]:,})"
        precision = _percent(found.precision[name])
        rows.append((name, f"{recall.of:,}", _percent(recall), precision, confused))
    return [*_rate_lines({"Sorted correctly": found.accuracy}), "", *table(rows, "<>>><", 2)]


def _mistake_lines(worst: list[dict[str, Any]], categories: bool) -> list[str]:
    rows = [
        (
            f"{it['probability']:.4f}",
            f"{it['label']} as {it['verdict']}" if categories else it["verdict"],
            f"{it['origin']}: {it['excerpt']}",
        )
        for it in worst
    ]
    return table(rows, "><<", 2)


def _rate_lines(rates: dict[str, Rate]) -> list[str]:
    rows = [
        (
            name,
            _percent(it),
            f"{it.count:,} of {it.of:,}",
            f"(likely {it.low:.1%} to {it.high:.1%})",
        )
        for name, it in rates.items()
    ]
    return table(rows, "<>><", 2)


def _percent(it: Rate) -> str:
    return f"{it.rate:.2%}" if it.of else "-"
