"""The fixtures leave nothing behind, and give what the other tests rely on."""

import mysql.connector
import pytest
from sqlalchemy import make_url

from tests.support import servers
from tests.support.scratch import change_url, scratch_account, scratch_database
from tests.support.sql import Sql


def test_scratch_database_and_account_are_dropped(server_url):
    with scratch_database(server_url, "latin1") as url, scratch_account(url, "SELECT") as account:
        with Sql(account) as sql:
            assert sql.value("SELECT @@character_set_database") == "latin1"
        made = make_url(account)
    with Sql(server_url) as sql:
        assert sql.query("SHOW DATABASES LIKE %s", made.database) == []
        assert sql.query("SELECT 1 FROM mysql.user WHERE user = %s", made.username) == []


def test_account_has_only_its_grants(empty_database, make_account):
    with Sql(empty_database) as sql:
        sql.query("CREATE TABLE notes (id INT PRIMARY KEY)")
    with Sql(make_account("SELECT ON notes", url=empty_database)) as sql:
        assert sql.value("SELECT COUNT(*) FROM notes") == 0
        with pytest.raises(mysql.connector.Error, match="INSERT command denied"):
            sql.query("INSERT INTO notes VALUES (1)")


def test_call_leaves_the_connection_usable(empty_database):
    with Sql(empty_database) as sql:
        sql.query("CREATE PROCEDURE echo(in_text TEXT) SELECT in_text, 2")
        sql.query("CREATE PROCEDURE silent() DO 1")
        assert sql.call("echo", "100% 😀") == [("100% 😀", 2)]
        assert sql.call("silent") == []
        assert sql.value("SELECT '100%'") == "100%"


def test_command_line_client_signs_in(empty_database, make_account, mysql_client):
    url = make_account("SELECT", url=empty_database)
    done = mysql_client(url, "SELECT DATABASE(), '😀';", "--skip-column-names")
    assert done.stdout == f"{make_url(url).database}\t😀\n"
    refused = mysql_client(change_url(url, password='wrong"#\\'), "SELECT 1;", check=False)
    assert "Access denied" in refused.stderr


@pytest.mark.parametrize(
    ("forced", "url", "source"),
    [("", "mysql://db", "url"), ("local", "mysql://db", "local"), ("", "", "local")],
)
def test_choice_of_server_without_an_engine(monkeypatch, tmp_path, forced, url, source):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none")
    monkeypatch.setenv("SPAMSQL_TEST_SERVER", forced)
    monkeypatch.setenv("SPAMSQL_TEST_URL", url)
    assert servers.choose_source() == source


@pytest.mark.parametrize("forced", ["url", "podman"])
def test_a_setting_that_cannot_be_met_is_an_error(monkeypatch, forced):
    monkeypatch.setenv("SPAMSQL_TEST_SERVER", forced)
    monkeypatch.delenv("SPAMSQL_TEST_URL", raising=False)
    with pytest.raises(pytest.UsageError, match="SPAMSQL_TEST_SERVER"):
        servers.choose_source()
