"""gpiozero's mock pins, with switches wired to them, that queue their edges as the kernel does."""

from collections import deque
from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin
from gpiozero.pins.pi import PiPin

_PI_4 = "c03114"


class _WiredPin(MockPin):  # type: ignore[misc]
    def __init__(self, factory: "Pins", info: Any) -> None:
        self._bcm = int(info.name.removeprefix("GPIO"))
        if self._bcm in factory.busy:
            raise OSError("another program holds it")
        super().__init__(factory, info)

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        # A mock pin jumps to its pull level when it is claimed; a real closed switch holds it.
        if self._bcm in self.factory.closed_switches:
            self.follow_switch()

    def follow_switch(self) -> None:
        """A closed switch sets the level, and an open one leaves it to the pull resistor."""
        is_closed = self._bcm in self.factory.closed_switches
        is_high = self.factory.closes_high if is_closed else self.pull == "up"
        (self.drive_high if is_high else self.drive_low)()

    def _call_when_changed(self) -> None:
        self.factory.queued.append((self, self.factory.edge_ms / 1000, self.state))


class Pins(MockFactory):  # type: ignore[misc]
    """Edges stay queued until `deliver_edges`. The twin's deadline stands in for their `files`."""

    files = ()

    def __init__(self, closes_high: bool = False) -> None:
        super().__init__(revision=_PI_4, pin_class=_WiredPin)
        self.closes_high = closes_high
        self.closed_switches: set[int] = set()
        self.busy: set[int] = set()
        self.edge_ms = 0
        self.queued: deque[tuple[_WiredPin, float, int]] = deque()
        self.catch_up: Callable[[], None] = lambda: None
        """Makes the edges that are overdue. Real switches do not wait for the process."""
        self._wired: dict[int, Any] = {}

    def close(self) -> None:
        self._wired.clear()
        self.queued.clear()
        super().close()

    def switch(self, number: int, closed: bool, at_ms: int) -> None:
        """Closes or opens the switch between a pin and ground, or 3.3 V."""
        if number not in self._wired:
            self._wired[number] = self.pin(number)
        pin = self._wired[number]
        self.edge_ms = at_ms
        if closed:
            self.closed_switches.add(number)
        else:
            self.closed_switches.discard(number)
        pin.follow_switch()
        # A mock pin remembers every edge, without end.
        pin.clear_states()

    def deliver_edges(self) -> None:
        self.catch_up()
        while self.queued:
            PiPin._call_when_changed(*self.queued.popleft())
