"""Writes a CALL. Text travels as hex, so no driver, mode or character set can misread it."""

from collections.abc import Iterable

from spamsql.errors import LimitError

Argument = str | int | float | bool | None

# Options for SQLAlchemy's exec_driver_sql, without which some drivers take % for a placeholder.
VERBATIM = {"no_parameters": True}

# The largest argument that any routine takes. A server drops the connection on a packet past
# its limit, so these checks cannot be left to the routines.
MAX_TEXT_BYTES = 8_000_000
# MariaDB's default max_allowed_packet, which is the smallest of our servers'.
MAX_STATEMENT_BYTES = 16 * 1024 * 1024 - 1024


def call_statement(routine: str, arguments: Iterable[Argument]) -> str:
    sql = f"CALL {routine}({', '.join(map(literal, arguments))})"
    if len(sql) > MAX_STATEMENT_BYTES:
        raise LimitError(
            f"the arguments are {len(sql) // 2} bytes long in all;"
            f" the limit is {MAX_STATEMENT_BYTES // 2}"
        )
    return sql


def literal(value: Argument) -> str:
    if isinstance(value, str):
        # A lone surrogate has no UTF-8 form, and becomes a question mark.
        data = value.encode("utf-8", "replace")
        if len(data) > MAX_TEXT_BYTES:
            raise LimitError(f"text is {len(data)} bytes long; the limit is {MAX_TEXT_BYTES}")
        return f"_utf8mb4 X'{data.hex()}'"
    if value is None:
        return "NULL"
    if isinstance(value, int):
        return str(int(value))
    return f"{value:.17e}"


def qualifier(schema: str | None) -> str:
    """What goes before a routine's or table's name to find it in `schema`."""
    return f"{quoted(schema)}." if schema else ""


def quoted(name: str) -> str:
    return f"`{name.replace('`', '``')}`"
