"""Server-sent events. A value is encoded once, however many viewers there are.

Each viewer has a short queue of references to those bytes. One that stops reading loses the oldest,
which does no harm, as every event carries the whole value. With no viewer, nothing here runs.
"""

import asyncio
import json
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic, TypeVar

from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from pegboard.threads import Feed
from pegboard.view.history import fields_of
from pegboard.web.errors import ServiceUnavailable

T = TypeVar("T")

BACKLOG = 16
HEARTBEAT_SECONDS = 3
_HEARTBEAT = b":\n\n"


def to_json(value: object) -> bytes:
    """Encodes as one line of ASCII, so that no name can split an event."""
    return json.dumps(value, default=fields_of, separators=(",", ":")).encode()


class Viewer(asyncio.Queue[bytes]):
    """The events that wait for one client. An empty one ends its stream."""

    def send(self, event: bytes) -> None:
        if self.qsize() >= BACKLOG:
            self.get_nowait()
        self.put_nowait(event)


class Subscribers:
    """Tracks the viewers of all of an app's streams, and limits their number."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.viewers: set[Viewer] = set()

    @contextmanager
    def subscribe(self) -> Iterator[Viewer]:
        if len(self.viewers) >= self.limit:
            raise ServiceUnavailable(
                f"The board has its limit of {self.limit} viewers. Try again soon."
            )
        self.viewers.add(viewer := Viewer())
        try:
            yield viewer
        finally:
            self.viewers.remove(viewer)


class Broadcast(Generic[T]):
    """Sends a feed's values to its viewers, on the web's loop. It listens only while it has any."""

    def __init__(self, name: str, feed: Feed[T], subscribers: Subscribers) -> None:
        self._name, self._feed, self._subscribers = name, feed, subscribers
        self._pending: deque[T] = deque(maxlen=BACKLOG)
        self._viewers: set[Viewer] = set()
        self._encoded: tuple[T, bytes] | None = None
        self._latest = b""

    def encode(self, value: T) -> bytes:
        if self._encoded is None or self._encoded[0] is not value:
            self._encoded = value, to_json(self._view_of(value))
        return self._encoded[1]

    @contextmanager
    def viewer(self) -> Iterator[Viewer]:
        with self._subscribers.subscribe() as viewer:
            if not self._viewers:
                self._start()
            self._viewers.add(viewer)
            viewer.send(self._latest)
            try:
                yield viewer
            finally:
                self._viewers.remove(viewer)
                if not self._viewers:
                    self._stop()

    def _view_of(self, value: T) -> object:
        return value

    def _listen(self, listener: Callable[[], object]) -> None:
        self._feed.listeners.append(listener)

    def _start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._listen(self._on_change)
        self._pending.clear()
        self._publish(self._feed.value)
        self._send_heartbeat()

    def _stop(self) -> None:
        self._feed.listeners.remove(self._on_change)
        self._heartbeat.cancel()

    def _on_change(self) -> None:
        """Queues the new value. Runs on the board's thread, which may outlive the loop."""
        self._pending.append(self._feed.value)
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._publish_pending)

    def _publish_pending(self) -> None:
        while self._pending:
            self._publish(self._pending.popleft())

    def _publish(self, value: T) -> None:
        event = b"event: %s\ndata: %s\n\n" % (self._name.encode(), self.encode(value))
        if event != self._latest:
            self._latest = event
            for viewer in self._viewers:
                viewer.send(event)

    def _send_heartbeat(self) -> None:
        """Sends a comment, so that a page can tell a quiet board from one with no power."""
        for viewer in filter(Viewer.empty, self._viewers):
            viewer.send(_HEARTBEAT)
        self._heartbeat = self._loop.call_later(HEARTBEAT_SECONDS, self._send_heartbeat)


class EventStream(StreamingResponse):
    """Streams a broadcast. FastAPI's own event routes would encode each event for every viewer."""

    media_type = "text/event-stream"

    def __init__(self, broadcast: Broadcast[Any]) -> None:
        super().__init__((), headers={"X-Accel-Buffering": "no"})
        self._broadcast = broadcast

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._broadcast.viewer() as viewer:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            # `Connection` cancels this when the client leaves.
            while event := await viewer.get():
                await send({"type": "http.response.body", "body": event, "more_body": True})
            await send({"type": "http.response.body"})
