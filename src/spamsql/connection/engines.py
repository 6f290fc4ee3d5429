"""The pool that spamsql opens for itself, and keeps safe across a fork."""

import math
import os
from typing import Any
from weakref import WeakSet

from sqlalchemy import URL, Dialect, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from spamsql.errors import ConfigurationError

EXAMPLE = "mysql://app:password@host:3306/database"
_BAD_OPTION = "The driver refuses one of the URL's options"

# What each driver calls its limits on connecting, reading and writing.
_TIMEOUT_OPTIONS = {
    "mysqlconnector": ("connection_timeout", "read_timeout", "write_timeout"),
    "pymysql": ("connect_timeout", "read_timeout", "write_timeout"),
    "mysqldb": ("connect_timeout", "read_timeout", "write_timeout"),
}

_engines: WeakSet[Engine] = WeakSet()


def parse_url(url: str | URL) -> URL:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        # The URL is not repeated, nor the parser's complaint: either may hold the password.
        raise ConfigurationError(f"The URL is malformed. It should look like {EXAMPLE}") from None
    backend, _, driver = parsed.drivername.partition("+")
    if driver in ("aiomysql", "asyncmy"):
        driver = ""  # An async application's own URL: our pool runs the default driver in threads.
    if backend not in ("mysql", "mariadb") or (driver and driver not in _TIMEOUT_OPTIONS):
        raise ConfigurationError(
            f"The URL starts with {parsed.drivername}://. Use mysql://, or mysql+DRIVER:// with"
            f" one of {', '.join(_TIMEOUT_OPTIONS)}."
        )
    # What follows the first @ would be taken for the host, and shown in errors.
    if isinstance(url, str) and url.split(":", 2)[-1].count("@") > 1:
        raise ConfigurationError("The URL has more than one @. Write one in a password as %40.")
    return parsed.set(drivername=f"mysql+{driver or 'mysqlconnector'}")


def create_own_engine(url: str | URL, *, timeout: float | None, pool_size: int) -> Engine:
    parsed = parse_url(url)
    driver = parsed.get_driver_name()
    options: dict[str, Any] = {"autocommit": True, "charset": "utf8mb4"}
    if driver == "mysqlconnector":
        options["collation"] = "utf8mb4_bin"  # Its default is unknown to MariaDB.
    if timeout is not None:
        options |= dict.fromkeys(_TIMEOUT_OPTIONS[driver], math.ceil(timeout))
    try:
        engine = create_engine(
            parsed,
            connect_args=options,
            pool_size=pool_size,
            max_overflow=0,
            pool_timeout=timeout,
            pool_use_lifo=True,
            # Each call ends its own transaction, so a reset would be a wasted round trip.
            pool_reset_on_return=None,
        )
    except ImportError as error:
        raise ConfigurationError(f"The URL's driver is not installed: {error}") from error
    except ValueError as error:
        raise ConfigurationError(f"{_BAD_OPTION}: {error}") from error
    event.listen(engine, "do_connect", _connect)
    return engine


def _connect(
    dialect: Dialect, _record: object, arguments: list[Any], options: dict[str, Any]
) -> Any:
    try:
        return dialect.connect(*arguments, **options)
    except (AttributeError, TypeError) as error:
        raise ConfigurationError(f"{_BAD_OPTION}: {error}") from error


def protect_from_forks(engine: Engine) -> None:
    if not engine.dialect.is_async:  # Those can be disposed of only on their event loop.
        _engines.add(engine)


def _close_idle_connections() -> None:
    # Before the fork, because a child that discards a connection closes it for the parent too.
    for engine in list(_engines):
        engine.dispose()


def _start_afresh() -> None:
    for engine in list(_engines):
        engine.dispose(close=False)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_close_idle_connections, after_in_child=_start_afresh)
