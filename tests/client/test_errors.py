"""Errors are typed, say what to do, and never show a password."""

import socket
import traceback

import pytest
from sqlalchemy import make_url

from spamsql import (
    AuthenticationError,
    ConfigurationError,
    NotMigratedError,
    SchemaTooNewError,
    SchemaTooOldError,
    ServerUnreachableError,
    SpamFilter,
)
from spamsql.schema.names import REVISION, VERSION_TABLE
from tests.support.drivers import with_driver
from tests.support.scratch import change_url
from tests.support.sql import Sql

PASSWORD = "hunter2-secret"
CALLS = [lambda it: it.check(1, "a"), lambda it: it.learn(1, "a", "ham"), SpamFilter.migrate]


def assert_refused(url, kind, advice):
    for call in CALLS:
        with pytest.raises(kind, match=advice) as caught, SpamFilter(url) as spam_filter:
            call(spam_filter)
        assert PASSWORD not in "".join(traceback.format_exception(caught.value))


def test_nobody_listens(driver):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"mysql+{driver}://app:{PASSWORD}@127.0.0.1:{unused.getsockname()[1]}/spam"
        assert_refused(url, ServerUnreachableError, "host and port")


def test_wrong_password(driver, make_account):
    url = change_url(make_account(), password=PASSWORD, drivername=f"mysql+{driver}")
    assert_refused(url, AuthenticationError, "name and password")


def test_unknown_database(driver, server_url):
    url = change_url(server_url, database="spamsql_test_absent", drivername=f"mysql+{driver}")
    assert_refused(url, ConfigurationError, "Create it")


@pytest.mark.parametrize("option", [{"colour": "red"}, {"connect_timeout": "soon"}])
def test_a_url_option_that_the_driver_refuses(driver, server_url, option):
    url = make_url(with_driver(server_url, driver)).update_query_dict(option)
    assert_refused(url, ConfigurationError, "URL's options")


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        (None, r"SpamFilter\.local"),
        ("", r"SpamFilter\.local"),
        ("app:{}@db.invalid/spam", "malformed"),
        ("mysql://app:{}/spam", "malformed"),
        ("mysql://app:a@{}@db.invalid/spam", "%40"),
        ("mysql://app:a@{}?b@db.invalid/spam", "%40"),
        ("mysql://app:a@{}/b@db.invalid/spam", "%40"),
        ("postgresql://app:{}@db.invalid/spam", "Use mysql://"),
    ],
)
def test_a_bad_url_is_refused_before_connecting(url, advice):
    with pytest.raises(ConfigurationError, match=advice) as caught:
        SpamFilter(url and url.format(PASSWORD))
    assert PASSWORD not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    "option", [{"timeout": 0}, {"timeout": float("inf")}, {"bulk_timeout": -1}, {"pool_size": 0}]
)
def test_a_bad_option(database_url, option):
    with pytest.raises(ConfigurationError, match=next(iter(option))):
        SpamFilter(database_url, **option)


def test_each_state_of_the_schema(empty_database):
    with SpamFilter(empty_database) as spam_filter, Sql(empty_database) as sql:
        with pytest.raises(NotMigratedError, match="spamsql migrate"):
            spam_filter.check(1, "a")
        sql.query(f"CREATE TABLE {VERSION_TABLE} (version_num VARCHAR(32) PRIMARY KEY)")
        for revision, kind, advice in [
            ("0001", SchemaTooOldError, "spamsql migrate"),
            ("9999", SchemaTooNewError, "Upgrade the spamsql package"),
            (REVISION, NotMigratedError, "not fully installed.*spamsql migrate"),
        ]:
            sql.query(f"DELETE FROM {VERSION_TABLE}")
            sql.query(f"INSERT INTO {VERSION_TABLE} VALUES (%s)", revision)
            with pytest.raises(kind, match=advice):
                spam_filter.check(1, "a")
