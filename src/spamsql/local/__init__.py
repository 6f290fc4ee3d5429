"""A private, real MySQL server for the current user, which keeps its data between runs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from spamsql.local.folders import server_folder
from spamsql.local.server import PrivateServer, Status

__all__ = ["PrivateServer", "Status", "running", "start", "status", "stop"]


def start() -> str:
    """Start the server unless it is running, and return its URL. It stays until `stop()`."""
    return _server().start()


def stop() -> bool:
    """Stop the server and keep its data. False if it was not running."""
    return _server().stop()


def status() -> Status:
    """Report on the server, without starting or creating anything."""
    return _server().status()


@contextmanager
def running() -> Iterator[str]:
    """Yield the URL. A server started for this block stops with it, unless others now use it."""
    with _server().running() as url:
        yield url


def _server() -> PrivateServer:
    return PrivateServer(server_folder(), on_staying=_say_how_to_stop)


def _say_how_to_stop() -> None:
    print(
        "spamsql: a private database server keeps running; `spamsql local stop` stops it.",
        file=sys.stderr,
    )
