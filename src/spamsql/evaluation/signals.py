"""The signals that ask a command to stop, and a way to make them wait."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_STOPS = [it for it in signal.Signals if it.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def handling(handler: Callable[[int], None]) -> Iterator[None]:
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():  # No other gets signals.
            for number in _STOPS:
                if signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup
                    before = signal.signal(number, lambda number, frame: handler(number))
                    stack.callback(signal.signal, number, before)
        yield


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A Ctrl-C during the block takes effect after it."""
    waiting: list[int] = []
    try:
        with handling(waiting.append):
            yield
    finally:
        if waiting:
            signal.raise_signal(waiting[0])
