"""AddDocument, CheckDocument, explode and IncrementWordStats."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from spamsql import LimitError
from tests.reference.multinomial import Multinomial

EXAMPLE = [
    ("предоставляю,услуги,бухгалтера", 1),
    ("спешите,купить,виагру", 1),
    ("надо,купить,молоко", 0),
]


def counts(sql, uid):
    rows = sql.query("SELECT word, spam, ham FROM words WHERE uid = %s", uid)
    return {bytes(word).decode(): (spam, ham) for word, spam, ham in rows}


def test_worked_example(sql, uid):
    for words, is_spam in EXAMPLE:
        sql.call("AddDocument", uid, words, is_spam)
    scores = sql.call("CheckDocument", uid, "надо,купить,сигареты")
    assert scores == [approx((-7.629490, -6.906004), abs=1e-6)]
    assert sql.query("SELECT total, spam FROM documents WHERE uid = %s", uid) == [(3, 2)]


def test_worked_example_from_the_mysql_client(mysql_client, database_url, uid):
    script = "SET NAMES utf8mb4;"
    script += "".join(f"CALL AddDocument({uid}, '{words}', {spam});" for words, spam in EXAMPLE)
    script += f"CALL CheckDocument({uid}, 'надо,купить,сигареты');"
    header, row = mysql_client(database_url, script).stdout.splitlines()
    assert header.split() == ["spam", "ham"]
    assert [float(score) for score in row.split()] == approx([-7.629490, -6.906004], abs=1e-6)


def test_repeats_count(spam_filter, uid):
    spam_filter.add_document(uid, ["a"] * 9 + ["b"], is_spam=True)
    spam_filter.add_document(uid, ["a"] + ["b"] * 9, is_spam=False)
    scores = spam_filter.check_document(uid, ["a"])
    assert (scores.spam, scores.ham) == approx((-0.875469, -2.484907), abs=1e-6)


words = st.lists(st.text("abяё😀💰,\\\"'%_ \0", max_size=4), max_size=6)


@settings(max_examples=40)
@given(st.lists(st.tuples(words, st.booleans()), max_size=5), words)
def test_any_words_score_as_the_formula_says(spam_filter, new_uid, documents, asked):
    def cleaned(items):
        return [item.strip(" ") for item in items if item.strip(" ")]

    uid, reference = new_uid(), Multinomial()
    for items, is_spam in documents:
        spam_filter.add_document(uid, items, is_spam)
        reference.add(cleaned(items), is_spam)
    scores = spam_filter.check_document(uid, asked)
    assert (scores.spam, scores.ham) == approx(reference.scores(cleaned(asked)), abs=1e-9)


def test_a_class_never_learned_is_null(sql, uid):
    assert sql.call("CheckDocument", uid, "a") == [(None, None)]
    sql.call("AddDocument", uid, "a,b", 0)
    assert sql.call("CheckDocument", uid, "a") == [(None, approx(math.log(2 / 4)))]


def test_words_are_trimmed_and_lower_cased_and_blanks_skipped(sql, uid):
    sql.call("AddDocument", uid, ", Free ,,\tFREE\r\n, ,ВСЁ,new york,", 1)
    assert counts(sql, uid) == {"free": (2, 0), "всё": (1, 0), "new york": (1, 0)}


@pytest.mark.parametrize(
    ("one", "other"),
    [("😀", "💰"), ("все", "всё"), ("e", "é"), ("x" * 4999 + "a", "x" * 4999 + "b")],
    ids=["emoji", "yo", "accent", "long"],
)
def test_different_words_stay_apart(sql, uid, one, other):
    sql.call("AddDocument", uid, one, 1)
    sql.call("AddDocument", uid, other, 0)
    assert sql.call("CheckDocument", uid, one) == [approx((math.log(1 / 3), math.log(1 / 6)))]


def test_a_backslash_escapes_a_comma_or_itself(sql, uid):
    sql.call("AddDocument", uid, r"1\,000,back\\,c:\new,\u0001", 1)
    assert counts(sql, uid).keys() == {"1,000", "back\\", r"c:\new", r"\u0001"}


def test_no_word_can_pose_as_a_derived_feature(sql, uid):
    sql.call("AddDocument", uid, "B:,P:free money", 1)
    assert counts(sql, uid).keys() == {"b:", "p:free money"}


def test_a_hundred_thousand_words(sql, uid):
    many = ",".join(f"word{number}" for number in range(100_000))
    sql.call("AddDocument", uid, many, 1)
    assert sql.call("CheckDocument", uid, many) == [(approx(1e5 * math.log(1e-5)), None)]
    sql.call("explode", many)
    assert sql.value("SELECT COUNT(*) FROM explode") == 100_000


def test_explode_keeps_order_and_repeats(sql):
    sql.call("explode", "left,over")
    sql.call("explode", f" b ,A,,b,1\\,5,😀,{'x' * 5000}")
    items = [item for (item,) in sql.query("SELECT * FROM explode")]
    assert items == ["b", "A", "b", "1,5", "😀", "x" * 5000]


def test_increments_add_to_counts_and_totals(sql, uid):
    sql.call("AddDocument", uid, "a", 1)
    sql.call("AddDocument", uid, "b", 0)
    sql.call("IncrementWordStats", uid, " A ", 2, 1)
    sql.call("IncrementWordStats", uid, "x,y", 0, 4)
    sql.call("IncrementWordStats", uid, "never", 0, 0)
    assert counts(sql, uid) == {"a": (3, 1), "b": (0, 1), "x,y": (0, 4)}
    expected = (math.log(0.5 * 4 / 6), math.log(0.5 * 2 / 9))
    assert sql.call("CheckDocument", uid, "a") == [approx(expected)]


@pytest.mark.parametrize("routine", ["CheckDocument", "CheckText"])
def test_a_check_reads_as_many_rows_of_a_large_vocabulary_as_of_a_small(sql, new_uid, routine):
    def reads():
        return sum(int(count) for _, count in sql.query("SHOW STATUS LIKE 'Handler_read%'"))

    def cost(size):
        uid = new_uid()
        sql.call("AddDocument", uid, ",".join(f"w{number}" for number in range(size)), 1)
        sql.call("AddDocument", uid, "w1", 0)
        sql.call(routine, uid, "w1,w2,new")
        before = reads()
        sql.call(routine, uid, "w1,w2,new")
        return reads() - before

    assert cost(5000) == cost(10)


def test_a_count_that_would_overflow_is_refused_by_name(spam_filter, uid):
    for _ in range(4):
        spam_filter.increment_word_stats(uid, "pills", spam=10**9)
    with pytest.raises(LimitError, match="count of this word"):
        spam_filter.increment_word_stats(uid, "pills", spam=10**9)
