"""Turns Python values into the routines' arguments. The routines judge what is in them."""

import json
from collections.abc import Iterable
from numbers import Integral
from typing import Any
from uuid import UUID

from spamsql.document import Document
from spamsql.errors import InvalidInputError

UserId = int | str | UUID
DocId = int | str | UUID
Message = str | Document


def identifier(value: object, name: str = "uid") -> str:
    """42 and "42" are one id. True, 4.2 and None are mistakes."""
    if isinstance(value, str):
        try:
            value.encode()
        except UnicodeEncodeError:
            # Mended like text, it would become somebody else's id.
            raise InvalidInputError(f"{name} holds a lone surrogate") from None
        return value
    if isinstance(value, int | UUID | Integral) and not isinstance(value, bool):
        return str(int(value) if isinstance(value, int) else value)
    raise wrong_type(name, value, "an int, a str or a UUID")


def optional_identifier(value: object, name: str) -> str | None:
    return None if value is None else identifier(value, name)


def string(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, value, "a str")
    return value


def number(value: Any, name: str) -> float:
    """Also a Decimal, or one of NumPy's numbers or booleans."""
    if isinstance(value, str) or not hasattr(value, "__float__"):
        raise wrong_type(name, value, "a number")
    if value != value:
        raise InvalidInputError(f"{name} must be a number, not NaN")
    return float(max(-1e300, min(value, 1e300)))


def optional_number(value: object, name: str) -> float | None:
    return None if value is None else number(value, name)


def comma_separated(words: Iterable[str], name: str = "words") -> str:
    """A str is taken as SQL takes it: words that are already separated by commas."""
    if isinstance(words, str):
        return words
    each = f"each of {name}"
    return ",".join(
        [string(word, each).replace("\\", "\\\\").replace(",", "\\,") for word in many(words, name)]
    )


def many(values: Any, name: str) -> Iterable[Any]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise wrong_type(name, values, "a list or another iterable")
    return values


def message_parts(message: object) -> tuple[str, dict[str, str | None] | None]:
    if isinstance(message, str):
        return message, None
    if not isinstance(message, Document):
        raise wrong_type("text", message, "a str or a Document (for mail, Document.from_email)")
    fields: dict[str, str | None] = {
        string(name, "a field's name"): None if value is None else string(value, f"field {name!r}")
        for name, value in message.fields.items()
    }
    return string(message.text, "text"), fields or None


def text_and_fields(message: object) -> tuple[str, str | None]:
    text, fields = message_parts(message)
    return text, as_json(fields) if fields else None


as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def wrong_type(name: str, value: object, expected: str) -> InvalidInputError:
    return InvalidInputError(f"{name} must be {expected}, not {type(value).__name__}")
