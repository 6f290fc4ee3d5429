"""The four textbook models."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from spamsql.cli import answering, terminal
from spamsql.cli.inputs import Inputs, texts_or_files
from spamsql.cli.parsing import command, stacked
from spamsql.cli.session import Session

if TYPE_CHECKING:
    from spamsql.client.textbook import Model, ModelScore

_multinomial_options = stacked(
    click.option("--smoothing", type=float, metavar="A", help="Added to each count. Default: 1."),
    click.option(
        "--counting",
        type=click.Choice(["bag", "set"]),
        help="Multinomial: a word counts each time (the default), or once a message.",
    ),
    click.option(
        "--skip-unknown", is_flag=True, default=None, help="Multinomial: ignore unknown words."
    ),
)


@command()
@texts_or_files
@click.option(
    "--model",
    type=click.Choice(["multinomial", "bernoulli", "weighted", "fisher"]),
    default="multinomial",
    help="Default: multinomial.",
)
@click.option("--words", is_flag=True, help="A message is words that are separated by commas.")
@_multinomial_options
@click.option(
    "--priors", type=click.Choice(["equal", "learned"]), help="Bernoulli. Default: equal."
)
def score(session: Session, inputs: Inputs, model: "Model", words: bool, **options: Any) -> None:
    """Score a message by a textbook model.

    \b
      spamsql score "quick money" --model fisher
      spamsql score quick,money --words --smoothing 0.5

    Any trained user can be asked. The value is the model's own figure, the score is its
    logarithm, and the probability is its share. `spamsql check` is more accurate.
    """
    spam_filter = session.filter
    for message in answering.each_message(inputs):
        if words:
            scores = spam_filter.score_words(session.uid, message.document.text, model, **options)
        else:
            scores = spam_filter.score_text(session.uid, message.document, model, **options)
        answering.answer(inputs, message, {"model": model, "ranking": scores}, _lines(scores))


@command()
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@_multinomial_options
def word(session: Session, words: tuple[str, ...], **options: Any) -> None:
    """Give each category's probability for one word alone."""
    for each in words:
        scores = session.filter.word_evidence(session.uid, each, **options)
        shares = ", ".join(f"{it.category} {_figure(it.probability, '.6f')}" for it in scores)
        session.report({"word": each, "ranking": scores}, f"{each}: {shares}")


def _lines(scores: Sequence["ModelScore"]) -> list[str]:
    rows = [
        (
            it.category,
            _figure(it.probability, ".6f"),
            _figure(it.score, ".6f"),
            _figure(it.value, ".6g"),
        )
        for it in scores
    ]
    return terminal.table([("category", "probability", "score", "value"), *rows], "<>>>")


def _figure(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)
