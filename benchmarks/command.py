"""The `spamsql` command, in a process of its own."""

import os
import subprocess
import sys


def start(url: str, *arguments: object) -> subprocess.Popen:
    return subprocess.Popen(
        [sys.executable, "-m", "spamsql", *map(str, arguments)],
        env=os.environ | {"SPAMSQL_URL": url},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )


def finish(process: subprocess.Popen) -> None:
    if process.wait():
        raise subprocess.CalledProcessError(process.returncode, process.args)


def run(url: str, *arguments: object) -> None:
    with start(url, *arguments) as process:
        finish(process)
