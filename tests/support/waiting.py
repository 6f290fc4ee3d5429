"""Holding a call up on the server, and finding it there."""

import time
from contextlib import contextmanager

from tests.support.sql import Sql


def wait_for(condition, seconds=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return value


@contextmanager
def holding(url, statement, *arguments):
    """Keep the locks that a statement takes until the block ends."""
    with Sql(url) as sql:
        sql.query("START TRANSACTION")
        sql.query(statement, *arguments)
        try:
            yield
        finally:
            sql.query("ROLLBACK")


def user_locked(url, uid):
    """Writes for this user wait until the block ends."""
    return holding(url, "CALL SetThresholds(%s, NULL, NULL)", uid)


def running(sql, pattern):
    """The id of another connection to this database whose statement is LIKE `pattern`, or None."""
    return sql.value(
        "SELECT MAX(id) FROM information_schema.processlist"
        " WHERE db = DATABASE() AND id <> CONNECTION_ID() AND info LIKE %s",
        pattern,
    )


def connection_running(sql, pattern):
    return wait_for(lambda: running(sql, pattern))
