"""The two ways to the server: a pool whose transactions are ours, or the caller's connection."""

import asyncio
import time
from contextlib import closing
from typing import Any, Protocol

from sqlalchemy import Connection, Engine
from sqlalchemy.pool import PoolProxiedConnection
from sqlalchemy.util import await_only

from spamsql import errors
from spamsql.connection.engines import protect_from_forks
from spamsql.connection.failures import READ_ONLY_SERVER, REFUSALS, translate

Rows = list[tuple[Any, ...]]

ATTEMPTS = 4
FIRST_PAUSE_SECONDS = 0.02
# A write that cannot be repeated first pings a connection that has rested longer than this.
TRUSTED_IDLE_SECONDS = 0.05


class Channel(Protocol):
    @property
    def engine(self) -> Engine: ...

    def run(self, sql: str, *, repeatable: bool) -> Rows: ...

    def close(self) -> None: ...


class Pool:
    """Each statement is its own transaction, and is tried again where that is safe."""

    def __init__(self, engine: Engine, *, own: bool, timeout: float | None = None) -> None:
        self.engine = engine
        self._own = own
        self._timeout = timeout
        protect_from_forks(engine)

    def run(self, sql: str, *, repeatable: bool) -> Rows:
        for attempt in range(ATTEMPTS - 1):
            try:
                return self._run_once(sql, repeatable)
            except errors.SpamSQLError as error:
                if not _worth_repeating(error):
                    raise
            self.pause(FIRST_PAUSE_SECONDS * attempt**2)
        return self._run_once(sql, repeatable)

    def pause(self, seconds: float) -> None:
        if self.engine.dialect.is_async:
            await_only(asyncio.sleep(seconds))
        else:
            time.sleep(seconds)

    def close(self) -> None:
        if self._own:
            self.engine.dispose()

    def _run_once(self, sql: str, repeatable: bool) -> Rows:
        started = time.monotonic()
        connection, sent = None, False
        try:
            connection = self.engine.raw_connection()
            cursor = _cursor(connection)
            rested = started - connection.info.get("spamsql_used", started)
            if not repeatable and rested > TRUSTED_IDLE_SECONDS:
                self.engine.dialect.do_ping(connection.dbapi_connection)  # type: ignore[arg-type]
            sent = True
            rows = _fetch(cursor, sql)
            if not self._own:
                connection.commit()
            connection.info["spamsql_used"] = time.monotonic()
            return rows
        except Exception as cause:
            error = self._diagnose(cause, started, at_risk=sent and not repeatable)
            if connection is not None:
                self._recover(connection, error)
            raise error from cause
        except BaseException:
            # Interrupted, so half a reply may still be on the wire.
            if connection is not None:
                connection.invalidate()
            raise
        finally:
            if connection is not None:
                connection.close()

    def _diagnose(self, cause: Exception, started: float, *, at_risk: bool) -> errors.SpamSQLError:
        error = translate(cause)
        if not isinstance(error, errors.ServerUnreachableError):
            return error
        if at_risk:
            return errors.OutcomeUnknownError(
                "The connection broke or timed out during a write, so its outcome is unknown."
                " Give documents a doc_id: such writes are safe to repeat.",
                error.code,
            )
        # Drivers report their timeout as a lost connection.
        if self._timeout and time.monotonic() - started >= self._timeout:
            return errors.CallTimeoutError(
                f"The server did not answer within the timeout of {self._timeout:g} s.", error.code
            )
        return error

    def _recover(self, connection: PoolProxiedConnection, error: errors.SpamSQLError) -> None:
        if self._own and error.code in REFUSALS:  # The routine has cleaned up.
            return
        # Closing is the sure way to end whatever transaction the failure left open.
        connection.invalidate()
        lost = isinstance(error, errors.ServerUnreachableError | errors.OutcomeUnknownError)
        if lost or error.code in READ_ONLY_SERVER:
            self.engine.dispose()  # The idle connections lead to the same server.


class Borrowed:
    """Runs inside the application's transaction: never commits, never retries."""

    def __init__(self, source: Any) -> None:
        self._source = source

    @property
    def engine(self) -> Engine:
        raise errors.ConfigurationError(
            "This call commits as it goes, so it cannot join a transaction."
            " Make it on a SpamFilter that has a URL or an Engine."
        )

    def run(self, sql: str, *, repeatable: bool) -> Rows:
        try:
            connection = self._sqlalchemy_connection()
            if connection is None:
                with closing(self._source.cursor()) as cursor:
                    return _fetch(cursor, sql)
            # SQLAlchemy does not see a raw cursor's work, and would skip its commit.
            if not connection.in_transaction():
                connection.begin()
            return _fetch(_cursor(connection.connection), sql)
        except Exception as cause:
            error = translate(cause)
            if isinstance(error, errors.ServerUnreachableError) and not repeatable:
                error = errors.OutcomeUnknownError(
                    "Your connection broke during a write. If it was in autocommit mode, the"
                    " outcome is unknown; otherwise your transaction was rolled back.",
                    error.code,
                )
            raise error from cause

    def close(self) -> None:
        """The connection is the application's to close."""

    def _sqlalchemy_connection(self) -> Connection | None:
        if isinstance(self._source, Connection):
            return self._source
        # A Session, or a scoped_session that stands in for one.
        return self._source.connection() if hasattr(self._source, "get_bind") else None


def _worth_repeating(error: errors.SpamSQLError) -> bool:
    if isinstance(error, errors.CallTimeoutError) or error.code == 1205:  # Waited long enough.
        return False
    return (
        isinstance(error, errors.BusyError | errors.ServerUnreachableError)
        or error.code in READ_ONLY_SERVER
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
    return rows
