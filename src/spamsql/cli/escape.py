"""A way out for a second Ctrl-C.

Python acts on a signal only after the C driver's call returns, which a slow query can put off for
an hour. A thread hears of it at once.
"""

import os
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from spamsql.cli import terminal

# Presses sooner than this are impatience, and must not cut the cleaning up short.
PATIENCE_SECONDS = 2


@contextmanager
def second_signal_exits() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    signals, bell = socket.socketpair()
    bell.setblocking(False)
    finished = threading.Event()
    before = signal.set_wakeup_fd(bell.fileno())
    threading.Thread(target=_watch, args=(signals, finished), daemon=True).start()
    try:
        yield
    finally:
        finished.set()
        signal.set_wakeup_fd(before)
        bell.close()


def _watch(signals: socket.socket, finished: threading.Event) -> None:
    with signals:
        if not signals.recv(1) or finished.wait(PATIENCE_SECONDS):
            return
        signals.setblocking(False)
        with suppress(BlockingIOError):
            signals.recv(4096)
        signals.setblocking(True)
        with suppress(OSError):  # The terminal may have gone.
            terminal.note(
                "spamsql: waiting for the server. Another Ctrl-C leaves at once, without cleaning"
                " up; the server may still finish its call."
            )
        if number := signals.recv(1):
            os._exit(128 + number[0])
