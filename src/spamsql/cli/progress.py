"""A progress bar that appears only on a terminal, and only once the work has proved long."""

import itertools
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click

from spamsql.cli.terminal import excerpt, printable

QUIET_SECONDS = 0.5
REDRAW_SECONDS = 0.1


@contextmanager
def progress(label: str, *, hidden: bool = False) -> Iterator[Callable[[int, int | None], None]]:
    """Yields a function to call with how much is done, and of how much if that is known."""
    if hidden or not sys.stderr.isatty():
        yield lambda done, total: None
        return
    with ExitStack() as stack:
        bar, due = None, time.monotonic() + QUIET_SECONDS

        def advance(done: int, total: int | None) -> None:
            nonlocal bar, due
            if time.monotonic() < due:
                return
            due = time.monotonic() + REDRAW_SECONDS
            if bar is None or bar.length != total:
                stack.close()  # A new total is a new stage of the work.
                bar = click.progressbar(
                    itertools.count(),
                    length=total,
                    label=printable(excerpt(label, 30)),
                    show_pos=total is None,
                    width=24,
                    file=sys.stderr,
                )
                stack.enter_context(bar)
            bar.update(done - bar.pos)

        yield advance
        if bar is not None and bar.length:
            bar.update(bar.length - bar.pos)
