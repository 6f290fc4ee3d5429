"""A trial as one picture. It needs matplotlib, from the `plot` extra."""

import math
import warnings
from collections.abc import Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter

from spamsql.evaluation import measures
from spamsql.evaluation.trial import Trial

# Told apart by people who are colour-blind too.
SPAM, HAM, INK, FAINT = "#d55e00", "#0072b2", "#222222", "#777777"
_STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": FAINT,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "font.size": 10.5,
    "grid.color": "#ececec",
    "legend.frameon": False,
    "text.parse_math": False,  # A category may hold dollar signs.
}
_LOG_ODDS_RANGE = 4.5
_MOST_CATEGORIES = 12


def draw(path: Path, title: str, trial: Trial, advice: measures.BudgetAdvice | None) -> None:
    """`advice` is None for categories."""
    with rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure = Figure(figsize=(13.5, 4.6), layout="constrained")
        figure.get_layout_engine().set(wspace=0.05, h_pad=0.1)  # type: ignore[union-attr,call-arg]
        figure.suptitle(title, x=0.005, ha="left", fontsize=13)
        left, middle, right = figure.subplots(1, 3)
        if advice:
            _roc_curve(left, trial, advice)
            _spam_histogram(middle, trial)
            _spam_learning_curve(right, trial)
        else:
            _confusion(left, trial)
            _confidence_histogram(middle, trial)
            _category_learning_curve(right, trial)
        figure.savefig(path, dpi=120)


def _roc_curve(axes: Axes, trial: Trial, advice: measures.BudgetAdvice) -> None:
    found = measures.spam_measures(trial.judgements)
    flagged, caught = zip(*measures.roc(trial.judgements), strict=True)
    axes.plot(flagged, caught, color=INK)
    for name, it, colour, marker in (
        (f"Default threshold, {trial.spam_threshold:g}", found, SPAM, "o"),
        (f"For a {advice.budget * 100:g}% budget, {advice.threshold:.6g}", advice, HAM, "D"),
    ):
        point = it.ham_flagged.rate, it.spam_caught.rate
        axes.plot(*point, marker, color=colour, markersize=8, label=name, clip_on=False)
    # Logarithmic, because all that matters happens near 0.
    power = max(1, math.floor(math.log10(found.ham_flagged.of)))
    axes.set_xscale("symlog", linthresh=10**-power, linscale=0.5)
    ticks = [0, *(10**-step for step in range(power, -1, -1))]
    axes.set_xticks(ticks, [f"{tick * 100:g}%" for tick in ticks])
    lowest = min(found.spam_caught.rate, advice.spam_caught.rate)
    axes.set(xlim=(0, 1), ylim=(max(0, lowest - 0.12), 1.005))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(title=f"ROC curve (area {found.auc:.4f})", xlabel="Ham flagged", ylabel="Spam caught")
    axes.legend(loc="lower right")


def _spam_histogram(axes: Axes, trial: Trial) -> None:
    edges = [step / 4 for step in range(-18, 19)]
    for label, colour in (("ham", HAM), ("spam", SPAM)):
        values = [_log_odds(it.probability) for it in trial.judgements if it.label == label]
        _bars(axes, values, edges, label, colour)
    unsure = _log_odds(trial.ham_threshold), _log_odds(trial.spam_threshold)
    axes.axvspan(*unsure, color=FAINT, alpha=0.15, linewidth=0, label="unsure", zorder=0)
    ticks = [0.0001, 0.01, 0.5, 0.99, 0.9999]
    axes.set_xticks([_log_odds(tick) for tick in ticks], map(str, ticks))
    _count_axis(axes)
    axes.set(title="Scores", xlabel="Probability of spam")
    axes.legend(loc="upper right", ncols=3, columnspacing=1, handlelength=1, handletextpad=0.4)


def _spam_learning_curve(axes: Axes, trial: Trial) -> None:
    points = [measures.spam_measures(judgements) for judgements in trial.curve.values()]
    _curve(axes, trial, "Spam caught", SPAM, [it.spam_caught for it in points])
    _curve(axes, trial, "Unsure", FAINT, [it.unsure for it in points])
    _curve(axes, trial, "Ham flagged", HAM, [it.ham_flagged for it in points])


def _category_learning_curve(axes: Axes, trial: Trial) -> None:
    points = [measures.category_measures(judgements) for judgements in trial.curve.values()]
    _curve(axes, trial, "Sorted correctly", HAM, [it.accuracy for it in points])


def _curve(axes: Axes, trial: Trial, name: str, colour: str, rates: list[measures.Rate]) -> None:
    sizes = list(trial.curve)
    axes.plot(sizes, [it.rate for it in rates], "o-", color=colour, label=name, clip_on=False)
    low, high = [it.low for it in rates], [it.high for it in rates]
    axes.fill_between(sizes, low, high, color=colour, alpha=0.15, linewidth=0)
    axes.set(title="Learning curve", xlabel="Messages learned", xscale="log", ylim=(0, 1))
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(loc="best")


def _confusion(axes: Axes, trial: Trial) -> None:
    found = measures.category_measures(trial.judgements)
    names = sorted(found.recall, key=lambda name: -found.recall[name].of)[:_MOST_CATEGORIES]
    counts = [[found.confusion[label].get(verdict, 0) for verdict in names] for label in names]
    shares = [
        [count / max(1, found.recall[label].of) for count in row]
        for label, row in zip(names, counts, strict=True)
    ]
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for y, row in enumerate(counts):
        for x, count in enumerate(row):
            colour = "white" if shares[y][x] > 0.6 else INK
            size = 10 if len(names) < 8 else 7
            axes.text(x, y, f"{count:,}", ha="center", va="center", color=colour, fontsize=size)
    captions = _captions(names)
    axes.set_xticks(range(len(names)), captions, rotation=30, ha="right")
    axes.set_yticks(range(len(names)), captions)
    axes.grid(False)
    which = f" (the {len(names)} largest)" if len(names) < len(found.recall) else ""
    axes.set(title=f"Categories{which}", xlabel="Sorted as", ylabel="Labelled as")


def _confidence_histogram(axes: Axes, trial: Trial) -> None:
    edges = [step / 20 for step in range(21)]
    for label, colour, right in (("right", HAM, True), ("wrong", SPAM, False)):
        values = [it.probability for it in trial.judgements if (it.verdict == it.label) == right]
        _bars(axes, values, edges, label, colour)
    _count_axis(axes)
    axes.set(title="Confidence", xlabel="Probability of the best category")
    axes.legend(loc="upper left")


def _bars(axes: Axes, values: list[float], edges: list[float], label: str, colour: str) -> None:
    """Outlined and pale, so that neither of two histograms hides the other."""
    caption = f"{label} ({len(values):,})"
    axes.hist(values, edges, histtype="stepfilled", fc=(colour, 0.25), ec=colour, label=caption)


def _count_axis(axes: Axes) -> None:
    """Logarithmic, so that a single mistake shows beside a thousand right answers."""
    top = axes.get_ylim()[1] * 3
    axes.set(yscale="log", ylim=(0.7, top), ylabel="Messages")
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_minor_locator(NullLocator())


def _captions(names: Sequence[str]) -> list[str]:
    return ["".join(filter(str.isprintable, name))[:16] for name in names]


def _log_odds(probability: float) -> float:
    """To base 10. The outermost bars of the histogram take all that lies beyond them."""
    odds = max(probability, 1e-9) / max(1 - probability, 1e-9)
    return max(-_LOG_ODDS_RANGE, min(math.log10(odds), _LOG_ODDS_RANGE))
