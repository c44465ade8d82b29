"""Tells systemd that the board is up and, while its buttons work, that it is alive."""

import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress

from pegboard.devices.base import Clock
from pegboard.faults import Fault, FaultCode

_EXTEND_EVERY_MS, _EXTEND_BY_MS = 10_000, 300_000


class Watchdog:
    """Does nothing outside systemd.

    Failing LEDs and a lost link do not starve it. The drivers fix those by themselves, and a
    restart would only take away the page that explains them.
    """

    def __init__(
        self, environ: Mapping[str, str], clock: Clock, faults: Callable[[], tuple[Fault, ...]]
    ) -> None:
        self._address = environ.get("NOTIFY_SOCKET", "")
        self._every_ms = int(environ.get("WATCHDOG_USEC") or 0) // 2000
        self._faults = faults
        self._due_ms = 0 if self._address and self._every_ms else None
        self._clock, self._extend_at_ms = clock, 0

    def extend_start(self) -> None:
        """Asks for more time to start. Call it as often as progress is made."""
        if (now_ms := self._clock()) >= self._extend_at_ms:
            self._extend_at_ms = now_ms + _EXTEND_EVERY_MS
            self._notify(f"EXTEND_TIMEOUT_USEC={_EXTEND_BY_MS * 1000}")

    def announce_ready(self) -> None:
        self._notify("READY=1")

    def deadline(self) -> int | None:
        return self._due_ms

    def poll(self, now_ms: int) -> None:
        if self._due_ms is None or now_ms < self._due_ms:
            return
        self._due_ms = now_ms + self._every_ms
        if not any(fault.word is FaultCode.BUTTONS_FAILED for fault in self._faults()):
            self._notify("WATCHDOG=1")

    def _notify(self, message: str) -> None:
        if sys.platform == "linux" and self._address:
            address = "\0" + self._address[1:] if self._address[0] == "@" else self._address
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender, suppress(OSError):
                sender.sendto(message.encode(), socket.MSG_DONTWAIT, address)
