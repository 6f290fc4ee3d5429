"""Writes a file whole or not at all."""

import bz2
import gzip
import io
import lzma
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from spamsql.errors import InvalidInputError

Target = str | os.PathLike[str] | IO[bytes]

_COMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", 6, file),
    ".bz2": lambda file: bz2.BZ2File(file, "wb"),
    ".xz": lambda file: lzma.LZMAFile(file, "wb", preset=2),  # noqa: SIM115
}


@contextmanager
def writing(*targets: Target) -> Iterator[list[IO[bytes]]]:
    """No path is touched until every file is complete and on disk."""
    drafts: dict[Path, str] = {}
    try:
        with ExitStack() as stack:
            yield [_open(target, stack, drafts) for target in targets]
        for path, draft in drafts.items():
            os.replace(draft, path)
    except BrokenPipeError:
        raise
    except OSError as error:
        names = " and ".join(
            str(it if isinstance(it, os.PathLike) else getattr(it, "name", it)) for it in targets
        )
        raise InvalidInputError(f"Cannot write {names}: {error.strerror or error}.") from error
    finally:
        for draft in drafts.values():
            with suppress(FileNotFoundError):
                os.unlink(draft)


def _open(target: Target, stack: ExitStack, drafts: dict[Path, str]) -> IO[bytes]:
    if not isinstance(target, str | os.PathLike):
        if isinstance(target, io.TextIOBase) or not hasattr(target, "write"):
            raise InvalidInputError("An export goes to a path, or to a file opened in binary mode.")
        stack.callback(target.flush)
        return target
    if os.path.exists(target) and not os.path.isfile(target):  # A pipe cannot be replaced.
        return stack.enter_context(open(target, "wb"))

    path = Path(target).resolve()
    if path in drafts:
        raise InvalidInputError(f"{target} is named twice. Each collection needs its own file.")
    # Only its owner may read it, as it holds the words of people's messages.
    descriptor, drafts[path] = tempfile.mkstemp(".part", ".spamsql-", path.parent)
    file = stack.enter_context(os.fdopen(descriptor, "wb"))
    stack.callback(os.fsync, descriptor)
    stack.callback(file.flush)
    compress = _COMPRESSORS.get(Path(target).suffix.lower())
    return stack.enter_context(compress(file)) if compress else file
