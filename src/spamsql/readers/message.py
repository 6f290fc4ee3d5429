"""One message of an input, and the id that its content gives it."""

from dataclasses import dataclass
from hashlib import blake2b
from unicodedata import normalize

from spamsql.document import Document


@dataclass(frozen=True, slots=True)
class Message:
    document: Document
    label: str | None
    doc_id: str
    origin: str  # Such as "comments.csv line 12".


def content_id(document: Document) -> str:
    """32 hexadecimal digits. Users have these stored, so the recipe must never change."""
    parts = [document.text]
    for name in sorted(document.fields):
        parts += name, document.fields[name]
    # Spacing depends on how a file was saved. With it evened out, no part holds a line break.
    content = "\n".join([" ".join(part.split()) for part in parts])
    return blake2b(normalize("NFC", content).encode(errors="replace"), digest_size=16).hexdigest()


def open_text(text: str, html: bool) -> Document:
    return Document.from_html(tidy(text)) if html else Document(tidy(text))


def tidy(text: str) -> str:
    """Undo what differs between two saves of one text: padding, line ends, split accents."""
    return normalize("NFC", text.strip().replace("\r\n", "\n").replace("\r", "\n"))
