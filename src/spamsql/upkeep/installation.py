"""Compares the revision, tables and routines with those that this client ships."""

import re
from collections import defaultdict
from collections.abc import Iterator

from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from spamsql import errors
from spamsql.connection.failures import translated
from spamsql.schema import guard, version
from spamsql.schema.migrate import config
from spamsql.schema.names import VERSION_TABLE
from spamsql.schema.routines import SQL_MODE, Routine, installed, shipped
from spamsql.upkeep.results import Finding, some_of

REINSTALL = "Run `spamsql migrate --force` or SpamFilter.migrate(force=True)."


def revision(connection: Connection) -> Iterator[Finding]:
    if stranger := connection.exec_driver_sql(guard.stranger_query()).scalar():
        yield Finding("revision", "error", *_in_two(f"The {stranger} {guard.ADVICE}."))
        return
    found = None
    if _exists(connection, VERSION_TABLE):
        found = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    try:
        version.require_current(found)
    except errors.SchemaError as error:
        yield Finding("revision", "error", *_in_two(str(error)))


def tables(connection: Connection) -> Iterator[Finding]:
    for table, definition in _definitions().items():
        try:
            if _exists(connection, table):
                yield from _table(connection, table, definition)
                continue
        except errors.PermissionDeniedError:
            message = f"Not examined: this account may not read {table}."
            yield Finding("tables", "note", message, "Run this as an account that may learn.")
            continue
        yield Finding(
            "tables",
            "error",
            f"The table {table} is missing.",
            "Restore it from a backup. To go on with it empty, run the script that"
            " `spamsql migrate --sql` prints.",
        )


def routines(connection: Connection) -> Iterator[Finding]:
    checksums = installed(connection)
    rows = connection.exec_driver_sql(
        "SELECT routine_name FROM information_schema.routines"
        " WHERE routine_schema = DATABASE() AND security_type = 'INVOKER'"
    )
    invokers, faults = set(rows.scalars()), defaultdict(list)
    for routine in shipped():
        checksum = checksums.pop(routine.name, None)
        if fault := _fault(connection, routine, checksum, routine.name in invokers):
            faults[fault].append(routine.name)
    for fault, names in faults.items():
        yield Finding("routines", "error", f"Routines {fault}: {some_of(names)}.", REINSTALL)
    if checksums:
        message = f"Routines left by another release: {some_of(sorted(checksums))}."
        yield Finding("routines", "warning", message, version.MIGRATE)


def _fault(
    connection: Connection, routine: Routine, checksum: str | None, is_invoker: bool
) -> str | None:
    if checksum is None:
        return "missing (a dump needs --routines), or hidden for lack of EXECUTE"
    if checksum != routine.checksum:
        return "from another release"
    shown = connection.exec_driver_sql(f"SHOW CREATE PROCEDURE {routine.name}").one()
    _, mode, text, charset, collation, _ = shown
    if not is_invoker:
        return "that run with their definer's rights"
    if set(mode.split(",") if isinstance(mode, str) else mode) != set(SQL_MODE.split(",")):
        return "created under another sql_mode"
    if (charset, collation) != ("utf8mb4", "utf8mb4_bin"):
        return "created under another character set or collation"
    # Only the definer and administrators are shown the text.
    body = routine.create.partition("SQL SECURITY INVOKER")[2].strip()
    return "edited since they were installed" if text and not text.endswith(body) else None


def _table(connection: Connection, table: str, definition: str) -> Iterator[Finding]:
    def differs(what: str, change: str) -> Finding:
        mend = f"Take a backup, then run: ALTER TABLE {table} {change};"
        return Finding("tables", "error", f"The table {table} {what}.", mend)

    def described(view: str, columns: str, rest: str = "") -> list[tuple[str, ...]]:
        where = f"table_schema = DATABASE() AND table_name = '{table}'"
        query = f"SELECT {columns} FROM information_schema.{view} WHERE {where} {rest}"
        return [tuple(row) for row in connection.exec_driver_sql(query)]

    if described("tables", "engine") != [("InnoDB",)]:
        yield differs("is not InnoDB, so it has no transactions", "ENGINE = InnoDB")

    columns = {
        name: (_plain_type(kind), nullable == "YES", collation or "utf8mb4_bin")
        for name, kind, nullable, collation in described(
            "columns", "column_name, CAST(column_type AS CHAR), is_nullable, collation_name"
        )
    }
    for name, kind, rest in re.findall(
        r"^ *([a-z_]+) +(.+?) +((?:NOT )?NULL.*),$", definition, re.M
    ):
        text = " CHARACTER SET utf8mb4 COLLATE utf8mb4_bin" if re.search("CHAR|TEXT", kind) else ""
        column = f"{name} {kind}{text} {rest}"
        if name not in columns:
            yield differs(f"lacks the column {name}", f"ADD {column}")
        elif columns[name] != (_plain_type(kind), rest.startswith("NULL"), "utf8mb4_bin"):
            yield differs(f"has a changed column, {name}", f"MODIFY {column}")

    [wanted] = re.findall(r"PRIMARY KEY \((.*)\)", definition)
    key = described("statistics", "column_name", "AND index_name = 'PRIMARY' ORDER BY seq_in_index")
    if ", ".join(name for (name,) in key) != wanted:
        drop = "DROP PRIMARY KEY, " if key else ""
        yield differs(f"is not keyed by ({wanted})", f"{drop}ADD PRIMARY KEY ({wanted})")


def _definitions() -> dict[str, str]:
    """Each table's columns, from the last revision that states them in its TABLES."""
    revisions = reversed(list(ScriptDirectory.from_config(config()).walk_revisions()))
    return {
        table: columns
        for script in revisions
        for table, (_, columns) in getattr(script.module, "TABLES", {}).items()
    }


def _plain_type(kind: str) -> str:
    """MariaDB reports a display width for each integer."""
    return re.sub(r"int\(\d+\)", "int", kind.lower().replace("boolean", "tinyint"))


def _exists(connection: Connection, table: str) -> bool:
    """Asked directly, because the catalogue hides what an account may not read."""
    try:
        with translated():
            connection.exec_driver_sql(f"SELECT 1 FROM {table} LIMIT 0").all()
    except errors.NotMigratedError:
        return False
    return True


def _in_two(sentences: str) -> tuple[str, str]:
    problem, _, advice = sentences.partition(". ")
    return f"{problem}.", advice
