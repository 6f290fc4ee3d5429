import asyncio
import inspect
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import create_engine
from sqlalchemy.ext.asyncio import (
    AsyncSession,
    async_scoped_session,
    async_sessionmaker,
    create_async_engine,
)
from sqlalchemy.orm import scoped_session, sessionmaker

from spamsql import (
    AsyncSpamFilter,
    CallTimeoutError,
    ConfigurationError,
    InvalidInputError,
    SpamFilter,
)
from spamsql.client import asynchronous
from tests.support.drivers import INSTALLED_ASYNC, with_driver
from tests.support.installation import assert_installed
from tests.support.proxy import Proxy
from tests.support.waiting import connection_running, user_locked

either_way = pytest.mark.parametrize("way", ["threads", *INSTALLED_ASYNC])
on_the_loop = pytest.mark.parametrize("way", INSTALLED_ASYNC)
pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@asynccontextmanager
async def async_engine(url, way):
    engine = create_async_engine(with_driver(url, way))
    try:
        yield engine
    finally:
        await engine.dispose()


@asynccontextmanager
async def opened(url, way):
    if way == "threads":
        async with AsyncSpamFilter(url, timeout=60) as spam_filter:
            yield spam_filter
    else:
        async with async_engine(url, way) as engine:
            yield AsyncSpamFilter(engine)


async def each(values):
    for value in values:
        yield value


def test_every_call_is_offered_with_the_same_parameters():
    for name, method in inspect.getmembers(SpamFilter, inspect.isroutine):
        if not name.startswith("_"):
            twin = getattr(AsyncSpamFilter, name)
            assert [*inspect.signature(twin).parameters] == [*inspect.signature(method).parameters]
            is_async = inspect.iscoroutinefunction(twin) or inspect.isasyncgenfunction(twin)
            assert is_async or name == "using"


@either_way
async def test_same_results_and_errors(database_url, spam_filter, way, uid, monkeypatch):
    monkeypatch.setattr(asynchronous, "BATCH_SIZE", 2)
    texts = ["cheap pills 😀", "see you", "at six"]
    async with opened(database_url, way) as twin:
        assert await twin.learn(uid, texts[0], "spam") == "learned"
        with pytest.raises(InvalidInputError, match=r"item 3: .*first 2") as caught:
            await twin.learn_many(uid, each(zip(texts, ["spam", "ham", "spma"], strict=True)))
        assert caught.value.kept == 2
        assert (await twin.learn_many(uid, [(text, "ham") for text in texts])).learned == 3
        expected = [spam_filter.check(uid, text) for text in texts]
        assert await asyncio.gather(*(twin.check(uid, text) for text in texts)) == expected
        assert [it async for it in twin.check_many(uid, each(texts))] == expected
        assert await twin.explain(uid, texts[0]) == spam_filter.explain(uid, texts[0])
        assert (await twin.stats(uid)).total == 6


@either_way
async def test_the_loop_runs_while_a_call_waits(database_url, sql, way, uid):
    async with opened(database_url, way) as twin:
        with user_locked(database_url, uid):
            learning = asyncio.create_task(twin.learn(uid, "a", "ham"))
            await asyncio.to_thread(connection_running, sql, "INSERT INTO documents%")
            assert (await twin.stats(uid)).total == 0
            assert not learning.done()
        assert await learning == "learned"


@either_way
async def test_a_cancelled_call_does_not_answer_the_next(database_url, sql, way, uid):
    async with opened(database_url, way) as twin:
        with user_locked(database_url, uid):
            learning = asyncio.create_task(twin.learn(uid, "a", "ham", doc_id=1))
            await asyncio.to_thread(connection_running, sql, "INSERT INTO documents%")
            learning.cancel()
            with pytest.raises(asyncio.CancelledError):
                await learning
        await twin.learn(uid, "a", "ham", doc_id=1)
        assert (await twin.stats(uid)).total == 1


@either_way
async def test_two_migrations_on_one_loop(empty_database, way):
    async with opened(empty_database, way) as twin:
        await asyncio.gather(twin.migrate(), twin.migrate())
    assert_installed(empty_database)


@either_way
async def test_a_dropped_connection_is_replaced(database_url, way, uid):
    with Proxy(database_url) as proxy:
        async with opened(proxy.url(*{way} - {"threads"}), way) as twin:
            await twin.learn(uid, "a", "ham")
            proxy.hang_up()
            assert (await twin.stats(uid)).total == 1
            proxy.hang_up()
            await asyncio.sleep(0.06)
            assert await twin.learn(uid, "a", "ham") == "learned"


@on_the_loop
@pytest.mark.parametrize("kind", ["connection", "session", "scoped"])
async def test_joins_a_transaction(database_url, empty_database, spam_filter, way, kind, uid):
    async with async_engine(empty_database, way) as engine, AsyncSpamFilter(database_url) as twin:
        if kind == "scoped":
            connection = async_scoped_session(async_sessionmaker(engine), asyncio.current_task)
        else:
            connection = AsyncSession(engine) if kind == "session" else await engine.connect()
        for end, kept in ((connection.rollback, 0), (connection.commit, 1)):
            await twin.using(connection).learn(uid, "a", "ham")
            await end()
            assert spam_filter.stats(uid).total == kept
        with pytest.raises(ConfigurationError, match="AsyncSpamFilter"):
            spam_filter.using(connection)
        await connection.close()


async def test_joins_the_scoped_session_of_the_loops_thread(database_url, spam_filter, uid):
    session = scoped_session(sessionmaker(create_engine(database_url)))
    async with AsyncSpamFilter(database_url) as twin:
        await twin.using(session).learn(uid, "a", "ham")
    session.commit()
    assert spam_filter.stats(uid).total == 1


async def test_a_queue_does_not_multiply_the_timeout(database_url, uid):
    with Proxy(database_url) as proxy:
        async with AsyncSpamFilter(proxy.url(), timeout=1, pool_size=1) as twin:
            proxy.silent = True
            calls = [twin.check(uid, "a") for _ in range(5)]
            errors = await asyncio.gather(*calls, return_exceptions=True)
    assert all(isinstance(error, CallTimeoutError) for error in errors)
    assert sum("did not answer" in str(error) for error in errors) <= 1


@either_way
async def test_calls_that_work_through_a_whole_user(database_url, way, new_uid, tmp_path):
    original, copy = new_uid(), new_uid()
    async with opened(database_url, way) as twin:
        await twin.learn_many(original, [("cheap pills", "spam", 1), ("see you", "ham", 2)])
        await twin.export_users(tmp_path / "user.jsonl", original)
        await twin.import_users(tmp_path / "user.jsonl", uid=copy)
        assert await twin.check(copy, "pills") == await twin.check(original, "pills")
        assert (await twin.prune(copy, max_rows=2)).rows_left <= 2
        findings = await twin.doctor(totals=False)
        assert ("routines", "ok") in [(it.topic, it.level) for it in findings]
