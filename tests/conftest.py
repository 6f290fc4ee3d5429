"""Fixtures for every test: a real server, and scratch data on it."""

from contextlib import ExitStack, closing

import pytest
from hypothesis import settings

from spamsql import SpamFilter
from tests.support import drivers, scratch, servers
from tests.support import mysql_client as command_line
from tests.support.sql import Sql

# The same examples on every run; a busy server is no failure; nothing is kept between runs.
settings.register_profile("spamsql", derandomize=True, deadline=None, database=None)
settings.load_profile("spamsql")

SOURCE = pytest.StashKey[str]()
VERSION = pytest.StashKey[str]()


def pytest_addoption(parser):
    parser.addoption("--php", action="store_true", help="also run the tests that need PHP")


def pytest_configure(config):
    config.addinivalue_line("markers", "php: needs php with pdo_mysql, and runs only with --php")
    config.stash[SOURCE] = servers.choose_source()


def pytest_collection_modifyitems(config, items):
    if not config.getoption("php"):
        config.hook.pytest_deselected(items=[it for it in items if it.get_closest_marker("php")])
        items[:] = [it for it in items if not it.get_closest_marker("php")]


def pytest_report_header(config):
    source = config.stash[SOURCE]
    return f"server: {source} ({servers.DESCRIPTIONS[source]})"


def pytest_terminal_summary(terminalreporter, config):
    if VERSION in config.stash:
        terminalreporter.write_line(f"server: {config.stash[SOURCE]}, {config.stash[VERSION]}")


@pytest.fixture(scope="session")
def server_url(pytestconfig):
    """An account that may create databases and accounts. Write nothing to its own database."""
    with servers.SOURCES[pytestconfig.stash[SOURCE]]() as url:
        with Sql(url) as sql:
            pytestconfig.stash[VERSION] = sql.value("SELECT VERSION()")
        yield url


@pytest.fixture
def make_database(server_url):
    """`make_database(charset="latin1")` gives the URL of a new, empty database."""
    with ExitStack() as stack:

        def make(charset="utf8mb4"):
            return stack.enter_context(scratch.scratch_database(server_url, charset))

        yield make


@pytest.fixture
def empty_database(make_database):
    return make_database()


@pytest.fixture(scope="session")
def database_url(server_url):
    """One migrated database for the whole run. Tests keep apart in it by `uid`."""
    with scratch.migrated_database(server_url) as url:
        yield url


@pytest.fixture(scope="session")
def spam_filter(database_url):
    with closing(SpamFilter(database_url)) as spam_filter:
        yield spam_filter


@pytest.fixture
def sql(database_url):
    with Sql(database_url) as sql:
        yield sql


@pytest.fixture(scope="session")
def new_uid():
    """`new_uid()` gives a user who has learned nothing."""
    return scratch.new_uid


@pytest.fixture
def uid(new_uid):
    return new_uid()


@pytest.fixture
def make_account(request, make_database):
    """`make_account("EXECUTE", "SELECT ON words")` gives `database_url` for a new account.

    `url=` names another database. Depending on `make_database` keeps that one until the end.
    """
    with ExitStack() as stack:

        def make(*grants, url=None):
            url = url or request.getfixturevalue("database_url")
            return stack.enter_context(scratch.scratch_account(url, *grants))

        yield make


@pytest.fixture(params=drivers.INSTALLED)
def driver(request):
    """Each synchronous driver that is installed, as a URL names it."""
    return request.param


@pytest.fixture(scope="session")
def mysql_client():
    """`mysql_client(url, script, *options)` runs the real command-line client."""
    return command_line.mysql_client
