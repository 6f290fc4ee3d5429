"""Bytes that can be read more than once: a file, or a copy of a pipe, perhaps compressed."""

import bz2
import gzip
import lzma
import os
import re
import shutil
import stat
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedReader
from pathlib import PurePath
from typing import IO, cast

from spamsql.errors import FileFormatError, InvalidInputError


class File:
    """All readers share one descriptor, so a new `open` ends the use of the one before."""

    passed_over = 0  # Only a folder has files that are not read.

    def __init__(self, name: str, handle: IO[bytes]) -> None:
        handle.flush()
        self.name = name
        self.size = os.fstat(handle.fileno()).st_size
        self._handle = handle

    @property
    def position(self) -> int:
        return os.lseek(self._handle.fileno(), 0, os.SEEK_CUR)

    @property
    def extension(self) -> str:
        return PurePath(re.sub(r"\.(gz|xz|bz2)$", "", self.name.lower())).suffix

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The content from its start, decompressed."""
        os.lseek(self._handle.fileno(), 0, os.SEEK_SET)
        try:
            with open(self._handle.fileno(), "rb", closefd=False) as raw, _unpack(raw) as stream:
                yield stream
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            raise FileFormatError(f"{self.name} is damaged or cut short: {error}.") from error

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)


@contextmanager
def open_file(path: str) -> Iterator[File]:
    name = "standard input" if path == "-" else path
    if path == "-" and sys.stdin is None:
        raise InvalidInputError("Cannot read standard input: it is closed.")
    with ExitStack() as stack:
        try:
            handle = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
            if path == "-" or not stat.S_ISREG(os.fstat(handle.fileno()).st_mode):
                copy = stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(handle, copy)
                handle = copy
            file = File(name, handle)
        except OSError as error:
            raise unreadable(name, error) from error
        yield file


def unreadable(name: str, error: OSError) -> InvalidInputError:
    return InvalidInputError(f"Cannot read {name}: {error.strerror or error}.")


def _unpack(raw: BufferedReader) -> IO[bytes]:
    # By signature, because a pipe has no extension.
    start = raw.peek(10)
    if start.startswith(b"\x1f\x8b"):
        return cast("IO[bytes]", gzip.open(raw))
    if start.startswith(b"\xfd7zXZ\0"):
        return lzma.open(raw)
    if re.match(rb"BZh[1-9]1AY&SY", start):
        return bz2.open(raw)
    return raw
