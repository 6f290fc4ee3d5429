"""Running Alembic as a user would, and looking at what is installed."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from spamsql import SpamFilter
from spamsql.schema import routines
from spamsql.schema.names import REVISION, TABLES, VERSION_TABLE
from tests.support.sql import Sql

ROOT = Path(__file__).parents[2]
# The least grants that docs/installing.md gives for migrating.
MIGRATING = "CREATE, CREATE ROUTINE, ALTER ROUTINE, SELECT, INSERT, UPDATE, DELETE"


def alembic(url, *arguments, check=True, folder=ROOT):
    done = subprocess.run(
        [sys.executable, "-m", "alembic", *arguments],
        cwd=folder,
        env=os.environ | {"SPAMSQL_URL": url},
        capture_output=True,
        text=True,
        timeout=300,
    )
    if check:
        assert done.returncode == 0, done.stdout + done.stderr
    return done


def tables(url):
    with Sql(url) as sql:
        return {name for (name,) in sql.query("SHOW TABLES")}


def procedures(url, column="routine_comment"):
    """One column of information_schema.routines, by name."""
    with Sql(url) as sql:
        return dict(
            sql.query(
                f"SELECT routine_name, CAST({column} AS CHAR) FROM information_schema.routines"
                " WHERE routine_schema = DATABASE()"
            )
        )


def assert_installed(url):
    assert tables(url) >= {*TABLES, VERSION_TABLE}
    comments = procedures(url)
    for routine in routines.shipped():
        assert routine.checksum in comments[routine.name]
    with Sql(url) as sql:
        assert sql.query(f"SELECT * FROM {VERSION_TABLE}") == [(REVISION,)]


def assert_works(url):
    """The textbook example, and words that a careless character set would merge."""
    with SpamFilter(url) as spam_filter:
        spam_filter.add_document("probe", ["предоставляю", "услуги", "бухгалтера"], is_spam=True)
        spam_filter.add_document("probe", ["спешите", "купить", "виагру"], is_spam=True)
        spam_filter.add_document("probe", ["надо", "купить", "молоко"], is_spam=False)
        scores = spam_filter.check_document("probe", ["надо", "купить", "сигареты"])
        assert (scores.spam, scores.ham) == pytest.approx((-7.629490, -6.906004))
        spam_filter.learn("😀", "все всё 😀 💰", "spam", doc_id="💰")
        assert spam_filter.stats("😀").vocabulary == 4
        assert spam_filter.delete_user("probe")
        assert spam_filter.delete_user("😀")
