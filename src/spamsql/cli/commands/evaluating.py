"""How well would the filter work on these messages?"""

import os
from importlib.util import find_spec
from pathlib import Path

import click

from spamsql.cli import evaluation_report, terminal
from spamsql.cli.collecting import collect
from spamsql.cli.inputs import Inputs, labelled_files
from spamsql.cli.parsing import command
from spamsql.cli.progress import progress
from spamsql.cli.session import Session
from spamsql.errors import ConfigurationError
from spamsql.evaluation.measures import budget_advice
from spamsql.evaluation.split import same_text, split
from spamsql.evaluation.trial import run_trial
from spamsql.readers.collection import Collection

_PICTURE_TYPES = (".png", ".svg", ".pdf")


def _share(value: str) -> float:
    try:
        share = float(value[:-1]) / 100 if value.endswith("%") else float(value)
    except ValueError:
        share = 0
    if not 1e-9 < share < 1:
        raise ValueError(f"{value!r} is no share between 0 and 1. Write 1% or 0.01.")
    return share


@command()
@labelled_files(texts=False)
@click.option(
    "--budget",
    type=_share,
    default="1%",
    metavar="SHARE",
    help="The share of ham that you can bear to have flagged. Default: 1%.",
)
@click.option(
    "--holdout",
    type=_share,
    default="50%",
    metavar="SHARE",
    help="The share to check, and not learn. Default: 50%.",
)
@click.option("--in-order", is_flag=True, help="Check each label's last messages, not random ones.")
@click.option("--seed", type=int, default=0, metavar="N", help="For another random choice.")
@click.option(
    "--sample",
    type=click.IntRange(4),
    default=50_000,
    metavar="N",
    help="Use about N messages at most. Default: 50000.",
)
@click.option(
    "--mistakes",
    type=click.IntRange(0),
    default=5,
    metavar="N",
    help="List the N worst of each kind. Default: 5.",
)
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Draw the ROC curve, the scores and the learning curve, as .png, .svg or .pdf.",
)
def evaluate(
    session: Session,
    inputs: Inputs,
    budget: float,
    holdout: float,
    in_order: bool,
    seed: int,
    sample: int,
    mistakes: int,
    plot: Path | None,
) -> None:
    """Measure how well it would work on your labelled messages.

    A scratch user learns one part of them and checks the other, and is then deleted.
    No real user's model is read or changed.
    """
    if plot:
        _refuse_undrawable(plot)
    spam_filter, categories = session.filter, inputs.options.categories
    spam_filter.stats(session.uid)  # A database that is not ready is reported before a long read.
    collection = collect(inputs.messages(), Collection(same_text))
    parts = split(collection, holdout=holdout, sample=sample, seed=seed, in_order=in_order)
    with progress("Evaluating") as advance:
        trial = run_trial(
            spam_filter,
            collection,
            parts,
            categories=categories,
            with_curve=plot is not None,
            on_progress=advance,
        )
    advice = None if categories else budget_advice(trial.judgements, budget)
    facts, lines = evaluation_report.describe(collection, trial, advice, mistakes, session.uid)
    session.report(facts, *lines)

    if plot:
        from spamsql.evaluation.picture import draw

        names = ", ".join(os.path.basename(os.path.abspath(it)) for it in inputs.paths if it != "-")
        name = terminal.printable(terminal.excerpt(names or "Your messages"))
        title = f"{name}: learned {trial.learned:,}, then checked {len(trial.judgements):,} others"
        draw(plot, title, trial, advice)
        terminal.note(f"The picture is in {plot}.")


def _refuse_undrawable(plot: Path) -> None:
    """Before the work, not after it."""
    if plot.suffix.lower() not in _PICTURE_TYPES:
        raise click.UsageError(f"The name for --plot must end in {', '.join(_PICTURE_TYPES)}.")
    if not (plot.parent.is_dir() and os.access(plot.parent, os.W_OK)):
        raise click.UsageError(f"--plot cannot write into the folder {plot.parent}.")
    if find_spec("matplotlib") is None:
        raise ConfigurationError(
            "--plot needs matplotlib. Install spamsql with its `plot` extra, or run"
            " `pip install matplotlib`."
        )
