"""Who waits for whom. A lock is held in an open transaction, so a wait is an error, not a delay."""

import json
from concurrent.futures import ThreadPoolExecutor

import mysql.connector
import pytest

from spamsql import SpamFilter
from spamsql.schema.names import TABLES
from tests.support.scratch import migrated_database
from tests.support.sql import Sql

SPAM, HAM = "win", "hi"
BATCH = json.dumps([{"text": SPAM, "label": "spam", "doc_id": doc_id} for doc_id in "ab"])

# The words and ids sort before and after all others, so they land next to the neighbours' rows.
WRITES = {
    "learn": lambda sql, uid: sql.call("LearnText", uid, "!", "!", "spam"),
    "relabel": lambda sql, uid: sql.call("LearnText", uid, "known", SPAM, "ham"),
    "batch": lambda sql, uid: sql.call("LearnBatch", uid, BATCH),
    "words": lambda sql, uid: sql.call("AddDocument", uid, "!!,💰💰", True),
    "increment": lambda sql, uid: sql.call("IncrementWordStats", uid, "💰💰💰", 1, 1),
    "forget": lambda sql, uid: sql.call("ForgetDocument", uid, "known"),
    "forget unknown": lambda sql, uid: sql.call("ForgetDocument", uid, "💰"),
    "thresholds": lambda sql, uid: sql.call("SetThresholds", uid, 0.95, None),
    "link": lambda sql, uid: sql.call("SetSharedModel", uid, None),
    "unlink": lambda sql, uid: sql.call("UseDefaultSharedModel", uid),
    "merge": lambda sql, uid: merge_into(sql, uid),
    "delete": lambda sql, uid: sql.call("DeleteUser", uid),
    "sort": lambda sql, uid: sort(sql, uid),
}


def merge_into(sql, uid):
    sql.call("AddDocument", uid + 10**9, "!!!,💰💰💰💰", True)
    sql.call("MergeUser", uid + 10**9, uid)


def sort(sql, uid):
    """Sorters are neighbours of one another, in a range of their own."""
    sql.call("AddCategories", uid + 2 * 10**9, "work,home")
    for label in ("work", "home"):
        sql.call("LearnText", uid + 2 * 10**9, "!", "!", label)


def train(sql, uid):
    sql.call("LearnText", uid, "known", SPAM, "spam")
    sql.call("LearnText", uid, "other", HAM, "ham")


def do_everything(sql, uid):
    for name, write in WRITES.items():
        if name == "delete":
            sql.call("RecountUser", uid)
            sql.call("PruneUser", uid, 0, 0)
        write(sql, uid)


@pytest.fixture(scope="module")
def database_url(server_url):
    """Nearly empty, which tempts the optimiser to scan whole tables, and so to meet every lock."""
    with migrated_database(server_url) as url:
        yield url


@pytest.fixture
def impatient(database_url):
    with Sql(database_url) as sql:
        sql.query("SET innodb_lock_wait_timeout = 1")
        yield sql


@pytest.mark.parametrize("isolation", ["REPEATABLE READ", "READ COMMITTED"])
@pytest.mark.parametrize("is_new", [True, False], ids=["new", "old"])
def test_neighbours_do_not_wait(sql, impatient, new_uid, is_new, isolation):
    # All rows must fit in one page: splitting one turns a row's lock into a gap's.
    for table in TABLES:
        sql.query(f"TRUNCATE {table}")
    old_below, new_below, holder, new_above, old_above = (new_uid() for _ in range(5))
    for uid in (old_below, old_above) if is_new else (old_below, holder, old_above):
        train(sql, uid)
    sql.query(f"SET TRANSACTION ISOLATION LEVEL {isolation}")
    sql.query("START TRANSACTION")
    # Locks add up until the transaction ends. Removals go first too, to find nothing to remove.
    for name in ["unlink", "forget unknown", "forget", *WRITES]:
        # These two work on ranges of rows, whose edges REPEATABLE READ locks.
        if isolation == "READ COMMITTED" or name not in ("merge", "delete"):
            WRITES[name](sql, holder)

    for uid in (old_below, old_above, new_below, new_above):
        do_everything(impatient, uid)
        assert impatient.call("UserStats", uid)[0][0] == 0


def test_the_same_user_does_wait(sql, impatient, uid):
    sql.query("START TRANSACTION")
    train(sql, uid)
    with pytest.raises(mysql.connector.Error, match="1205"):
        train(impatient, uid)


@pytest.mark.parametrize("begin", ["DO 0", "START TRANSACTION"])
def test_reading_does_not_wait_or_see_uncommitted_work(sql, impatient, new_uid, begin):
    uid, shared = new_uid(), new_uid()
    for user in (uid, shared):
        train(sql, user)
    sql.call("SetSharedModel", uid, shared)
    sort(sql, uid)

    def read():
        return [
            *(impatient.call(name, uid, SPAM) for name in ("CheckText", "CheckDocument")),
            impatient.call("CheckBatch", uid, BATCH),
            impatient.call("ExplainMessage", uid, SPAM, None, 10),
            impatient.call("ClassifyText", uid + 2 * 10**9, "!"),
            impatient.call("UserStats", uid),
        ]

    before = read()
    sql.query("START TRANSACTION")
    for user in (uid, shared, uid + 2 * 10**9):
        sql.call("DeleteUser", user)
    impatient.query(begin)
    assert read() == before


def test_a_check_sees_all_of_a_document_or_none(sql, impatient, uid):
    spam_filter = SpamFilter(impatient.connection)
    train(sql, uid)
    text = " ".join(f"word{letter}{other}" for letter in "abcde" for other in "abcdef")

    def scores():
        words = spam_filter.check_document(uid, text.split())
        return [spam_filter.check(uid, text).score, words.spam, words.ham]

    def flicker():
        for _ in range(40):
            sql.call("LearnText", uid, "flickering", text, "spam")
            sql.call("ForgetDocument", uid, "flickering")

    without = scores()
    sql.call("LearnText", uid, "flickering", text, "spam")
    with_it = scores()
    with ThreadPoolExecutor(1) as threads:
        writer = threads.submit(flicker)
        while not writer.done():
            for seen, *whole in zip(scores(), without, with_it, strict=True):
                assert any(seen == pytest.approx(score) for score in whole)
        writer.result()
