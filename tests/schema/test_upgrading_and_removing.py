import pytest
from sqlalchemy import create_engine, event, make_url

from spamsql import ConfigurationError, NotMigratedError, SpamFilter
from spamsql.schema import migrate, routines
from spamsql.schema.names import REVISION, TABLES
from tests.support.installation import (
    MIGRATING,
    alembic,
    assert_installed,
    assert_works,
    procedures,
    tables,
)
from tests.support.scratch import change_url
from tests.support.sql import Sql


@pytest.fixture
def installed(empty_database):
    with SpamFilter(empty_database) as spam_filter:
        spam_filter.migrate()
        yield spam_filter


def test_the_client_expects_the_last_revision():
    assert migrate.revisions().get_current_head() == REVISION


def test_only_changed_routines_are_replaced(installed, empty_database):
    with Sql(empty_database) as sql:
        sql.query("ALTER PROCEDURE CheckText COMMENT 'spamsql: 0123456789ab an earlier text'")
        sql.query("DROP PROCEDURE LearnText")
        sql.query("CREATE PROCEDURE spamsql_retired() COMMENT 'spamsql: 0123456789ab gone' DO 1")
        sql.query("CREATE PROCEDURE theirs() DO 1")
    engine, sent = create_engine(empty_database), []
    event.listen(engine, "before_cursor_execute", lambda *it: sent.append(it[2]))

    def created():
        return [it.split()[2].partition("(")[0] for it in sent if it.startswith("CREATE PROC")]

    SpamFilter(engine).migrate()
    assert created() == ["CheckText", "LearnText"]
    shipped = [routine.name for routine in routines.shipped()]
    assert procedures(empty_database).keys() == {*shipped, "theirs"}

    sent.clear()
    SpamFilter(engine).migrate(force=True)
    assert created() == shipped
    assert_installed(empty_database)


def test_uninstall_drops_data_only_when_told(installed, empty_database):
    installed.learn(1, "kept", "ham")
    installed.uninstall()
    assert (tables(empty_database), procedures(empty_database)) == (set(TABLES), {})
    with pytest.raises(NotMigratedError):
        installed.stats(1)
    installed.migrate()
    assert installed.stats(1).total == 1
    installed.uninstall(drop_data=True)
    assert (tables(empty_database), procedures(empty_database)) == (set(), {})


def test_uninstall_leaves_nothing_of_an_unused_filter(empty_database, make_account):
    with SpamFilter(make_account(f"{MIGRATING}, DROP", url=empty_database)) as spam_filter:
        spam_filter.migrate()
        spam_filter.uninstall()
    assert (tables(empty_database), procedures(empty_database)) == (set(), {})


def test_alembic_reports_and_downgrades(installed, empty_database):
    installed.learn(1, "kept", "ham")
    assert alembic(empty_database, "current").stdout.strip() == f"{REVISION} (head)"
    assert "<base> -> 0001" in alembic("", "history").stdout
    assert "drop_data=true" in alembic(empty_database, "downgrade", "base").stdout
    assert (tables(empty_database), procedures(empty_database)) == (set(TABLES), {})
    alembic("", "-x", f"url={empty_database}", "-x", "drop_data=true", "downgrade", "base")
    assert tables(empty_database) == set()


def test_alembic_without_a_url_says_how_to_give_one():
    done = alembic("", "upgrade", "head", check=False)
    assert "SPAMSQL_URL" in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


def test_installs_in_another_schema_and_spares_the_callers_pool(make_database):
    home, other = make_database(), make_database()
    engine = create_engine(home, pool_size=1, max_overflow=0)
    session = "SELECT DATABASE(), @@sql_mode, @@autocommit, @@collation_connection"
    with engine.connect() as connection:
        before = connection.exec_driver_sql(session).one()
    SpamFilter(engine, schema=make_url(other).database).migrate()
    with engine.connect() as connection:
        assert connection.exec_driver_sql(session).one() == before
    engine.dispose()
    assert tables(home) == set()
    assert_works(other)


def test_an_awkward_schema_name(driver, empty_database):
    name = f"{make_url(empty_database).database} 5%s`é-x"
    quoted = name.replace("`", "``")
    with Sql(empty_database) as sql:
        sql.query(f"CREATE DATABASE `{quoted}`")
        try:
            url = change_url(empty_database, drivername=f"mysql+{driver}")
            with SpamFilter(url, schema=name) as spam_filter:
                spam_filter.migrate()
                assert spam_filter.learn(1, "hello", "ham") == "learned"
        finally:
            sql.query(f"DROP DATABASE `{quoted}`")


def test_a_migration_cannot_join_a_transaction(spam_filter, sql):
    with pytest.raises(ConfigurationError, match="cannot join a transaction"):
        spam_filter.using(sql.connection).migrate()
