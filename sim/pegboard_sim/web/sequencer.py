"""Puts presses and releases back in order. A page sends them at once, so one can overtake."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pegboard.web.errors import ServiceUnavailable

TIMEOUT_SECONDS = 10
_REMEMBERED = 256


class Sequencer:
    """Runs each request after the one that it follows. Use it only on the web's loop."""

    def __init__(self) -> None:
        self._edges: dict[str, asyncio.Event] = {}

    @asynccontextmanager
    async def turn(self, name: str | None, follows: str | None) -> AsyncIterator[None]:
        """Begins once the edge that this one follows is done."""
        own = self._done(name) if name else asyncio.Event()
        try:
            if follows:
                await _wait_for(self._done(follows))
            yield
        finally:
            own.set()

    def _done(self, name: str) -> asyncio.Event:
        if name not in self._edges and len(self._edges) == _REMEMBERED:
            del self._edges[next(iter(self._edges))]
        return self._edges.setdefault(name, asyncio.Event())


async def _wait_for(earlier: asyncio.Event) -> None:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await earlier.wait()
    except TimeoutError:
        raise ServiceUnavailable("The edge that this one follows has not come.") from None
