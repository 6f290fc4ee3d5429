"""Each kind of damage is found, and the advice that comes with it mends it."""

import re

import pytest
from sqlalchemy import create_engine, make_url

from spamsql import SpamFilter
from spamsql.local import PrivateServer
from spamsql.schema import routines
from spamsql.schema.names import REVISION
from spamsql.upkeep import stored
from tests.support.scratch import change_url
from tests.support.sql import Sql


def errors(spam_filter):
    return [finding for finding in spam_filter.doctor() if finding.level == "error"]


def doctor(url, topic=None):
    with SpamFilter(url) as spam_filter:
        return [finding for finding in spam_filter.doctor() if topic in (None, finding.topic)]


def follow(sql, finding):
    statements = re.findall(r"(?:ALTER|GRANT|DELETE) .*?;", finding.mend)
    assert statements
    for statement in statements:
        sql.query(statement)


def may(url):
    return [it.message.split()[-1] for it in doctor(url, "account") if it.level == "ok"]


def test_a_sound_database_is_ok(spam_filter, trained):
    spam_filter.prune_all(max_rows=20)
    spam_filter.forget("ann", "a")
    findings = {(it.topic, it.level) for it in spam_filter.doctor() if it.topic != "server"}
    topics = ("account", "revision", "tables", "routines", "users", "totals")
    assert findings == {(topic, "ok") for topic in topics}
    assert "totals" not in {it.topic for it in spam_filter.doctor(totals=False)}


@pytest.mark.parametrize("driver", ["mysqlconnector", "pymysql"])
def test_an_engine_on_another_schema_is_left_as_it_was(server_url, database_url, trained, driver):
    engine = create_engine(change_url(server_url, drivername=f"mysql+{driver}"))
    settings = "SELECT DATABASE(), @@sql_mode, @@autocommit"
    with engine.connect() as connection:
        before = connection.exec_driver_sql(settings).one()
    findings = SpamFilter(engine, schema=make_url(database_url).database).doctor()
    assert {it.level for it in findings if it.topic != "server"} == {"ok"}
    with engine.connect() as connection:
        assert connection.exec_driver_sql(settings).one() == before
    engine.dispose()


def test_an_unmigrated_database(empty_database):
    [finding] = [it for it in doctor(empty_database) if it.level == "error"]
    assert "not installed" in finding.message
    assert "spamsql migrate" in finding.mend
    assert may(empty_database) == ["check.", "learn.", "migrate."]

    with Sql(empty_database) as sql:
        assert sql.query("SHOW TABLES") == []
        sql.query("CREATE TABLE words (id INT PRIMARY KEY)")
    assert doctor(empty_database, "revision")[0].message == "The table words is not ours."


def test_a_failed_connection_is_a_finding(database_url):
    [finding] = doctor(change_url(database_url, password="not-this-one"))
    assert (finding.topic, finding.level) == ("connection", "error")
    assert "password" in finding.mend
    assert "not-this-one" not in repr(finding)


@pytest.mark.parametrize(("revision", "advice"), [("0001", "migrate"), ("9999", "Upgrade")])
def test_another_revision(spam_filter, sql, revision, advice):
    sql.query("UPDATE spamsql_version SET version_num = %s", revision)
    found = errors(spam_filter)
    sql.query("UPDATE spamsql_version SET version_num = %s", REVISION)
    assert [advice in finding.mend for finding in found] == [True]


@pytest.mark.parametrize(
    ("damage", "symptom"),
    [
        ("words DROP generation", "lacks the column generation"),
        ("words MODIFY word VARCHAR(190) NOT NULL", "changed column, word"),
        ("words MODIFY weight FLOAT NOT NULL DEFAULT 0", "changed column, weight"),
        ("spamsql_learned MODIFY words MEDIUMTEXT CHARACTER SET latin1 NOT NULL", "column, words"),
        ("words DROP PRIMARY KEY, ADD PRIMARY KEY (word, uid, category)", "not keyed"),
        ("words ENGINE = MyISAM", "not InnoDB"),
    ],
)
def test_a_changed_table(spam_filter, sql, damage, symptom):
    sql.query(f"ALTER TABLE {damage}")
    [finding] = errors(spam_filter)
    follow(sql, finding)
    assert symptom in finding.message
    assert errors(spam_filter) == []


def test_a_missing_table(spam_filter, sql):
    sql.query("RENAME TABLE spamsql_links TO elsewhere")
    found = errors(spam_filter)
    sql.query("RENAME TABLE elsewhere TO spamsql_links")
    assert [it.message for it in found] == ["The table spamsql_links is missing."]


def test_changed_routines(spam_filter, sql):
    shipped = {routine.name: routine for routine in routines.shipped()}

    def recreate(name, old="", new="", setting="DO 0"):
        for statement in (*routines.SESSION_SETUP, setting, routines.drop(name)):
            sql.query(statement)
        sql.query(shipped[name].create.replace(old, new))

    sql.query("DROP PROCEDURE CheckText")
    sql.query("ALTER PROCEDURE DeleteUser SQL SECURITY DEFINER")
    recreate("LearnText", shipped["LearnText"].checksum, "0123456789ab")
    recreate("PruneUser", "AS rows_left", "AS remaining")
    recreate("UserStats", setting="SET sql_mode = ''")
    recreate("RecountUser", setting="SET NAMES utf8mb4 COLLATE utf8mb4_general_ci")
    sql.query("CREATE PROCEDURE spamsql_old() COMMENT 'spamsql: 0123456789ab' DO 0")

    found = " ".join(it.message for it in spam_filter.doctor() if it.topic == "routines")
    spam_filter.migrate(force=True)
    for symptom in (
        "EXECUTE: CheckText.",
        "rights: DeleteUser.",
        "from another release: LearnText.",
        "installed: PruneUser.",
        "sql_mode: UserStats.",
        "collation: RecountUser.",
        "left by another release: spamsql_old.",
    ):
        assert symptom in found
    assert errors(spam_filter) == []


@pytest.mark.parametrize(
    ("damage", "user"),
    [
        ("documents SET vocabulary = 0 WHERE name = 'ann'", "ann"),
        ("documents SET spam_occurrences = 0, ham_presences = 99 WHERE name = 'ann'", "ann"),
        ("documents SET spam = 0 WHERE name = 'ann'", "ann"),
        ("documents SET total = 1 WHERE name = 'ann'", "ann"),
        ("documents SET ham_occurrences = 0, spam_presences = 0 WHERE uid = 8", "8"),
        ("documents SET total = 9, categories = 1 WHERE uid = 7", "7"),
        ("spamsql_categories SET occurrences = 99, presences = 1", "7"),
        ("spamsql_categories SET documents = 0", "7"),
    ],
)
def test_wrong_totals_are_recounted(spam_filter, sql, trained, damage, user):
    def totals():
        sql.query("UPDATE documents SET writes = 2")
        return sql.query("SELECT * FROM documents"), sql.query("SELECT * FROM spamsql_categories")

    before = totals()
    sql.query(f"UPDATE {damage}")
    assert [(it.topic, it.uid) for it in errors(spam_filter)] == [("totals", user)]
    assert spam_filter.recount(user) is True
    assert spam_filter.recount(user) is False
    assert totals() == before


def test_recounting_creates_nobody(spam_filter, sql):
    assert spam_filter.recount("nobody") is False
    assert sql.query("SELECT * FROM documents") == []


def test_a_long_list_is_cut_short(spam_filter, sql, trained, monkeypatch):
    monkeypatch.setattr(stored, "MOST_LISTED", 1)
    sql.query("UPDATE documents SET vocabulary = 999")
    assert [it.uid or it.message for it in errors(spam_filter)] == [
        "7",
        "So it is with 3 more users.",
    ]


def test_a_user_deleted_by_hand(spam_filter, sql, trained):
    spam_filter.set_default_shared_model("site")
    sql.query("DELETE FROM documents WHERE name = 'site'")
    own, default, *ownerless = errors(spam_filter)
    assert own.message == "The shared model of user 'ann' no longer exists."
    assert default.message == "The default shared model no longer exists."
    assert [it.message.split()[0] for it in ownerless] == ["words", "spamsql_learned"]

    sql.call("UseDefaultSharedModel", own.uid)
    sql.call("SetDefaultSharedModel", None)
    for finding in ownerless:
        follow(sql, finding)
    assert errors(spam_filter) == []


def test_the_grants_that_it_advises_are_enough(sql, trained, make_account):
    url = make_account("EXECUTE")
    assert may(url) == []
    assert [it for it in doctor(url) if it.level == "error"] == []

    follow(sql, doctor(url, "account")[0])
    assert may(url) == ["check."]
    with SpamFilter(url) as checker:
        assert checker.check("ann", "free phone").score > 0
        assert checker.classify(7, "report")[0].category == "work"
        sql.query("UPDATE documents SET vocabulary = 99 WHERE uid = 8")
        assert [it.uid for it in errors(checker)] == ["8"]

    follow(sql, doctor(url, "account")[1])
    assert may(url) == ["check.", "learn."]
    with SpamFilter(url) as learner:
        assert learner.learn("ann", "changed", "ham", doc_id="a") == "replaced"
        assert learner.recount(8)
        assert learner.prune_all(max_rows=5, retention_days=0).rows_dropped > 0

    follow(sql, doctor(url, "account")[2])
    assert may(url) == ["check.", "learn.", "migrate."]


def test_the_grants_for_migrating_are_enough(empty_database, make_account):
    url = make_account("SELECT", url=empty_database)
    with Sql(empty_database) as sql:
        follow(sql, doctor(url, "account")[2])
    with SpamFilter(url) as migrator:
        migrator.migrate()
        assert errors(migrator) == []


def test_grants_through_a_role_and_a_pattern(sql, database_url, make_account):
    url = make_account("SHOW VIEW")
    account, database = make_url(url).username, make_url(url).database
    role, is_mariadb = f"{account}_r", "MariaDB" in sql.value("SELECT VERSION()")
    sql.query(f"CREATE ROLE {role}")
    try:
        sql.query(f"GRANT SELECT, EXECUTE ON {database}.* TO {role}")
        sql.query(f"GRANT ALL ON `{database}x%`.* TO {role}")
        sql.query(f"GRANT {role} TO {account}")
        sql.query(f"SET DEFAULT ROLE {role} {'FOR' if is_mariadb else 'TO'} {account}")
        assert may(url) == ["check."]
    finally:
        sql.query(f"DROP ROLE {role}")
    assert may(make_account(f"ALL ON `{database[:-1]}%`.*")) == ["check.", "learn.", "migrate."]


def test_server_settings(tmp_path):
    risky = {
        "binlog_format": "STATEMENT",
        "innodb_flush_log_at_trx_commit": 2,
        "sync_binlog": 0,
        "max_allowed_packet": "4M",
        "transaction_isolation": "READ-UNCOMMITTED",
    }
    options = ["--log-bin", *(f"--{name}={value}" for name, value in risky.items())]
    with PrivateServer(tmp_path, options=options).running() as url, Sql(url) as sql:
        sql.query("SET GLOBAL read_only = ON")
        *found, read_only = doctor(url, "server")
        assert [it.message.split()[0].replace("tx_", "transaction_") for it in found] == [*risky]
        assert [it.level for it in found] == ["error", *4 * ["warning"]]
        assert "read-only" in read_only.message

        sql.query(
            "SET GLOBAL binlog_format = 'ROW', innodb_flush_log_at_trx_commit = 1, sync_binlog = 1,"
            " max_allowed_packet = 16777216, read_only = OFF"
        )
        sql.query("SET GLOBAL TRANSACTION ISOLATION LEVEL READ COMMITTED")
        assert [it.level for it in doctor(url, "server")] == ["ok"]
