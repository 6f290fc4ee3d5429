"""The `spamsql` command, in a process of its own."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def running(url: str, *arguments: object) -> Iterator[subprocess.Popen]:
    """Waits for the command afterwards, and shows what it said only if it failed."""
    with tempfile.TemporaryFile("w+") as said:
        with subprocess.Popen(
            [sys.executable, "-m", "spamsql", *map(str, arguments)],
            env=os.environ | {"SPAMSQL_URL": url},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=said,
        ) as process:
            yield process
        if process.returncode:
            said.seek(0)
            raise SystemExit(f"`spamsql {arguments[0]}` failed:\n{said.read()}")


def run(url: str, *arguments: object) -> None:
    with running(url, *arguments):
        pass
