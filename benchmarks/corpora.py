"""Labelled messages from a folder of NAME.jsonl.xz files, and the error figure."""

import base64
import json
import lzma
import random
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from spamsql import Document

SPAM_CORPORA = ("sms", "youtube", "enron1", "enron5", "ru_telegram", "zh_sms", "spamassassin")

T = TypeVar("T")


class Example(NamedTuple):
    """As `learn_many` takes it."""

    document: Document
    label: str


def rows(folder: str | Path, name: str, limit: int | None = None) -> list[dict[str, Any]]:
    """The first `limit` objects as they are stored: `label`, and `text` or `raw_b64`."""
    with lzma.open(Path(folder, f"{name}.jsonl.xz")) as lines:
        return [json.loads(line) for line in islice(lines, limit)]


def load(folder: str | Path, name: str, limit: int | None = None) -> list[Example]:
    return [example(row) for row in rows(folder, name, limit)]


def split(examples: Sequence[T]) -> tuple[Sequence[T], Sequence[T]]:
    """The half to learn, in order, and the half to check."""
    half = len(examples) // 2
    return examples[:half], examples[half:]


def error(labels: Sequence[str], scores: Sequence[float]) -> float:
    """The percentage of spam/ham pairs that are ranked the wrong way round; a tie counts half."""
    from sklearn.metrics import roc_auc_score

    return 100 * (1 - roc_auc_score([label == "spam" for label in labels], scores))


def write_spliced(path: Path, source: Sequence[dict[str, Any]], count: int) -> None:
    """Any number of distinct messages as JSON Lines: the start of one real text, another's end.

    Each also holds a word that no other has, as a real vocabulary never stops growing.
    """
    texts: dict[str, list[list[str]]] = {}
    for row in source:
        texts.setdefault(row["label"], []).append(row["text"].split())
    chance = random.Random(0)
    with path.open("w") as file:
        for number in range(count):
            label = chance.choice(source)["label"]
            first, second = chance.choices(texts[label], k=2)
            words = [*split(first)[0], f"n{number * 7919 % 10**9}", *split(second)[1]]
            print(json.dumps({"text": " ".join(words), "label": label}), file=file)


def raw_mail(row: dict[str, Any]) -> bytes:
    return base64.b64decode(row["raw_b64"])


def example(row: dict[str, Any]) -> Example:
    # Other columns, such as an author, are left out: the peers do not get them either.
    document = Document.from_email(raw_mail(row)) if "raw_b64" in row else Document(row["text"])
    return Example(document, row["label"])
