"""The documents in a file from mongoexport: one a line, --pretty or --jsonArray."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from io import TextIOWrapper
from typing import IO, Any
from uuid import UUID

from spamsql.transfer.format import MAX_LINE_BYTES, Fault, Line

_BLANKS = re.compile(r"\s*")
_CHUNK = 65_536
# From each state, where the next character leads. An array's states have a bracket in front.
_MOVES = {
    "start": {"{": "lines", "[": "[open", "": "done"},
    "lines": {"{": "lines", "": "done"},
    "[open": {"{": "[item", "]": "closed"},
    "[item": {",": "[comma", "]": "closed"},
    "[comma": {"{": "[item"},
    "closed": {"": "done"},
}


def documents(stream: IO[bytes]) -> Iterator[tuple[int, Line]]:
    """Each with the line where it starts. An array is one long line, so it is read in chunks."""
    # A bad byte becomes half a character, which is then refused on its own line.
    with TextIOWrapper(stream, "utf-8-sig", "surrogateescape") as source:
        decode = json.JSONDecoder().raw_decode
        text, start, line, state = "", 0, 1, "start"
        while True:
            end = _BLANKS.match(text, start).end()  # type: ignore[union-attr]
            line, start = line + text.count("\n", start, end), end
            if start == len(text) and (more := source.read(_CHUNK)):
                text, start = more, 0
                continue

            mark = text[start : start + 1]
            if mark not in _MOVES[state]:
                reason = "this is not JSON in UTF-8, as mongoexport writes it"
                raise Fault(reason if mark else "the file is cut off inside its array", line)
            if mark == "{":
                try:
                    document, end = decode(text, start)
                except (ValueError, RecursionError):
                    if len(text) - start < MAX_LINE_BYTES and (more := source.read(_CHUNK)):
                        text, start = text[start:] + more, 0
                        continue
                    raise Fault("the document is damaged, cut off or too large", line) from None
                yield line, document
            else:
                end = start + 1
            line, start, state = line + text.count("\n", start, end), end, _MOVES[state][mark]
            if state == "done":
                return


def plain(value: Any) -> Any:
    """A whole number as an int, an ObjectId or a UUID as its text, and anything else as it is."""
    with suppress(ValueError, ArithmeticError):
        match value:
            case float() if value.is_integer() and abs(value) <= 2**53:
                return int(value)
            case {"$numberInt": str(digits)} | {"$numberLong": str(digits)}:
                return int(digits)
            case {"$numberDouble": str(digits)}:
                return plain(float(digits))
            case {"$numberDecimal": str(digits)}:
                if (number := Decimal(digits)) % 1 == 0:
                    return int(number)
            case {"$oid": str(name)}:
                return name
            case {"$binary": {"base64": str(data), "subType": "04"}}:
                return str(UUID(bytes=b64decode(data)))
    return value
