"""A peer's process and folder, which both end with the run."""

import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 120


@contextmanager
def workspace() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="spamsql-peer-") as folder:
        yield Path(folder)


@contextmanager
def started(command: Sequence[str | Path], **options: Any) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def await_port(process: subprocess.Popen, port: int, greeting: bytes) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with (
            suppress(ConnectionError),
            socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as connection,
        ):
            connection.sendall(greeting)
            if connection.recv(1024):
                return
        time.sleep(0.1)
    raise SystemExit(f"{process.args[0]} did not start.")


def output(*command: str) -> str:
    return subprocess.check_output(command, text=True)
