"""Pruning meets its budget, keeps the totals true, and leaves forgetting exact."""

from collections import Counter

import mysql.connector
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import create_engine

from spamsql import SpamFilter, errors
from spamsql.client import upkeep
from spamsql.upkeep.results import Pruned
from tests.support.sql import Sql


def words(prefix, count):
    return [f"{prefix}{number}" for number in range(count)]


def rows(sql, uid):
    query = "SELECT word, category, spam, ham FROM words WHERE uid = %s"
    return {(bytes(word), category): counts for word, category, *counts in sql.query(query, uid)}


def test_the_budget_is_met_exactly_over_many_batches(spam_filter, sql, uid, new_uid):
    neighbour = new_uid()
    for user in (uid, neighbour):
        spam_filter.add_document(user, words("a", 1500) + words("z", 1500), is_spam=True)
    for _ in range(3):
        spam_filter.add_document(uid, words("common", 50), is_spam=False)

    assert spam_filter.prune(uid, max_rows=1000) == Pruned(2050, 1000, 0)

    initials = Counter(word[:1] for word, _ in rows(sql, uid))
    assert initials[b"c"] == 50
    assert 400 < initials[b"a"] < 550  # Equal words go evenly, not by the alphabet.
    assert spam_filter.stats(uid).total == 4
    assert not spam_filter.recount(uid)
    assert len(rows(sql, neighbour)) == 3000
    assert sql.value("SELECT generation FROM documents WHERE uid = %s", uid) == 4


def test_the_work_grows_no_faster_than_the_rows(spam_filter, sql, new_uid):
    def reads_for_each_row(size):
        uid = new_uid()
        spam_filter.add_document(uid, words("w", size), is_spam=True)
        counters = "SHOW SESSION STATUS WHERE variable_name REGEXP '^Handler_(read|icp_attempts)'"
        before = sum(int(value) for _, value in sql.query(counters))
        sql.call("PruneUser", uid, size // 2, None)
        return (sum(int(value) for _, value in sql.query(counters)) - before) / size

    small, large = reads_for_each_row(2000), reads_for_each_row(20_000)
    assert large < 1.2 * small


def test_a_user_within_the_budget_is_not_written_to(spam_filter, sql, uid):
    spam_filter.add_document(uid, "one,two", is_spam=True)
    before = sql.query("SELECT * FROM documents WHERE uid = %s", uid)
    assert spam_filter.prune(uid, max_rows=2, retention_days=0) == Pruned(0, 2, 0)
    assert sql.query("SELECT * FROM documents WHERE uid = %s", uid) == before


def test_an_unknown_user_is_not_created(sql, uid):
    assert sql.call("PruneUser", uid, 0, 0) == [(0, 0, 0)]
    assert sql.query("SELECT * FROM documents WHERE uid = %s", uid) == []


def test_the_bias_stays(spam_filter, sql, uid):
    spam_filter.learn_many(uid, [("free phone", "spam"), ("see you", "ham")])
    assert spam_filter.prune(uid, max_rows=0).rows_left == 1
    assert rows(sql, uid) == {(b"B:", 0): [1, 1]}
    assert spam_filter.check(uid, "free phone").verdict == "unsure"


def test_a_sorters_word_goes_in_all_its_categories(spam_filter, sql, uid):
    names = words("topic", 7)
    spam_filter.add_categories(uid, names)
    for name in names:
        spam_filter.learn(uid, " ".join(words("w", 150) + words(name, 20)), name, doc_id=name)
    before = rows(sql, uid)
    assert len(before) > 1000

    pruned = spam_filter.prune(uid, max_rows=700)

    after = rows(sql, uid)
    kept = {word for word, _ in after}
    assert after == {key: counts for key, counts in before.items() if key[0] in kept}
    assert 700 - len(names) <= len(after) == pruned.rows_left <= 700
    assert not spam_filter.recount(uid)


def test_forgetting_takes_nothing_from_a_word_learned_again(spam_filter, sql, uid):
    spam_filter.learn(uid, "pills pills pills", "spam", doc_id="before")
    spam_filter.prune(uid, max_rows=0)
    spam_filter.learn(uid, "pills", "spam", doc_id="after")
    assert spam_filter.forget(uid, "before")
    assert rows(sql, uid)[b"pills", 0] == [1, 0]


texts = st.lists(st.sampled_from(["aa", "bb", "cc", "всё", "💰"]), max_size=5).map(" ".join)
steps = st.one_of(
    st.tuples(st.just("learn"), st.integers(0, 3), texts, st.booleans()),
    st.tuples(st.just("forget"), st.integers(0, 3)),
    st.tuples(st.just("prune"), st.integers(0, 30)),
)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(steps, min_size=6, max_size=14), st.booleans())
def test_forgetting_everything_leaves_nothing(spam_filter, sql, new_uid, history, sorts):
    uid, labels = new_uid(), ("work", "home") if sorts else ("spam", "ham")
    if sorts:
        spam_filter.add_categories(uid, labels)
    for step in history:
        match step:
            case "learn", doc_id, text, label:
                spam_filter.learn(uid, text, labels[label], doc_id)
            case "forget", doc_id:
                spam_filter.forget(uid, doc_id)
            case "prune", budget:
                assert spam_filter.prune(uid, max_rows=budget).rows_left <= max(budget, 3)
        assert not spam_filter.recount(uid)
    for doc_id in range(4):
        spam_filter.forget(uid, doc_id)
    assert rows(sql, uid) == {}
    assert not spam_filter.recount(uid)


def test_records_go_only_past_the_retention_period(spam_filter, sql, uid):
    spam_filter.learn_many(uid, [("hi", "ham", number) for number in range(450)])
    age = "UPDATE spamsql_learned SET learned_at = learned_at - INTERVAL %s HOUR WHERE uid = %s"
    sql.query(age, 30 * 24 - 1, uid)
    sql.query(age + " AND CAST(doc_id AS UNSIGNED) MOD 3 > 0", 2, uid)
    before = rows(sql, uid)

    assert spam_filter.prune(uid, max_rows=10**6).records_dropped == 0
    assert spam_filter.prune(uid, retention_days=10**9).records_dropped == 0
    assert spam_filter.prune(uid, retention_days=30) == Pruned(0, len(before), 300)
    assert rows(sql, uid) == before
    assert [spam_filter.forget(uid, number) for number in (3, 4)] == [True, False]


def test_every_user_from_sql_and_from_python(empty_database, monkeypatch):
    monkeypatch.setattr(upkeep, "USERS_A_PAGE", 2)
    users = ["0", "5", "9223372036854775807", "ann", "ann ", "💰"]
    with SpamFilter(empty_database) as spam_filter, Sql(empty_database) as sql:
        spam_filter.migrate()
        assert sql.call("PruneAllUsers", 1, None) == [(0, 0, 0)]
        for user in users:
            spam_filter.add_document(user, words("w", 10), is_spam=True)
        assert sql.call("PruneAllUsers", 7, None) == [(18, 42, 0)]

        seen = {}
        assert spam_filter.prune_all(max_rows=6, progress=seen.__setitem__) == Pruned(6, 36, 0)
        assert seen == dict.fromkeys(users, Pruned(1, 6, 0))


def test_it_commits_as_it_goes_without_autocommit(spam_filter, database_url, sql, uid):
    spam_filter.add_document(uid, words("w", 10), is_spam=True)
    with Sql(database_url) as manual:
        manual.query("SET autocommit = 0")
        manual.call("PruneUser", uid, 5, None)
        assert len(rows(sql, uid)) == 5
    engine = create_engine(database_url)
    assert SpamFilter(engine).prune(uid, max_rows=2) == Pruned(3, 2, 0)
    engine.dispose()


@pytest.mark.parametrize("call", ["PruneUser(1, 5, 5)", "PruneAllUsers(9, 9)", "RecountUser(1)"])
def test_an_open_transaction_is_refused_and_left_open(spam_filter, sql, uid, call):
    sql.query("START TRANSACTION")
    sql.call("AddDocument", uid, "pending", True)
    with pytest.raises(mysql.connector.Error, match=r"30005.*end your transaction"):
        sql.query(f"CALL {call}")
    assert (len(rows(sql, uid)), spam_filter.stats(uid).total) == (1, 0)
    sql.query("ROLLBACK")


def test_the_client_does_not_prune_on_the_applications_connection(spam_filter, sql, uid):
    with pytest.raises(errors.ConfigurationError, match="commits as it goes"):
        spam_filter.using(sql.connection).prune(uid, max_rows=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "give max_rows, retention_days or both"),
        ({"max_rows": -1}, "max_rows must be a whole number"),
        ({"max_rows": 0.5}, "max_rows must be a whole number"),
        ({"max_rows": "9"}, "max_rows must be a number"),
        ({"retention_days": -1}, "retention_days must be a whole number"),
    ],
)
def test_bad_arguments(spam_filter, uid, options, message):
    with pytest.raises(errors.InvalidInputError, match=message):
        spam_filter.prune(uid, **options)
