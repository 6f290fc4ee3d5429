"""The threads that make blocking calls for an event loop."""

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from spamsql.errors import CallTimeoutError

T = TypeVar("T")


class Workers:
    """Our own, so that a stuck database cannot fill the executor that the loop needs for DNS."""

    def __init__(self, size: int, timeout: float | None) -> None:
        self._size = size
        self._timeout = timeout
        # By process: after a fork, an executor would wait for threads that are no longer there.
        self._executors: dict[int, ThreadPoolExecutor] = {}

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        queued = time.monotonic()

        def unless_late() -> T:
            # Or the last in a queue would sit through the timeouts of all the others.
            if self._timeout and time.monotonic() - queued >= self._timeout:
                raise CallTimeoutError("Every worker thread stayed busy. Raise pool_size.")
            return work(*arguments)

        process = os.getpid()
        if process not in self._executors:
            self._executors[process] = ThreadPoolExecutor(self._size, "spamsql")
        return await asyncio.wrap_future(self._executors[process].submit(unless_late))
