"""Starting, stopping, privacy and recovery."""

import os
import shutil
import stat
import subprocess
import sys
import time

import pytest
from sqlalchemy import create_engine, text

from spamsql.errors import LocalServerError
from spamsql.local import PrivateServer
from tests.support.sql import Sql

START = [sys.executable, "-c", "import spamsql.local; print(spamsql.local.start())"]


def remember(url):
    with Sql(url) as sql:
        sql.query("CREATE TABLE notes (id INT PRIMARY KEY)")
        sql.query("INSERT INTO notes VALUES (7)")


def recall(url):
    with Sql(url) as sql:
        return sql.value("SELECT id FROM notes")


def test_data_is_kept_between_runs(server):
    remember(server.start())
    assert server.stop()
    assert not server.stop()
    assert recall(server.start()) == 7


def test_only_its_owner_can_reach_it(server):
    with Sql(server.start()) as sql:
        assert sql.value("SELECT @@skip_networking") == 1
        active = "SELECT plugin_name FROM information_schema.plugins WHERE plugin_status = 'ACTIVE'"
        assert ("mysqlx",) not in sql.query(active)
    for folder in (server.socket.parent, server.folder / "data"):
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700


@pytest.mark.parametrize("name", ["Zoë & Co", "deep " * 25 + "down"], ids=["odd", "long"])
def test_any_folder_name_will_do(tmp_path, name):
    server = PrivateServer(tmp_path / name)
    with server.running() as url:
        engine = create_engine(url)
        with engine.connect() as connection:
            assert connection.scalar(text("SELECT DATABASE()")) == "spamsql"
        engine.dispose()
        assert stat.S_IMODE(server.socket.parent.stat().st_mode) == 0o700
    assert not server.socket.exists()
    shutil.rmtree(server.folder)


def test_a_link_in_place_of_the_socket_folder_is_refused(new_server, tmp_path):
    new_server.folder.mkdir(parents=True)
    link = new_server.folder / "run"
    link.symlink_to(tmp_path)
    with pytest.raises(LocalServerError, match="is a link or belongs to another user"):
        new_server.start()
    link.unlink()


def test_first_starts_at_once_share_one_server(new_server):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    commands = [subprocess.Popen(START, **pipes) for _ in range(3)]
    outputs = [command.communicate(timeout=600) for command in commands]
    assert [url.strip() for url, _ in outputs] == [new_server.url] * 3
    assert sum("spamsql local stop" in said for _, said in outputs) == 1


def test_a_first_start_that_was_killed_is_done_again(new_server):
    with subprocess.Popen(START) as command:
        while not any(new_server.folder.glob("run/unfinished-data/*")):
            assert command.poll() is None
            time.sleep(0.005)
        command.kill()
    assert new_server.status().server is None
    remember(new_server.start())
    assert recall(new_server.url) == 7


def test_after_a_reboot_the_old_pid_is_left_alone(server):
    remember(server.start())
    server.kill()
    sleeper = [sys.executable, "-c", "input()"]
    with subprocess.Popen(sleeper, stdin=subprocess.PIPE, start_new_session=True) as stranger:

        def leave_stale_files():
            server.socket.parent.mkdir(exist_ok=True)
            server.socket.touch()
            server.socket.with_suffix(".sock.lock").write_text(f"{stranger.pid}\n")
            for name in ("process.pid", "mysqld.pid"):
                (server.folder / "run" / name).write_text(str(stranger.pid))

        leave_stale_files()
        assert not server.status().running
        assert not server.stop()
        leave_stale_files()
        assert recall(server.start()) == 7
        stranger.communicate(b"\n")
    assert stranger.returncode == 0


def test_options_reach_the_server_and_durability_is_untouched(server):
    with Sql(PrivateServer(server.folder, options=["--max-connections=33"]).start()) as sql:
        settings = sql.query("SELECT @@max_connections, @@innodb_flush_log_at_trx_commit")
    assert settings == [(33, 1)]


def test_a_failed_start_quotes_the_log(server):
    with pytest.raises(LocalServerError, match=r"(?s)did not start.*no-such-option"):
        PrivateServer(server.folder, options=["--no-such-option"]).start()
    assert not server.status().running


def test_somebody_elses_data_folder_is_not_touched(new_server):
    data = new_server.folder / "data"
    data.mkdir(parents=True)
    (data / "thesis.txt").touch()
    with pytest.raises(LocalServerError, match="will not run a server on it"):
        new_server.start()
    assert os.listdir(data) == ["thesis.txt"]


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LocalServerError, match=r"Cannot keep a server in .*file"):
        PrivateServer(tmp_path / "file" / "server").start()
