"""32 connections learn, relabel, forget and check overlapping words. The counts end exact."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier, Event

import mysql.connector
import pytest
from sqlalchemy import create_engine

from spamsql import SpamFilter, errors
from tests.support.sql import Sql

CONNECTIONS = 32
STEPS = 6
WORDS = ["free", "phone", "win", "see", "you", "at", "six", "cheap", "pills", "всё", "💰"]
CONTESTED = ["contested 1", "contested 2"]


def text_of(doc_id):
    return " ".join(random.Random(doc_id).choices(WORDS, k=8))


class Procedures:
    """The client's three calls, as somebody without the client makes them."""

    def __init__(self, sql):
        self.learn = lambda uid, text, label, id: sql.call("LearnText", uid, id, text, label)
        self.forget = lambda uid, id: sql.call("ForgetDocument", uid, id)
        self.check = lambda uid, text: sql.call("CheckText", uid, text)


@contextmanager
def caller(number, url, isolation, shared_client):
    """Yield something to call, and the connection whose transactions are the caller's, if any."""
    if number % 4 == 0:
        yield shared_client, None
    elif number % 8 == 1:
        engine = create_engine(url, isolation_level=isolation)
        yield SpamFilter(engine), None
        engine.dispose()
    else:
        with Sql(url) as sql:
            sql.query(f"SET SESSION TRANSACTION ISOLATION LEVEL {isolation}")
            calls = shared_client.using(sql.connection) if number % 4 == 2 else Procedures(sql)
            yield calls, None if number % 8 == 5 else sql


def work(number, calls, connection, uids):
    """Returns the label that each of this caller's own documents should end with."""
    dice, labels = random.Random(number), {}
    for _ in range(STEPS):
        uid = dice.choice(uids)
        doc_id = dice.choice([f"{number} a", f"{number} b", *CONTESTED])
        label = dice.choice(["spam", "spam", "ham", "ham", None])
        commits = not connection or dice.random() < 0.8
        try:
            if connection:
                connection.query("START TRANSACTION")
            calls.check(uid, text_of(doc_id))  # In a transaction, this starts the snapshot.
            if label:
                calls.learn(uid, text_of(doc_id), label, doc_id)
            else:
                calls.forget(uid, doc_id)
            if connection:
                connection.query("COMMIT" if commits else "ROLLBACK")
        except (mysql.connector.Error, errors.BusyError) as error:
            # Only a caller who brings a transaction may have it rolled back by the server.
            if not connection or getattr(error, "errno", None) not in (None, 1213, 1020):
                raise
            connection.query("ROLLBACK")
            commits = False
        if commits and doc_id not in CONTESTED:
            labels[uid, doc_id] = label
    return labels


def counts(sql, uid):
    query = "SELECT word, spam, ham, spam_documents, ham_documents FROM words WHERE uid = %s"
    return {bytes(word): numbers for word, *numbers in sql.query(query, uid)}


def totals(sql, uid):
    columns = "total spam vocabulary spam_occurrences ham_occurrences spam_presences ham_presences"
    sums = ", ".join(f"IFNULL(SUM({column}), 0)" for column in columns.split())
    return sql.query(f"SELECT {sums} FROM documents WHERE uid = %s", uid)[0]


@pytest.mark.parametrize(("users", "pruning"), [(1, False), (8, False), (2, True)])
@pytest.mark.parametrize("isolation", ["REPEATABLE READ", "READ COMMITTED"])
def test_counts_end_exact(database_url, sql, new_uid, isolation, users, pruning):
    uids = [new_uid() for _ in range(users)]
    start, finished = Barrier(CONNECTIONS, timeout=120), Event()

    def run(number):
        with caller(number, database_url, isolation, client) as (calls, connection):
            start.wait()
            return work(number, calls, connection, uids)

    def prune():
        dropped = 0
        while pruning and not finished.wait(0.01):
            dropped += sum(client.prune(uid, max_rows=30).rows_dropped for uid in uids)
        return dropped

    with (
        SpamFilter(database_url, timeout=120) as client,
        ThreadPoolExecutor(CONNECTIONS + 1) as threads,
    ):
        pruner = threads.submit(prune)
        try:
            outcomes = list(threads.map(run, range(CONNECTIONS)))
        finally:
            finished.set()
        assert (pruner.result() > 0) == pruning

        for uid in uids:
            records = sql.query("SELECT doc_id, is_spam FROM spamsql_learned WHERE uid = %s", uid)
            stored = {id.decode(): "spam" if is_spam else "ham" for id, is_spam in records}
            assert {id: label for id, label in stored.items() if id not in CONTESTED} == {
                id: label
                for labels in outcomes
                for (owner, id), label in labels.items()
                if owner == uid and label
            }

            calm = new_uid()
            client.learn_many(calm, [(text_of(id), label) for id, label in stored.items()])
            if pruning:
                assert totals(sql, uid)[:2] == totals(sql, calm)[:2]
                assert not client.recount(uid)
                for doc_id in stored:
                    client.forget(uid, doc_id)
                calm = new_uid()
            assert counts(sql, uid) == counts(sql, calm)
            assert totals(sql, uid) == totals(sql, calm)


@pytest.mark.parametrize("labels", [("spam", "ham"), ("work", "home")], ids=["filter", "sorter"])
def test_a_callers_old_snapshot_miscounts_nothing(spam_filter, sql, new_uid, labels):
    late, calm = new_uid(), new_uid()
    for uid in (late, calm):
        if "work" in labels:
            spam_filter.add_categories(uid, labels[:1])
        spam_filter.learn(uid, "forgotten meanwhile", labels[0], "gone")
    sql.query("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ")
    if sql.query("SHOW VARIABLES LIKE 'innodb_snapshot_isolation'"):
        sql.query("SET innodb_snapshot_isolation = OFF")  # Or MariaDB refuses the late writer.
    sql.query("START TRANSACTION WITH CONSISTENT SNAPSHOT")

    for uid, writer in ((late, spam_filter.using(sql.connection)), (calm, spam_filter)):
        if "work" in labels:
            spam_filter.add_categories(uid, labels)
        spam_filter.forget(uid, "gone")
        spam_filter.learn_many(uid, [("new words", labels[0], "a"), ("more words", labels[1], "b")])
        assert writer.learn(uid, "new words", labels[0], "a") == "unchanged"
        assert writer.learn(uid, "new words meanwhile", labels[1], "a") == "replaced"
        assert writer.forget(uid, "b")
        assert not writer.forget(uid, "gone")
    sql.query("COMMIT")

    rows = "SELECT word, category, spam, ham FROM words WHERE uid = %s ORDER BY word, category"
    assert sql.query(rows, late) == sql.query(rows, calm)
    assert totals(sql, late) == totals(sql, calm)
    assert not spam_filter.recount(late)
