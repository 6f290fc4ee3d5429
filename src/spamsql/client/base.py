"""Where a filter's calls go: a URL, an Engine, or the application's own connection."""

import copy
from threading import Event
from types import TracebackType
from typing import Any, Self

from sqlalchemy import URL, Engine

from spamsql.connection.channels import Borrowed, Channel, Pool
from spamsql.connection.database import Database
from spamsql.connection.engines import EXAMPLE, create_own_engine
from spamsql.errors import ConfigurationError


class Base:
    def __init__(
        self,
        database: str | URL | Engine | Any,
        *,
        schema: str | None = None,
        timeout: float | None = 10,
        bulk_timeout: float | None = 600,
        pool_size: int = 32,
    ) -> None:
        """Nothing connects until the first call.

        `database` is a URL or a SQLAlchemy Engine. It may also be a connection, as for `using`.
        `schema` is the database that holds the filter, if it is not the connection's own.
        With a URL, `timeout` bounds each call in seconds, and `bulk_timeout` those that work
        through a whole user.
        """
        channel: Channel
        if isinstance(database, str | URL) and database:
            if any(
                limit is not None and limit <= 0 for limit in (timeout, bulk_timeout, pool_size)
            ):
                raise ConfigurationError("timeout, bulk_timeout and pool_size must be above 0.")
            channel, bulk_channel = (
                Pool(
                    create_own_engine(database, timeout=seconds, pool_size=pool_size),
                    own=True,
                    timeout=seconds,
                )
                for seconds in (timeout, bulk_timeout)
            )
            self._attach(channel, bulk_channel, schema, Event())
        else:
            channel = Pool(database, own=False) if isinstance(database, Engine) else _join(database)
            self._attach(channel, channel, schema, Event())

    @classmethod
    def local(cls) -> Self:
        """A migrated filter on the private server, which runs until `spamsql local stop`."""
        from spamsql import local
        from spamsql.schema import migrate

        spam_filter = cls(local.start())
        migrate.upgrade(spam_filter._bulk.channel.engine, None, force=False)
        return spam_filter

    def using(self, connection: Any) -> Self:
        """This filter, with its calls inside the transaction of one of your connections.

        That is a SQLAlchemy Connection or Session, or a DB-API connection such as Django's. It
        may be on another schema of the same server. You commit or roll back.
        """
        database = self._database
        schema = database.schema
        if schema is None and isinstance(database.channel, Pool):
            schema = database.channel.engine.url.database
        joined, channel = copy.copy(self), _join(connection)
        joined._attach(channel, channel, schema, database.checked)
        return joined

    def close(self) -> None:
        """Close the connections that this filter opened. A later call opens new ones."""
        self._database.channel.close()
        self._bulk.channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.close()

    def _attach(self, channel: Channel, bulk: Channel, schema: str | None, checked: Event) -> None:
        self._database = Database(channel, schema, checked)
        self._bulk = Database(bulk, schema, checked)


def _join(connection: Any) -> Borrowed:
    if not (hasattr(connection, "cursor") or hasattr(connection, "execute")) or hasattr(
        connection, "run_sync"
    ):
        raise ConfigurationError(
            f"Expected a URL such as {EXAMPLE}, an Engine or a connection, not"
            f" {type(connection).__name__ if connection else repr(connection)}."
            " Async ones go to AsyncSpamFilter. For a private server, use SpamFilter.local()."
        )
    return Borrowed(connection)
