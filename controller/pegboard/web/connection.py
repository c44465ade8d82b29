"""Limits the time, memory and work that one client's connection can take.

uvicorn closes a connection that is idle between requests. Beyond that, a client is dropped if it
takes too long over a request, stops reading, or sends far ahead of the replies. Once it has gone,
a request that only reads is cancelled, and with it any work that is queued for it.

This extends uvicorn's internals, which is why pyproject.toml pins its minor version.
"""

import asyncio
import socket
import sys
from contextlib import suppress
from typing import Any

import h11
from starlette.types import Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from pegboard.web.errors import http_date, raw_error_response
from pegboard.web.middleware import COMMON_ERRORS, MAX_ADDRESS_BYTES, MAX_HEAD_BYTES

REQUEST_SECONDS = 10
STALL_SECONDS = 30
MAX_PIPELINED_BYTES = 65_536

_BUFFER_BYTES = 16_384


class Connection(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        _set_socket_options(transport)
        self.app = self._run_app
        self._read_tasks: set[asyncio.Task[Any] | None] = set()
        self._request_timer = self.loop.call_later(
            REQUEST_SECONDS, self._close_if_request_incomplete
        )

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._unset_keepalive_if_required()
        for pending in filter(None, (self._request_timer, *self._read_tasks)):
            pending.cancel()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if len(self.conn.trailing_data[0]) > MAX_PIPELINED_BYTES:
            self.transport.abort()
        elif self.conn.their_state is h11.DONE:
            # uvicorn stops reading at a pipelined request, and so would not see the client leave.
            self.flow.resume_reading()

    def on_response_complete(self) -> None:
        self._request_timer.cancel()
        self._request_timer = self.loop.call_later(
            REQUEST_SECONDS, self._close_if_request_incomplete
        )
        super().on_response_complete()
        self.flow.resume_reading()

    def send_400_response(self, msg: str) -> None:
        """Rejects invalid HTTP. uvicorn's own method fails if the app already has the request."""
        if self.cycle:
            self.cycle.disconnected = True
            self.cycle.waiting_for_100_continue = False
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            self.transport.write(_parse_error_response(self.conn.trailing_data[0]))
        self.transport.close()

    async def _run_app(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Runs the app for one request. HEAD is a GET that is cancelled after its headers."""

        async def send_headers_only(message: Message) -> None:
            await send(message)
            await send({"type": "http.response.body"})
            raise asyncio.CancelledError

        task = asyncio.current_task()
        self.cycle.default_headers = [(b"date", http_date().encode())]
        # The simulator's posts run to their end, or a button could be left down.
        if scope["method"] in ("GET", "HEAD"):
            if self not in self.connections:
                return
            self._read_tasks.add(task)
        # uvicorn would log a cancellation as a fault.
        with suppress(asyncio.CancelledError):
            try:
                if scope["method"] == "HEAD":
                    as_get = {**scope, "method": "GET"}
                    await self.config.loaded_app(as_get, receive, send_headers_only)
                else:
                    await self.config.loaded_app(scope, receive, send)
            finally:
                self._read_tasks.discard(task)

    def _close_if_request_incomplete(self) -> None:
        """Closes the connection, as uvicorn would wait for ever for the rest of a request."""
        if not self.cycle or self.cycle.response_complete or self.cycle.more_body:
            # This waits for what is unsent, as long as the client goes on reading it.
            self.transport.close()


def _parse_error_response(unparsed: bytes) -> bytes:
    if len(unparsed) <= MAX_HEAD_BYTES:
        return raw_error_response(400, "The request is not valid HTTP.")
    status = 431 if b"\n" in unparsed[:MAX_ADDRESS_BYTES] else 414
    return raw_error_response(status, COMMON_ERRORS[status])


def _set_socket_options(transport: asyncio.Transport) -> None:
    # Pauses the sender while anything is unsent, so that replies do not pile up in memory.
    transport.set_write_buffer_limits(0)
    with suppress(OSError):
        sock = transport.get_extra_info("socket")
        # asyncio skips this for a listener that named no protocol, and each reply then waits 40 ms.
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # Left alone, the kernel holds megabytes for each client.
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)
        if sys.platform == "linux":
            # Drops a client that stops reading, and a phone that leaves the network.
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALL_SECONDS * 1000)
