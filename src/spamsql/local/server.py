"""Start, share and stop the server that lives in one folder."""

import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from spamsql.errors import ConfigurationError, LocalServerError
from spamsql.local import binary as binaries
from spamsql.local import datadir
from spamsql.local.connection import ensure_database, url_for
from spamsql.local.folders import make_private, socket_path
from spamsql.local.process import PATIENCE_SECONDS, POLL_SECONDS, Process


@dataclass(frozen=True)
class Status:
    running: bool
    folder: Path
    server: str | None
    """What made the data, such as "MySQL 8.4". None before the first start."""
    pid: int | None
    url: str | None


class PrivateServer:
    """A real server with its data in `folder`, on a socket that only this user can open.

    `binary` is a mysqld or mariadbd; by default one from PATH, else a fetched one. `options`
    follow, and so override, the usual ones whenever this object launches the server.
    `on_staying` is called when a server that was not meant to outlive a command now will.
    """

    def __init__(
        self,
        folder: str | Path,
        binary: str | Path | None = None,
        options: Sequence[str] = (),
        *,
        on_staying: Callable[[], None] = lambda: None,
    ) -> None:
        if os.name != "posix":
            raise ConfigurationError(
                "The private server needs Linux, macOS or WSL. Give the URL of a server instead."
            )
        self.folder = Path(folder).resolve()
        self.socket = socket_path(self.folder)
        self.url = url_for(self.socket)
        self._binary = binary
        self._options = list(options)
        self._on_staying = on_staying
        self._data = self.folder / "data"
        self._run = self.folder / "run"
        self._process = Process(self._run)
        # Holds the pid of the process whose `running()` block may stop the server.
        self._sole_user = self._run / "sole-user"

    def start(self) -> str:
        """Start the server unless it is running, and return its URL."""
        with self._exclusively():
            if self._ensure_running() or self._share():
                self._on_staying()
        return self.url

    @contextmanager
    def running(self) -> Iterator[str]:
        """Yield the URL; then stop a server started here, unless another process asked for it."""
        with self._exclusively():
            launched = self._ensure_running()
            if launched:
                self._sole_user.write_text(str(os.getpid()))
            elif self._share():
                self._on_staying()
        try:
            yield self.url
        finally:
            if launched:
                with self._exclusively():
                    if self._is_sole_user():
                        self._end(signal.SIGTERM)
                    elif self._process.is_alive():
                        self._on_staying()

    def stop(self) -> bool:
        """Shut the server down and wait for it. False if it was not running."""
        return self._stop_with(signal.SIGTERM)

    def kill(self) -> bool:
        """End the server as a crash would. False if it was not running."""
        return self._stop_with(signal.SIGKILL)

    def status(self) -> Status:
        with self._file_errors():
            maker, pid = datadir.maker_of(self._data), self._process.pid()
        if maker is None:
            return Status(False, self.folder, None, None, None)
        return Status(pid is not None, self.folder, str(maker), pid, self.url if pid else None)

    def _ensure_running(self) -> bool:
        """Whether this call had to launch the server."""
        if self._data.exists() and self._wait_until_ready():
            return False
        self._end(signal.SIGKILL)  # An initialisation may have outlived the command that ran it.
        make_private(self.socket.parent)
        binary = self._prepare_data()
        try:
            self._process.spawn([binary.path, *self._arguments()])
            if not self._wait_until_ready():
                raise self._process.failure(f"The private server ({binary.path}) did not start.")
        except BaseException:  # Ctrl-C too: nobody has been told of this server yet.
            self._end(signal.SIGKILL)
            raise
        return True

    def _prepare_data(self) -> binaries.Binary:
        given = binaries.require(self._binary) if self._binary else None
        maker = datadir.maker_of(self._data)
        if maker is None:
            choices = [given] if given else binaries.candidates()
            return datadir.create(self._data, choices, self._process, self._basic_arguments())
        if given and not given.opens_data_of(maker):
            raise ConfigurationError(f"{self._data} was made by {maker}, so {given} can't use it.")
        return given or binaries.for_data_of(maker)

    def _basic_arguments(self) -> list[str]:
        return [
            # The default may be a system folder that this user cannot read.
            f"--secure-file-priv={self._process.scratch}",
            *(["--user=root"] if os.geteuid() == 0 else []),
        ]

    def _arguments(self) -> list[str]:
        return [
            "--no-defaults",
            *self._basic_arguments(),
            f"--datadir={self._data}",
            f"--socket={self.socket}",
            f"--pid-file={self._run / 'mysqld.pid'}",
            "--skip-networking",
            "--loose-mysqlx=OFF",  # "loose", as MariaDB has no such plugin.
            *self._options,
        ]

    def _wait_until_ready(self) -> bool:
        """False if the server is not running, or exits meanwhile."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._process.is_alive():
            if ensure_database(self.socket):
                return True
            if time.monotonic() > deadline:
                raise self._process.failure(
                    f"The private server does not answer on {self.socket}. "
                    "Run `spamsql local stop` and try again."
                )
            time.sleep(POLL_SECONDS)
        return False

    def _is_sole_user(self) -> bool:
        return self._sole_user.exists() and self._sole_user.read_text() == str(os.getpid())

    def _share(self) -> bool:
        """Keep another process's `running()` block from stopping the server. True if one would."""
        if self._is_sole_user() or not self._sole_user.exists():
            return False
        self._sole_user.unlink()
        return True

    def _stop_with(self, signal_number: int) -> bool:
        if not self.folder.exists():
            return False
        with self._exclusively():
            return self._end(signal_number)

    def _end(self, signal_number: int) -> bool:
        was_running = self._process.end(signal_number)
        # MySQL will not start while the socket's lock file names any live process.
        for leftover in (self.socket, Path(f"{self.socket}.lock"), self._sole_user):
            leftover.unlink(missing_ok=True)
        if self.socket.parent != self._run:
            with suppress(OSError):
                self.socket.parent.rmdir()
        return was_running

    @contextmanager
    def _exclusively(self) -> Iterator[None]:
        from filelock import FileLock

        with self._file_errors():
            self.folder.mkdir(parents=True, exist_ok=True)
            make_private(self._run)
            with FileLock(self._run / "control.lock"):
                make_private(self.socket.parent)
                yield

    @contextmanager
    def _file_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise LocalServerError(f"Cannot keep a server in {self.folder}: {error}") from error
