"""KILL in the middle of a document leaves no part of it, and no lock."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from spamsql import DatabaseError, OutcomeUnknownError, SpamFilter
from tests.support.sql import Sql
from tests.support.waiting import connection_running, holding

ROWS = "SELECT * FROM words WHERE uid = %s"


@pytest.mark.parametrize("where", ["pool", "autocommit", "transaction"])
def test_kill_query_during_learning(database_url, spam_filter, sql, uid, where):
    spam_filter.learn(uid, "zebra", "ham")
    before = sql.query(ROWS, uid)
    last_word = "SELECT 1 FROM words WHERE uid = %s AND word = 'zebra' AND category = 0 FOR UPDATE"
    with SpamFilter(database_url) as own, Sql(database_url) as theirs, ThreadPoolExecutor() as pool:
        victim = own if where == "pool" else own.using(theirs.connection)
        if where == "transaction":
            theirs.query("START TRANSACTION")
        with holding(database_url, last_word, uid):
            batch = [("apple zebra", "spam", 1)]
            learning = pool.submit(victim.learn_many, uid, batch)
            sql.query(f"KILL QUERY {connection_running(sql, 'INSERT INTO words%')}")
            with pytest.raises(OutcomeUnknownError, match="stopped the call"):
                learning.result()
        theirs.query("COMMIT")
        victim.set_thresholds(uid)  # It would commit whatever its connection had left open.
    assert sql.query(ROWS, uid) == before
    assert spam_filter.learn_many(uid, batch).learned == 1


def test_a_killed_read_leaves_the_callers_transaction_alone(database_url, spam_filter, sql, uid):
    with Sql(database_url) as theirs, ThreadPoolExecutor() as pool, Sql(database_url) as blocker:
        theirs.query("CREATE TEMPORARY TABLE notes (id BIGINT PRIMARY KEY) ENGINE = InnoDB")
        theirs.query("START TRANSACTION")
        theirs.query("INSERT INTO notes VALUES (%s)", uid)
        joined = spam_filter.using(theirs.connection)
        blocker.query("LOCK TABLES documents WRITE")
        checking = pool.submit(joined.check_document, uid, ["a"])
        connection_running(sql, "%documents%")
        sql.query(f"KILL QUERY {theirs.connection.connection_id}")
        with pytest.raises(DatabaseError, match="stopped the call"):
            checking.result(timeout=60)
        assert theirs.value("SELECT COUNT(*) FROM notes WHERE id = %s", uid) == 1
