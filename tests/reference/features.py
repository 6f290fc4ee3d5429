"""A message's features, as docs/model.md describes them."""

import re
from dataclasses import dataclass
from itertools import pairwise
from unicodedata import normalize

from tests.reference.disguises import INVISIBLE, lower, unmix, unstyle

HEAD, TAIL, REACH = 1000, 400, 4000
FIRST_TOKENS, LAST_TOKENS = 40, 15

BLANKS = "\0- \x7f-\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u2800\u3000"
LETTERS = (
    "0-9a-z\xc0-\xd6\xd8-\xf6\xf8-\u0588\u05d0-\u05f2\u0620-\u0669\u066e-\u06d3\u06d5-\u0963"
    "\u0966-\u0dff\u10a0-\u1360\u1e00-\u1fff"
)
VOWEL_SIGNS = (
    "\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u0eb1\u0eb4-\u0ebc\u0ec8-\u0ecd\u102b-\u103e\u17b6-\u17d3"
)
LINK = re.compile(
    r"(?:https?://(?:[^\0- /?#@]{1,60}+@)?(?:www\.)?|www\.(?=[a-z0-9-]++\.[a-z]))"
    r"([a-z0-9.-]++)[!#-;=?-~]*"
)
TOKEN = re.compile(
    "(?:(?<=@)|(?<=http:))[a-z0-9][a-z0-9.-]{0,58}[a-z0-9]"
    f"|[{LETTERS}]{{1,30}}|[^{BLANKS}][{VOWEL_SIGNS}]{{0,3}}"
)


@dataclass
class Features:
    words: list
    derived: list
    ending: set

    @property
    def every(self):
        return {*self.words, *self.derived}


def ends(text, head, tail):
    return f"{text[:head]} {text[-tail:]}" if len(text) > head + tail else text


def visible(text):
    kept = ends(text, REACH, REACH)
    seen = INVISIBLE.sub(
        "", re.sub("[иИ]\u0306|[еЕ]\u0308", lambda it: normalize("NFC", it[0]), kept)
    )
    if len(seen) > HEAD + TAIL:
        seen = re.sub(f"[{BLANKS}]{{8,}}", " ", seen)
    return seen, len(text) - len(kept) + len(seen)


def tokenise(text):
    text = unmix(lower(unstyle(text))).replace('"', "“").replace("\\", "/")
    return TOKEN.findall(LINK.sub(r" http:\1 ", text))


def context(tokens):
    shapes = [re.sub("[0-9]", "0", token) for token in tokens]
    stems = [f"S:{shape[:4]}" for shape in shapes if len(shape) > 4]
    return stems + [f"P:{left} {right}" for left, right in pairwise(shapes)]


def features(text, fields=None):
    text, length = visible(text)
    tokens = tokenise(ends(text, HEAD, TAIL))
    is_long = length > HEAD + TAIL

    field_words, field_features = [], []
    for name, value in (fields or {}).items():
        found = tokenise(visible(value)[0][: 500 if name == "url" else 100])
        if name == "ip" and (address := "".join(found)):
            found = [address, ":".join(".".join(address.split(".")[:3]).split(":")[:3])]
        field_features += [f"F:{name}:{token}" for token in found]
        field_words += found if name == "url" else []

    last = tokens[-LAST_TOKENS:]
    digits = len(re.findall("[0-9]", "".join(tokens)))
    derived = [
        *context(tokens[:FIRST_TOKENS]),
        *(context(last) if is_long or len(tokens) > FIRST_TOKENS else []),
        *field_features,
        "B:",
        f"L:{(length + 1).bit_length() - 1}",
        f"M:{((length + 1) ** 2).bit_length() - 1}",
        f"D:{(digits + 1).bit_length() - 1}",
        *([f"A:{tokens[0]}", f"Z:{tokens[-1]}"] if tokens else []),
    ]
    ending = {*last, *context(last), *field_words, *field_features}
    may_be_padded = tokens and (is_long or len(tokens) > 80)
    return Features(tokens + field_words, derived, ending if may_be_padded else set())
