"""Create a data folder, all or nothing, and remember which server made it."""

import json
import os
import shutil
import signal
from collections.abc import Iterable, Sequence
from pathlib import Path

from spamsql.errors import ConfigurationError, LocalServerError
from spamsql.local.binary import MYSQL, Binary
from spamsql.local.process import Process

_RECORD = "made-by.json"


def maker_of(data: Path) -> Binary | None:
    """None if there is no data folder yet."""
    if not data.exists():
        return None
    try:
        record = json.loads((data / _RECORD).read_text())
        major, minor = record["series"]
        return Binary(Path(record["path"]), record["kind"], (major, minor))
    except (FileNotFoundError, KeyError, TypeError, ValueError) as error:
        raise LocalServerError(
            f"{data} has no valid {_RECORD}, so spamsql will not run a server on it. "
            "Move it away, or set SPAMSQL_HOME to another folder."
        ) from error


def create(
    data: Path, binaries: Iterable[Binary], process: Process, options: Sequence[str]
) -> Binary:
    """Initialise `data` with the first server that can, and return that server."""
    failures: list[str] = []
    try:
        # One on PATH may be unable to: AppArmor confines Ubuntu's to the system's data folder.
        for binary in binaries:
            try:
                _initialise(data, binary, process, options)
                return binary
            except LocalServerError as error:
                failures.append(str(error))
    except (ConfigurationError, LocalServerError) as error:
        raise type(error)("\n".join([*failures, str(error)])) from error
    raise LocalServerError("\n".join(failures))


def _initialise(data: Path, binary: Binary, process: Process, options: Sequence[str]) -> None:
    # Built aside and renamed, so that an interruption cannot leave half a data folder.
    draft = process.folder / "unfinished-data"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    try:
        if process.spawn(_command(binary, draft, options)).wait() != 0:
            raise process.failure(f"{binary.path} could not create the data folder.")
    finally:
        process.end(signal.SIGKILL)
    with (draft / _RECORD).open("w") as record:
        json.dump({"path": str(binary.path), "kind": binary.kind, "series": binary.series}, record)
        record.flush()
        os.fsync(record)
    draft.rename(data)


def _command(binary: Binary, draft: Path, options: Sequence[str]) -> list[str | Path]:
    if binary.kind == MYSQL:
        return [
            binary.path,
            "--no-defaults",
            "--initialize-insecure",
            f"--datadir={draft}",
            *options,
        ]
    return [
        _mariadb_installer(binary),
        "--no-defaults",
        f"--datadir=./{draft.name}",  # Relative, as the script splits a path at its spaces.
        "--auth-root-authentication-method=normal",
        "--skip-test-db",
        "--skip-name-resolve",
    ]


def _mariadb_installer(binary: Binary) -> str:
    base = binary.path.resolve().parent.parent
    folders = [str(base / "bin"), str(base / "scripts"), *os.get_exec_path()]
    if found := shutil.which("mariadb-install-db", path=os.pathsep.join(folders)):
        return found
    raise LocalServerError(f"{binary.path} needs mariadb-install-db, which is not installed.")
