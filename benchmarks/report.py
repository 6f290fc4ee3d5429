"""Markdown on standard output, progress on standard error."""

import os
import platform
import sys
from collections.abc import Iterable, Sequence

import mysql.connector
import psutil
from cpuinfo import get_cpu_info


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Floats get three significant digits; None leaves a cell empty."""
    print(f"### {title}\n")
    print(_line(header))
    print("|" + "---|" * len(header))
    for row in rows:
        print(_line([*row, *[None] * (len(header) - len(row))]))
    print(flush=True)


def at_most(figure: float, target: float, unit: str = "") -> tuple[str, str, str]:
    """Three cells: the figure, the target, and "met" or "missed"."""
    return f"{cell(figure)}{unit}", f"≤ {round(target, 4):g}{unit}", _outcome(figure <= target)


def at_least(figure: float, target: float, unit: str = "") -> tuple[str, str, str]:
    return f"{cell(figure)}{unit}", f"≥ {round(target, 4):g}{unit}", _outcome(figure >= target)


def setting(*programs: str) -> None:
    """The versions and the hardware behind a run's figures."""
    driver = "C extension" if mysql.connector.HAVE_CEXT else "pure Python"
    software = [
        *programs,
        f"Python {platform.python_version()}",
        f"mysql-connector-python {mysql.connector.__version__} ({driver})",
    ]
    print(
        f"Measured with {', '.join(software)}; on {platform.system()}, {os.cpu_count()} cores of"
        f" {get_cpu_info().get('brand_raw', platform.machine())},"
        f" {psutil.virtual_memory().total / 2**30:.0f} GiB.\n",
        flush=True,
    )


def progress(message: str) -> None:
    print(f"... {message}", file=sys.stderr, flush=True)


def cell(value: object) -> str:
    if isinstance(value, float) and value:
        return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:#.3g}"
    if isinstance(value, int | float):
        return f"{value:,.0f}"
    return "" if value is None else str(value)


def _outcome(met: bool) -> str:
    return "met" if met else "**missed**"


def _line(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(cell, cells))} |"
