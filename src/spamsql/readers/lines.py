"""Plain text: one message a line."""

from spamsql.document import Document
from spamsql.errors import FileFormatError
from spamsql.readers.labels import fixed_label
from spamsql.readers.message import Message, content_id, tidy
from spamsql.readers.options import ReadOptions
from spamsql.readers.reader import Messages, Reader
from spamsql.readers.text import Text


def lines_reader(text: Text, options: ReadOptions) -> Reader:
    def read() -> Messages:
        label = fixed_label(options)
        for number, line in enumerate(text.lines(), 1):
            if not (line := tidy(line)):
                continue
            origin = f"{text.name} line {number}"
            if options.reads_labels:
                raise FileFormatError(
                    f"{origin}: {line[:60]!r} has no label. Give every line one with --label, or"
                    " if this is a table, pass --delimiter and --label-column."
                )
            document = Document.from_html(line) if options.html else Document(line)
            yield Message(document, label, content_id(document), origin)

    return Reader(f"{text.encoding}, one message a line", read)
