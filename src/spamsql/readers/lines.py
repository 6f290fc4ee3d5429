"""Plain text: one message a line, or one in all."""

from spamsql.errors import FileFormatError
from spamsql.readers.labels import fixed_label
from spamsql.readers.message import Message, content_id, open_text, tidy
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
            document = open_text(line, options.html)
            yield Message(document, label, content_id(document), origin)

    return Reader(f"{text.encoding}, one message a line", read)


def whole_reader(text: Text, options: ReadOptions) -> Reader:
    if options.reads_labels:
        raise FileFormatError(f"{text.name} is read as one message. Give it a label with --label.")

    def read() -> Messages:
        document = open_text("".join(text.lines()), options.html)
        yield Message(document, fixed_label(options), content_id(document), text.name)

    return Reader(f"{text.encoding}, one message", read)
