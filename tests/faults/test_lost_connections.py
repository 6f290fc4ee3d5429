"""The network fails between a real client and a real server."""

import time

import pytest
from sqlalchemy import create_engine

from spamsql import CallTimeoutError, OutcomeUnknownError, ServerUnreachableError, SpamFilter
from spamsql.connection.channels import TRUSTED_IDLE_SECONDS
from tests.support.drivers import with_driver
from tests.support.proxy import Proxy
from tests.support.waiting import user_locked


@pytest.fixture
def proxy(database_url):
    with Proxy(database_url) as proxy:
        yield proxy


@pytest.fixture
def relayed(proxy, driver):
    with SpamFilter(proxy.url(driver)) as spam_filter:
        yield spam_filter


def test_a_lost_reply_counts_nothing_twice(proxy, relayed, uid):
    proxy.lose_reply("LearnMessage")
    assert relayed.learn(uid, "a", "ham", doc_id=1) == "unchanged"
    proxy.lose_reply("LearnBatch")
    assert relayed.learn_many(uid, [("b", "ham", 2), ("c", "ham", 3)]).total == 2
    proxy.lose_reply("ForgetDocument")
    relayed.forget(uid, 3)
    proxy.lose_reply("UserStats")
    assert relayed.stats(uid).total == 2


@pytest.mark.parametrize(
    ("write", "learned"),
    [
        (lambda it, uid: it.learn(uid, "a", "ham"), 1),
        (lambda it, uid: it.add_document(uid, ["a"], is_spam=False), 1),
        (lambda it, uid: it.learn_many(uid, [("a", "ham", 1), ("b", "ham")]), 2),
    ],
)
def test_a_write_without_an_id_is_never_repeated(proxy, relayed, uid, write, learned):
    proxy.lose_reply("CALL")
    with pytest.raises(OutcomeUnknownError, match="may have been committed"):
        write(relayed, uid)
    assert proxy.count("CALL") == 1
    assert relayed.stats(uid).total == learned


def test_when_every_attempt_is_lost(proxy, relayed, uid):
    proxy.lose_reply("CALL", times=100)
    with pytest.raises(OutcomeUnknownError, match=r"safe to repeat.*more may have been"):
        relayed.learn_many(uid, [("a", "ham", 1), ("b", "ham", 2)])
    with pytest.raises(ServerUnreachableError):
        relayed.check(uid, "a")


def test_a_write_that_never_left_is_known_to_have_failed(proxy, relayed, uid):
    relayed.stats(uid)
    proxy.close()
    time.sleep(2 * TRUSTED_IDLE_SECONDS)
    with pytest.raises(ServerUnreachableError):
        relayed.learn(uid, "a", "ham")


def test_dropped_idle_connections_are_replaced(proxy, relayed, driver, uid):
    engine = create_engine(proxy.url(driver))
    for spam_filter in (relayed, SpamFilter(engine)):
        spam_filter.stats(uid)
        proxy.hang_up()
        spam_filter.stats(uid)
        proxy.hang_up()
        time.sleep(2 * TRUSTED_IDLE_SECONDS)
        assert spam_filter.learn(uid, "a", "ham") == "learned"
    # One that only the application has used so far.
    for call in (lambda: spam_filter.learn(uid, "a", "ham"), lambda: spam_filter.check(uid, "a")):
        engine.dispose()
        engine.connect().close()
        proxy.hang_up()
        call()
    assert spam_filter.stats(uid).total == 3


def test_a_silent_server_times_out(proxy, driver, uid):
    with SpamFilter(proxy.url(driver), timeout=1) as spam_filter:
        spam_filter.stats(uid)
        proxy.silent = True
        for _stage in ("reading", "connecting"):
            with pytest.raises(CallTimeoutError):
                spam_filter.check(uid, "a")
        assert proxy.count("CheckMessage") == 1


def test_a_write_that_times_out_may_still_commit(database_url, spam_filter, driver, uid):
    with SpamFilter(with_driver(database_url, driver), timeout=1) as impatient:
        impatient.stats(uid)
        with user_locked(database_url, uid), pytest.raises(OutcomeUnknownError, match="timeout"):
            impatient.learn(uid, "a", "ham", doc_id=1)
    spam_filter.learn(uid, "a", "ham", doc_id=1)
    assert spam_filter.stats(uid).total == 1
