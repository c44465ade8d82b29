"""A display driver for any output that is simply opened and written to.

The output may fail at any time, the start included. The fault is then reported, the output is
reopened until it works, and the rest of the board keeps working.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Protocol

from pegboard.devices.base import RETRY_MS, Clock, Driver
from pegboard.errors import Failure
from pegboard.faults import Fault, FaultCode

REPEAT_MS = 3000


class Output(Protocol):
    """`write` takes what `Display.show` takes. An error's text becomes a fault's detail."""

    def write(self, leds: Sequence[int]) -> None: ...

    def close(self) -> None: ...


class LeakyFailure(Failure):
    """A failed start that leaks memory or a file descriptor, so retries must back off."""


class RefreshedDisplay(Driver):
    """Sends the latest frame every `repeat_ms`, to fix a garbled one or a replugged supply."""

    def __init__(
        self,
        open_output: Callable[[], Output],
        length: int,
        clock: Clock,
        repeat_ms: int = REPEAT_MS,
    ) -> None:
        self._open_output, self._clock, self._repeat_ms = open_output, clock, repeat_ms
        self._output: Output | None = None
        self._latest: Sequence[int] = [0] * length
        self._faults: tuple[Fault, ...] = ()
        self._due_ms, self._retry_ms = 0, RETRY_MS
        self._send()

    @property
    def faults(self) -> tuple[Fault, ...]:
        return self._faults

    def show(self, leds: Sequence[int]) -> None:
        """While the output fails, frames wait for the next try, as a failing write can be slow."""
        self._latest = leds
        if self._output:
            self._send()

    def poll(self, now_ms: int) -> None:
        if now_ms >= self._due_ms:
            self._send()

    def deadline(self) -> int:
        return self._due_ms

    def close(self) -> None:
        self._latest = [0] * len(self._latest)
        self._send()
        self._close_output()

    def _send(self) -> None:
        try:
            self._output = self._output or self._open_output()
            self._output.write(self._latest)
        except Exception as error:
            self._close_output()
            self._faults = (Fault(FaultCode.LEDS_FAILED, str(error)),)
            self._retry_ms = 2 * self._retry_ms if isinstance(error, LeakyFailure) else RETRY_MS
            self._due_ms = self._clock() + self._retry_ms
        else:
            self._faults, self._retry_ms = (), RETRY_MS
            self._due_ms = self._clock() + self._repeat_ms

    def _close_output(self) -> None:
        output, self._output = self._output, None
        if output:
            with suppress(OSError):
                output.close()
