"""What the filter sees in a message, and what it makes of it."""

from dataclasses import asdict

import click

from spamsql.cli import answering, terminal
from spamsql.cli.inputs import Inputs, texts_or_files
from spamsql.cli.parsing import command
from spamsql.cli.session import Session


@command()
@texts_or_files
@click.option(
    "--limit", type=click.IntRange(0, 10**9), default=10, metavar="N", help="Show the N strongest."
)
@click.option("--all", "everything", is_flag=True, help="Show every piece of evidence.")
def explain(session: Session, inputs: Inputs, limit: int, everything: bool) -> None:
    """Give a verdict and the evidence for it.

    The parts add up to the score. Above 0 they speak for spam, or for the best category.
    """
    answering.warn_if_untrained(inputs)
    for message in answering.each_message(inputs):
        why = session.filter.explain(session.uid, message.document, None if everything else limit)
        rows = [(f"{it.contribution:+.3f}", it.kind, it.text) for it in why.evidence]
        of_what = " of spam" if why.verdict in ("ham", "unsure") else ""
        heading = f"{why.verdict}: probability{of_what} {why.probability:.4f}"
        heading += f", score {why.score or 0:+.3f}"
        answering.answer(inputs, message, asdict(why), [heading, *terminal.table(rows, "><<", 2)])


@command()
@texts_or_files
def features(session: Session, inputs: Inputs) -> None:
    """List the words and other features that a message has."""
    spam_filter = session.filter
    for message in answering.each_message(inputs):
        found = spam_filter.features(message.document)
        rows = [(feature.kind, feature.text) for feature in found]
        answering.answer(inputs, message, {"features": found}, terminal.table(rows, "<<"))
