"""Python values in, typed results out."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import create_engine

import spamsql
from spamsql import Document, InvalidInputError, LimitError, SpamFilter, WordScores
from tests.support.drivers import with_driver
from tests.support.proxy import Proxy
from tests.support.scratch import change_url
from tests.support.sql import Sql


def tour(spam_filter, uid, sorter):
    """Every kind of result, as text, so that bytes in place of a str would show."""
    hostile = "50% off'; \\ %s :x ? \0 😀\nDELIMITER ;"
    return repr(
        [
            spam_filter.learn(uid, Document(hostile, {"author": "é😀"}), "spam", "😀"),
            spam_filter.learn_many(uid, [("see you", "ham", 1)]),
            spam_filter.learn_many(uid, [("see you", "ham", 1), ("at six", "ham")]),
            spam_filter.add_document(uid, ["a,b", "всё"], is_spam=True),
            spam_filter.check(uid, hostile),
            list(spam_filter.check_many(uid, [hostile, "six"])),
            spam_filter.check_document(uid, ["всё"]),
            spam_filter.explain(uid, hostile),
            spam_filter.features(hostile),
            spam_filter.forget(uid, "😀"),
            spam_filter.stats(uid),
            spam_filter.add_categories(sorter, ["работа", "a,b"]),
            spam_filter.learn(sorter, "report", "работа"),
            spam_filter.classify(sorter, "report"),
            spam_filter.stats(sorter),
            spam_filter.delete_user(uid),
        ]
    )


def test_each_driver_gives_the_same_results(driver, database_url, spam_filter, new_uid):
    expected = tour(spam_filter, new_uid(), new_uid())
    assert "b'" not in expected.replace("'a,b'", "")
    url = with_driver(database_url, driver)
    with SpamFilter(url) as own:
        assert tour(own, new_uid(), new_uid()) == expected
    engine = create_engine(url)
    assert tour(SpamFilter(engine), new_uid(), new_uid()) == expected
    engine.dispose()


@pytest.mark.parametrize("scheme", ["mysql", "mariadb", "mysql+aiomysql"])
def test_urls_that_name_no_driver_of_ours(database_url, scheme, uid):
    with SpamFilter(change_url(database_url, drivername=scheme)) as spam_filter:
        assert spam_filter.check_document(uid, ["a"]) == WordScores(None, None)


def test_a_call_is_one_round_trip(database_url, driver, uid):
    with Proxy(database_url) as proxy, SpamFilter(proxy.url(driver)) as spam_filter:
        spam_filter.stats(uid)
        proxy.requests.clear()
        spam_filter.check(uid, "hello")
        spam_filter.check_document(uid, ["hello"])
        spam_filter.learn(uid, "hello", "ham", doc_id=1)
        spam_filter.forget(uid, 1)
        assert len(proxy.requests) == proxy.count("CALL") == 4


@settings(max_examples=40)
@given(st.lists(st.text("ab,\\'\"", min_size=1, max_size=5), min_size=1, max_size=6))
def test_a_word_stays_one_word(spam_filter, new_uid, database_url, words):
    uid = new_uid()
    spam_filter.add_document(uid, words, is_spam=True)
    with Sql(database_url) as sql:
        stored = sql.query("SELECT word, spam FROM words WHERE uid = %s", uid)
    assert {word.decode(): count for word, count in stored} == {it: words.count(it) for it in words}


def test_which_ids_are_one_user(spam_filter, uid):
    name = uuid.uuid4()
    for same in (uid, str(uid), numpy.int64(uid), name, str(name)):
        spam_filter.learn(same, "hello", "ham")
    assert (spam_filter.stats(uid).total, spam_filter.stats(name).total) == (3, 2)
    for other in (f"0{uid}", f"{uid} ", f" {uid}", f"{uid}.0", uid + 2**64, str(name) + "\0"):
        assert spam_filter.stats(other).total == 0


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda it: it.check(None, "a"), "uid"),
        (lambda it: it.check(True, "a"), "uid"),
        (lambda it: it.check(4.2, "a"), "uid"),
        (lambda it: it.check(-1, "a"), "uid"),
        (lambda it: it.check("", "a"), "uid"),
        (lambda it: it.check("\ud800", "a"), "uid"),
        (lambda it: it.check(1, b"a"), "Document.from_email"),
        (lambda it: it.check(1, Document("a", {"age": 7})), "age"),
        (lambda it: it.learn(1, "a", True), "label"),
        (lambda it: it.learn(1, "a", "spma"), "spma"),
        (lambda it: it.forget(1, None), "doc_id"),
        (lambda it: it.add_document(1, ["a", 2], True), "words"),
        (lambda it: it.add_document(1, ["a"], 2), "is_spam"),
        (lambda it: it.add_document(1, ["a"], None), "is_spam"),
        (lambda it: it.add_document(1, ["a"], "false"), "is_spam"),
        (lambda it: it.add_document(1, ["a"], 10**400), "is_spam"),
        (lambda it: it.set_thresholds(1, spam=float("nan")), "spam"),
        (lambda it: it.set_thresholds(1, spam=float("inf")), "spam"),
        (lambda it: it.check_many(1, "one text"), "texts"),
    ],
)
def test_a_bad_argument_is_named(spam_filter, call, named):
    with pytest.raises(InvalidInputError, match=named):
        call(spam_filter)


def test_numbers_from_other_libraries(spam_filter, uid):
    spam_filter.add_document(uid, numpy.array(["a"]), is_spam=numpy.True_)
    spam_filter.set_thresholds(uid, spam=Decimal("0.75"))
    stats = spam_filter.stats(uid)
    assert (stats.spam, stats.spam_threshold) == (1, 0.75)


@pytest.mark.parametrize(
    "make", [lambda: "a" * 80_000_000, lambda: Document("a" * 7_000_000, {"url": "a" * 7_000_000})]
)
def test_what_would_not_fit_a_packet_is_refused_unsent(spam_filter, uid, make):
    with pytest.raises(LimitError, match="the limit is 8"):
        spam_filter.learn(uid, make(), "spam")


def test_a_lone_surrogate_gets_an_answer(spam_filter, uid):
    assert spam_filter.check(uid, Document("a\ud800", {"url": "\udfff"})).verdict == "unsure"


def test_threads_share_a_small_pool(database_url, new_uid):
    shared = new_uid()

    def work(place):
        own = new_uid()
        spam_filter.add_document(own, [f"w{it}" for it in range(place)], is_spam=True)
        spam_filter.learn(shared, "the same words", "ham", doc_id=place)
        with pytest.raises(InvalidInputError, match=f"label{place}"):
            spam_filter.learn(own, "a", f"label{place}")
        return spam_filter.stats(own).vocabulary

    with SpamFilter(database_url, pool_size=3, timeout=60) as spam_filter:
        with ThreadPoolExecutor(12) as threads:
            assert list(threads.map(work, range(36))) == list(range(36))
        assert spam_filter.stats(shared).total == 36


def test_the_package_exports_every_error_and_result():
    for module in (spamsql.errors, spamsql.results):
        names = {
            name
            for name, value in vars(module).items()
            if isinstance(value, type) and value.__module__ == module.__name__
        }
        assert names <= set(spamsql.__all__)
    assert all(hasattr(spamsql, name) for name in spamsql.__all__)
