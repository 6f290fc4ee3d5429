"""What every format provides."""

from collections.abc import Callable, Generator
from dataclasses import dataclass

from spamsql.readers.message import Message

Messages = Generator[Message, None, None]


@dataclass(frozen=True)
class Reader:
    description: str  # What was worked out about the input, for the user to check.
    read: Callable[[], Messages]  # Starts from the top at each call.


def no_messages() -> Messages:
    yield from ()
