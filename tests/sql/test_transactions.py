"""Learning is all or nothing and leaves the caller's session as it found it. Checks only read."""

import json
import re

import mysql.connector
import pytest

from spamsql.schema.routines import shipped
from tests.support.sql import Sql

WRITES = {
    "AddDocument": ("a,b", 1),
    "IncrementWordStats": ("a", 1, 0),
    "LearnText": ("id", "some text", "spam"),
    "LearnBatch": (json.dumps([{"text": "a", "label": "ham"}] * 2),),
    "AddCategories": ("work,home",),
    "SetThresholds": (0.99, 0.1),
    "SetSharedModel": (None,),
}
READS = {
    "CheckDocument": ("free",),
    "CheckText": ("ＦＲＥＥ mоney " * 200,),
    "CheckMessage": ("free", '{"author": "someone"}'),
    "CheckBatch": ('[{"text": "free"}, {"text": "milk"}]',),
    "ClassifyText": ("free",),
    "ExplainText": ("free",),
    "UserStats": (),
}


@pytest.fixture
def caller(database_url):
    with Sql(database_url) as caller:
        yield caller


@pytest.mark.parametrize("routine", WRITES)
@pytest.mark.parametrize("begin", ["START TRANSACTION", "SET autocommit = 0"])
def test_a_write_joins_the_callers_transaction(caller, stored, uid, routine, begin):
    caller.query(begin)
    caller.call(routine, uid, *WRITES[routine])
    assert stored(uid) == {}
    caller.query("ROLLBACK")
    assert stored(uid) == {}
    caller.query(begin)
    caller.call(routine, uid, *WRITES[routine])
    caller.query("COMMIT")
    assert stored(uid)


@pytest.mark.parametrize("routine", WRITES)
@pytest.mark.parametrize("completion", ["NO_CHAIN", "CHAIN", "RELEASE"])
def test_alone_a_write_commits_and_leaves_nothing_behind(caller, stored, uid, routine, completion):
    def session():
        rows = caller.query("SHOW SESSION VARIABLES")
        moving = ("timestamp", "statement_id", "gtid")
        return {row for row in rows if not any(part in row[0] for part in moving)}

    caller.query(f"SET completion_type = '{completion}'")
    before = session()
    caller.call(routine, uid, *WRITES[routine])
    assert stored(uid)
    assert caller.query("SHOW WARNINGS") == []
    assert not caller.connection.in_transaction
    assert session() == before


def test_a_failure_undoes_only_its_own_work(caller, sql, uid):
    caller.query("START TRANSACTION")
    caller.call("AddDocument", uid, "kept", 1)
    batch = [{"text": "dropped", "label": "ham"}, {"text": "x", "label": "typo"}]
    with pytest.raises(mysql.connector.Error, match="item 2"):
        caller.call("LearnBatch", uid, json.dumps(batch))
    caller.query("COMMIT")
    assert sql.query("SELECT word FROM words WHERE uid = %s", uid) == [(b"kept",)]
    assert sql.call("UserStats", uid)[0][:4] == (1, 1, 0, 1)


def test_a_failure_half_way_through_the_words_leaves_none(sql, refusal, uid):
    sql.call("AddDocument", uid, "m", 1)
    sql.query("UPDATE words SET spam_documents = 4294967295 WHERE uid = %s", uid)
    assert refusal("AddDocument", uid, "a,m,z", 1)[0] == 1264
    assert sql.query("SELECT word, spam FROM words WHERE uid = %s", uid) == [(b"m", 1)]
    assert not sql.connection.in_transaction


def test_totals_stay_exact_under_a_callers_old_snapshot(caller, sql, uid):
    if "MariaDB" in caller.value("SELECT VERSION()"):
        caller.query("SET innodb_snapshot_isolation = OFF")
    caller.query("START TRANSACTION WITH CONSISTENT SNAPSHOT")
    sql.call("LearnText", uid, "first", "one two", "spam")
    sql.call("LearnText", uid, "second", "two three", "spam")
    caller.call("LearnText", uid, "first", "two four", "ham")
    assert caller.call("ForgetDocument", uid, "second") == [(1,)]
    caller.query("COMMIT")
    assert sql.call("UserStats", uid)[0][:4] == (1, 0, 1, 2)


@pytest.mark.parametrize("routine", READS)
def test_a_read_works_in_a_read_only_transaction(caller, sql, trained, routine):
    caller.query("START TRANSACTION READ ONLY")
    assert caller.call(routine, trained, *READS[routine]) == sql.call(
        routine, trained, *READS[routine]
    )
    assert caller.query("SHOW WARNINGS") == []


def test_no_routine_sets_a_user_variable():
    for routine in shipped():
        code = re.sub(r"'(?:[^'\\]|\\.)*'", "", routine.create)
        assert not re.search(r"(?<!@)@\w", code), routine.name
