"""One background process, which other commands can find and stop."""

import os
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from spamsql.errors import LocalServerError

# Long enough for crash recovery, or for a shutdown, on a slow disk.
PATIENCE_SECONDS = 180
POLL_SECONDS = 0.05


class Process:
    """The process inherits a lock on its pid file, and so holds it exactly as long as it lives.

    After a crash or a reboot the old pid may be a stranger's. The lock is then free, so that
    pid is never trusted or signalled.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scratch = folder / "tmp"
        self._pid_file = folder / "process.pid"
        self.log = folder / "server.log"

    def spawn(self, command: Sequence[str | Path]) -> subprocess.Popen[bytes]:
        import fcntl  # Here, so that the package can be imported on Windows.

        self.scratch.mkdir(exist_ok=True)
        with self._pid_file.open("w") as pid_file, self.log.open("w") as log:
            fcntl.flock(pid_file, fcntl.LOCK_EX)
            child = subprocess.Popen(
                command,
                cwd=self.folder,
                # MariaDB deletes the temporary tables that it finds there, even another server's.
                env={**os.environ, "TMPDIR": str(self.scratch)},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[pid_file.fileno()],
                start_new_session=True,  # Ctrl-C on one command must not stop a shared server.
            )
            pid_file.write(str(child.pid))
        threading.Thread(target=child.wait, daemon=True).start()  # Leaves no zombie.
        return child

    def is_alive(self) -> bool:
        import fcntl

        try:
            with self._pid_file.open() as pid_file:
                fcntl.flock(pid_file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        except FileNotFoundError:
            pass
        return False

    def pid(self) -> int | None:
        text = self._pid_file.read_text() if self.is_alive() else ""
        return int(text) if text else None

    def end(self, signal: int) -> bool:
        """Signal the process and its children, and wait for them. False if there was none."""
        if not self.is_alive():
            return False
        if pid := self.pid():
            with suppress(ProcessLookupError):
                os.killpg(pid, signal)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.is_alive():
            if time.monotonic() > deadline:
                raise self.failure(f"The private server (process {pid}) did not stop.")
            time.sleep(POLL_SECONDS)
        return True

    def failure(self, what: str) -> LocalServerError:
        tail = self.log.read_text(errors="replace").splitlines()[-15:]
        return LocalServerError("\n".join([f"{what} The end of {self.log}:", *tail]))
