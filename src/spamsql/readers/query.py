"""The result of a query on the user's own table, copied to a file as it arrives."""

import json
from collections.abc import Iterator
from importlib import import_module
from itertools import islice
from typing import IO, Any

from sqlalchemy import Engine

from spamsql.connection.failures import translate, translated
from spamsql.errors import FileFormatError, InvalidInputError, ServerUnreachableError, SpamSQLError
from spamsql.readers.columns import SAMPLE_ROWS, Row, choose_columns
from spamsql.readers.files import File, unreadable
from spamsql.readers.options import ReadOptions
from spamsql.readers.reader import Reader, no_messages
from spamsql.readers.rows import row_reader

NAME = "the query"
_READ_ONLY_TRANSACTION = 1792


def copy_result(engine: Engine, sql: str, spool: IO[bytes], encoding: str | None) -> list[str]:
    """Write each row as a JSON array on a line, and return the columns' names."""
    with translated(), engine.connect() as connection:
        driver = engine.dialect.loaded_dbapi
        try:
            cursor = _streaming_cursor(connection.connection.dbapi_connection, driver.__name__)
            # For the session: DROP TABLE would commit a read-only transaction, and then run.
            cursor.execute("SET SESSION TRANSACTION READ ONLY")
            cursor.execute(sql)
            if not cursor.description:
                raise InvalidInputError("The query returns no columns. It must be a SELECT.")
            names = [column[0] for column in cursor.description]
            for row in iter(cursor.fetchone, None):
                cells = [_as_text(value, encoding or "utf-8") for value in row]
                spool.write(json.dumps(cells, ensure_ascii=False).encode() + b"\n")
            spool.flush()
        except driver.Error as error:
            raise _failure(error) from error
        except OSError as error:
            raise unreadable(f"{NAME} into a temporary file", error) from error
        finally:
            # It is read-only now and may have rows pending, so it must not return to the pool.
            connection.invalidate()
    return names


def query_reader(file: File, names: list[str], options: ReadOptions) -> Reader:
    with file.open() as lines:
        sample = [json.loads(line) for line in islice(lines, SAMPLE_ROWS)]
    if not sample:
        return Reader("query", no_messages)
    columns = choose_columns("The query", names, sample, options)
    used = {columns.text, columns.id, *columns.fields.values()}

    def rows() -> Iterator[tuple[str, Row]]:
        with file.open() as lines:
            for number, line in enumerate(lines, 1):
                origin, row = f"row {number} of {NAME}", json.loads(line.decode())
                if None in row and (bad := [i for i in used if i is not None and row[i] is None]):
                    raise FileFormatError(
                        f"{origin}: the binary column {columns.title(bad[0])} does not hold text."
                        " Name its encoding with --encoding, or select HEX() of it."
                    )
                yield origin, row

    return row_reader("query", rows, columns, options)


def _streaming_cursor(connection: Any, driver: str) -> Any:
    if driver != "mysql.connector":
        return connection.cursor(import_module(f"{driver}.cursors").SSCursor)
    # SQLAlchemy makes this driver buffer whole results, whatever `stream_results` says, and the
    # C extension then ignores `buffered=False` too. Only naming the cursor's class overrides it.
    if type(connection).__name__ == "CMySQLConnection":
        return connection.cursor(cursor_class=import_module(f"{driver}.cursor_cext").CMySQLCursor)
    return connection.cursor(buffered=False)


def _as_text(value: object, encoding: str) -> str | None:
    """None for bytes that are no text, which is a fault only if their column is used."""
    if value is None:
        return ""
    if isinstance(value, set):  # A SET column, whose order would else change the id.
        return ",".join(sorted(value))
    if not isinstance(value, bytes | bytearray):
        return str(value)
    if value in (b"\0", b"\1"):  # BIT(1), from PyMySQL and mysqlclient
        return str(value[0])
    try:
        return value.decode(encoding)
    except UnicodeError:
        return None


def _failure(error: Exception) -> SpamSQLError:
    # The usual advice is about our own tables: a missing one would read as "not migrated".
    failure = translate(error)
    if isinstance(failure, ServerUnreachableError):
        return failure
    if failure.code == _READ_ONLY_TRANSACTION:
        return InvalidInputError("The query may only read. Nothing was changed.", failure.code)
    return InvalidInputError(f"The query failed: {error}", failure.code)
