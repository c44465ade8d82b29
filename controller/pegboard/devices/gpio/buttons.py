"""Buttons and the encoder on the Pi's pins, through gpiozero.

A poll takes every edge that the kernel has queued, each with the kernel's time for it. So the
inputs and their times are the same however late the poll is.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any, TypeVar

from gpiozero import InputDevice

from pegboard.devices.base import RETRY_MS, Clock, Driver, earliest
from pegboard.devices.gpio.debounce import Change, Debouncer
from pegboard.devices.switches import SwitchesSection
from pegboard.faults import Fault, FaultCode
from pegboard.play.controls import Down, Edge, FoundDown, Input, Turn, Up
from pegboard_firmware.quadrature import Quadrature

T = TypeVar("T")
_Edge = tuple[float, int, bool]
"""A time, a pin, and whether its contact closed. The time keeps the kernel's fractions of a
millisecond, which order the edges within one."""
_Timed = tuple[int, Edge]
_TIME = itemgetter(0)


class GpioButtons(Driver):
    """Reads the buttons. `factory` has `deliver_edges`, `files`, and ticks in `clock`'s time."""

    def __init__(self, factory: Any, buttons: SwitchesSection, clock: Clock) -> None:
        self._factory, self._clock = factory, clock
        self._active_high = buttons.is_active_high
        self._errors: dict[str, Exception | None] = dict.fromkeys(("deliver", "read"))
        self._edges: list[_Edge] = []
        self._contacts: dict[int, _Contact] = {}
        self._controls = {pin: control for control, pin in buttons.pins.items()}
        self._encoder_pins, self._steps_per_click = buttons.encoder or (), buttons.steps_per_click
        self._debouncers: dict[int, Debouncer] = {}
        self._encoder: _Encoder | None = None
        self._settling: dict[int, Debouncer] = {}
        self._latest_ms = 0
        self._refusals: tuple[Fault, ...] = ()
        self._claim_at_ms: int | None = None
        self._claim_pins(clock())
        self._inputs: list[Input] = [self._found_down()]

    @property
    def faults(self) -> tuple[Fault, ...]:
        """Omits the text of an error in play, which could reveal a pressed button."""
        error = next(filter(None, self._errors.values()), None)
        return (Fault(FaultCode.BUTTONS_FAILED, type(error).__name__),) if error else self._refusals

    @property
    def files(self) -> Sequence[int]:
        files: Sequence[int] = self._factory.files
        return files

    def poll(self, now_ms: int) -> None:
        """Finds every input up to `now_ms`."""
        self._attempt("deliver", self._factory.deliver_edges)
        found = self._replay_edges(now_ms) if self._edges else []
        for pin, debouncer in list(self._settling.items()):
            if debouncer.reread_at is None:
                del self._settling[pin]
            elif debouncer.reread_at <= now_ms:
                found += self._reread(pin, now_ms)
        found.sort(key=_TIME)
        for at_ms, edge in found:
            # A change found when bounce has settled may be older than an input already given.
            self._latest_ms = max(self._latest_ms, at_ms)
            self._inputs.append(
                replace(edge, at_ms=self._latest_ms) if at_ms < self._latest_ms else edge
            )
        is_due = self._claim_at_ms is not None and self._claim_at_ms <= now_ms
        if is_due and self._claim_pins(now_ms):
            self._inputs.append(self._found_down())

    def take_inputs(self) -> list[Input]:
        inputs, self._inputs = self._inputs, []
        return inputs

    def deadline(self) -> int | None:
        queued_ms = int(self._edges[0][0]) if self._edges else None
        rereads = (each.reread_at for each in self._settling.values())
        return earliest(queued_ms, self._claim_at_ms, *rereads)

    def close(self) -> None:
        for contact in self._contacts.values():
            contact.device.close()
        self._factory.close()

    def _claim_pins(self, now_ms: int) -> bool:
        """Claims each pin that it lacks, and says whether it got any. A busy one is tried again."""
        lacking = [
            pin for pin in (*self._controls, *self._encoder_pins) if pin not in self._contacts
        ]
        self._refusals = tuple(filter(None, map(self._claim, lacking)))
        self._claim_at_ms = now_ms + RETRY_MS if self._refusals else None
        if self._encoder is None and set(self._encoder_pins).issubset(self._contacts):
            levels = {pin: self._contacts[pin].read() for pin in self._encoder_pins}
            self._encoder = _Encoder(levels, self._steps_per_click)
        return len(self._refusals) < len(lacking)

    def _claim(self, pin: int) -> Fault | None:
        try:
            # A device that fails to get its pin would keep it reserved until it is collected.
            self._factory.pin(pin)
            device = InputDevice(pin, pull_up=not self._active_high, pin_factory=self._factory)
            contact = _Contact(device, pin, self._enqueue)
            if pin in self._controls:
                self._debouncers[pin] = Debouncer(contact.read())
        except Exception as error:
            # The kernel's errors share no base class with gpiozero's.
            return Fault(FaultCode.BUTTONS_UNAVAILABLE, f"GPIO {pin}: {error}")
        self._contacts[pin] = contact
        return None

    def _found_down(self) -> FoundDown:
        down = (self._controls[pin] for pin, each in self._debouncers.items() if each.down)
        return FoundDown(frozenset(down))

    def _enqueue(self, at_ms: float, pin: int, closed: bool) -> None:
        # If the clocks differ, a timestamp in the future would delay the edge, so clamp it.
        now_ms = self._clock()
        self._edges.append((at_ms if at_ms < now_ms + 1 else now_ms, pin, closed))

    def _attempt(self, job: str, call: Callable[[], T]) -> T | None:
        """Calls `call`, and records an error as a fault until the same job succeeds."""
        try:
            result = call()
        except Exception as error:
            self._errors[job] = error
            return None
        self._errors[job] = None
        return result

    def _replay_edges(self, now_ms: int) -> list[_Timed]:
        edges, self._edges = self._edges, []
        edges.sort(key=_TIME)
        found: list[_Timed] = []
        for at_ms, pin, closed in edges:
            if (whole_ms := int(at_ms)) > now_ms:
                self._edges.append((at_ms, pin, closed))
            elif debouncer := self._debouncers.get(pin):
                self._settling[pin] = debouncer
                found += self._presses(pin, debouncer.edge(closed, at_ms))
            elif self._encoder and (clicks := self._encoder.move(pin, closed, whole_ms)):
                found.append((whole_ms, Turn(clicks, whole_ms)))
        return found

    def _reread(self, pin: int, now_ms: int) -> list[_Timed]:
        down = self._attempt("read", self._contacts[pin].read)
        if down is None:
            self._debouncers[pin].reread_at = now_ms + RETRY_MS
            return []
        return self._presses(pin, self._debouncers[pin].settle(down, now_ms))

    def _presses(self, pin: int, changes: list[Change]) -> list[_Timed]:
        control = self._controls[pin]
        return [(at_ms, (Down if down else Up)(control, at_ms)) for down, at_ms in changes]


class _Contact:
    """One input. It uses the pin's callback, the only one that gets the kernel's timestamp."""

    def __init__(self, device: Any, pin: int, on_edge: Callable[[float, int, bool], None]) -> None:
        self.device, self._pin, self._on_edge = device, pin, on_edge
        self._is_pulled_up = device.pull_up
        device.pin.edges = "both"
        device.pin.when_changed = self._changed

    def read(self) -> bool:
        return bool(self.device.is_active)

    def _changed(self, seconds: float, high: int) -> None:
        self._on_edge(round(1e6 * seconds) / 1000, self._pin, bool(high) != self._is_pulled_up)


class _Encoder:
    """Follows the two contacts, and counts their clicks."""

    def __init__(self, levels: dict[int, bool], steps_per_click: int) -> None:
        self._levels = levels
        self._quadrature = Quadrature(steps_per_click, *levels.values())
        self._last_edge_ms = 0

    def move(self, pin: int, closed: bool, at_ms: int) -> int:
        self._levels[pin] = closed
        before_ms, self._last_edge_ms = self._last_edge_ms, at_ms
        a, b = self._levels.values()
        return self._quadrature.move(a, b, self._last_edge_ms - before_ms)
