import pytest

from spamsql import local
from spamsql.cli.exits import Code
from spamsql.schema.script import install_script
from tests.support.sql import Sql


def test_migrate_and_uninstall(bare, empty_database, monkeypatch):
    monkeypatch.setenv("SPAMSQL_URL", empty_database)
    assert bare("migrate").code == bare("learn", "--text", "hi", "--label", "ham").code == 0
    assert bare("uninstall", "--drop-data", "--user", "1").code == Code.USAGE
    assert bare("uninstall").code == 0
    assert bare("stats").code == Code.SCHEMA
    assert bare("migrate", "--force").code == 0
    assert bare("stats", "--json").json["ham"] == 1
    assert bare("uninstall", "--drop-data").code == 0
    with Sql(empty_database) as sql:
        assert sql.query("SHOW TABLES") == []


def test_the_script_needs_no_database(bare):
    run = bare("migrate", "--sql")
    assert (run.code, run.out) == (0, install_script())


def test_an_account_without_a_scratch_database_gets_a_demo(bare, empty_database, make_account):
    url = make_account("ALL", url=empty_database)
    run = bare("demo", "--url", url, "--json")
    assert [it["verdict"] for it in run.json["verdicts"]][:4] == ["spam", "spam", "ham", "ham"]
    with Sql(empty_database) as sql:
        assert sql.query("SHOW TABLES") == []


def test_the_demo_leaves_an_installation_as_it_was(bare, make_account, trained, sql):
    before = sql.query("CHECKSUM TABLE documents, words, spamsql_links")
    assert bare("demo", "--url", make_account("ALL")).code == 0
    assert sql.query("CHECKSUM TABLE documents, words, spamsql_links") == before


@pytest.fixture
def private_server(bare):
    yield
    local.stop()


def test_the_private_server(bare, private_server):
    demo = bare("demo")
    assert "  spam " in demo.out
    assert "spamsql --local learn" in demo.out
    assert bare("local", "status").code == Code.UNAVAILABLE

    assert "spamsql local stop" in bare("learn", "--local", "--text", "hi", "--label", "ham").err
    assert bare("--local", "stats", "--json").json["ham"] == 1
    with Sql(bare("local", "start", "--json").json["url"]) as sql:
        assert sql.query("SHOW DATABASES LIKE 'spamsql%%'") == [("spamsql",)]
    assert bare("local", "stop", "--json").json == {"stopped": True}
    assert not bare("local", "status", "--json").json["running"]
