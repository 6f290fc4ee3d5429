"""A scratch database: on the server that `--url` names, else on one that is started for the run."""

import argparse
import secrets
import signal
import socket
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import mysql.connector
from sqlalchemy import make_url

from benchmarks import report
from spamsql import SpamFilter
from spamsql.local import PrivateServer, binary

KINDS = ("mysql", "mariadb")


def parser(description: str | None, *, several: bool = False) -> argparse.ArgumentParser:
    """The arguments that the scripts share: `folder`, `url` and `server`, or `several` of those."""
    arguments = argparse.ArgumentParser(description=description)
    count, kinds = ("+", KINDS) if several else (None, KINDS[0])
    arguments.add_argument("folder", type=Path, help="the folder that holds the corpora")
    arguments.add_argument("--url", nargs=count, help="a server to create scratch databases on")
    arguments.add_argument(
        "--server", nargs=count, choices=KINDS, default=kinds, help="what to start without --url"
    )
    return arguments


def run_parts(parts: Mapping[str, Callable[..., None]], options: argparse.Namespace) -> None:
    """Give each part that `options.parts` names the server's URL and the options."""
    with running(options.url, options.server) as url:
        for name in options.parts:
            parts[name](url, options)
        report.setting(describe(url))


@contextmanager
def database(url: str | None, kind: str = "mysql", options: Sequence[str] = ()) -> Iterator[str]:
    """Yield the URL of a new, migrated database, and drop it afterwards."""
    with running(url, kind, options) as server_url, scratch(server_url) as database_url:
        with SpamFilter(database_url) as spam_filter:
            spam_filter.migrate()
        yield database_url


@contextmanager
def running(url: str | None, kind: str = "mysql", options: Sequence[str] = ()) -> Iterator[str]:
    """Yield `url`, or else that of a throwaway MySQL 8.4 or MariaDB with default durability."""
    # A run that is terminated cleans up as one that is interrupted does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if url:
        yield url
        return
    port = free_port()
    network = ["--skip-networking=0", "--bind-address=127.0.0.1", f"--port={port}"]
    if kind == "mysql":
        program = next(found.path for found in binary.candidates() if str(found) == "MySQL 8.4")
        network.append("--tls-version=")  # Plain TCP, as for MariaDB and the peers.
    else:
        program = Path("mariadbd")
    with (
        tempfile.TemporaryDirectory(prefix="spamsql-benchmark-") as folder,
        PrivateServer(folder, program, [*network, *options]).running(),
    ):
        yield f"mysql://root@127.0.0.1:{port}"


@contextmanager
def scratch(server_url: str, charset: str = "utf8mb4") -> Iterator[str]:
    """Yield the URL of a new, empty database, and drop it afterwards."""
    name = f"spamsql_benchmark_{secrets.token_hex(6)}"
    query(server_url, f"CREATE DATABASE {name} CHARACTER SET {charset}")
    try:
        yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
    finally:
        query(server_url, f"DROP DATABASE {name}")


def connect(url: str) -> Any:
    """A bare connection of the client's own driver, in autocommit mode."""
    parts = make_url(url)
    return mysql.connector.connect(
        **parts.translate_connect_args(username="user"),
        **parts.query,
        autocommit=True,
        charset="utf8mb4",
        collation="utf8mb4_bin",
    )


def call(cursor: Any, sql: str, arguments: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """The first result of a statement, with the others read past."""
    cursor.execute(sql, arguments)
    rows = cursor.fetchall() if cursor.description else []
    while cursor.nextset():
        pass
    return rows


def query(url: str, sql: str, arguments: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    with connect(url) as connection, connection.cursor() as cursor:
        return call(cursor, sql, arguments)


def version(url: str) -> str:
    """Such as "MySQL 8.4.2"."""
    [(banner,)] = query(url, "SELECT VERSION()")
    return f"{'MariaDB' if 'MariaDB' in banner else 'MySQL'} {banner.partition('-')[0]}"


def describe(url: str) -> str:
    """The version, and the settings that decide what a commit and a lookup cost."""
    [(flush, log, sync, pool)] = query(
        url,
        "SELECT @@innodb_flush_log_at_trx_commit, @@log_bin, @@sync_binlog,"
        " @@innodb_buffer_pool_size",
    )
    binary_log = f"sync_binlog={sync}" if log else "no binary log"
    return (
        f"{version(url)} (innodb_flush_log_at_trx_commit={flush}, {binary_log},"
        f" buffer pool {pool >> 20} MiB)"
    )


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
