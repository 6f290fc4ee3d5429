"""Reads a command's whole input before anything is written, so a bad one changes nothing."""

from collections.abc import Iterable
from contextlib import closing
from functools import cache

import click

from spamsql.cli import terminal
from spamsql.errors import LimitError
from spamsql.readers import Message
from spamsql.readers.collection import Collection


def collect(messages: Iterable[Message], collection: Collection) -> Collection:
    click.get_current_context().with_resource(closing(collection))
    for message in messages:
        _refuse_past_limits(message)
        collection.add(message)
    if collection.first_contradiction:
        times = terminal.count(collection.contradictions, "time")
        first = " and ".join(collection.first_contradiction)
        terminal.note(
            f"A message is repeated under another label ({times}; first {first})."
            " The last label counts."
        )
    return collection


def _refuse_past_limits(message: Message) -> None:
    """The server would refuse it too, but only after the batches before it were kept."""
    from spamsql.client.arguments import text_and_fields

    text, fields = text_and_fields(message.document)
    for size, what, macro in (
        (_bytes(text), "bytes of text", "$max_text_bytes"),
        (_bytes(fields or ""), "bytes of fields", "$max_fields_bytes"),
        (len(message.document.fields), "fields", "$max_fields"),
        (_bytes(message.doc_id), "bytes in its id", "$max_id_bytes"),
    ):
        if size > _limit(macro):
            raise LimitError(
                f"{message.origin} has {size:,} {what}; the limit is {_limit(macro):,}."
            )


@cache
def _limit(macro: str) -> int:
    from spamsql.schema.routines import expand

    return int(expand(macro))


def _bytes(text: str) -> int:
    return len(text.encode(errors="surrogatepass"))
