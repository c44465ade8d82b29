"""Runs a request's slow work off the event loop, and refuses it if the wait is too long."""

import asyncio
from collections.abc import Callable
from queue import Full
from typing import TypeVar

from pegboard.threads import Worker
from pegboard.web.refusals import Unavailable

T = TypeVar("T")

MOST_WAITING = 64


class SlowJobs:
    """The queue of requests for one resource, such as the disk.

    Requests wait at a lock and not in the worker's queue, so a cancelled one frees its place.
    """

    def __init__(self, resource: str, timeout_seconds: float) -> None:
        self._busy = f"The {resource} is busy. Try again soon."
        self._timeout_seconds = timeout_seconds
        self._places, self._lock = asyncio.Semaphore(MOST_WAITING), asyncio.Lock()
        self._worker = Worker(f"web {resource}", MOST_WAITING)

    async def run(self, job: Callable[[], T]) -> T:
        if self._places.locked():
            raise Unavailable(self._busy)
        try:
            async with self._places, asyncio.timeout(self._timeout_seconds), self._lock:
                return await asyncio.wrap_future(self._worker.submit(job))
        except (TimeoutError, Full):
            raise Unavailable(self._busy) from None
