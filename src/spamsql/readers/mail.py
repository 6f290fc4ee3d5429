"""Files of mail: a single message, or an mbox."""

import re
from collections.abc import Iterator

from spamsql.document import Document
from spamsql.errors import FileFormatError
from spamsql.readers.files import File
from spamsql.readers.labels import fixed_label
from spamsql.readers.message import Message, content_id
from spamsql.readers.options import ReadOptions
from spamsql.readers.reader import Messages, Reader

HEAD_BYTES = 65_536

_BOM = b"\xef\xbb\xbf"
# The date tells it from a sentence that starts with "From". Thunderbird may write it bare.
_SEPARATOR = re.compile(
    rb"From (?:-?\s*$|.{0,300}(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .{5,30}\d:\d\d)"
)
_ESCAPED_FROM = re.compile(rb">+From ")
_HEADERS = re.compile(rb"(?:[\w.-]+:.*\n(?:[ \t].*\n)*)+")
_USUAL_HEADER = re.compile(
    rb"^(from|to|subject|date|received|return-path|message-id|mime-version):", re.I | re.M
)


def mail_format(head: bytes) -> str | None:
    """`mbox` or `eml`, if a file starts like one."""
    head = head.removeprefix(_BOM).lstrip()
    first, _, rest = head.partition(b"\n")
    if _SEPARATOR.match(first) and _HEADERS.match(rest):
        return "mbox"
    if not (headers := _HEADERS.match(head)):
        return None
    # One name alone may be a list of subjects, unless a body follows it.
    names = {name.lower() for name in _USUAL_HEADER.findall(headers[0])}
    has_body = head[headers.end() :].startswith((b"\n", b"\r\n"))
    return "eml" if len(names) > 1 or (names and has_body) else None


def mail_reader(file: File, kind: str, options: ReadOptions) -> Reader:
    if options.reads_labels:
        raise FileFormatError(
            f"{file.name} is mail, which has no labels. Pass --label spam or --label ham."
        )
    description = "mbox" if kind == "mbox" else "one e-mail"
    return Reader(description, lambda: read_mail(file, kind, fixed_label(options)))


def read_mail(file: File, kind: str, label: str | None) -> Messages:
    for origin, raw in _split_mbox(file) if kind == "mbox" else _whole(file):
        # The document holds only chosen headers, so a client's status flags leave the id alone.
        document = Document.from_email(raw)
        yield Message(document, label, content_id(document), origin)


def _whole(file: File) -> Iterator[tuple[str, bytes]]:
    if raw := file.head(-1).removeprefix(_BOM).lstrip():
        yield file.name, raw


def _split_mbox(file: File) -> Iterator[tuple[str, bytes]]:
    # `mailbox.mbox` needs a path to an uncompressed file, and keeps an index of it in memory.
    origin, raw = None, bytearray()
    with file.open() as stream:
        for number, line in enumerate(stream, 1):
            if _SEPARATOR.match(line.removeprefix(_BOM)):
                if origin:
                    yield origin, bytes(raw)
                origin, raw = f"{file.name} line {number}", bytearray()
            elif origin:
                raw += line[1:] if _ESCAPED_FROM.match(line) else line
            elif line.strip():
                raise FileFormatError(
                    f"{file.name} line {number} is not the 'From ' line that starts an mbox."
                    " For a single e-mail, pass --format eml."
                )
    if origin:
        yield origin, bytes(raw)
