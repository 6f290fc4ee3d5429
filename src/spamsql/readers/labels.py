"""The many ways to write "spam" and "ham"."""

import re
from functools import lru_cache
from unicodedata import normalize

from spamsql.errors import FileFormatError, InvalidInputError
from spamsql.readers.options import ReadOptions

# All spellings here are as `fold` leaves them.
_WORDS = dict.fromkeys(("spam", "junk", "isspam"), "spam") | dict.fromkeys(
    ("ham", "isham", "notspam", "nonspam", "nospam", "notjunk", "legit", "legitimate"), "ham"
)
_FLAGS = dict.fromkeys(("1", "true", "t", "yes", "y"), True) | dict.fromkeys(
    ("0", "false", "f", "no", "n"), False
)
_OTHER = {"spam": "ham", "ham": "spam"}

# What 1 means under a column's name. Under any other, such as `approved`, we have to ask.
MEANING_OF_ONE = _WORDS | dict.fromkeys(
    ("label", "labels", "class", "target", "category", "spamlabel", "spamflag", "isjunk"), "spam"
)


def fold(value: str) -> str:
    """One spelling for `Not Spam` and `not_spam`, or for `1`, `1.0` and `1e0`."""
    value = normalize("NFKC", value).casefold()
    try:
        return repr(float(value)).removesuffix(".0")
    except ValueError:
        return re.sub(r"[\s_?-]+", "", value)


def is_label_word(value: str, options: ReadOptions) -> bool:
    """Whether the value is a label whichever column holds it."""
    given = (*options.spam_labels, *options.ham_labels)
    return len(value) < 100 and fold(value) in (*_WORDS, *map(fold, given))


def is_flag(value: str) -> bool:
    return len(value) < 100 and fold(value) in _FLAGS


def fixed_label(options: ReadOptions) -> str | None:
    """The label of every message, where the input's own are not read."""
    if options.label is None:
        return None
    label = options.label.strip() if options.categories else _WORDS.get(fold(options.label))
    if not label:
        raise InvalidInputError(
            f"--label {options.label!r} is neither spam nor ham. Other names need --categories."
        )
    return label


class Labels:
    """Reads the values of one column."""

    def __init__(self, options: ReadOptions, column: str) -> None:
        self._categories = options.categories
        self._column = column
        self._meanings = _meanings(options, column)
        self._fold = lru_cache(maxsize=256)(fold)

    def read(self, value: str, origin: str) -> str:
        value = value.strip()
        if not value:
            raise FileFormatError(f"{origin} has no label. Give it one, or remove it.")
        if self._categories:
            return value
        if label := self._meanings.get(self._fold(value)):
            return label
        if is_flag(value):
            where = f" in the column {self._column!r}" if self._column else ""
            raise FileFormatError(
                f"{origin}: {value!r}{where} could mean spam or ham. Say which with"
                f" --spam-label {value} or --ham-label {value}."
            )
        raise FileFormatError(
            f"{origin}: the label {value[:60]!r} is neither spam nor ham. Correct it, say what it"
            " means with --spam-label or --ham-label, or keep labels as names with --categories."
        )


def _meanings(options: ReadOptions, column: str) -> dict[str, str]:
    spam, ham = set(map(fold, options.spam_labels)), set(map(fold, options.ham_labels))
    if spam & ham:
        raise InvalidInputError(f"{min(spam & ham)!r} is both a --spam-label and a --ham-label.")
    given = dict.fromkeys(spam, "spam") | dict.fromkeys(ham, "ham")
    # The user's values replace the convention: beside `--spam-label 2`, 1 is hardly spam.
    if given:
        ones = {label if _FLAGS[v] else _OTHER[label] for v, label in given.items() if v in _FLAGS}
        one = ones.pop() if len(ones) == 1 else None
    else:
        one = MEANING_OF_ONE.get(fold(column))
    flags = {flag: one if true else _OTHER[one] for flag, true in _FLAGS.items()} if one else {}
    return _WORDS | flags | given
