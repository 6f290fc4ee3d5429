import io
import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass

import pytest

from spamsql.cli import main
from tests.support.messages import EXAMPLES


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        [only] = self.objects
        return only


@pytest.fixture
def bare(capsys, monkeypatch, tmp_path):
    """`bare("check", "hi")` runs the command in an empty folder, with no database named."""
    monkeypatch.delenv("SPAMSQL_URL", raising=False)
    monkeypatch.setenv("SPAMSQL_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        capsys.readouterr()
        return Run(main([str(it) for it in arguments]), *capsys.readouterr())

    return run


@pytest.fixture
def cli(bare, database_url, uid):
    """The same on the tests' database, for the test's own user."""
    return lambda *arguments, **more: bare("--url", database_url, "-u", uid, *arguments, **more)


@pytest.fixture
def trained(spam_filter, uid):
    spam_filter.learn_many(uid, [(*it[:2], f"doc-{n}") for n, it in enumerate(EXAMPLES)])


@pytest.fixture
def save(tmp_path):
    """`save(content, name)` writes a file, and gives its name."""

    def save(content, name="in.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, "utf-8")
        return name

    return save


@pytest.fixture
def spawn(tmp_path):
    """The command as a process of its own."""

    def heed_ctrl_c():  # A test run in the background would pass on that it is ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    @contextmanager
    def spawn(*arguments, **streams):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        command = [sys.executable, "-m", "spamsql", *map(str, arguments)]
        with subprocess.Popen(
            command, cwd=tmp_path, text=True, preexec_fn=heed_ctrl_c, **streams
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    return spawn
