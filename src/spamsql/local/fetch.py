"""Fetch conda-forge's build of MySQL, which needs neither root nor conda."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from spamsql.errors import ConfigurationError, LocalServerError
from spamsql.local.folders import programs_folder

DEFAULT_SERIES = "8.4"


def fetch(package: str = "mysql-server", series: str = DEFAULT_SERIES) -> Path:
    """The folder with the package's programs. It is downloaded the first time only."""
    prefix = programs_folder() / f"{package}-{series}"
    # Installed files hold their own path, so the folder cannot be built aside and renamed.
    complete = prefix / ".complete"
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        if not complete.exists():
            shutil.rmtree(prefix, ignore_errors=True)
            _download(package, series, prefix)
            complete.touch()
    return prefix / "bin"


def _download(package: str, series: str, prefix: Path) -> None:
    if importlib.util.find_spec("rattler") is None:
        raise ConfigurationError(
            f"No usable {package} is on PATH, and fetching version {series} needs py-rattler. "
            "Install spamsql with its `local` extra, or run `pip install py-rattler`."
        )
    print(f"spamsql: fetching {package} {series} from conda-forge, once ...", file=sys.stderr)
    program = Path(__file__).with_name("download.py")
    done = subprocess.run(
        # -P keeps the program's neighbours from shadowing other packages.
        [sys.executable, "-P", program, f"{package} {series}.*", prefix],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        errors="replace",
    )
    if done.returncode != 0:
        cause = done.stdout.strip() or f"exit status {done.returncode}"
        raise LocalServerError(
            f"Could not fetch {package} {series} from conda-forge. Check the network, or put "
            f"MySQL 8.0+ or MariaDB 10.11+ on PATH. The cause: {cause}"
        )
