"""The lines of an export, and what each field may hold. docs/transfer.md describes them."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

FORMAT = "spamsql"
VERSION = 1
MAX_LINE_BYTES = 2_000_000
MAX_COUNT = 2**53  # Past this, many JSON readers round.
MAX_DOCUMENTS = 2**32 - 1

Line = dict[str, Any]
# What a value must be, in words and as a test.
Rule = tuple[str, Callable[[Any], bool]]


class Fault(Exception):
    """Something wrong in a file. Whoever reads the file adds its name, and the line if missing."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line


def whole(most: int, least: int = 0) -> Rule:
    return f"a whole number from {least} to {most}", lambda v: type(v) is int and least <= v <= most


def text(most: int) -> Rule:
    return (
        f"a string of 1 to {most} bytes",
        lambda v: type(v) is str and 0 < len(v.encode()) <= most,
    )


def _real(least: float, most: float) -> Rule:
    wanted = f"a number from {least} to {most}"
    return wanted, lambda v: type(v) in (int, float) and least <= v <= most


def _or_null(rule: Rule) -> Rule:
    return f"null or {rule[0]}", lambda v: v is None or rule[1](v)


def items(features: str) -> list[str]:
    """The items of a record's list: JSON strings with commas between them."""
    return json.loads(f"[{features}]")  # type: ignore[no-any-return]


def _is_list(value: object) -> bool:
    if not isinstance(value, str) or not value.strip():
        return False
    "".join(items(value)).encode()  # Raises unless each item is a string of whole characters.
    return True


def _is_time(value: str) -> bool:
    shape = re.fullmatch(r"[1-9]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\dZ", value)
    return bool(shape and datetime.fromisoformat(value))


def _is_name(value: object) -> bool:
    return text(256)[1](value) and len(name := str(value)) <= 64 and name == name.strip(" ")


FLAG: Rule = "true or false", lambda v: type(v) is bool
ID = text(255)
_COUNT = whole(MAX_COUNT)
_GENERATION = whole(2**32 - 1)
_WEIGHT = _real(-1_000_000, 1_000_000)
_THRESHOLD = _or_null(_real(0, 1))
_LIST: Rule = "a string that holds JSON strings with commas between them", _is_list

# These fields are the columns of the same name.
USER_COLUMNS: dict[str, Rule] = {
    "total": _COUNT,
    "spam": _COUNT,
    "vocabulary": _COUNT,
    "spam_occurrences": _COUNT,
    "ham_occurrences": _COUNT,
    "spam_presences": _COUNT,
    "ham_presences": _COUNT,
    "streak": whole(100, least=-100),
    "has_estimates": FLAG,
    "categories": whole(1000),
    "spam_threshold": _THRESHOLD,
    "ham_threshold": _THRESHOLD,
    "generation": _GENERATION,
}

FIELDS: dict[str, dict[str, Rule]] = {
    "header": {"format": ID, "version": _COUNT, "default_shared_model": _or_null(ID)},
    "user": {"id": ID, **USER_COLUMNS, "follows_default": FLAG, "shared_model": _or_null(ID)},
    "category": {
        "category": whole(1000, least=1),
        "name": ("1 to 64 characters with no space at either end", _is_name),
        "documents": _COUNT,
        "occurrences": _COUNT,
        "presences": _COUNT,
    },
    "word": {
        "word": text(160),
        "category": whole(1000),
        "spam": _COUNT,
        "ham": _COUNT,
        "spam_documents": whole(MAX_DOCUMENTS),
        "ham_documents": whole(MAX_DOCUMENTS),
        "weight": _WEIGHT,
        "generation": _GENERATION,
    },
    "record": {
        "doc_id": ID,
        "is_spam": FLAG,
        "category": whole(1000),
        "words": _LIST,
        "derived": _LIST,
        "step": _WEIGHT,
        "generation": _GENERATION,
        "learned_at": ("a time such as 2026-01-31T23:59:00Z", _is_time),
    },
    "end": {
        "lines": _COUNT,
        "sha256": _or_null(text(64)),
    },
}

# The table behind each kind of line that belongs to a user, in the order of the file.
TABLES = {"category": "spamsql_categories", "word": "words", "record": "spamsql_learned"}

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode


def encode(line: Line) -> bytes:
    return _encode(line).encode() + b"\n"


def require(name: str, value: object, rule: Rule) -> None:
    wanted, test = rule
    try:
        if test(value):
            return
    except (ValueError, TypeError, RecursionError):
        pass
    raise Fault(f"{name} must be {wanted}, not {shown(value)}")


def shown(value: object) -> str:
    """A value from a file, short and safe to print."""
    with suppress(RecursionError):
        return repr(value[:60]) if isinstance(value, str) else json.dumps(value)[:60]
    return "a deeply nested value"
