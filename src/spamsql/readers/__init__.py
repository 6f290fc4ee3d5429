"""Read messages from files, folders, pipes and queries. See docs/input-files.md."""

from spamsql.readers.message import Message
from spamsql.readers.options import FORMATS, QUOTES, ReadOptions
from spamsql.readers.source import Source, open_query, open_source, read_messages, read_query

__all__ = [
    "FORMATS",
    "QUOTES",
    "Message",
    "ReadOptions",
    "Source",
    "open_query",
    "open_source",
    "read_messages",
    "read_query",
]
