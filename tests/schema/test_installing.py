"""What holds for all three ways to install."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from spamsql import SpamFilter
from spamsql.schema import routines
from spamsql.schema.names import VERSION_TABLE
from spamsql.schema.script import install_script
from tests.support import mysql_client as command_line
from tests.support.drivers import with_driver
from tests.support.installation import MIGRATING, assert_installed, assert_works, procedures, tables
from tests.support.scratch import change_url
from tests.support.sql import Sql

# The alembic command is slow to start, and from there on runs the same code as Python.
python_and_script = pytest.mark.parametrize("install", ["python", "script"], indirect=True)


@pytest.mark.parametrize(
    ("install", "charset"),
    [("python", "latin1"), ("alembic", "utf8mb3"), ("script", "latin1"), ("script", "utf8mb3")],
    indirect=["install"],
)
def test_least_grants_install_in_a_legacy_database(
    install, make_database, make_account, database_url, charset
):
    url = make_database(charset)
    assert install(make_account(MIGRATING, url=url)) == ""
    assert_installed(url)
    assert_works(url)
    for column in ("routine_definition", "sql_mode", "collation_connection"):
        assert procedures(url, column) == procedures(database_url, column)


@python_and_script
def test_two_at_once_and_again_keep_the_data(install, empty_database):
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(install, [empty_database] * 2)) == ["", ""]
    with SpamFilter(empty_database) as spam_filter:
        spam_filter.learn(1, "kept", "ham")
        assert install(empty_database) == ""
        assert spam_filter.stats(1).total == 1
    assert_installed(empty_database)


@pytest.mark.parametrize(
    ("install", "theirs", "named"),
    [
        ("alembic", "CREATE TABLE words (id INT PRIMARY KEY)", "table words"),
        ("python", "CREATE TABLE documents (id INT PRIMARY KEY)", "table documents"),
        ("python", "CREATE VIEW words AS SELECT 1 AS id", "table words"),
        ("python", "CREATE PROCEDURE EXPLODE() DO 1", "procedure EXPLODE"),
        ("script", "CREATE TABLE documents (id INT PRIMARY KEY)", "table documents"),
        ("script", "CREATE PROCEDURE EXPLODE() DO 1", "procedure EXPLODE"),
    ],
    indirect=["install"],
)
def test_somebody_elses_object_is_left_alone(install, empty_database, theirs, named):
    with Sql(empty_database) as sql:
        sql.query(theirs)
    before = tables(empty_database), procedures(empty_database)
    assert f"The {named} is not ours" in install(empty_database)
    assert (tables(empty_database), procedures(empty_database)) == before


@python_and_script
def test_a_newer_database_is_left_alone(install, empty_database):
    with Sql(empty_database) as sql:
        sql.query(f"CREATE TABLE {VERSION_TABLE} (version_num VARCHAR(32) PRIMARY KEY)")
        sql.query(f"INSERT INTO {VERSION_TABLE} VALUES ('9999')")
    assert "newer than this" in install(empty_database)
    assert (tables(empty_database), procedures(empty_database)) == ({VERSION_TABLE}, {})


@python_and_script
def test_a_missing_database_name_is_pointed_out(install, server_url):
    assert "No database selected" in install(change_url(server_url, database=""))


def test_every_driver_installs(driver, empty_database):
    with SpamFilter(with_driver(empty_database, driver)) as spam_filter:
        spam_filter.migrate()
    assert_works(empty_database)


def test_script_runs_in_each_client_on_the_path(empty_database, database_url):
    programs = {command_line.program(), shutil.which("mariadb")} - {None}
    for program in programs:
        command_line.mysql_client(empty_database, install_script(), executable=program)
        installed = procedures(empty_database, "routine_definition")
        assert installed == procedures(database_url, "routine_definition")


def test_routines_are_procedures_that_run_with_the_callers_rights(database_url):
    kinds = procedures(database_url, "CONCAT(routine_type, ' ', security_type)")
    assert kinds == {routine.name: "PROCEDURE INVOKER" for routine in routines.shipped()}
