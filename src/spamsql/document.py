"""A message as the filter takes it: text, and named fields beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self


@dataclass(frozen=True)
class Document:
    """`Document("Nice post!", {"author": "deals4u", "ip": "203.0.113.9"})`"""

    text: str
    fields: Mapping[str, str] = field(default_factory=dict)

    # The openers are imported on use, so that `import spamsql` stays quick.

    @classmethod
    def from_email(cls, raw: bytes | str) -> Self:
        """Read a whole e-mail, however broken. Attachments give only their name and type."""
        from spamsql.containers.mail import read_mail

        text, fields = read_mail(raw)
        return cls(text, _shortened(fields))

    @classmethod
    def from_html(cls, html: str) -> Self:
        """Read the visible text of a page or fragment. The sites it links to go in `url`."""
        from spamsql.containers.html import link_field, read_html

        text, links = read_html(html)
        return cls(text, _shortened({"url": link_field(links)} if links else {}))


def _shortened(fields: dict[str, str]) -> dict[str, str]:
    """The filter reads only a field's start, and a flood of links must not get a mail refused."""
    return {name: value[:2_000] for name, value in fields.items()}
