"""Migrations that are killed, and that run beside traffic."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import NullPool, create_engine, event

from spamsql import BusyError, SchemaError, ServerUnreachableError, SpamFilter
from spamsql.schema import routines
from spamsql.schema.names import migration_lock
from tests.support.installation import assert_installed, assert_works, procedures, tables
from tests.support.sql import Sql
from tests.support.waiting import connection_running, running, user_locked, wait_for

CHANGES = ("CREATE", "DROP", "INSERT", "UPDATE", "DELETE")


def killed_after_each_change(url, operation):
    """Kill `operation` after every new statement that changes something, and start it again."""
    engine, seen = create_engine(url, poolclass=NullPool), set()

    def kill(connection, cursor, statement, *_):
        # The routines are all installed alike, so the first two and the last stand for the rest.
        is_dull = any(f"{it.name}{end}" in statement[:80] for it in dull for end in "(`")
        if statement.lstrip().startswith(CHANGES) and statement not in seen and not is_dull:
            seen.add(statement)
            sql.query(f"KILL {connection.connection.connection_id}")

    dull = routines.shipped()[2:-1]
    event.listen(engine, "after_cursor_execute", kill)
    with Sql(url) as sql:
        deaths = 0
        while True:
            try:
                operation(SpamFilter(engine))
                return deaths
            except ServerUnreachableError:
                deaths += 1
                assert deaths <= len(seen)
                _is_whole_or_says_so(url)


def _is_whole_or_says_so(url):
    with SpamFilter(url) as spam_filter, suppress(SchemaError):
        assert spam_filter.check(1, "a").verdict == "unsure"


def test_a_migration_killed_at_each_step_runs_again(empty_database):
    assert killed_after_each_change(empty_database, SpamFilter.migrate) >= 12
    assert_installed(empty_database)
    assert_works(empty_database)
    assert killed_after_each_change(empty_database, lambda it: it.uninstall(drop_data=True)) >= 5
    assert (tables(empty_database), procedures(empty_database)) == (set(), {})


def test_reinstalling_under_traffic_fails_no_call(empty_database):
    done = threading.Event()

    def traffic(user, spam_filter):
        learned = 0
        while not done.is_set():
            spam_filter.learn(user, "cheap pills", "spam")
            spam_filter.add_document(user, ["milk"], is_spam=False)
            spam_filter.check(user, "cheap milk")
            learned += 2
        return learned

    engine = create_engine(empty_database)
    with SpamFilter(empty_database, timeout=60) as own:
        own.migrate()
        with ThreadPoolExecutor() as pool:
            runs = [pool.submit(traffic, *it) for it in enumerate([own, own, SpamFilter(engine)])]
            try:
                for _ in range(2):
                    own.migrate(force=True)
            finally:
                done.set()
        assert [run.result() for run in runs] == [own.stats(user).total for user in range(3)]
    engine.dispose()


def test_a_gap_is_waited_out_except_inside_a_transaction(empty_database):
    with SpamFilter(empty_database) as own, Sql(empty_database) as migration:
        own.migrate()
        [missing] = [it for it in routines.shipped() if it.name == "spamsql_learn"]
        for statement in (*routines.SESSION_SETUP, f"DO GET_LOCK({migration_lock()}, 0)"):
            migration.query(statement)
        migration.query(routines.drop(missing.name))
        with Sql(empty_database) as theirs, pytest.raises(BusyError, match="being replaced"):
            own.using(theirs.connection).learn(1, "a", "ham")
        with ThreadPoolExecutor() as pool:
            learning = pool.submit(own.learn, 1, "a", "ham")
            connection_running(migration, "SELECT IS_FREE_LOCK%")
            migration.query(missing.create)
        assert (learning.result(), own.stats(1).total) == ("learned", 1)


def test_an_open_transaction_holds_up_the_migration_but_not_the_traffic(empty_database):
    with SpamFilter(empty_database, timeout=30) as own, Sql(empty_database) as sql:
        own.migrate()
        sql.query("ALTER PROCEDURE spamsql_lock_user COMMENT 'spamsql: 0123456789ab earlier'")
        with ThreadPoolExecutor() as pool, user_locked(empty_database, 1):
            migrating = pool.submit(own.migrate)
            # MariaDB's DROP waits for nobody.
            wait_for(lambda: migrating.done() or running(sql, "DROP PROCEDURE%"))
            assert own.learn(2, "a", "ham") == "learned"
        migrating.result()
    assert_installed(empty_database)
