"""Imports and runs the web server on its own thread, so that the game need not wait for it."""

import logging
import socket
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TYPE_CHECKING, Self

from pegboard.daemon.listener import PendingAddress, address_of, listen
from pegboard.errors import PegboardError

if TYPE_CHECKING:
    from fastapi import FastAPI

log = logging.getLogger(__name__)

_STOP_SECONDS = 2
_RETRY_SECONDS = 2.0


class WebThread:
    """Serves inside a `with` block. Early requests wait in the socket's backlog."""

    def __init__(
        self, listener: socket.socket | PendingAddress, make_app: Callable[[], "FastAPI"]
    ) -> None:
        self._listener = listener
        self._make_app = make_app
        self._stop: Future[None] = Future()
        self._thread = Thread(target=self._serve, name="web", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set_result(None)
        self._thread.join(_STOP_SECONDS)

    def _serve(self) -> None:
        given = self._listener
        listener = self._retry_listen(given) if isinstance(given, PendingAddress) else given
        if listener is None:
            return
        try:
            from pegboard.web.server import Server

            Server(self._make_app()).run(listener, self._stop)
        except Exception:
            log.exception("The web server stopped. The board plays on")
        finally:
            listener.close()

    def _retry_listen(self, address: PendingAddress) -> socket.socket | None:
        """Retries until the address binds, logging each new error. Returns None if stopped."""
        logged = ""
        while True:
            try:
                listener = listen(*address)
            except PegboardError as error:
                if str(error) != logged:
                    logged = str(error)
                    log.warning("The pages must wait, and the board plays on: %s", error)
            else:
                log.warning("The pages are now at %s/", address_of(listener))
                return listener
            if wait([self._stop], _RETRY_SECONDS).done:
                return None
