"""Work out from a file's first lines how its table is laid out, and whether it is one."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from statistics import multimode

from spamsql.readers.columns import LABEL_NAMES, MAIL_NAME, SAMPLE_ROWS, TEXT_NAMES
from spamsql.readers.labels import fold, is_flag, is_label_word
from spamsql.readers.options import ReadOptions

_DELIMITERS = "\t,;|"
_MAX_TITLE_ROWS = 20
# Names that R, pandas and spreadsheets make up.
_MADE_UP_NAME = re.compile(r"(v|x|var|col|column|field|unnamed:)\d+")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    delimiter: str
    spaced: bool  # A space follows each delimiter.
    names: list[str]  # Up to the last column in use; empty strings where there is no header.
    first_line: int  # Of the header, or else of the data.
    skip: int  # The lines above the data.
    sample: list[list[str]]
    recognised: bool  # By a header or a column of labels.
    evenness: float  # The share of rows with the usual number of values, if that is over one.

    @property
    def is_table(self) -> bool:
        """False for prose, where some lines happen to have commas."""
        regular = self.evenness == 1 and len(self.sample) > 2
        mostly = self.evenness >= 0.5 or not self.sample
        return regular or (self.recognised and mostly and len(self.names) > 1)

    @property
    def may_be_prose(self) -> bool:
        """A first line such as "Like, comment, subscribe" holds a column's name by chance."""
        has_labels = any(fold(name) in LABEL_NAMES for name in self.names)
        return self.spaced and any(self.names) and not has_labels


def find_layout(head: Sequence[str], options: ReadOptions, extension: str) -> Layout:
    hint = _EXCEL_HINT.match(head[0]) if head else None
    if hint:
        head = ["\n", *head[1:]]
    usual = "," if extension == ".csv" else "\t"
    delimiters = options.separator or (hint[1] if hint else usual + _DELIMITERS.replace(usual, ""))
    layouts = [_try(head, delimiter, options) for delimiter in delimiters]
    return max(layouts, key=lambda layout: (layout.recognised, layout.evenness))


def is_blank(row: Sequence[str]) -> bool:
    return not any(map(str.strip, row))


def _try(head: Sequence[str], delimiter: str, options: ReadOptions) -> Layout:
    # In a file of tabs, a stray quote would take the rest of the sample with it.
    literal = options.quotes == "none" or (
        options.quotes is None and delimiter == "\t" and not quotes_pair_up(iter(head))
    )
    rows = list(islice(_rows(head, delimiter, literal, spaced=False), SAMPLE_ROWS))
    spaced = sum(row[1].startswith(" ") for _, row in rows if len(row) > 1) * 2 > len(rows)
    if spaced:
        rows = list(islice(_rows(head, delimiter, literal, spaced), SAMPLE_ROWS))
    sample = [row for _, row in rows]
    header = _find_header(sample, options)
    if header is None:
        first_line, skip = (rows[0][0], rows[0][0] - 1) if rows else (1, 0)
        names = [""] * min(multimode(map(_width, sample)), default=0)
    else:
        first_line = skip = rows[header][0]
        skip += "".join(sample[header]).count("\n")
        names = [name.strip() for name in sample[header][: _width(sample[header])]]
        sample = sample[header + 1 :]
    labelled = sum(len(row) > 1 and any(is_label_word(v, options) for v in row) for row in sample)
    recognised = header is not None or labelled * 2 > len(sample)
    # Under a header, longer rows are texts that spilled.
    cap = len(names) if recognised else None
    widths = Counter(len(row[:cap]) for row in sample if len(row) > 1)
    evenness = max(widths.values()) / len(sample) if widths and len(names) > 1 else 0
    return Layout(delimiter, spaced, names, first_line, skip, sample, recognised, evenness)


def quotes_pair_up(lines: Iterator[str], spaced: bool = False) -> bool:
    """Whether tab-separated lines are quoted as spreadsheets do it. Most such files are not."""
    try:
        for _ in csv.reader(lines, delimiter="\t", skipinitialspace=spaced, strict=True):
            pass
    except csv.Error:
        return False
    return True


def _rows(
    head: Sequence[str], delimiter: str, literal: bool, spaced: bool
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        head,
        delimiter=delimiter,
        skipinitialspace=spaced,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
    )
    line = 1
    with suppress(csv.Error):  # Reading the file in earnest reports it.
        for row in reader:
            if not is_blank(row):
                yield line, row
            line = reader.line_num + 1


def _find_header(rows: Sequence[list[str]], options: ReadOptions) -> int | None:
    """The row with the most column names that we know. Rows above it are a title."""
    known = TEXT_NAMES | LABEL_NAMES | {MAIL_NAME}
    known |= {fold(column) for column in options.columns if not column.isdecimal()}
    best, best_score = None, (0, 0)
    for index, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        cells = [cell for cell in row if cell.strip()]
        names = [fold(cell[:100]) for cell in cells]
        words = [fold(cell) for cell in cells if is_label_word(cell, options)]
        hits = sum(
            n not in words and (n in known or bool(_MADE_UP_NAME.fullmatch(n))) for n in names
        )
        # "spam" is a name above flags (`text,spam`), but else a label, which ends the search.
        is_data = any(map(is_flag, cells)) or any(
            is_label_word(cell, options) and not _above_flags(rows[index + 1 :], column)
            for column, cell in enumerate(row)
        )
        if is_data and (index or not hits or len(words) != 1 or words[0] not in ("spam", "isspam")):
            break
        score = (hits + len(words), len(cells))
        # Further down, a lone word is more likely a message than a header.
        if score[0] and score > best_score and (index == 0 or len(cells) > 1):
            best, best_score = index, score
    return best


def _above_flags(rows: Sequence[list[str]], column: int) -> bool:
    return bool(rows) and column < len(rows[0]) and is_flag(rows[0][column])


def _width(row: Sequence[str]) -> int:
    return max(index for index, cell in enumerate(row, 1) if cell.strip())
