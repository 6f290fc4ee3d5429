"""Nothing is left running that the user has not been told how to stop."""

import subprocess
import sys

import pytest

from spamsql import local
from tests.support.sql import Sql

NOTICE = "spamsql local stop"


def in_another_process(code):
    command = [sys.executable, "-c", f"from spamsql import local\n{code}"]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=300)


def test_status_and_stop_create_nothing(new_server):
    assert local.status() == local.Status(False, new_server.folder, None, None, None)
    assert not local.stop()
    assert not new_server.folder.parent.exists()


def test_start_says_once_how_to_stop(server, capsys):
    url = local.start()
    [line] = capsys.readouterr().err.splitlines()
    assert NOTICE in line
    first = local.status()
    assert (first.running, first.url) == (True, url)
    assert local.start() == url
    assert local.status() == first
    assert capsys.readouterr().err == ""
    assert local.stop()
    assert not local.status().running


def test_running_stops_what_it_started_even_on_an_error(server, capsys):
    with pytest.raises(ZeroDivisionError), local.running() as url, Sql(url) as sql:
        1 / sql.value("SELECT 0")
    assert not local.status().running
    assert capsys.readouterr().err == ""


def test_running_leaves_a_server_that_was_there(server):
    local.start()
    with local.running():
        pid = local.status().pid
    assert pid is not None
    assert local.status().pid == pid


def test_a_block_may_ask_for_its_own_server_again(server):
    with local.running() as url:
        with local.running() as inner:
            assert inner == url == local.start()
        assert local.status().running
    assert not local.status().running


@pytest.mark.parametrize("use", ["local.start()", "with local.running(): pass"])
def test_running_leaves_a_server_that_another_process_began_to_use(server, capsys, use):
    with local.running():
        assert NOTICE in in_another_process(use).stderr
    assert local.status().running
    assert NOTICE in capsys.readouterr().err


def test_a_server_orphaned_by_a_crash_is_announced_at_its_next_use(server, capsys):
    in_another_process("import os\nwith local.running(): os._exit(0)")
    local.start()
    assert NOTICE in capsys.readouterr().err
