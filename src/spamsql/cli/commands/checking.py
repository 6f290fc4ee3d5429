"""Verdicts and categories for messages."""

from dataclasses import asdict
from itertools import tee

import click

from spamsql.cli import answering, terminal
from spamsql.cli.exits import Code
from spamsql.cli.inputs import Inputs, texts_or_files
from spamsql.cli.parsing import command
from spamsql.cli.session import Session


@command()
@texts_or_files
@click.option(
    "--exit-code", is_flag=True, help="Exit with 10 if any is spam, 0 if all are ham, else 11."
)
def check(session: Session, inputs: Inputs, exit_code: bool) -> Code:
    """Say spam, ham or unsure, with the probability of spam.

    \b
      spamsql check "Win a free phone"
      spamsql check message.eml
      spamsql check --json < comments.csv

    An argument that names a file is read as one. In a script, pass a user's message as --text.
    """
    answering.warn_if_untrained(inputs)
    messages, copies = tee(answering.each_message(inputs))
    results = session.filter.check_many(session.uid, (message.document for message in copies))
    verdicts = set()
    for result, message in zip(results, messages, strict=True):
        verdicts.add(result.verdict)
        line = f"{result.verdict:6} {result.probability:.4f}"
        if not inputs.is_single_text:
            line += f"  {answering.title(inputs, message)}"
        session.report(asdict(result) | answering.identity(message), line)

    if not exit_code or verdicts == {"ham"}:
        return Code.OK
    return Code.SPAM if "spam" in verdicts else Code.UNSURE


@command()
@texts_or_files
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the N most probable.")
def classify(session: Session, inputs: Inputs, top: int | None) -> None:
    """Rank the user's categories for a message."""
    answering.warn_if_untrained(inputs)
    for message in answering.each_message(inputs):
        ranking = session.filter.classify(session.uid, message.document)[:top]
        rows = [(it.category, f"{it.probability:.4f}") for it in ranking]
        facts = {"category": ranking[0].category if ranking else None, "ranking": ranking}
        answering.answer(inputs, message, facts, terminal.table(rows, "<>"))
