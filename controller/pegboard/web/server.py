"""The web server: accepts connections up to a limit, and passes them to uvicorn.

uvicorn handles HTTP, but its `Server` is not used. That wakes ten times a second, waits for
viewers when it stops, and accepts every waiting connection before it counts them, which can leave
the database without a file to open.
"""

import asyncio
import logging
import socket
import sys
from concurrent.futures import Future
from contextlib import suppress
from typing import NoReturn

import uvicorn
from fastapi import FastAPI
from uvicorn.server import ServerState

from pegboard.web.app import subscribers_of
from pegboard.web.connection import Connection
from pegboard.web.errors import raw_error_response
from pegboard.web.middleware import MAX_HEAD_BYTES

log = logging.getLogger(__name__)

SPARE_CONNECTIONS = 96
# For the database, the drivers, the broker and imports.
RESERVED_FILES = 64

_BACKLOG = 2048
_WINDOWS_SELECT_LIMIT = 512
_ACCEPT_RETRY_SECONDS = 0.1
_SHUTDOWN_SECONDS = 0.05


class Server:
    """Serves one app. It leaves signals alone, so it can run on any thread."""

    def __init__(self, app: FastAPI) -> None:
        self._config, self._state = _config(app), ServerState()
        self._subscribers = subscribers_of(app)
        self._max_connections = self._fit_file_limit()

    def run(self, listener: socket.socket, stop: Future[None]) -> None:
        """Serves until another thread completes `stop`, and closes the listener."""
        with listener:
            listener.setblocking(False)
            listener.listen(_BACKLOG)
            # Windows's default loop logs a traceback when a browser resets its connection.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self._serve(listener, stop))

    def _fit_file_limit(self) -> int:
        """Gives the most connections, and lowers the most viewers if files are short."""
        wanted, files = self._subscribers.limit + SPARE_CONNECTIONS, _file_limit()
        room = max(files - RESERVED_FILES, files // 4)
        if wanted <= room:
            return wanted
        if (viewers := room * 3 // 4) < self._subscribers.limit:
            log.warning("The limit of %d open files leaves room for %d viewers.", files, viewers)
            self._subscribers.limit = viewers
        return room

    async def _serve(self, listener: socket.socket, stop: Future[None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            accepting = tasks.create_task(self._accept(listener))
            await asyncio.shield(asyncio.wrap_future(stop))
            accepting.cancel()
        await self._close_connections()

    async def _accept(self, listener: socket.socket) -> NoReturn:
        loop = asyncio.get_running_loop()
        while True:
            try:
                client, _ = await loop.sock_accept(listener)
            except OSError as error:
                log.warning("A connection could not be accepted: %s", error)
                await asyncio.sleep(_ACCEPT_RETRY_SECONDS)
                continue
            if len(self._state.connections) < self._max_connections:
                await self._admit(client)
            else:
                await _reject(client)

    async def _admit(self, client: socket.socket) -> None:
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: Connection(self._config, self._state, app_state={}), client
            )
        except OSError:
            client.close()

    async def _close_connections(self) -> None:
        """Ends the event streams, waits briefly for them, and aborts every connection left."""
        for viewer in self._subscribers.viewers:
            viewer.send(b"")
        if requests := self._state.tasks:
            await asyncio.wait(requests, timeout=_SHUTDOWN_SECONDS)
        while connections := list(self._state.connections):
            for connection in connections:
                connection.transport.abort()
            await asyncio.sleep(0)


async def _reject(client: socket.socket) -> None:
    with client, suppress(OSError):
        client.send(
            raw_error_response(503, "The board has its limit of connections. Try again soon.")
        )
        # Closing with a request unread resets the connection, and some clients lose the reply.
        client.recv(MAX_HEAD_BYTES)
    # While clients are waiting, accepting gives no other task a turn.
    await asyncio.sleep(0)


def _file_limit() -> int:
    if sys.platform == "win32":
        return _WINDOWS_SELECT_LIMIT
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if files == resource.RLIM_INFINITY else files


def _config(app: FastAPI) -> uvicorn.Config:
    config = uvicorn.Config(
        app,
        http=Connection,
        ws="none",
        lifespan="off",
        proxy_headers=False,
        h11_max_incomplete_event_size=MAX_HEAD_BYTES,
        log_config=None,
        # A stranger's malformed requests would otherwise fill the card with warnings.
        log_level="error",
        access_log=False,
    )
    config.load()
    return config
