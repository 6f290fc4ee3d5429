"""Expands the `$macros` in sql/.

Managed servers refuse stored functions, so an expression that several routines need is written
once as `CREATE MACRO $name(a, b) AS ... :a ... :b ...;` and pasted in when they are installed.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

_STRING = r"'(?:[^'\\]|\\.)*'"
_COMMENT = re.compile(rf"({_STRING})|[ ]*--(?: .*)?$", re.MULTILINE)
_DEFINITION = re.compile(r"\$(\w+)(?:\(([^)]*)\))?\s+AS\s+(.*);\s*", re.DOTALL)
_USE = re.compile(rf"{_STRING}|\$(\w+)(\()?")
_PUNCTUATION = re.compile(rf"{_STRING}|[(),]")
_DEEPEST = 50


@dataclass(frozen=True)
class Macro:
    parameters: list[str]
    body: str

    def apply(self, arguments: list[str]) -> str:
        values = dict(zip(self.parameters, arguments, strict=True))
        return re.sub(rf"{_STRING}|:(\w+)", lambda m: values[m[1]] if m[1] else m[0], self.body)


def strip_comments(source: str) -> str:
    return re.sub(r"\n\s*\n", "\n", _COMMENT.sub(r"\1", source)).strip()


def parse(source: str) -> dict[str, Macro]:
    macros = {}
    for definition in strip_comments(source).split("CREATE MACRO ")[1:]:
        match = _DEFINITION.fullmatch(definition)
        if not match:
            raise ValueError(f"not a macro definition: {definition}")
        name, parameters, body = match.groups("")
        if name in macros:
            raise ValueError(f"${name} is defined twice")
        macros[name] = Macro(re.findall(r"\w+", parameters), body)
    return macros


def expand(sql: str, macros: Mapping[str, Macro], depth: int = 0) -> str:
    position = 0
    while use := _USE.search(sql, position):
        if not use[1]:
            position = use.end()
            continue
        try:
            if depth == _DEEPEST:
                raise ValueError("a macro uses itself")
            macro = macros[use[1]]
            count = len(macro.parameters)
            arguments, end = _arguments(sql, use.end(), count) if use[2] else ([], use.end())
            body = macro.apply(arguments)
        except (KeyError, ValueError) as error:
            raise ValueError(f"cannot expand {sql[use.start() :][:80]}") from error
        expanded = sql[: use.start()] + expand(body, macros, depth + 1)
        sql, position = expanded + sql[end:], len(expanded)
    return sql


def _arguments(sql: str, start: int, count: int) -> tuple[list[str], int]:
    """The arguments that begin at `start`, and the position after their closing bracket.

    The last one may hold commas, so that it can be a block of statements.
    """
    arguments: list[str] = []
    depth = 0
    for mark in _PUNCTUATION.finditer(sql, start):
        if depth == 0 and (mark[0] == ")" or (mark[0] == "," and len(arguments) < count - 1)):
            arguments.append(sql[start : mark.start()].strip())
            start = mark.end()
            if mark[0] == ")":
                return arguments, start
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
    raise ValueError("a bracket is not closed")
