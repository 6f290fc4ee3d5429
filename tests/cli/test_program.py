"""What holds for every command: options, errors, exit codes and output."""

import io
import re
import signal
import subprocess
import sys
import unicodedata
from contextlib import ExitStack, suppress
from pathlib import Path

import mysql.connector
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import make_url

from spamsql.cli import progress, terminal
from spamsql.cli.exits import Code
from spamsql.cli.program import program
from spamsql.readers import ReadOptions
from tests.support.scratch import change_url
from tests.support.waiting import connection_running, user_locked

DOCS = Path(__file__).parents[2] / "docs"
NEEDS_A_DATABASE = [
    "migrate",
    "uninstall",
    "learn in.csv",
    "forget 1",
    "check hi",
    "classify hi",
    "explain hi",
    "features hi",
    "score hi",
    "word hi",
    "evaluate in.csv",
    "stats",
    "thresholds",
    "categories",
    "shared-model",
    "delete-user -u 1",
    "merge 1 2",
    "export out.jsonl",
    "import in.csv",
    "doctor",
    "recount",
    "prune --max-rows 9",
]


def test_only_demo_and_local_need_no_database():
    assert set(program.commands) - {it.split()[0] for it in NEEDS_A_DATABASE} == {"demo", "local"}


@pytest.mark.parametrize("command", NEEDS_A_DATABASE)
def test_with_no_url_both_ways_are_named(bare, save, command, tmp_path):
    save("text,label\nhi,ham\n")
    run = bare(*command.split(), "--json")
    assert run.code == run.json["error"]["exit_code"] == Code.USAGE
    assert all(way in run.err for way in ("--url", "SPAMSQL_URL", "--local"))
    assert not (tmp_path / "home").exists()


def test_common_options_go_anywhere(bare, trained, database_url, uid, monkeypatch):
    options = ["--url", database_url, "--user", uid, "--json"]
    for cut in (0, 2, 4, 5):
        assert bare(*options[:cut], "stats", *options[cut:]).json["total"] == 20
    monkeypatch.setenv("SPAMSQL_URL", database_url)
    assert bare("stats", *options[2:]).json["total"] == 20
    assert bare("stats", "--json").json["user"] == "default"
    assert bare("stats", "--url", "").code == Code.USAGE
    assert "not both" in bare("--local", "stats", *options).err


def test_help_imports_nothing_slow():
    script = "import sys, spamsql.cli as c; c.main(['--help']); print(*sys.modules)"
    out = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "Usage: spamsql" in out
    assert not {"sqlalchemy", "alembic", "mysql", "matplotlib", "lxml", "chardet"} & {*out.split()}


def test_every_command_option_and_exit_code_is_documented():
    page = (DOCS / "command-line.md").read_text() + (DOCS / "input-files.md").read_text()
    for name, command in program.commands.items():
        assert f"`{name}" in page
        for flag in (flag for it in command.params for flag in it.opts if flag.startswith("--")):
            assert re.search(rf"{flag}(?![\w-])", page), (name, flag)
    assert {int(it) for it in re.findall(r"^\| (\d+) \|", page, re.MULTILINE)} == set(Code)


def test_every_reading_option_can_be_given():
    given = {it.name for it in program.commands["learn"].params}
    assert set(ReadOptions.__annotations__) - given == {"need_labels"}


def test_failures_have_their_codes(bare, empty_database, make_account, tmp_path):
    assert bare("stats", "--url", empty_database).code == Code.SCHEMA
    nobody = f"mysql://root@localhost/x?unix_socket={tmp_path}/none.sock"
    assert bare("stats", "--url", nobody).code == Code.UNAVAILABLE
    checker = make_account("SELECT, EXECUTE")
    assert bare("learn", "--text", "a", "--label", "ham", "--url", checker).code == Code.DENIED
    assert bare("stats", "--nonsense", "--json").json["error"]["exit_code"] == Code.USAGE


def test_passwords_are_never_printed(bare, make_account, database_url):
    url = change_url(make_account("SELECT"), password="hunter2")
    for arguments in (
        ["stats", "--url", url],
        ["doctor", "--url", url],
        ["stats", "--url", "mysql://app:hunter2@localhost:port/db"],
        [url],
        ["migrate", url],
        ["migrate", "mysql://localhost/db?password=hunter2"],
        ["learn", url, "--url", database_url],
        ["learn", "--query", "SELECT 1", "--query-url", url, "--url", database_url],
    ):
        run = bare(*arguments, "--json")
        assert run.code != 0
        assert "hunter2" not in run.out + run.err, arguments
    assert make_url(url).username in bare("stats", "--url", url).err


@given(st.text(st.characters(exclude_categories=())))
def test_printable_text_holds_no_controls(text):
    shown = terminal.printable(text)
    assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, shown))
    assert not set(shown) & set("\u202e\u2066\u200f")


def test_printable_text_keeps_real_writing():
    assert terminal.printable("می‌خواهم 👩‍💻 всё\x1b\u202e") == "می‌خواهم 👩‍💻 всё\\x1b\\u202e"


def test_no_command_passes_controls_on(cli, trained, save):
    nasty = "\x1b]0;title\x07 free \x9b2J\u202e"
    name = save(f"text,label\n{nasty},{nasty}\n", "a\x1b[2J.csv")
    for command in ("check", "explain", "features", "classify", "score", "learn", "import"):
        for form in ([], ["--json"]):
            run = cli(command, name, *form)
            assert (run.out + run.err).replace("\n", "").isprintable()
    assert "\\x1b]0;title\\x07" in cli("check", name).out


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_on_a_terminal_only(monkeypatch, is_terminal):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "REDRAW_SECONDS", 0)
    with progress.progress("Work") as advance:
        advance(1234, None)
        advance(1, 4)
    shown = screen.getvalue()
    assert all(it in shown for it in ("1234", "25%", "100%")) if is_terminal else shown == ""


def test_a_closed_pipe_ends_quietly(spawn, database_url, trained, uid):
    with spawn("check", "--url", database_url, "-u", uid) as process:
        process.stdout.close()
        process.stdin.write("free prize\n")
        process.stdin.close()
        assert process.wait(60) == Code.CLOSED_PIPE
        assert process.stderr.read() == "Reading standard input: utf-8, one message a line\n"


def test_ctrl_c_says_how_to_go_on(spawn, save, database_url, sql, uid):
    name = save("text,label\nhello,ham\nwin,spam\n")
    with ExitStack() as stack:
        with user_locked(database_url, uid):
            process = stack.enter_context(spawn("learn", name, "--url", database_url, "-u", uid))
            connection_running(sql, "%INSERT INTO documents%")
            process.send_signal(signal.SIGINT)
        _, err = process.communicate(timeout=60)
    assert process.returncode == Code.INTERRUPTED
    assert "Run the command again" in err
    assert "Traceback" not in err


def test_a_second_ctrl_c_leaves_a_stuck_call(spawn, database_url, sql):
    with spawn("check", "--query", "SELECT SLEEP(600)", "--url", database_url) as process:
        stuck = connection_running(sql, "SELECT SLEEP(600)")
        try:
            process.send_signal(signal.SIGINT)
            assert any("Another Ctrl-C" in line for line in process.stderr)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == Code.INTERRUPTED
        finally:
            with suppress(mysql.connector.Error):  # The server may have noticed by itself.
                sql.query(f"KILL {stuck}")
