"""All output passes through here, so that a message's text cannot steer the terminal."""

import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import click

# Controls, line separators, surrogates, and format characters, which can reverse a line.
_UNSAFE = ("Cc", "Cf", "Cs", "Zl", "Zp")
_JOINERS = "\u200c\u200d"  # Persian and emoji need these.
_URL_PASSWORD = re.compile(r"(://[^\s:/@]*:)(?!PASSWORD@|password@).*@")
_QUERY_PASSWORD = re.compile(r"([?&](?:password\d?|passwd)=)[^\s&'\"]+", re.IGNORECASE)


def say(*lines: str) -> None:
    for line in lines:
        click.echo(printable(line))


def say_json(data: object) -> None:
    click.echo(json.dumps(data, default=asdict))


def note(line: str) -> None:
    """A remark for a person, kept out of the output that a program may be reading."""
    click.echo(printable(without_passwords(line)), err=True)


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(map(_escaped, text))


def without_passwords(text: str) -> str:
    """A URL typed in the wrong place comes back in the complaint about it."""
    return _QUERY_PASSWORD.sub(r"\1***", _URL_PASSWORD.sub(r"\1***@", text))


def excerpt(text: str, length: int = 70) -> str:
    line = " ".join(text.strip()[: length * 20].split())
    return line if len(line) <= length else line[: length - 1] + "…"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def table(rows: Iterable[Sequence[Any]], alignment: str, indent: int = 0) -> list[str]:
    """`alignment` has `<` or `>` for each column."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]

    def pad(cell: str, side: str, width: int) -> str:
        spaces = " " * (width - _width(cell))
        return cell + spaces if side == "<" else spaces + cell

    return [(" " * indent + "  ".join(map(pad, row, alignment, widths))).rstrip() for row in cells]


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def shows_output() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def _escaped(character: str) -> str:
    if unicodedata.category(character) in _UNSAFE and character not in _JOINERS:
        return character.encode("unicode_escape").decode()
    return character


def _width(text: str) -> int:
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
