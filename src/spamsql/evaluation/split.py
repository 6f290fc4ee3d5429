"""Divides labelled messages into a part to learn and a part to check."""

import random
from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

from spamsql.errors import InvalidInputError
from spamsql.readers import Message
from spamsql.readers.collection import Collection
from spamsql.readers.message import content_id


@dataclass(frozen=True)
class Split:
    """Places in a collection. Every stretch of either part has each label in proportion."""

    labels: list[str]
    learning: list[int]
    checking: list[int]


def same_text(message: Message) -> str:
    """A key for the collection. A text that was learned is no test, whatever its id or author."""
    text = " ".join(normalize("NFKC", message.document.text).casefold().split())
    return text or content_id(message.document)


def split(
    collection: Collection, *, holdout: float, sample: int, seed: int, in_order: bool
) -> Split:
    """`in_order` checks the last messages of each label, and otherwise the choice is random."""
    by_label: dict[str, array[int]] = defaultdict(lambda: array("q"))
    spellings: dict[str, str] = {}  # The server takes `Work` and `work` for one category.
    for place, message in zip(collection.places(), collection, strict=True):
        label = f"{message.label}"
        by_label[spellings.setdefault(label.lower(), label)].append(place)
    if sum(len(places) > 1 for places in by_label.values()) < 2:
        found = ", ".join(f"{len(by_label[label]):,} {label}" for label in list(by_label)[:5])
        raise InvalidInputError(
            "Evaluating needs two labels with at least two different messages each, and is"
            f" better with hundreds. The input has {found or 'none'}."
        )

    chance, share = random.Random(seed), min(1, sample / len(collection))
    learning, checking = [], []
    for label in sorted(by_label):
        places = by_label[label]
        size = min(len(places), max(2, round(len(places) * share)))
        chosen = places[-size:] if in_order else chance.sample(places, size)
        learned = max(1, min(size - 1, round(size * (1 - holdout))))
        learning.append(chosen[:learned])
        checking.append(chosen[learned:])
    return Split(sorted(by_label), _interleave(learning), _interleave(checking))


def _interleave(groups: Sequence[Sequence[int]]) -> list[int]:
    ranked = [((rank + 0.5) / len(it), place) for it in groups for rank, place in enumerate(it)]
    return [place for _, place in sorted(ranked)]
