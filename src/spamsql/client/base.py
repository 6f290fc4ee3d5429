"""Where a filter's calls go: a URL, an Engine, or the application's own connection."""

import copy
import math
from threading import Event
from typing import Any, Self

from sqlalchemy import URL, Engine

from spamsql.connection.channels import Borrowed, Channel, Pool
from spamsql.connection.database import Database
from spamsql.connection.engines import EXAMPLE, create_own_engine
from spamsql.errors import ConfigurationError

TIMEOUT = 10
POOL_SIZE = 32


class Base:
    def __init__(
        self,
        database: str | URL | Engine | Any,
        *,
        schema: str | None = None,
        timeout: float | None = TIMEOUT,
        bulk_timeout: float | None = 600,
        pool_size: int = POOL_SIZE,
    ) -> None:
        """Nothing connects until the first call.

        `database` is a URL or a SQLAlchemy Engine. It may also be a connection, as for `using`.
        `schema` is the database that holds the filter, if it is not the connection's own.
        With a URL, `timeout` bounds each call in seconds, and `bulk_timeout` those that work
        through a whole user.
        """
        channel: Channel
        bulk: Channel
        if not database:
            raise ConfigurationError(
                f"No database was given. Pass a URL such as {EXAMPLE}, or use SpamFilter.local()"
                " for a private server."
            )
        if isinstance(database, str | URL):
            channel = _own_pool(database, timeout, pool_size)
            bulk = _own_pool(database, bulk_timeout, pool_size)
        elif isinstance(database, Engine):
            channel = bulk = Pool(database, own=False)
        else:
            channel = bulk = Borrowed(database)
        self._attach(channel, bulk, schema, Event())

    def using(self, connection: Any) -> Self:
        """This filter, with its calls inside the transaction of one of your connections.

        That is a SQLAlchemy Connection or Session, or a DB-API connection such as Django's. It
        may be on another schema of the same server. You commit or roll back.
        """
        database = self._database
        schema = database.schema
        if schema is None and isinstance(database.channel, Pool):
            schema = database.channel.engine.url.database
        joined, channel = copy.copy(self), Borrowed(connection)
        joined._attach(channel, channel, schema, database.checked)
        return joined

    def close(self) -> None:
        """Close the connections that this filter opened. A later call opens new ones."""
        self._database.channel.close()
        self._bulk.channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _attach(self, channel: Channel, bulk: Channel, schema: str | None, checked: Event) -> None:
        self._database = Database(channel, schema, checked)
        self._bulk = Database(bulk, schema, checked)


def _own_pool(url: str | URL, timeout: float | None, size: int) -> Pool:
    if size < 1 or (timeout is not None and not 0 < timeout < math.inf):
        raise ConfigurationError("timeout, bulk_timeout and pool_size must be numbers above 0.")
    engine = create_own_engine(url, timeout=timeout, pool_size=size)
    return Pool(engine, own=True, timeout=timeout, width=size)
