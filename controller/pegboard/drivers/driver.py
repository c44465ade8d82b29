"""What the board needs from its buttons and LEDs, however they are attached.

A driver keeps no timer. The board polls it at its deadline, and whenever it calls `wake`, so the
same driver runs on the real clock and on virtual time.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from pegboard.errors import Failure
from pegboard.faults import Fault
from pegboard.play.controls import Input
from pegboard.play.sounds import Tone

RETRY_MS = 1000
"""How soon a part that has failed is tried again."""

Clock = Callable[[], int]
"""Monotonic milliseconds."""

Wake = Callable[[], None]
"""Asks for a poll soon. Safe to call from any thread."""


class Driver(Protocol):
    """Opening one may raise `Failure`. After that nothing raises: trouble shows in `faults`."""

    @property
    def name(self) -> str: ...

    @property
    def faults(self) -> tuple[Fault, ...]: ...

    @property
    def counters(self) -> Mapping[str, int]:
        """Totals that only grow, for the metrics."""

    def poll(self, now_ms: int) -> Sequence[Input]:
        """The inputs since the last poll, oldest first, each with the time of its own edge."""

    def deadline(self) -> int | None: ...

    def show(self, strip: Sequence[int]) -> None:
        """Takes 24 bits for each LED, in strip order, with the first bit on the wire highest."""

    def play(self, tones: Sequence[Tone]) -> None:
        """Sounds the tones in turn, in place of any that are sounding, if there is a piezo."""

    def close(self) -> None:
        """Turns the LEDs off and releases the hardware."""


class Strip(Protocol):
    """LEDs on the Pi's own pins. `write` takes what `Driver.show` takes, and may raise."""

    def write(self, strip: Sequence[int]) -> None: ...

    def close(self) -> None: ...


class LeakyFailure(Failure):
    """A failed start that leaks memory or a file descriptor, so retries must back off."""


def earliest(*deadlines: int | None) -> int | None:
    return min((deadline for deadline in deadlines if deadline is not None), default=None)
