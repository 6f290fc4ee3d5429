"""Contenders take turns on the same messages, so that a slow moment falls on all of them."""

import gc
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from statistics import fmean, median
from time import perf_counter
from typing import Any

from benchmarks import corpora

# Long enough for a contender's caches to be warm, as they would be in service.
TURN = 20
BATCH = 200
WORDS = 15


@dataclass(frozen=True)
class Message:
    """One message in each form that a contender takes, so that none is timed converting it."""

    id: str
    label: str
    text: str
    mail: bytes
    words: list[str]


@dataclass(frozen=True)
class Step:
    """`run` takes up to `turn` messages, and gives the seconds and the answer for each."""

    run: Callable[[Sequence[Any]], list[tuple[float, Any]]]
    turn: int = TURN


@dataclass(frozen=True)
class Contender:
    """A check answers with a score: the higher, the likelier spam."""

    learn: Step | None
    check: Step


@dataclass
class Timings:
    batched: bool
    milliseconds: list[float] = field(default_factory=list)
    answers: list[Any] = field(default_factory=list)

    @property
    def median(self) -> float:
        return median(self.milliseconds)

    @property
    def p99(self) -> float:
        return sorted(self.milliseconds)[len(self.milliseconds) * 99 // 100]

    def by_batch(self) -> "Timings":
        """Each batch's mean. Long messages weigh on a batch, and so must on what it is held to."""
        return Timings(True, [fmean(batch) for batch in chunks(self.milliseconds, BATCH)])


def load(folder: Path, corpus: str, limit: int | None) -> list[Message]:
    rows = corpora.rows(folder, corpus, limit)
    words = [row["text"].replace(",", " ").replace("\\", " ").split()[:WORDS] for row in rows]
    # A short message borrows from the next ones, so that every list is as long.
    for place, own in enumerate(words):
        following = (word for step in range(1, WORDS) for word in words[(place + step) % len(rows)])
        words[place] = own + list(islice(following, WORDS - len(own)))
    return [
        Message(f"message-{place}", row["label"], row["text"], _mail(row["text"]), words[place])
        for place, row in enumerate(rows)
    ]


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    started = perf_counter()
    answer = work(*arguments)
    return perf_counter() - started, answer


def singly(call: Callable[[Any], Any]) -> Step:
    return Step(lambda messages: [timed(call, message) for message in messages])


def in_batches(call: Callable[[Sequence[Any]], Any]) -> Step:
    """`call` returns a list of answers, or anything else if it has none."""

    def run(messages: Sequence[Any]) -> list[tuple[float, Any]]:
        seconds, answers = timed(call, messages)
        answers = answers if isinstance(answers, list) else [None] * len(messages)
        return [(seconds / len(messages), answer) for answer in answers]

    return Step(run, BATCH)


def interleave(steps: Mapping[Any, Step], messages: Sequence[Any]) -> dict[Any, Timings]:
    """Give every step every message once, in order, in shuffled turns."""
    gc.freeze()  # Or the collector's walks through the corpus would be charged to the contenders.
    timings = {name: Timings(step.turn == BATCH) for name, step in steps.items()}
    chance = random.Random(0)
    for start in range(0, len(messages), TURN):
        for name, step in chance.sample(list(steps.items()), len(steps)):
            if start % step.turn == 0:
                for seconds, answer in step.run(messages[start : start + step.turn]):
                    timings[name].milliseconds.append(1000 * seconds)
                    timings[name].answers.append(answer)
    return timings


def chunks(values: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [values[start : start + size] for start in range(0, len(values), size)]


def _mail(text: str) -> bytes:
    # With one fixed date, a check by SpamAssassin has no token's access time to rewrite.
    return (
        "Date: Mon, 01 Jan 2024 00:00:00 +0000\n"
        "Content-Type: text/plain; charset=utf-8\n"
        f"Content-Transfer-Encoding: 8bit\n\n{text}\n"
    ).encode(errors="replace")
