"""A gpiozero pin factory for inputs, which reads the kernel's line events through gpiod.

The kernel stamps each edge in its interrupt handler, and queues it on the line's file. The board's
own loop sleeps on those files, so idle buttons cost nothing, and no thread stands before a press.
"""

import time
from selectors import EVENT_READ, DefaultSelector
from typing import Any, NamedTuple

from gpiozero import PinFixedPull, PinInvalidFunction
from gpiozero.pins.local import get_pi_revision
from gpiozero.pins.pi import PiFactory, PiPin

from pegboard.devices.gpio.chip import CONSUMER, holder_of

# The kernel's own 16 would lose taps in a stall, as one bouncing tap can make that many edges.
_QUEUED_EDGES = 256
_BIASES = {"up": "PULL_UP", "down": "PULL_DOWN", "floating": "DISABLED"}


class _Edge(NamedTuple):
    nanoseconds: int
    is_high: bool
    pin: "GpiodPin"


class GpiodFactory(PiFactory):  # type: ignore[misc]
    """A pin factory that owns `chip`. Ticks are CLOCK_MONOTONIC seconds, like the events' times."""

    def __init__(self, gpiod: Any, chip: Any) -> None:
        super().__init__()
        self.pin_class = GpiodPin
        self.gpiod, self.chip = gpiod, chip
        self._error: OSError | None = None
        self._lines: Any = DefaultSelector()

    @property
    def files(self) -> tuple[int, ...]:
        """The epoll descriptor, which is readable while there is an edge to deliver."""
        return (self._lines.fileno(),)

    def deliver_edges(self) -> None:
        """Calls back for each queued edge, oldest first. Raises once any line has failed."""
        edges = [edge for key, _ in self._lines.select(0) for edge in self._read(key.data)]
        for edge in sorted(edges, key=lambda edge: edge.nanoseconds):
            edge.pin.report(edge)
        if self._error:
            raise self._error.with_traceback(None)

    def ticks(self) -> float:
        return time.monotonic()

    def ticks_diff(self, later: float, earlier: float) -> float:
        return later - earlier

    def watch(self, request: Any, pin: "GpiodPin") -> None:
        self._lines.register(request.fd, EVENT_READ, pin)

    def unwatch(self, request: Any) -> None:
        self._lines.unregister(request.fd)

    def close(self) -> None:
        for pin in list(self.pins.values()):
            pin.close()
        self._lines.close()
        self.chip.close()

    def _get_revision(self) -> int:
        return int(get_pi_revision())

    def _read(self, pin: "GpiodPin") -> list[_Edge]:
        try:
            return pin.read_edges()
        except OSError as error:
            # Its file would stay readable, and keep the loop spinning.
            self._error, pin.when_changed = error, None
            return []


class GpiodPin(PiPin):  # type: ignore[misc]
    """An input pin, which holds its line until it is closed."""

    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._pull: str = info.pull or "floating"
        self._edges = "both"
        self._is_watched = False
        try:
            self._request = factory.chip.request_lines(
                self._settings(), consumer=CONSUMER, event_buffer_size=_QUEUED_EDGES
            )
        except OSError as error:
            holder = holder_of(factory.chip, self._number)
            why = f"{holder} holds it" if holder else error.strerror
            raise OSError(why) from error

    def read_edges(self) -> list[_Edge]:
        """Reads the queued edges. Blocks if there are none."""
        rising = self.factory.gpiod.EdgeEvent.Type.RISING_EDGE
        events = self._request.read_edge_events(_QUEUED_EDGES)
        return [_Edge(event.timestamp_ns, event.event_type is rising, self) for event in events]

    def report(self, edge: _Edge) -> None:
        if self._is_watched:
            self._call_when_changed(edge.nanoseconds / 1e9, int(edge.is_high))

    def close(self) -> None:
        if self._request:
            self.when_changed = None
            self._request.release()
        # The factory must request the line anew for its next user.
        self.factory.pins.pop(self.info, None)

    def _get_function(self) -> str:
        return "input"

    def _set_function(self, value: str) -> None:
        if value != "input":
            raise PinInvalidFunction(f"{self!r} can only be an input")

    def _get_state(self) -> int:
        return int(self._request.get_value(self._number).value)

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        if self.info.pull and value != self.info.pull:
            raise PinFixedPull(f"{self!r} has a fixed pull resistor")
        self._pull = value
        self._reconfigure()

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        self._edges = value
        self._reconfigure()

    def _enable_event_detect(self) -> None:
        self.factory.watch(self._request, self)
        self._is_watched = True
        self._reconfigure()

    def _disable_event_detect(self) -> None:
        self.factory.unwatch(self._request)
        self._is_watched = False

    def _reconfigure(self) -> None:
        self._request.reconfigure_lines(self._settings())

    def _settings(self) -> dict[int, Any]:
        gpiod = self.factory.gpiod
        settings = gpiod.LineSettings(
            direction=gpiod.line.Direction.INPUT,
            bias=gpiod.line.Bias[_BIASES[self._pull]],
            edge_detection=gpiod.line.Edge[self._edges.upper() if self._is_watched else "NONE"],
            event_clock=gpiod.line.Clock.MONOTONIC,
        )
        return {self._number: settings}
