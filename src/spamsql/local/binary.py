"""Find the server program to run."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from spamsql.errors import ConfigurationError

MYSQL, MARIADB = "MySQL", "MariaDB"
_OLDEST = {MYSQL: (8, 0), MARIADB: (10, 11)}


@dataclass(frozen=True)
class Binary:
    path: Path
    kind: str
    series: tuple[int, int]

    def __str__(self) -> str:
        return f"{self.kind} {self.series[0]}.{self.series[1]}"

    def opens_data_of(self, maker: "Binary") -> bool:
        # MySQL upgrades its files for good, and refuses to skip a series. MariaDB reads older ones.
        if self.kind == maker.kind == MARIADB:
            return self.series >= maker.series
        return (self.kind, self.series) == (maker.kind, maker.series)


def identify(path: str | Path) -> Binary | None:
    """What the program says it is; None unless it runs and is a supported server."""
    try:
        banner = subprocess.check_output(
            [path, "--no-defaults", "--version"],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            errors="replace",
            timeout=60,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    if not (match := re.search(r" Ver (\d+)\.(\d+)(.*)", banner)):
        return None
    kind = MARIADB if MARIADB in match[3] else MYSQL
    series = int(match[1]), int(match[2])
    return Binary(Path(path).absolute(), kind, series) if series >= _OLDEST[kind] else None


def require(path: str | Path) -> Binary:
    if binary := identify(shutil.which(path) or path):
        return binary
    raise ConfigurationError(f"{path} does not run, or is not MySQL 8.0+ or MariaDB 10.11+.")


def candidates() -> Iterator[Binary]:
    """Servers for a new data folder, best first. Nothing is fetched until it is its turn."""
    from spamsql.local.fetch import fetch

    yield from _on_path()
    yield require(fetch() / "mysqld")


def for_data_of(maker: Binary) -> Binary:
    """A server for the data that `maker` made, though `maker` may have gone or been upgraded."""
    from spamsql.local.fetch import fetch

    if (same := identify(maker.path)) and same.opens_data_of(maker):
        return same
    for binary in _on_path():
        if binary.opens_data_of(maker):
            return binary
    if maker.kind == MYSQL:
        return require(fetch(series="{}.{}".format(*maker.series)) / "mysqld")
    raise ConfigurationError(
        f"The private server's data was made by {maker}, which is no longer at {maker.path}. "
        "Put its mariadbd on PATH, or set SPAMSQL_HOME to a new folder to start afresh."
    )


def _on_path() -> Iterator[Binary]:
    seen = set()  # MariaDB answers to both names.
    for folder in os.get_exec_path():
        for name in ("mysqld", "mariadbd"):
            path = shutil.which(name, path=folder)
            if path and (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                if binary := identify(path):
                    yield binary
