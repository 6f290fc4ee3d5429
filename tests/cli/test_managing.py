"""Settings, transfer and upkeep."""

from pathlib import Path

from spamsql.cli.exits import Code


def test_one_threshold_leaves_the_other(cli):
    defaults = cli("thresholds", "--json").json
    cli("thresholds", "--ham", "0.01")
    run = cli("thresholds", "--spam", "0.99", "--json")
    assert run.json == {"spam_threshold": 0.99, "ham_threshold": 0.01}
    assert cli("thresholds", "--spam", "99").code == Code.BAD_INPUT
    assert cli("thresholds", "--reset", "--json").json == defaults


def test_categories(cli):
    run = cli("categories", "add", "a,b", "работа", "--json")
    assert run.json["categories"] == {"a,b": 0, "работа": 0}
    assert "работа" in cli("stats").out


def test_shared_models(bare, trained, database_url, uid, new_uid, monkeypatch):
    monkeypatch.setenv("SPAMSQL_URL", database_url)
    follower = new_uid()

    def model(*arguments):
        return bare("shared-model", *arguments, "-u", follower, "--json").json["shared_model"]

    assert (model(), model("link", uid), model("unlink")) == (None, str(uid), None)
    assert bare("shared-model", "default", uid, "-u", follower).code == Code.USAGE
    try:
        assert bare("shared-model", "default", uid).code == 0
        assert (model(), model("reset")) == (None, str(uid))
    finally:
        bare("shared-model", "default", "--none")
    assert model() is None


def test_delete_user(cli, bare, trained, database_url):
    assert bare("delete-user", "--url", database_url).code == Code.USAGE
    assert (cli("delete-user").code, cli("delete-user").code) == (0, Code.NOT_FOUND)


def test_on_a_terminal_delete_user_asks(cli, trained, monkeypatch):
    monkeypatch.setattr("spamsql.cli.terminal.is_interactive", lambda: True)
    assert cli("delete-user", stdin="n\n").code == Code.INTERRUPTED
    assert cli("delete-user", stdin="y\n").code == 0


def test_merge(cli, bare, trained, uid, new_uid, database_url):
    other = new_uid()
    assert bare("merge", uid, other, "--url", database_url, "--json").json["total"] == 20
    assert cli("merge", other).code == Code.CONFLICT


def test_export_and_import(cli, trained, new_uid, spam_filter, uid):
    copy = new_uid()
    assert cli("export", "out.jsonl.gz", "--json").json["records"] == 20
    assert cli("import", "out.jsonl.gz", "-u", copy).code == 0
    assert cli("import", "out.jsonl.gz", "-u", copy).code == Code.CONFLICT
    assert cli("import", "-", "-u", copy, "--replace", stdin=cli("export").out).code == 0
    assert spam_filter.check(copy, "free lunch") == spam_filter.check(uid, "free lunch")
    assert cli("import", "-", "--replace", stdin=cli("export").out[:-200]).code == Code.BAD_INPUT
    assert "Traceback" not in cli("export", "no/such/folder.jsonl").err


def test_mongo(cli, trained, new_uid, spam_filter):
    copy = new_uid()
    assert cli("export", "--mongo", "w.json", "d.json").code == 0
    assert '"total"' in Path("d.json").read_text()
    for _ in range(2):
        assert cli("import", "--mongo", "w.json", "d.json", "--merge", "-u", copy).code == 0
    assert spam_filter.stats(copy).spam == 20


def test_prune(cli, trained, sql, uid):
    assert cli("prune").code == cli("prune", "--all", "--max-rows", "9").code == Code.USAGE
    left = cli("prune", "--max-rows", "100", "--json").json["rows_left"]
    assert 0 < left == sql.value("SELECT COUNT(*) FROM words WHERE uid = %s", uid) <= 100


def test_pruning_an_unknown_user_says_so(cli):
    run = cli("prune", "--max-rows", "100")
    assert (run.code, "has learned nothing" in run.err) == (Code.NOT_FOUND, True)


def test_doctor_finds_what_recount_mends(cli, trained, sql, uid):
    def errors():
        run = cli("doctor", "--json")
        found = [it["uid"] for it in run.json["findings"] if it["level"] == "error"]
        assert run.code == (Code.UNHEALTHY if found else 0)
        return found

    sql.query("UPDATE documents SET vocabulary = 1 WHERE uid = %s", uid)
    assert str(uid) in errors()
    assert cli("recount", "--json").json["mended"]
    assert str(uid) not in errors()
