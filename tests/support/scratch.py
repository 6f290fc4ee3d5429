"""Databases, accounts and user ids that belong to one test run."""

import itertools
import secrets
from contextlib import contextmanager

from sqlalchemy import make_url

from spamsql import SpamFilter
from tests.support.sql import Sql

# Clear of the small ids that tests write out.
_uids = itertools.count(1_000_000)


def new_uid():
    return next(_uids)


def change_url(url, **parts):
    return make_url(url).set(**parts).render_as_string(hide_password=False)


@contextmanager
def scratch_database(server_url, charset="utf8mb4"):
    """Yield the URL of a new database, and drop it afterwards."""
    name = _new_name()
    _run(server_url, f"CREATE DATABASE {name} CHARACTER SET {charset}")
    try:
        yield change_url(server_url, database=name)
    finally:
        # A transaction that a test left open must fail the run, not hang it.
        _run(server_url, "SET lock_wait_timeout = 30", f"DROP DATABASE IF EXISTS {name}")


@contextmanager
def migrated_database(server_url, charset="utf8mb4"):
    with scratch_database(server_url, charset) as url:
        with SpamFilter(url) as installer:
            installer.migrate()
        yield url


@contextmanager
def scratch_account(database_url, *grants):
    """Yield `database_url` for a new account, and drop the account afterwards.

    A grant is on the whole database ("SELECT, EXECUTE") unless it says ("SELECT ON words").
    """
    name = _new_name()
    # One character of each class, for servers that validate passwords.
    password = f"aZ9-{secrets.token_hex(8)}"
    _run(database_url, f"CREATE USER {name} IDENTIFIED BY '{password}'")
    try:
        for grant in grants:
            scope = "" if " ON " in grant.upper() else " ON *"
            _run(database_url, f"GRANT {grant}{scope} TO {name}")
        yield change_url(database_url, username=name, password=password)
    finally:
        _run(database_url, f"DROP USER IF EXISTS {name}")


def _new_name():
    return f"spamsql_test_{secrets.token_hex(6)}"


def _run(url, *statements):
    with Sql(url) as sql:
        for statement in statements:
            sql.query(statement)
