"""Which column holds what. Where two could, we ask rather than choose."""

from collections.abc import Sequence
from dataclasses import dataclass

from spamsql.errors import FileFormatError
from spamsql.readers.labels import MEANING_OF_ONE, fold, is_flag, is_label_word
from spamsql.readers.options import ReadOptions

# None stands for a value that a row lacks altogether.
Row = Sequence[str | None]

SAMPLE_ROWS = 200
MAIL_NAME = "rawb64"
TEXT_NAMES = frozenset(
    ("text", "message", "body", "content", "comment", "sms", "msg", "tweet", "review", "post")
) | {
    kind + part
    for kind in ("message", "comment", "email", "mail", "sms", "post", "review", "tweet")
    for part in ("text", "body", "content")
}
LABEL_NAMES = frozenset((*MEANING_OF_ONE, "topic"))


@dataclass(frozen=True)
class Columns:
    """Positions in a row. `mail` holds a whole e-mail in Base64, and stands in for `text`."""

    names: Sequence[str]
    text: int
    mail: int | None
    label: int | None
    id: int | None
    fields: dict[str, int]

    def title(self, index: int) -> str:
        return _title(self.names, index)


def choose_columns(
    origin: str, names: Sequence[str], sample: Sequence[Row], options: ReadOptions
) -> Columns:
    """`names` has an empty string for each column without a name."""
    table = _Table(origin, names, sample, options)
    text = table.find("--text-column", options.text_column)
    label = table.find("--label-column", options.label_column)
    doc_id = table.find("--id-column", options.id_column)
    fields = {name: table.index("--field", column) for name, column in options.fields.items()}
    taken = {text, label, doc_id, *fields.values()}
    free = [index for index in range(len(names)) if index not in taken]

    labels = [label] if label is not None else table.label_candidates(free)
    free = [index for index in free if index not in labels]
    mails = table.named({MAIL_NAME}, free if text is None else [text])
    if text is None:
        texts = table.named(TEXT_NAMES, free) or mails or table.text_candidates(free)
        text = table.only(texts, "text", "Name it with --text-column.")
    if options.reads_labels:
        others = [index for index in free if index != text and index not in mails]
        # Nothing marks a column as categories, so the last one left has to be headerless to count.
        labels = labels or (others if options.categories and not any(names) else [])
        advice = "Name it with --label-column, or give every message one label with --label."
        label = table.only(labels, "label", advice)
    elif len(labels) == 1:
        label = labels[0]
    return Columns(names, text, mails[0] if mails else None, label, doc_id, fields)


@dataclass(frozen=True)
class _Table:
    origin: str
    names: Sequence[str]
    sample: Sequence[Row]
    options: ReadOptions

    def find(self, option: str, column: str | None) -> int | None:
        return None if column is None else self.index(option, column)

    def index(self, option: str, column: str) -> int:
        every = range(len(self.names))
        found = [i for i in every if self.names[i] == column] or self.named({fold(column)}, every)
        found = found or [i for i in every if str(i + 1) == column]
        if len(found) != 1:
            raise FileFormatError(
                f"{self.origin}: {option} {column!r} matches {len(found) or 'no'} columns."
                f" The columns are {self._list(every)}; give a name, or a number from 1."
            )
        return found[0]

    def named(self, names: set[str] | frozenset[str], among: Sequence[int]) -> list[int]:
        return [index for index in among if fold(self.names[index]) in names]

    def label_candidates(self, among: Sequence[int]) -> list[int]:
        names = LABEL_NAMES if self.options.categories else set(MEANING_OF_ONE)
        found = self.named(names, among)
        for index in among:
            values = self._values(index)
            words = sum(is_label_word(value, self.options) for value in values)
            # Half is enough: a misspelt label should be reported as that, not as a lost column.
            if index not in found and words and words * 2 >= len(values):
                found.append(index)
        # A column of 0 and 1 is likely the label. `Labels` then asks which is spam.
        return found or [i for i in among if (v := self._values(i)) and all(map(is_flag, v))]

    def text_candidates(self, among: Sequence[int]) -> list[int]:
        # Numbers are no text; a row index or a score would else make every table ambiguous.
        return [i for i in among if any(c.isalpha() for value in self._values(i) for c in value)]

    def only(self, candidates: Sequence[int], role: str, advice: str) -> int:
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            problem = f"the {role} could be in any of the columns {self._list(candidates)}"
        else:
            problem = f"no {role} column was found among {self._list(range(len(self.names)))}"
        if role == "text" and not any(self.names):
            advice += " If each line is one message, pass --format lines."
        raise FileFormatError(f"{self.origin}: {problem}. {advice}")

    def _values(self, index: int) -> list[str]:
        cells = (row[index] for row in self.sample if index < len(row))
        return [cell for cell in cells if cell and not cell.isspace()]

    def _list(self, indexes: Sequence[int]) -> str:
        def describe(index: int) -> str:
            values = [] if self.names[index] else self._values(index)
            return _title(self.names, index) + (f" ({values[0][:30]!r})" if values else "")

        return ", ".join(map(describe, indexes))


def _title(names: Sequence[str], index: int) -> str:
    return repr(names[index]) if names[index] else str(index + 1)
