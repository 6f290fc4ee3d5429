"""A file's bytes as lines of text."""

from collections.abc import Generator
from io import TextIOWrapper

from spamsql.errors import FileFormatError
from spamsql.readers.files import File

_SAMPLE_BYTES = 1_000_000


class Text:
    def __init__(self, file: File, encoding: str | None) -> None:
        self.name = file.name
        self.encoding = encoding or _detect_encoding(file)
        self._file = file

    def lines(self) -> Generator[str, None, None]:
        """From the start, with every kind of line end as a line feed."""
        with self._file.open() as stream, TextIOWrapper(stream, self.encoding) as lines:
            count = 0
            try:
                for count, line in enumerate(lines, 1):  # noqa: B007
                    # On any line, because files joined with `cat` keep their byte-order marks.
                    yield line.removeprefix("\ufeff")
            except UnicodeError as error:
                if isinstance(error, UnicodeDecodeError):
                    count += error.object.count(b"\n", 0, error.start)
                raise FileFormatError(
                    f"{self.name} line {count + 1} is not valid {self.encoding}. Name the file's"
                    " encoding with --encoding, such as cp1252, cp1251 or utf-16-le."
                ) from error


def _detect_encoding(file: File) -> str:
    import chardet  # Slow to import, and not needed for mail or queries.

    # The extra byte tells chardet that a character cut by the limit is no fault.
    found = chardet.detect(
        file.head(_SAMPLE_BYTES + 1),
        max_bytes=_SAMPLE_BYTES,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
    )["encoding"]
    # Neither answer says anything about the rest. Decoding is strict, so a wrong default shows.
    return "utf-8" if found is None or found == "ascii" else found
