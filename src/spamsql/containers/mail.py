"""Open an e-mail: its readable text, and the headers worth a lookup."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32

import webencodings

from spamsql.containers.html import link_field, read_html

# An allow-list, so other filters' verdicts (X-Spam-Status and the like) never get in.
_HEADERS = ("subject", "from", "to", "reply-to", "message-id", "x-mailer", "user-agent")

# The standard parser is quadratic in the length of some headers, and tests each line against
# every enclosing boundary. Real mail stays far below these limits.
_MAX_HEADER_CHARACTERS = 2_000
_MAX_DEPTH = 20

_ENCODED_WORD = r"=\?[^?\s]+\?[bBqQ]\?[ ->@-~]*\?="
_ENCODED_WORDS = re.compile(f"{_ENCODED_WORD}(?: ?{_ENCODED_WORD})*")


class _RawHeaders(Compat32):
    """Leaves headers unparsed, which is several times faster than `email.policy.default`."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        # With white space left at its end, `base64 ` would not be decoded.
        return value[:_MAX_HEADER_CHARACTERS].strip()


class _Part(Message):
    """A message part that refuses to nest without end."""

    depth = 0

    def attach(self, payload: Message | str) -> None:
        if self.depth >= _MAX_DEPTH:
            raise RecursionError
        if isinstance(payload, _Part):
            payload.depth = self.depth + 1
        super().attach(payload)


def read_mail(raw: bytes | str) -> tuple[str, dict[str, str]]:
    """Return the subject and body as one text, and the named fields."""
    decoded = isinstance(raw, str)
    message = _parse(_to_bytes(raw) if isinstance(raw, str) else raw)
    fields = {name: _decode_header(message.get(name, "")) for name in _HEADERS}
    fields["received"] = _relays(message)

    texts, links = [fields["subject"]], []
    for part in _readable_parts(message):
        text = _decode_body(part, decoded)
        if part.get_content_type() == "text/html":
            text, targets = read_html(text)
            links += targets
        texts.append(" ".join(text.split()))

    parts = [part for part in message.walk() if not part.is_multipart()]
    fields["content-type"] = " ".join(dict.fromkeys(map(_describe, parts)))
    fields["attachment"] = " ".join(filter(None, map(_file_name, parts)))
    fields["url"] = link_field(links)
    return "\n".join(filter(None, texts)), {name: value for name, value in fields.items() if value}


def _parse(raw: bytes) -> Message:
    parser = BytesParser(_Part, policy=_RawHeaders())
    try:
        return parser.parsebytes(raw)
    except (RecursionError, TypeError, ValueError):
        # Nested too deep, or a boundary that cannot be decoded: the body is read as it stands.
        message = parser.parsebytes(raw, headersonly=True)
        del message["content-type"]
        return message


def _relays(message: Message) -> str:
    """The hosts that handed the mail on, origin first: the last hops are the same for all mail."""
    hops = (_decode_header(value) for value in reversed(message.get_all("received", [])))
    return " ".join(hop[5:].partition(" by ")[0] for hop in hops if hop[:5].lower() == "from ")


def _readable_parts(part: Message) -> Iterator[Message]:
    """The parts that a mail reader would show."""
    children = part.get_payload() if part.is_multipart() else None
    if not isinstance(children, list):
        # A multipart without parts has a broken boundary, and its body is still text.
        if part.get_content_maintype() in ("text", "multipart"):
            yield part
        return
    readable = [
        list(_readable_parts(child))
        for child in children
        if isinstance(child, Message) and child.get_content_disposition() != "attachment"
    ]
    if part.get_content_subtype() == "alternative":
        # Readers show the last alternative; spammers fill the others with innocent prose.
        readable = [parts for parts in readable if any(map(_has_body, parts))][-1:]
    for parts in readable:
        yield from parts


def _has_body(part: Message) -> bool:
    return bool(_body(part).strip())


def _body(part: Message) -> bytes:
    body = part.get_payload(decode=True)
    return body if isinstance(body, bytes) else b""


def _decode_body(part: Message, decoded: bool) -> str:
    # Mail given as str has left its declared charset behind, except inside a transfer encoding.
    encoding = part.get("content-transfer-encoding", "").lower()
    body = _body(part)
    if decoded and encoding not in ("base64", "quoted-printable") and not body.isascii():
        with suppress(UnicodeError):
            return body.decode()
    return _decode(body, _charset(part))


def _charset(part: Message) -> str | None:
    try:
        return part.get_content_charset()
    except (TypeError, ValueError):
        return None


def _describe(part: Message) -> str:
    return _decode_header(f"{part.get_content_type()} {_charset(part) or ''}")


def _file_name(part: Message) -> str:
    try:
        return _decode_header(part.get_filename(""))
    except (TypeError, ValueError):
        return ""


def _decode_header(value: str) -> str:
    unfolded = " ".join(_decode(_to_bytes(value), None).split())
    # Run by run, because `decode_header` mangles raw 8-bit text beside an encoded word.
    return _ENCODED_WORDS.sub(_decode_words, unfolded).strip()


def _decode_words(words: re.Match[str]) -> str:
    try:
        chunks = decode_header(words[0])
    except (HeaderParseError, UnicodeError):
        return words[0]
    return "".join(
        _decode(chunk, charset) if isinstance(chunk, bytes) else chunk for chunk, charset in chunks
    )


def _decode(data: bytes, charset: str | None) -> str:
    """As a browser would: a charset that is missing or unknown means UTF-8."""
    return webencodings.decode(data, webencodings.lookup(charset or "") or webencodings.UTF8)[0]


def _to_bytes(text: str) -> bytes:
    """Undo the `email` package's escaping of 8-bit bytes; drop any other lone surrogate."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeError:
        return text.encode(errors="ignore")
