"""Undoing disguises. Styled letters are read from their Unicode names, not from a table."""

import re
import unicodedata

INVISIBLE = re.compile(
    "[\xad\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u061c\u0640\u064b-\u065f\u115f\u1160\u17b4\u17b5"
    "\u180b-\u180f\u1ab0-\u1aff\u1dc0-\u1dff\u200b-\u200f\u202a-\u202e\u2060-\u206f\u20d0-\u20ff"
    "\u3164\ufe00-\ufe0f\ufe20-\ufe2f\ufeff\uffa0\ufff9-\ufffb\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
STYLED = re.compile(
    "[ℂℊℋℌℍℎℐℑℒℓℕℙℚℛℜℝℤℨℬℭℯℰℱℳℴⅅ-ⅉᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡʏᴢ⓪！-～𝐀-𝚣𝟎-𝟿①-⑨⒜-ⓩ🄰-🅉🅐-🅩🅰-🆉]"
)
ACCENTED = re.compile("[À-Ýà-žƠ-ȳΆΈ-ΐΪ-ΰϊ-ώḀ-ẙẠ-ỹ]")
LATIN, CYRILLIC, GREEK = "abcehijkmopstxynurv", "авсеніјкморѕтхупигѵ", "αβϲεηιϳκμορsτχυnurν"


def unstyle(text):
    def plain(match):
        folded = unicodedata.normalize("NFKC", match[0])
        return folded if len(folded) == 1 and folded.isascii() else unicodedata.name(match[0])[-1]

    return ACCENTED.sub(lambda it: unicodedata.normalize("NFD", it[0])[0], STYLED.sub(plain, text))


def lower(text):
    """Letter by letter, as the servers do. They leave a few rare capitals as they are."""
    return "".join(letter.lower()[0] for letter in text).replace("ς", "σ")


def unmix(text):
    return re.sub("[a-z\u0370-\u052f]+", lambda match: _respell(match[0]), text)


def _respell(word):
    latin = sum(letter.isascii() for letter in word)
    if latin in (0, len(word)):
        return word
    if re.search("[бгджзийлпфцчшщъыьэюяёђєїљњћќѝўџґ]", word):
        script = CYRILLIC
    elif re.search("[γδζθλξπσφψω]", word):
        script = GREEK
    elif re.search("[dfglnqruvwz\u0370-\u03ff]", word) or 2 * latin >= len(word):
        script = LATIN
    else:
        script = CYRILLIC
    return word.translate(str.maketrans(LATIN + CYRILLIC + GREEK, script * 3))
