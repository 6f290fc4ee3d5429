"""The two ways to the server: a pool whose transactions are ours, or the caller's connection."""

import asyncio
import inspect
import time
from contextlib import closing, suppress
from typing import Any, Protocol

from sqlalchemy import Connection, Engine
from sqlalchemy.pool import PoolProxiedConnection
from sqlalchemy.util import await_only

from spamsql import errors
from spamsql.connection import failures
from spamsql.connection.engines import protect_from_forks

Rows = list[tuple[Any, ...]]

# Seconds to wait before each new attempt. The first needs none: it follows a dropped connection.
RETRY_PAUSES = (0, 0.02, 0.08)
# A write that cannot be repeated first pings a connection that has rested longer than this.
TRUSTED_IDLE_SECONDS = 0.05

ROLLED_BACK = "Your whole transaction was rolled back."


class Channel(Protocol):
    width: int  # How many connections one call may take at once.

    @property
    def engine(self) -> Engine: ...

    def run(self, sql: str, *, repeatable: bool, writes: bool) -> Rows: ...

    def close(self) -> None: ...


class Pool:
    """Each statement is its own transaction, and is tried again where that is safe."""

    def __init__(
        self, engine: Engine, *, own: bool, timeout: float | None = None, width: int = 1
    ) -> None:
        self.engine = engine
        self.width = width
        self._own = own
        self._timeout = timeout
        protect_from_forks(engine)

    def run(self, sql: str, *, repeatable: bool, writes: bool) -> Rows:
        pauses = iter(RETRY_PAUSES)
        may_have_written = False
        while True:
            started = time.monotonic()
            connection, sent = None, False
            try:
                connection = self.engine.raw_connection()
                info = connection.info
                if not repeatable and started - info.get("spamsql_used", 0) > TRUSTED_IDLE_SECONDS:
                    self.engine.dialect.do_ping(connection.dbapi_connection)  # type: ignore[arg-type]
                cursor = _cursor(connection)
                sent = True
                rows = _fetch(cursor, sql)
                if not self._own:
                    connection.commit()
                info["spamsql_used"] = time.monotonic()
                return rows
            except Exception as cause:
                error = self._diagnose(cause, started)
                if connection is not None:
                    self._recover(connection, error)
                may_have_written |= writes and sent and failures.was_cut_short(error)
                pause = next(pauses, None)
                if pause is None or not _is_passing(error) or (may_have_written and not repeatable):
                    raise (_unknown(error, repeatable) if may_have_written else error) from cause
            except BaseException:
                # Interrupted, so half a reply may still be on the wire.
                if connection is not None:
                    connection.invalidate()
                raise
            finally:
                if connection is not None:
                    connection.close()
            self._pause(pause)

    def close(self) -> None:
        if self._own:
            self.engine.dispose()

    def _diagnose(self, cause: Exception, started: float) -> errors.SpamSQLError:
        error = failures.translate(cause)
        # Most drivers report their timeout as a lost connection.
        is_late = self._timeout and time.monotonic() - started >= self._timeout
        if is_late and isinstance(error, errors.ServerUnreachableError) and error.code:
            return errors.CallTimeoutError(
                f"The server did not answer within the timeout of {self._timeout:g} s.", error.code
            )
        return error

    def _recover(self, connection: PoolProxiedConnection, error: errors.SpamSQLError) -> None:
        """End whatever transaction the failure left open."""
        is_lost = isinstance(error, errors.ServerUnreachableError)
        if is_lost or error.code in failures.READ_ONLY_SERVER:
            connection.invalidate()
            self.engine.dispose()  # The idle connections lead to the same server.
            return
        try:
            connection.rollback()
        except Exception:
            connection.invalidate()

    def _pause(self, seconds: float) -> None:
        if self.engine.dialect.is_async:
            await_only(asyncio.sleep(seconds))
        else:
            time.sleep(seconds)


class Borrowed:
    """Runs inside the application's transaction: never commits, never retries."""

    width = 1

    def __init__(self, source: Any) -> None:
        is_connection = isinstance(source, Connection) or hasattr(source, "cursor")
        commit = getattr(source, "commit", None)
        if not (is_connection or _is_session(source)) or inspect.iscoroutinefunction(commit):
            raise errors.ConfigurationError(
                "Expected a SQLAlchemy Connection or Session, or a DB-API connection, not"
                f" {type(source).__name__}. SQLAlchemy's async ones go to AsyncSpamFilter."
            )
        self._source = source

    @property
    def engine(self) -> Engine:
        raise errors.ConfigurationError(
            "This call commits as it goes, so it cannot join a transaction."
            " Make it on a SpamFilter that has a URL or an Engine."
        )

    def run(self, sql: str, *, repeatable: bool, writes: bool) -> Rows:
        try:
            source = self._source.connection() if _is_session(self._source) else self._source
            if isinstance(source, Connection):
                return _run_on_sqlalchemy(source, sql, writes)
            with closing(source.cursor()) as cursor:
                return _fetch_or_roll_back(cursor, sql, writes)
        except Exception as cause:
            raise _in_transaction(failures.translate(cause), writes) from cause

    def close(self) -> None:
        """The connection is the application's to close."""


def _is_session(source: Any) -> bool:
    """A Session, or a scoped_session that stands in for one. Importing the ORM would be slow."""
    return hasattr(source, "get_bind")


def _run_on_sqlalchemy(connection: Connection, sql: str, writes: bool) -> Rows:
    # SQLAlchemy does not see a raw cursor's work, and would skip its commit.
    if not connection.in_transaction():
        connection.begin()
    try:
        return _fetch_or_roll_back(_cursor(connection.connection), sql, writes)
    except BaseException as cause:
        # Nor does it see the connection break, and its rollback would then raise over our error.
        if not isinstance(cause, Exception) or isinstance(
            failures.translate(cause), errors.ServerUnreachableError
        ):
            connection.invalidate()
        raise


def _fetch_or_roll_back(cursor: Any, sql: str, writes: bool) -> Rows:
    try:
        return _fetch(cursor, sql)
    except Exception as cause:
        # A killed routine runs no handler, and would leave half a document to be committed.
        if writes and failures.translate(cause).code in failures.KILLED:
            with suppress(Exception):
                cursor.execute("ROLLBACK")
        raise


def _in_transaction(error: errors.SpamSQLError, writes: bool) -> errors.SpamSQLError:
    """The error, with what it means for the application's transaction."""
    if writes and failures.was_cut_short(error):
        message = f"{error} {ROLLED_BACK} If you had none open, the write's outcome is unknown."
        return errors.OutcomeUnknownError(message, error.code)
    if error.code in failures.ENDS_TRANSACTION:
        error.args = (f"{error} {ROLLED_BACK}",)
    return error


def _unknown(error: errors.SpamSQLError, repeatable: bool) -> errors.OutcomeUnknownError:
    advice = (
        "It is safe to repeat."
        if repeatable
        else "Learning that has a doc_id is safe to repeat; for any other write, look first."
    )
    return errors.OutcomeUnknownError(
        f"The outcome of a write is unknown: it may have been committed. {error} {advice}",
        error.code,
    )


def _is_passing(error: errors.SpamSQLError) -> bool:
    if isinstance(error, errors.CallTimeoutError) or error.code == failures.LOCK_WAIT_TIMEOUT:
        return False  # The caller has waited long enough.
    return (
        isinstance(error, errors.BusyError | errors.ServerUnreachableError)
        or error.code in failures.READ_ONLY_SERVER
    )


def _cursor(connection: PoolProxiedConnection) -> Any:
    """One cursor a connection, because mysql-connector-python pings to make a new one."""
    cursor = connection.info.get("spamsql_cursor")
    if cursor is None:
        cursor = connection.info["spamsql_cursor"] = connection.cursor()
    return cursor


def _fetch(cursor: Any, sql: str) -> Rows:
    cursor.execute(sql)
    rows = list(cursor.fetchall()) if cursor.description else []
    while cursor.nextset():
        pass
    if rows and isinstance(rows[0], dict):  # The application's connection has a DictCursor.
        return [tuple(row.values()) for row in rows]
    return rows
