"""An opened input, which can be read any number of times."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from spamsql.readers.message import Message
from spamsql.readers.options import ReadOptions
from spamsql.readers.reader import Messages, Reader, no_messages

# The formats are imported on use, so that a command that reads no file starts quickly.
if TYPE_CHECKING:
    from sqlalchemy import Engine

    from spamsql.readers.files import File
    from spamsql.readers.folders import Folder

_DEFAULTS = ReadOptions()


class Source:
    """Each iteration starts from the top, and ends the one before."""

    def __init__(self, store: "File | Folder", reader: Reader) -> None:
        self.name = store.name
        self.description = reader.description
        self.size = store.size
        self._store = store
        self._reader = reader
        self._pass = no_messages()
        self._empty = 0

    @property
    def position(self) -> int:
        """How much of `size` has been read: bytes on disk, or the files of a folder."""
        return self._store.position

    @property
    def skipped(self) -> int:
        """The messages without content, and a folder's other files, in the latest iteration."""
        return self._empty + self._store.passed_over

    def __iter__(self) -> Iterator[Message]:
        self.close()
        self._pass = self._read()
        return self._pass

    def validate(self) -> int:
        """Read to the end, raising at the first fault. Returns the number of messages."""
        return sum(1 for _ in self)

    def close(self) -> None:
        self._pass.close()

    def _read(self) -> Messages:
        self._empty = 0
        with closing(self._reader.read()) as messages:
            for message in messages:
                if message.document.text or message.document.fields:
                    yield message
                else:
                    self._empty += 1


@contextmanager
def open_source(
    source: str | os.PathLike[str], options: ReadOptions = _DEFAULTS
) -> Iterator[Source]:
    """Open a file, a folder, a pipe, or `-` for standard input."""
    from spamsql.readers.files import open_file
    from spamsql.readers.folders import Folder
    from spamsql.readers.formats import file_reader, refuse_columns

    path = os.fspath(source)
    if path != "-" and os.path.isdir(path):
        refuse_columns(path, "mail", options)
        folder = Folder(path, options)
        with closing(Source(folder, Reader("folder of mail", folder.read))) as opened:
            yield opened
    else:
        with open_file(path) as file, closing(Source(file, file_reader(file, options))) as opened:
            yield opened


@contextmanager
def open_query(engine: "Engine", sql: str, options: ReadOptions = _DEFAULTS) -> Iterator[Source]:
    """Run a query once, read-only. Its connection is given up before the first message."""
    from tempfile import TemporaryFile

    from spamsql.readers.files import File
    from spamsql.readers.query import NAME, copy_result, query_reader

    with TemporaryFile() as spool:
        names = copy_result(engine, sql, spool, options.encoding)
        file = File(NAME, spool)
        with closing(Source(file, query_reader(file, names, options))) as opened:
            yield opened


def read_messages(
    source: str | os.PathLike[str], options: ReadOptions = _DEFAULTS
) -> Iterator[Message]:
    with open_source(source, options) as opened:
        yield from opened


def read_query(engine: "Engine", sql: str, options: ReadOptions = _DEFAULTS) -> Iterator[Message]:
    with open_query(engine, sql, options) as opened:
        yield from opened
