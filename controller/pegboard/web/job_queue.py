"""Runs a request's slow work off the event loop, and refuses it if the wait is too long."""

import asyncio
from collections.abc import Callable
from queue import Full
from typing import TypeVar

from pegboard.threads import Worker
from pegboard.web.errors import ServiceUnavailable

T = TypeVar("T")

MAX_WAITING = 64


class JobQueue:
    """The queue of requests for one resource, such as the disk.

    Requests wait at a lock and not in the worker's queue, so a cancelled one frees its place.
    """

    def __init__(self, resource: str, timeout_seconds: float) -> None:
        self._busy = f"The {resource} is busy. Try again soon."
        self._timeout_seconds = timeout_seconds
        self._places, self._lock = asyncio.Semaphore(MAX_WAITING), asyncio.Lock()
        self._worker = Worker(f"web {resource}", MAX_WAITING)

    async def run(self, job: Callable[[], T]) -> T:
        if self._places.locked():
            raise ServiceUnavailable(self._busy)
        try:
            async with self._places, asyncio.timeout(self._timeout_seconds), self._lock:
                return await asyncio.wrap_future(self._worker.submit(job))
        except (TimeoutError, Full):
            raise ServiceUnavailable(self._busy) from None
