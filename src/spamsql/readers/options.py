"""What the user may say about an input. Errors name these by their command-line spelling."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from spamsql.errors import InvalidInputError

FORMATS = ("csv", "tsv", "jsonl", "lines", "text", "mbox", "maildir", "eml")
QUOTES = ("standard", "none")

_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t"}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """None means "work it out". A column is given by its name, or its number from 1."""

    format: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    quotes: str | None = None
    text_column: str | None = None
    label_column: str | None = None
    id_column: str | None = None
    fields: Mapping[str, str] = field(default_factory=dict)  # The field's name, then its column.
    label: str | None = None
    spam_labels: Sequence[str] = ()
    ham_labels: Sequence[str] = ()
    categories: bool = False
    html: bool = False
    need_labels: bool = True

    def __post_init__(self) -> None:
        if self.format not in (None, *FORMATS):
            raise InvalidInputError(f"--format must be one of {', '.join(FORMATS)}.")
        if self.quotes not in (None, *QUOTES):
            raise InvalidInputError(f"--quotes must be one of {', '.join(QUOTES)}.")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise InvalidInputError("--delimiter must be tab, or one character that is no quote.")
        if self.label is not None and self.label_column is not None:
            raise InvalidInputError("Give --label or --label-column, not both.")
        if self.categories and (self.spam_labels or self.ham_labels):
            raise InvalidInputError(
                "--categories keeps labels as they are: drop --spam-label and --ham-label."
            )
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except (LookupError, ValueError):
                raise InvalidInputError(
                    f"--encoding {self.encoding} is unknown. Try utf-8, utf-16 or cp1252."
                ) from None

    @property
    def separator(self) -> str | None:
        """The character that the options put between columns."""
        if self.delimiter is None:
            return "\t" if self.format == "tsv" else None
        return _DELIMITER_NAMES.get(self.delimiter, self.delimiter)

    @property
    def columns(self) -> list[str]:
        """Every column that an option names."""
        named = (self.text_column, self.label_column, self.id_column, *self.fields.values())
        return [column for column in named if column is not None]

    @property
    def reads_labels(self) -> bool:
        """Whether the labels have to come from the input itself."""
        return self.need_labels and self.label is None
