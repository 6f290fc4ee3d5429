"""Rows as messages, whether they come from CSV, JSON Lines or a query."""

from base64 import b64decode
from collections.abc import Callable, Iterable

from spamsql.document import Document
from spamsql.errors import FileFormatError
from spamsql.readers.columns import Columns, Row
from spamsql.readers.labels import Labels, fixed_label
from spamsql.readers.message import Message, content_id, open_text, tidy
from spamsql.readers.options import ReadOptions
from spamsql.readers.reader import Messages, Reader


def row_reader(
    description: str,
    rows: Callable[[], Iterable[tuple[str, Row]]],
    columns: Columns,
    options: ReadOptions,
) -> Reader:
    """`rows` gives each row, with a value for every column, after its origin."""
    description += f"; text from column {columns.title(columns.text)}"
    label_index = columns.label if options.reads_labels else None
    if label_index is not None:
        description += f", label from column {columns.title(label_index)}"
    labels = Labels(options, "" if label_index is None else columns.names[label_index])

    def read() -> Messages:
        label = fixed_label(options)
        for origin, row in rows():
            document = _document(origin, row, columns, options.html)
            if label_index is not None:
                label = labels.read(row[label_index] or "", origin)
            doc_id = content_id(document) if columns.id is None else (row[columns.id] or "").strip()
            if not doc_id:
                raise FileFormatError(f"{origin} has no id. Give it one, or drop --id-column.")
            yield Message(document, label, doc_id, origin)

    return Reader(description, read)


def _document(origin: str, row: Row, columns: Columns, html: bool) -> Document:
    if columns.mail is not None and (encoded := row[columns.mail]):
        try:
            raw = b64decode("".join(encoded.split()), validate=True)
        except ValueError as error:
            raise FileFormatError(f"{origin}: raw_b64 is not valid Base64 ({error}).") from error
        document = Document.from_email(raw)
    elif (text := row[columns.text]) is None:
        raise FileFormatError(
            f"{origin} lacks the text column, {columns.title(columns.text)}. Complete or remove"
            " it, or name another with --text-column."
        )
    else:
        document = open_text(text, html)
    if not columns.fields:
        return document
    fields = dict(document.fields)
    for name, index in columns.fields.items():
        if value := tidy(row[index] or ""):
            fields[name] = f"{fields[name]} {value}" if name in fields else value
    return Document(document.text, fields)
