"""Where the private server keeps its data, its programs and its socket."""

import hashlib
import os
import stat
from pathlib import Path

import platformdirs

from spamsql.errors import LocalServerError

# macOS allows 104 bytes with the closing NUL; Linux allows 108.
_LONGEST_SOCKET_PATH = 103


def server_folder() -> Path:
    home = os.environ.get("SPAMSQL_HOME") or platformdirs.user_data_dir("spamsql")
    return Path(home).expanduser() / "server"


def programs_folder() -> Path:
    """Fetched programs are a cache: all of a user's servers share them, and they can be deleted."""
    return platformdirs.user_cache_path("spamsql")


def socket_path(folder: Path) -> Path:
    beside_data = folder / "run" / "mysql.sock"
    if len(os.fsencode(beside_data)) <= _LONGEST_SOCKET_PATH:
        return beside_data
    # Not TMPDIR, which differs between a terminal and cron: both must find the same socket.
    name = hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
    return Path(f"/tmp/spamsql-{os.geteuid()}-{name}/mysql.sock")


def make_private(folder: Path) -> None:
    """Create a folder that only this user can enter, or close one that exists."""
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.geteuid():
        raise LocalServerError(
            f"{folder} is a link or belongs to another user, so it cannot keep the server "
            "private. Run as its owner, or set SPAMSQL_HOME to a folder of your own."
        )
    folder.chmod(0o700)
