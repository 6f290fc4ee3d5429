"""A message as the filter takes it: text, and named fields beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Document:
    """`Document("Nice post!", {"author": "deals4u", "ip": "203.0.113.9"})`"""

    text: str
    fields: Mapping[str, str] = field(default_factory=dict)
