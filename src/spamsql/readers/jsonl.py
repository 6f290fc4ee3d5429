"""JSON Lines: one object a line."""

import json
from collections.abc import Iterator
from itertools import islice

from spamsql.errors import FileFormatError
from spamsql.readers.columns import SAMPLE_ROWS, Row, choose_columns
from spamsql.readers.options import ReadOptions
from spamsql.readers.reader import Reader, no_messages
from spamsql.readers.rows import row_reader
from spamsql.readers.text import Text


def jsonl_reader(text: Text, options: ReadOptions) -> Reader:
    description = f"{text.encoding}, JSON Lines"
    sample = list(islice(_objects(text), SAMPLE_ROWS))
    if not sample:
        return Reader(description, no_messages)
    keys = list(dict.fromkeys(key for _, record in sample for key in record))

    def row(record: dict[str, object]) -> Row:
        return [_as_text(record[key]) if key in record else None for key in keys]

    def rows() -> Iterator[tuple[str, Row]]:
        return ((origin, row(record)) for origin, record in _objects(text))

    columns = choose_columns(sample[0][0], keys, [row(record) for _, record in sample], options)
    return row_reader(description, rows, columns, options)


def _objects(text: Text) -> Iterator[tuple[str, dict[str, object]]]:
    # Not strict, because a raw tab inside a string can mean only one thing.
    decode = json.JSONDecoder(strict=False).decode
    for number, line in enumerate(text.lines(), 1):
        if not line.strip():
            continue
        origin = f"{text.name} line {number}"
        try:
            record = decode(line)
        except (ValueError, RecursionError) as error:
            reason = error.msg if isinstance(error, json.JSONDecodeError) else "too large"
            raise _not_an_object(origin, line, reason) from error
        if not isinstance(record, dict):
            raise _not_an_object(origin, line, "another kind of value")
        yield origin, record


def _not_an_object(origin: str, line: str, reason: str) -> FileFormatError:
    advice = "Each line must hold one whole object; if this is not JSON Lines, pass --format."
    if line.lstrip().startswith("["):
        advice = "Turn a JSON array into one object a line with: jq -c '.[]'"
    return FileFormatError(
        f"{origin}: {line.strip()[:60]!r} is not a JSON object ({reason}). {advice}"
    )


def _as_text(value: object) -> str:
    match value:
        case str():
            # JSON can spell half an emoji, which no driver sends.
            return value if value.isascii() else value.encode(errors="replace").decode()
        case None:
            return ""
        case list():
            return " ".join(map(_as_text, value))
        case dict():
            return " ".join(map(_as_text, value.values()))
    return json.dumps(value)
