"""Choose the reader for a file: by the options, else by its extension and its content."""

import re

from spamsql.errors import FileFormatError
from spamsql.readers.delimited import allow_long_fields, delimited_reader
from spamsql.readers.files import File
from spamsql.readers.jsonl import jsonl_reader
from spamsql.readers.layout import find_layout
from spamsql.readers.lines import lines_reader, whole_reader
from spamsql.readers.mail import HEAD_BYTES, mail_format, mail_reader
from spamsql.readers.options import ReadOptions
from spamsql.readers.reader import Reader
from spamsql.readers.text import Text

_SAMPLE_LINES = 2_000
_SAMPLE_CHARACTERS = 20_000_000
_EXTENSIONS = {
    ".csv": "csv",
    ".tsv": "csv",
    ".tab": "csv",
    ".json": "jsonl",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".mbox": "mbox",
    ".eml": "eml",
}
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_NOT_TEXT = {
    b"PK\x03\x04": "a ZIP archive or a workbook. Unpack it, or save it as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel or Outlook file. Save it as CSV or .eml",
    b"\x28\xb5\x2f\xfd": "compressed with zstd. Pipe it through zstdcat",
    b"PAR1\x15": "a Parquet file. Export it as CSV or JSON Lines",
    b"SQLite format 3\0": "a SQLite database. Export it as CSV",
    b"%PDF-": "a PDF. Export the messages as CSV",
}


def file_reader(file: File, options: ReadOptions) -> Reader:
    start = file.head(HEAD_BYTES)
    _refuse_other_files(file.name, start)
    kind = options.format or _EXTENSIONS.get(file.extension)
    if kind is None and options.delimiter is None:
        kind = mail_format(start)
    if kind == "maildir":
        raise FileFormatError(f"{file.name} is a file, but --format maildir reads a folder.")
    if kind in ("mbox", "eml"):
        refuse_columns(file.name, "mail", options)
        return mail_reader(file, kind, options)

    text = Text(file, options.encoding)
    if kind in ("lines", "text"):
        refuse_columns(file.name, kind, options)
        return lines_reader(text, options) if kind == "lines" else whole_reader(text, options)
    head = _first_lines(text)
    if kind == "jsonl" or (kind is None and _JSON.match("".join(head[:20]))):
        return jsonl_reader(text, options)
    allow_long_fields()
    layout = find_layout(head, options, file.extension)
    # One line is more likely a sentence, such as "spam, eggs and ham", than a table.
    is_sentence = (
        not options.reads_labels and layout.delimiter != "\t" and not any(map(str.strip, head[1:]))
    )
    if not (kind or options.delimiter or options.columns):
        if is_sentence or not layout.is_table:
            return lines_reader(text, options)
        if layout.may_be_prose and not options.reads_labels:
            raise FileFormatError(
                f"{file.name} line {layout.first_line} may be a message or a table's header."
                " Pass --format lines or --format csv."
            )
    return delimited_reader(text, layout, options)


def refuse_columns(name: str, kind: str, options: ReadOptions) -> None:
    if options.columns:
        raise FileFormatError(
            f"{name} is read as {kind}, so it has no column {options.columns[0]!r}."
            " Drop that option, or pass another --format."
        )


def _refuse_other_files(name: str, start: bytes) -> None:
    for signature, what in _NOT_TEXT.items():
        if start.startswith(signature):
            raise FileFormatError(f"{name} is {what}.")
    if start[257:263] in (b"ustar\0", b"ustar "):
        raise FileFormatError(f"{name} is a tar archive. Unpack it, and name the folder.")


def _first_lines(text: Text) -> list[str]:
    """From the top until there is enough to judge by. Blank lines stay, to keep the count."""
    lines, filled, characters = [], 0, 0
    for line in text.lines():
        lines.append(line)
        filled += bool(line.strip(' \t\n,;|"'))
        characters += len(line)
        if filled >= _SAMPLE_LINES or characters >= _SAMPLE_CHARACTERS:
            break
    return lines
