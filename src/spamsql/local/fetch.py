"""Fetch conda-forge's build of MySQL, which needs neither root nor conda."""

import asyncio
import importlib.util
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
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
    try:
        # In a thread, as the caller may be inside an event loop of its own.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _install(f"{package} {series}.*", prefix)).result()
    except Exception as error:  # py-rattler's errors share no narrower base.
        raise LocalServerError(
            f"Could not fetch {package} {series} from conda-forge. Check the network, or put "
            f"MySQL 8.0+ or MariaDB 10.11+ on PATH. The cause: {error}"
        ) from error


async def _install(spec: str, prefix: Path) -> None:
    import rattler

    downloads = prefix.parent / "downloads"
    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        records, prefix, cache_dir=downloads / "packages", show_progress=sys.stderr.isatty()
    )
