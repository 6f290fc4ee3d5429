"""Runs the examinations in order, and leaves out those that an earlier finding rules out."""

from collections.abc import Callable, Iterator

from sqlalchemy import Connection, Engine

from spamsql import errors
from spamsql.connection.failures import translated
from spamsql.connection.statements import qualifier
from spamsql.schema.routines import SESSION_SETUP
from spamsql.upkeep import account, installation, server, stored
from spamsql.upkeep.results import Finding, Topic

Examination = Callable[[Connection], Iterator[Finding]]


def examine(engine: Engine, schema: str | None, *, totals: bool) -> list[Finding]:
    try:
        with translated(), engine.connect() as connection:
            try:
                _prepare(connection, schema)
                return list(_findings(connection, totals))
            finally:
                connection.invalidate()  # Its settings have changed, so the pool cannot have it.
    except errors.SpamSQLError as error:
        return [Finding("connection", "error", "The database could not be examined.", str(error))]


def _prepare(connection: Connection, schema: str | None) -> None:
    if schema:
        use = f"USE {qualifier(schema).removesuffix('.')}"
        connection.exec_driver_sql(use, execution_options={"no_parameters": True})
    if connection.exec_driver_sql("SELECT DATABASE()").scalar() is None:
        raise errors.ConfigurationError("End the URL with the database's name.")
    connection.rollback()
    for statement in (
        *SESSION_SETUP,
        "SET sql_select_limit = DEFAULT, autocommit = 1",
        # Each comparison is one statement, so it sees one moment and locks nothing.
        "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ",
    ):
        connection.exec_driver_sql(statement)


def _findings(connection: Connection, totals: bool) -> Iterator[Finding]:
    def run(topic: Topic, examination: Examination, all_well: str) -> list[Finding]:
        found: list[Finding] = []
        try:
            with translated():
                found.extend(examination(connection))
        except errors.PermissionDeniedError as error:
            message = f"Not fully examined: {str(error).partition('. ')[0]}."
            found.append(Finding(topic, "note", message, "Run this as an account that may learn."))
        return found or [Finding(topic, "ok", all_well)]

    yield from run("server", server.settings, "The server's version and settings suit spamsql.")
    yield from account.abilities(connection)

    revision = run("revision", installation.revision, "The database is at this client's revision.")
    yield from revision
    if revision[0].level != "ok":
        return  # Only this release's tables and routines can be judged.

    tables = run("tables", installation.tables, "The tables have their columns and keys.")
    yield from tables
    yield from run("routines", installation.routines, "The routines are this client's.")
    if not _has_error(tables):
        yield from run("users", stored.users, "Every link and row belongs to a user.")
        if totals:
            yield from run("totals", stored.totals, "The stored totals match the rows.")


def _has_error(findings: list[Finding]) -> bool:
    return any(finding.level == "error" for finding in findings)
