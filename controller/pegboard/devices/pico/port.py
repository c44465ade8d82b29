"""A serial port that never keeps the board waiting.

Finding, opening and writing can each block in pyserial, so one thread does those. Another watches
for bytes, and wakes the board. Bytes leave the system's buffer only under a lock, without waiting,
and `read` empties that buffer too: it gives all that has arrived, whether or not a thread has run.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from queue import SimpleQueue
from select import select
from socket import socket, socketpair
from threading import Lock, Thread
from typing import Any, Protocol

from pegboard.devices.base import Wake

MAX_UNREAD = 4096
_LINGER_SECONDS = 1.0
_MAX_READS = 16
# On Windows a port has no descriptor to wait on, so it is polled this often.
_POLL_SECONDS = 0.004


class Port(Protocol):
    """Calls its `wake` when there are bytes to read, or when it has broken."""

    def read(self) -> bytes:
        """Whatever has arrived. Raises `OSError` if the port did not open, or has broken."""

    def write(self, data: bytes) -> None: ...

    def close(self, linger: bool = False) -> None:
        """Closes the port. With `linger`, waits briefly for pending writes."""


class ThreadedPort:
    """A serial port that never makes the board wait.

    `connect` gives a pyserial port whose reads do not wait.
    """

    def __init__(self, connect: Callable[[], Any], wake: Wake) -> None:
        self._wake = wake
        self._lock = Lock()
        self._serial: Any = None
        self._unread = b""
        self._error: Exception | None = None
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._writer = Thread(target=self._serve, args=(connect,), name="pico-write", daemon=True)
        self._writer.start()

    def read(self) -> bytes:
        self._collect()
        if self._error:
            raise OSError(_reason(self._error))
        with self._lock:
            data, self._unread = self._unread, b""
        return data

    def write(self, data: bytes) -> None:
        self._outbox.put(data)

    def close(self, linger: bool = False) -> None:
        self._outbox.put(None)
        if linger:
            self._writer.join(_LINGER_SECONDS)

    def _serve(self, connect: Callable[[], Any]) -> None:
        # After an unplug pyserial may raise termios.error, which is no OSError.
        try:
            self._write_until_closed(connect())
        except Exception as error:
            self._fail(error)

    def _write_until_closed(self, serial: Any) -> None:
        with serial, self._watching(serial):
            try:
                for data in iter(self._outbox.get, None):
                    serial.write(data)
            except Exception:
                # Linux holds up a close for 30 s while there are bytes that the Pico will not take.
                with suppress(Exception):
                    serial.reset_output_buffer()
                raise

    @contextmanager
    def _watching(self, serial: Any) -> Iterator[None]:
        stopper, stop = socketpair()
        watcher = Thread(target=self._watch, args=(serial, stop), name="pico-watch", daemon=True)
        with stop:
            self._serial = serial
            watcher.start()
            try:
                yield
            finally:
                with self._lock:
                    self._serial = None
                stopper.close()
                watcher.join()

    def _watch(self, serial: Any, stop: socket) -> None:
        try:
            serial.fileno()
            watched, timeout = [stop, serial], None
        except OSError:
            watched, timeout = [stop], _POLL_SECONDS
        try:
            while not self._error and stop not in select(watched, [], [], timeout)[0]:
                if self._collect():
                    self._wake()
        except Exception as error:
            self._fail(error)

    def _collect(self) -> bool:
        """Moves what has arrived to `_unread`, and says whether there was any."""
        try:
            with self._lock:
                reads = iter(partial(self._serial.read, MAX_UNREAD), b"") if self._serial else ()
                data = b"".join(islice(reads, _MAX_READS))
                self._unread = (self._unread + data)[-MAX_UNREAD:]
        except Exception as error:
            self._fail(error)
            return False
        return bool(data)

    def _fail(self, error: Exception) -> None:
        self._error = self._error or error
        # The board's loop may have ended. If it lives, its next deadline finds the error.
        with suppress(Exception):
            self._wake()


def _reason(error: Exception) -> str:
    return str(error.args[-1]) if error.args else type(error).__name__
