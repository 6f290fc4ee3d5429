"""Calls that join the application's own transaction."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pymysql
import pytest
from sqlalchemy import create_engine, make_url
from sqlalchemy.orm import Session, scoped_session, sessionmaker

from spamsql import (
    BusyError,
    ConfigurationError,
    InvalidInputError,
    OutcomeUnknownError,
    PermissionDeniedError,
    SpamFilter,
)
from tests.support.drivers import with_driver
from tests.support.proxy import Proxy
from tests.support.waiting import user_locked

OPENERS = {
    "Connection": lambda engine: engine.connect(),
    "Session": Session,
    "scoped_session": lambda engine: scoped_session(sessionmaker(engine)),
    "DB-API": lambda engine: engine.raw_connection(),
}


@contextmanager
def opened(url, kind="Connection"):
    engine = create_engine(url)
    with closing(OPENERS[kind](engine)) as connection:
        yield connection
    engine.dispose()


@pytest.mark.parametrize("kind", OPENERS)
def test_learning_commits_and_rolls_back_from_another_schema(
    spam_filter, empty_database, driver, kind, uid
):
    with opened(with_driver(empty_database, driver), kind) as connection:
        joined = spam_filter.using(connection)
        for end, kept in ((connection.rollback, 0), (connection.commit, 3)):
            joined.learn(uid, "cheap pills", "spam")
            with pytest.raises(InvalidInputError):
                joined.learn_many(uid, [("undone", "ham"), ("refused", "spma")])
            joined.learn_many(uid, [("see you", "ham"), ("at six", "ham")])
            assert (joined.stats(uid).total, spam_filter.stats(uid).total) == (3, 0)
            end()
            assert spam_filter.stats(uid).total == kept


def test_a_nested_transaction_takes_its_learning_with_it(database_url, spam_filter, uid):
    with opened(database_url, "Session") as session:
        joined = SpamFilter(session)
        joined.learn(uid, "kept", "ham")
        nested = session.begin_nested()
        joined.learn(uid, "undone", "spam")
        nested.rollback()
        session.commit()
    stats = spam_filter.stats(uid)
    assert (stats.ham, stats.spam) == (1, 0)


def test_a_connection_that_returns_dicts(database_url, spam_filter, uid):
    url = make_url(database_url)
    options = url.translate_connect_args(username="user") | dict(url.query)
    with pymysql.connect(**options, cursorclass=pymysql.cursors.DictCursor) as connection:
        assert SpamFilter(connection).check(uid, "a") == spam_filter.check(uid, "a")


def test_a_read_only_transaction_checks_but_does_not_learn(spam_filter, sql, uid):
    sql.query("START TRANSACTION READ ONLY")
    joined = spam_filter.using(sql.connection)
    assert joined.check(uid, "a").verdict == "unsure"
    with pytest.raises(PermissionDeniedError, match="read-only"):
        joined.learn(uid, "a", "ham")


def test_a_deadlock_reaches_the_caller_unretried(database_url, spam_filter, new_uid):
    first, second = new_uid(), new_uid()
    with opened(database_url) as one, opened(database_url) as other, ThreadPoolExecutor() as pool:
        spam_filter.using(one).learn(first, "a", "ham", 1)
        spam_filter.using(other).learn(second, "a", "ham", 1)
        crossing = [
            pool.submit(spam_filter.using(connection).learn, user, "b", "ham", 2)
            for connection, user in ((one, second), (other, first))
        ]
        [error] = filter(None, [it.exception() for it in crossing])
        one.commit()
        other.commit()
    assert isinstance(error, BusyError)
    assert "whole transaction was rolled back" in str(error)
    assert spam_filter.stats(first).total + spam_filter.stats(second).total == 2


def test_a_broken_connection_raises_our_error_unretried(database_url, spam_filter, driver, uid):
    with Proxy(database_url) as proxy, opened(proxy.url(driver)) as connection:
        proxy.lose_reply("LearnMessage")
        with pytest.raises(OutcomeUnknownError, match="rolled back"), connection.begin():
            spam_filter.using(connection).learn(uid, "a", "ham", doc_id=1)
        assert proxy.count("LearnMessage") == 1
    assert spam_filter.stats(uid).total == 0


@pytest.mark.parametrize("reset", ["rollback", None])
def test_the_callers_engine_is_left_with_no_transaction(database_url, spam_filter, uid, reset):
    engine = create_engine(database_url, pool_size=1, max_overflow=0, pool_reset_on_return=reset)
    with SpamFilter(engine) as theirs:
        theirs.learn(uid, "a", "ham")
        assert theirs.stats(uid).total == 1
        with pytest.raises(InvalidInputError):
            theirs.learn(uid, "a", "spma")
        spam_filter.learn(uid, "b", "ham")
        assert theirs.stats(uid).total == 2
    assert engine.pool.checkedin() == 1
    engine.dispose()


def test_a_lock_wait_is_not_sat_through_again(database_url, uid):
    waiting = {"init_command": "SET innodb_lock_wait_timeout = 1"}
    with Proxy(database_url) as proxy, user_locked(database_url, uid):
        with pytest.raises(BusyError, match="Nothing was written"):
            SpamFilter(create_engine(proxy.url(), connect_args=waiting)).learn(uid, "a", "ham", 1)
        assert proxy.count("LearnMessage") == 1


def test_what_is_no_connection_is_refused(database_url, spam_filter, sql):
    engine = create_engine(database_url)
    for wrong in (None, engine, sessionmaker(engine), sql.connection.cursor()):
        with pytest.raises(ConfigurationError, match=type(wrong).__name__):
            spam_filter.using(wrong)
