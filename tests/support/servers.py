"""Where the tests' server comes from."""

import os
import tempfile
from contextlib import closing, contextmanager

import pytest

from tests.support.scratch import change_url


def choose_source():
    """The key in SOURCES that this run uses."""
    forced = os.environ.get("SPAMSQL_TEST_SERVER")
    has_url = bool(os.environ.get("SPAMSQL_TEST_URL"))
    if not forced:
        return "url" if has_url else "docker" if _docker_answers() else "local"
    if forced not in SOURCES:
        raise pytest.UsageError(f"SPAMSQL_TEST_SERVER is {forced!r}; use url, docker or local.")
    if forced == "url" and not has_url:
        raise pytest.UsageError("SPAMSQL_TEST_SERVER is url, but SPAMSQL_TEST_URL is not set.")
    return forced


def _docker_answers():
    import docker

    try:
        with closing(docker.from_env(timeout=5)) as engine:
            return engine.ping()
    except (docker.errors.DockerException, OSError):
        return False


@contextmanager
def _given_server():
    yield change_url(os.environ["SPAMSQL_TEST_URL"], drivername="mysql+mysqlconnector")


@contextmanager
def _container():
    from testcontainers.community.mysql import MySqlContainer

    container = MySqlContainer(
        "mysql:8.4",
        dialect="mysqlconnector",
        username="root",  # The tests create databases and accounts.
        command="--skip-name-resolve",  # A look-up stalls each connection where there is no DNS.
        # The image first runs a set-up server, which says the same of port 0.
        wait_strategy_check_string=r"mysqld: ready for connections[^\n]*port: 3306\b",
    )
    with container:
        yield container.get_connection_url()


@contextmanager
def _private_server():
    from spamsql.local import PrivateServer

    with tempfile.TemporaryDirectory(prefix="spamsql-test-") as folder:
        server = PrivateServer(folder)
        try:
            yield server.start()
        finally:
            server.stop()


SOURCES = {"url": _given_server, "docker": _container, "local": _private_server}
DESCRIPTIONS = {
    "url": "the server at SPAMSQL_TEST_URL",
    "docker": "MySQL 8.4 through testcontainers",
    "local": "a private server in a temporary folder",
}
