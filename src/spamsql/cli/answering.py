"""What the commands share that give an answer for each message."""

from collections.abc import Iterable, Iterator
from typing import Any

from spamsql.cli import terminal
from spamsql.cli.inputs import Inputs
from spamsql.readers import Message


def each_message(inputs: Inputs) -> Iterator[Message]:
    """Answers that scroll by on the terminal are progress enough, and would break up a bar."""
    found = False
    for message in inputs.messages(show_progress=not terminal.shows_output()):
        found = True
        yield message
    if inputs.skipped:
        terminal.note(f"Skipped {inputs.skipped:,} that held no message.")
    elif not found:
        terminal.note("The input holds no messages.")


def answer(inputs: Inputs, message: Message, facts: dict[str, Any], lines: Iterable[str]) -> None:
    """Report on one message, under a title if there may be others."""
    if not inputs.is_single_text:
        lines = [title(inputs, message), *(f"  {line}" for line in lines), ""]
    inputs.session.report(facts | identity(message), *lines)


def identity(message: Message) -> dict[str, str]:
    return {"doc_id": message.doc_id, "origin": message.origin, "excerpt": excerpt(message)}


def title(inputs: Inputs, message: Message) -> str:
    return excerpt(message) if inputs.texts else f"{message.origin}: {excerpt(message)}"


def excerpt(message: Message) -> str:
    document = message.document
    return terminal.excerpt(document.fields.get("subject") or document.text)


def warn_if_untrained(inputs: Inputs) -> None:
    """The likeliest cause is a forgotten --user."""
    session = inputs.session
    stats = session.filter.stats(session.uid)
    if stats.categories:
        return
    if not (stats.spam and stats.ham) and stats.shared_model is None:
        terminal.note(
            f"User {session.uid} has learned {stats.spam:,} spam and {stats.ham:,} ham, and needs"
            " both to have an opinion. See `spamsql learn`, or name another --user."
        )
