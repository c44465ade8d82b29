"""The main thread: it sleeps until the earliest deadline or the next press, and owns the signals.

The web stack has a thread of its own, so no viewer or request can stand in the way of a press.
"""

import logging
import signal
import socket
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from select import select
from typing import Protocol

from pegboard.devices.base import Clock, earliest
from pegboard.threads import Inbox

log = logging.getLogger(__name__)

# On Windows a waiting thread hears no Ctrl-C until it wakes.
_LONGEST_WAIT_MS = 500 if sys.platform == "win32" else 60_000
# How long another thread may keep the interpreter from a press. Python's default is 5 ms.
_SWITCH_SECONDS = 0.0005
_MOST_ERRORS, _CALM_MS = 20, 10_000
_STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


class Part(Protocol):
    def poll(self, now_ms: int) -> object: ...

    def deadline(self) -> int | None: ...


class Loop:
    def __init__(self, clock: Clock) -> None:
        self.inbox = Inbox()
        self.on_error: Callable[[Exception], None] = lambda error: None
        self._clock = clock
        self._stopping = False
        self._errors_at_ms: deque[int] = deque(maxlen=_MOST_ERRORS)

    def stop(self) -> None:
        """Ends `run`. May be called from any thread."""
        self._stopping = True
        self.inbox.wake()

    @contextmanager
    def stopped_by_signals(self) -> Iterator[None]:
        # A signal that was ignored, as under nohup, stays so, but for a shell's background Ctrl-C.
        wanted = (
            number
            for number in _STOP_SIGNALS
            if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN
        )
        before = {number: signal.signal(number, lambda *_: self.stop()) for number in wanted}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def run(self, *parts: Part, files: Callable[[], Sequence[int]] = tuple) -> None:
        """Polls the parts in order, until stopped. One of them must drain the inbox.

        It sleeps until a deadline, a post to the inbox, or until one of the `files` is readable.
        """
        sys.setswitchinterval(_SWITCH_SECONDS)
        bell, button = socket.socketpair()
        with bell, button:
            button.setblocking(False)
            self.inbox.on_post = partial(_ring, button)
            while not self._stopping:
                self._poll(parts)
                due_ms = earliest(*(part.deadline() for part in parts))
                wait_ms = _LONGEST_WAIT_MS if due_ms is None else due_ms - self._clock()
                if self.inbox.is_empty and not self._stopping:
                    seconds = max(0, min(wait_ms, _LONGEST_WAIT_MS)) / 1000
                    if bell.fileno() in select([bell.fileno(), *files()], [], [], seconds)[0]:
                        bell.recv(4096)

    def _poll(self, parts: tuple[Part, ...]) -> None:
        """Polls each part, and survives its errors.

        One error costs one event. A stream of them ends the process, for systemd to restart.
        """
        try:
            for part in parts:
                part.poll(self._clock())
        except Exception as error:
            errors = self._errors_at_ms
            errors.append(self._clock())
            if len(errors) == _MOST_ERRORS and errors[-1] - errors[0] < _CALM_MS:
                raise
            log.exception("The board met an error")
            self.on_error(error)
            self.inbox.wake()


def _ring(button: socket.socket) -> None:
    # A full socket has rung already, and a closed one has no loop to wake.
    with suppress(OSError):
        button.send(b".")
