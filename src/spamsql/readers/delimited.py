"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from spamsql.errors import FileFormatError
from spamsql.readers.columns import Columns, Row, choose_columns
from spamsql.readers.labels import is_flag, is_label_word
from spamsql.readers.layout import Layout, is_blank, quotes_pair_up
from spamsql.readers.options import ReadOptions
from spamsql.readers.reader import Reader, no_messages
from spamsql.readers.rows import row_reader
from spamsql.readers.text import Text

# Also bounds the memory that an unclosed quote can take.
MAX_FIELD_CHARACTERS = 10_000_000


def allow_long_fields() -> None:
    # The limit belongs to the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FIELD_CHARACTERS))


def delimited_reader(text: Text, layout: Layout, options: ReadOptions) -> Reader:
    description = f"{text.encoding}, separated by {layout.delimiter!r}, "
    description += f"header on line {layout.first_line}" if any(layout.names) else "no header"
    if not layout.sample:
        return Reader(description, no_messages)
    origin = f"{text.name} line {layout.first_line}"
    columns = choose_columns(origin, layout.names, layout.sample, options)
    _check_first_row(origin, layout, columns, options)
    quoted = options.quotes != "none"
    if options.quotes is None and layout.delimiter == "\t":
        quoted = quotes_pair_up(islice(text.lines(), layout.skip, None), layout.spaced)
    swallowed = None if options.quotes else _swallowed_row(layout, columns, options)

    def rows() -> Iterator[tuple[str, Row]]:
        width = len(layout.names)
        for first, last, row in _parse(text, layout, quoted):
            origin = f"{text.name} line {first}"
            if last > first and swallowed and any(map(swallowed.search, row)):
                raise FileFormatError(
                    f"{origin}: a quoted value runs on to line {last} and seems to take other rows"
                    " with it. Close the quote, or pass --quotes none if quotes are plain text."
                    " If it is one message, pass --quotes standard."
                )
            if row != layout.names:  # Files joined with `cat` repeat their header.
                yield origin, row if len(row) == width else _fit(origin, row, layout, columns)

    return row_reader(description, rows, columns, options)


def _parse(text: Text, layout: Layout, quoted: bool) -> Iterator[tuple[int, int, list[str]]]:
    """Each row that has a value, after the numbers of its first and last line."""
    reader = csv.reader(
        islice(text.lines(), layout.skip, None),
        delimiter=layout.delimiter,
        skipinitialspace=layout.spaced,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=True,
    )
    last = layout.skip
    try:
        for row in reader:
            first, last = last + 1, layout.skip + reader.line_num
            if not is_blank(row):
                yield first, last, row
    except csv.Error as error:
        problem = "a quoted value is not closed, or has text after its closing quote"
        if "field limit" in str(error):
            problem = f"a value is over {MAX_FIELD_CHARACTERS:,} characters, or lacks its end quote"
        raise FileFormatError(
            f"{text.name} line {last + 1}: {problem}. Repair the row, or pass --quotes none if"
            " quotes are plain text."
        ) from error


def _fit(origin: str, row: list[str], layout: Layout, columns: Columns) -> Row:
    width = len(layout.names)
    if len(row) < width:
        return [*row, *[None] * (width - len(row))]
    while len(row) > width and not row[-1].strip():
        row.pop()
    if len(row) == width:
        return row
    if columns.text == width - 1:
        # The text has delimiters that were not quoted, and spilled into further columns.
        return [*row[: width - 1], layout.delimiter.join(row[width - 1 :])]
    raise FileFormatError(
        f"{origin} has {len(row)} values for {width} columns, the last {row[-1][:60]!r}. Put"
        f" quotes around a value that holds {layout.delimiter!r}, or pass another --delimiter."
    )


def _check_first_row(origin: str, layout: Layout, columns: Columns, options: ReadOptions) -> None:
    """A header that we do not know looks just like a row with a misspelt label."""
    if any(layout.names) or columns.label is None or not options.reads_labels:
        return
    first, *rest = [row[columns.label] if columns.label < len(row) else "" for row in layout.sample]
    if options.categories:
        # Every name is a category, so only a lone one beside a one-word text gives it away.
        words = "".join(layout.sample[0][columns.text : columns.text + 1]).split()
        odd = first not in rest and len(words) == 1 and len(rest) >= 2 * len(set(rest)) > 0
        odd = odd and options.label_column is None
    else:
        odd = not is_label_word(first, options) and not is_flag(first)
    if odd:
        raise FileFormatError(
            f"{origin}: {first[:60]!r} does not look like a label. If this line is the header, give"
            " the columns' names with --label-column and --text-column. Remove a title, and"
            " correct a misspelt label or explain it with --spam-label or --ham-label."
        )


def _swallowed_row(
    layout: Layout, columns: Columns, options: ReadOptions
) -> re.Pattern[str] | None:
    """Finds a row inside a value: two stray quotes make valid CSV of all that lies between."""
    if columns.label is None:
        return re.compile(r"\n.*\t") if layout.delimiter == "\t" else None
    seen = {row[columns.label].strip() for row in layout.sample if columns.label < len(row)}
    if not options.categories:
        # The only row of a class may be the one that was swallowed.
        seen |= {"0", "1"} if seen & {"0", "1"} else {"spam", "ham"}
    label = f"(?i: *(?:{'|'.join(map(re.escape, seen - {''}))}) *)"
    delimiter = re.escape(layout.delimiter)
    cell = f"[^{delimiter}\\n]*"
    if columns.label < columns.text:
        return re.compile(f"\\n(?:{cell}{delimiter}){{{columns.label}}}{label}{delimiter}")
    after = len(layout.names) - columns.label - 1
    return re.compile(f"{delimiter}{label}(?:{delimiter}{cell}){{{after}}}{delimiter}*\\n")
