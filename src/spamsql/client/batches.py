"""Learning and checking any number of messages, a batch in memory at a time."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain
from typing import Any

from spamsql.client.arguments import (
    DocId,
    Message,
    UserId,
    as_json,
    identifier,
    many,
    message_parts,
    optional_identifier,
    string,
)
from spamsql.client.messages import MessageCalls
from spamsql.document import Document
from spamsql.errors import InvalidInputError, OutcomeUnknownError, SpamSQLError
from spamsql.results import LearnCounts, Result

Example = tuple[Message, str] | tuple[Message, str, DocId | None]
Item = dict[str, Any]

# Enough to make the round trip and the commit negligible, and to lock a user only briefly.
BATCH_SIZE = 200
# JSON spends up to 6 bytes on a character, so this many always fit in the routines' limit.
BATCH_CHARACTERS = 1_000_000
# The server gives a call one core, so a batch of checks is dealt out in hands of at least this.
SMALLEST_HAND = 50


class BatchCalls(MessageCalls):
    def learn_many(self, uid: UserId, examples: Iterable[Example]) -> LearnCounts:
        """Learn `(text, label)` or `(text, label, doc_id)` in order, as `learn` would.

        Each batch is all or nothing. After a failure, the error's `kept` says how many examples,
        from the start, were learned.
        """
        return self._learn_after(LearnCounts(), identifier(uid), many(examples, "examples"))

    def check_many(self, uid: UserId, texts: Iterable[Message]) -> Iterator[Result]:
        """The results of `check`, in order. Texts are read only as results are asked for."""
        return self._check_after(0, identifier(uid), many(texts, "texts"))

    def _learn_after(self, counts: LearnCounts, user: str, examples: Iterable[Any]) -> LearnCounts:
        try:
            for batch in _batches(_example, examples, counts.total):
                with _numbered(counts.total, len(batch)):
                    counts += self._learn_batch(user, batch)
        except BaseException as error:
            say_what_was_kept(error, counts.total)
            raise
        return counts

    def _check_after(self, done: int, user: str, texts: Iterable[Message]) -> Iterator[Result]:
        for batch in _batches(_item, texts, done):
            yield from self._check_side_by_side(done, user, batch)
            done += len(batch)

    def _check_side_by_side(self, done: int, user: str, batch: list[Item]) -> list[Result]:
        hands = max(1, min(len(batch) // SMALLEST_HAND, self._database.channel.width))
        size = math.ceil(len(batch) / hands)

        def check_hand(start: int) -> list[Result]:
            hand = batch[start : start + size]
            with _numbered(done + start, len(hand)):
                return self._check_batch(user, hand)

        if hands == 1:
            return check_hand(0)
        with ThreadPoolExecutor(hands, "spamsql") as threads:
            return list(chain.from_iterable(threads.map(check_hand, range(0, len(batch), size))))

    def _learn_batch(self, user: str, batch: list[Item]) -> LearnCounts:
        if len(batch) == 1:
            (item,) = batch
            outcome = self.learn(user, _document(item), item["label"], item["doc_id"])
            return LearnCounts(**{str(outcome): 1})
        repeatable = all(item["doc_id"] is not None for item in batch)
        rows = self._database.call(
            "LearnBatch", user, as_json(batch), repeatable=repeatable, writes=True
        )
        return LearnCounts(*rows[0])

    def _check_batch(self, user: str, batch: list[Item]) -> list[Result]:
        if len(batch) == 1:
            return [self.check(user, _document(batch[0]))]
        rows = self._database.call("CheckBatch", user, as_json(batch), repeatable=True)
        return [Result(*row) for row in rows]


def _item(message: Message) -> Item:
    text, fields = message_parts(message)
    return {"text": text, "fields": fields} if fields else {"text": text}


def _example(example: Example) -> Item:
    match example:
        case (message, label, *doc_id) if len(doc_id) <= 1:
            return _item(message) | {
                "label": string(label, "label"),
                "doc_id": optional_identifier(doc_id[0] if doc_id else None, "doc_id"),
            }
    raise InvalidInputError("an example must be (text, label) or (text, label, doc_id)")


def _document(item: Item) -> Document:
    return Document(item["text"], item.get("fields", {}))


def _batches(
    convert: Callable[[Any], Item], values: Iterable[Any], done: int
) -> Iterator[list[Item]]:
    """An item too large for any batch is left alone in one, and goes as a single call."""
    batch: list[Item] = []
    characters = 0
    for place, value in enumerate(values, done + 1):
        try:
            item = convert(value)
        except InvalidInputError as error:
            raise InvalidInputError(f"item {place}: {error}") from None
        size = len(item["text"]) + (len(str(item["fields"])) if "fields" in item else 0)
        if batch and characters + size > BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
        batch.append(item)
        characters += size
        if len(batch) == BATCH_SIZE:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


@contextmanager
def _numbered(done: int, size: int) -> Iterator[None]:
    """A routine names a refused item by its place in the batch. Count from the very start."""
    try:
        yield
    except InvalidInputError as error:
        message = f"item 1: {error}" if size == 1 else str(error)
        error.args = (re.sub(r"^item (\d+)", lambda it: f"item {done + int(it[1])}", message),)
        raise


def say_what_was_kept(error: BaseException, kept: int) -> None:
    # Ctrl-C and cancellation are no Exceptions, and may come while a batch is on its way.
    is_unsure = isinstance(error, OutcomeUnknownError) or not isinstance(error, Exception)
    doubt = f", and up to {BATCH_SIZE} more may have been" if is_unsure else ""
    note = f"The first {kept} examples were learned{doubt}."
    if isinstance(error, SpamSQLError):
        error.args = (f"{str(error).rstrip('.')}. {note}",)
        error.kept = kept
    else:
        error.add_note(f"spamsql: {note}")
