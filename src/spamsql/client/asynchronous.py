"""`SpamFilter` for asyncio: the same code, run where it cannot block the loop."""

import asyncio
import copy
from collections.abc import AsyncIterable, AsyncIterator, Callable, Coroutine, Iterable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy.util import greenlet_spawn

from spamsql.client.arguments import Message, UserId, identifier, many
from spamsql.client.base import POOL_SIZE, TIMEOUT
from spamsql.client.batches import BATCH_SIZE, Example, say_what_was_kept
from spamsql.client.spam_filter import SpamFilter
from spamsql.client.workers import Workers
from spamsql.errors import ConfigurationError
from spamsql.results import LearnCounts, Result

P = ParamSpec("P")
T = TypeVar("T")


def _awaitable(
    method: Callable[Concatenate[SpamFilter, P], T],
) -> Callable[Concatenate["AsyncSpamFilter", P], Coroutine[Any, Any, T]]:
    @wraps(method)
    async def call(self: "AsyncSpamFilter", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._run(lambda: method(self._filter, *args, **kwargs))

    return call


class AsyncSpamFilter:
    """Takes what `SpamFilter` takes, and also an AsyncEngine, AsyncConnection or AsyncSession.

    Those run on the event loop, through their own driver. Anything else runs in worker threads.
    """

    def __init__(
        self,
        database: Any,
        *,
        timeout: float | None = TIMEOUT,
        pool_size: int = POOL_SIZE,
        **options: Any,
    ) -> None:
        if hasattr(database, "registry"):
            raise ConfigurationError("Pass a scoped session to `using`, once for each request.")
        inner = _synchronous(database)
        self._filter = SpamFilter(inner, timeout=timeout, pool_size=pool_size, **options)
        self._on_loop = inner is not database
        self._workers = Workers(pool_size, timeout)

    @classmethod
    async def local(cls) -> Self:
        """As `SpamFilter.local`."""
        from spamsql import local

        spam_filter = cls(await asyncio.to_thread(local.start))
        await spam_filter.migrate()
        return spam_filter

    def using(self, connection: Any) -> Self:
        """This filter, with its calls inside the transaction of one of your connections."""
        if hasattr(connection, "registry"):  # A scoped session, which a worker would not find.
            connection = connection()
        inner, joined = _synchronous(connection), copy.copy(self)
        joined._filter = self._filter.using(inner)
        joined._on_loop = inner is not connection
        return joined

    add_categories = _awaitable(SpamFilter.add_categories)
    add_document = _awaitable(SpamFilter.add_document)
    check = _awaitable(SpamFilter.check)
    check_document = _awaitable(SpamFilter.check_document)
    classify = _awaitable(SpamFilter.classify)
    close = _awaitable(SpamFilter.close)
    delete_user = _awaitable(SpamFilter.delete_user)
    doctor = _awaitable(SpamFilter.doctor)
    explain = _awaitable(SpamFilter.explain)
    export_mongo = _awaitable(SpamFilter.export_mongo)
    export_users = _awaitable(SpamFilter.export_users)
    features = _awaitable(SpamFilter.features)
    forget = _awaitable(SpamFilter.forget)
    import_mongo = _awaitable(SpamFilter.import_mongo)
    import_users = _awaitable(SpamFilter.import_users)
    increment_word_stats = _awaitable(SpamFilter.increment_word_stats)
    learn = _awaitable(SpamFilter.learn)
    merge_user = _awaitable(SpamFilter.merge_user)
    migrate = _awaitable(SpamFilter.migrate)
    prune = _awaitable(SpamFilter.prune)
    prune_all = _awaitable(SpamFilter.prune_all)
    recount = _awaitable(SpamFilter.recount)
    score_text = _awaitable(SpamFilter.score_text)
    score_words = _awaitable(SpamFilter.score_words)
    set_default_shared_model = _awaitable(SpamFilter.set_default_shared_model)
    set_shared_model = _awaitable(SpamFilter.set_shared_model)
    set_thresholds = _awaitable(SpamFilter.set_thresholds)
    stats = _awaitable(SpamFilter.stats)
    uninstall = _awaitable(SpamFilter.uninstall)
    use_default_shared_model = _awaitable(SpamFilter.use_default_shared_model)
    word_evidence = _awaitable(SpamFilter.word_evidence)

    async def learn_many(
        self, uid: UserId, examples: Iterable[Example] | AsyncIterable[Example]
    ) -> LearnCounts:
        """As `SpamFilter.learn_many`, from a plain or an async iterable."""
        user, counts = identifier(uid), LearnCounts()
        try:
            async for chunk in _chunks(examples, "examples"):
                counts = await self._run(self._filter._learn_after, counts, user, chunk)
        except BaseException as error:
            if getattr(error, "kept", None) is None:
                say_what_was_kept(error, counts.total)
            raise
        return counts

    async def check_many(
        self, uid: UserId, texts: Iterable[Message] | AsyncIterable[Message]
    ) -> AsyncIterator[Result]:
        """As `SpamFilter.check_many`, for `async for`."""
        user, done = identifier(uid), 0
        async for chunk in _chunks(texts, "texts"):
            for result in await self._run(tuple, self._filter._check_after(done, user, chunk)):
                yield result
            done += len(chunk)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def _run(self, work: Callable[..., T], *arguments: Any) -> T:
        if self._on_loop:
            return await greenlet_spawn(work, *arguments)
        return await self._workers.run(work, *arguments)


def _synchronous(source: Any) -> Any:
    """The synchronous object inside one of SQLAlchemy's async ones; anything else as it is."""
    for inner in ("sync_session", "sync_connection", "sync_engine"):
        if hasattr(source, inner):
            return getattr(source, inner)
    return source


async def _chunks(values: Iterable[T] | AsyncIterable[T], name: str) -> AsyncIterator[list[T]]:
    chunk = []
    async for value in values if isinstance(values, AsyncIterable) else _each(many(values, name)):
        chunk.append(value)
        if len(chunk) == BATCH_SIZE:
            yield chunk
            chunk = []
    if chunk:
        yield chunk


async def _each(values: Iterable[T]) -> AsyncIterator[T]:
    for value in values:
        yield value
