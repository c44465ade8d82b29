"""Linux's event devices and the evdev library, with their traps.

Times are on the wall clock until a reader asks otherwise. A full queue is thrown away, an unplug is
raised while iterating, an axis reads 0 until it has moved, and event numbers are used again.
"""

import errno
import os
import struct
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from pegboard.devices.base import Clock
from pegboard.devices.evdev.keys import EV_ABS, EV_KEY, EV_SYN, codes
from pegboard.devices.evdev.listing import LISTING, WORD_BITS
from pegboard_sim.evdev.products import Product
from pegboard_sim.host import SimulatedHost

_SYN_REPORT, _SYN_DROPPED = 0, 3
_SET_CLOCK, _MONOTONIC = 0x400445A0, struct.pack("i", 1)
_WALL_CLOCK_AHEAD_MS = 1_800_000_000_000
_QUEUE_EVENTS, _READ_EVENTS = 128, 64


class Event(NamedTuple):
    sec: int
    usec: int
    type: int
    code: int
    value: int


class AbsInfo(NamedTuple):
    value: int
    min: int
    max: int


def _error(code: int) -> OSError:
    return OSError(code, os.strerror(code))


class Plugged:
    """A product in its socket. `console` has the keys that went down while nobody grabbed it."""

    def __init__(self, product: Product, path: str, clock: Clock) -> None:
        self.product, self.path, self._clock = product, path, clock
        self.values = {codes()[key]: 0 for key in product.keys}
        self.values |= {codes()[f"{axis}+"]: 0 for axis in product.axes}
        self.files: list[InputDevice] = []
        self.grabber: object | None = None
        self.console: list[str] = []
        self.is_present = self.may_be_opened = True

    def send(self, name: str, value: int) -> None:
        """Reports a key's 0, 1 or 2, or an axis's position. No change makes no event."""
        event = codes().get(name) or codes()[f"{name}+"]
        is_repeat = event[0] == EV_KEY and value == 2
        if not self.is_present or self.values[event] == (0 if is_repeat else value):
            return
        self.values[event] = 1 if is_repeat else value
        if name.startswith("KEY_") and value and not self.grabber:
            self.console.append(name)
        for file in self.files:
            if self.grabber in (None, file):
                file.deliver(self._clock(), (*event, value), (EV_SYN, _SYN_REPORT, 0))

    @property
    def entry(self) -> str:
        """Its paragraph in /proc."""
        lines = [
            f'N: Name="{self.product.name}"',
            f"H: Handlers=kbd {self.path.rpartition('/')[2]} ",
            *self._bitmap("KEY", EV_KEY),
            *self._bitmap("ABS", EV_ABS),
        ]
        return "\n".join(lines) + "\n\n"

    def _bitmap(self, label: str, event_type: int) -> Iterator[str]:
        if bits := sum(1 << code for kind, code in self.values if kind == event_type):
            shifts = reversed(range(0, bits.bit_length(), WORD_BITS))
            yield f"B: {label}=" + " ".join(f"{(bits >> at) % 2**WORD_BITS:x}" for at in shifts)


class InputDevice:
    """An open file, as `evdev.InputDevice` has it."""

    def __init__(self, plugged: Plugged, fd: int) -> None:
        self.name, self.fd, self._plugged = plugged.product.name, fd, plugged
        self.ahead_ms = _WALL_CLOCK_AHEAD_MS
        self.on_readable: Callable[[], None] | None = None
        self._queue: list[Event] = []
        plugged.files.append(self)

    def deliver(self, at_ms: int, *events: tuple[int, int, int]) -> None:
        sec, usec = divmod(1000 * (at_ms + self.ahead_ms), 1_000_000)
        for event in events:
            if len(self._queue) == _QUEUE_EVENTS - 1:
                self._queue = [Event(sec, usec, EV_SYN, _SYN_DROPPED, 0)]
            self._queue.append(Event(sec, usec, *event))

    @property
    def is_readable(self) -> bool:
        return bool(self._queue) or not self._plugged.is_present

    def read(self) -> Iterator[Event]:
        self._check()
        if not self._queue:
            raise _error(errno.EAGAIN)
        events, self._queue = self._queue[:_READ_EVENTS], self._queue[_READ_EVENTS:]
        yield from events

    def capabilities(self) -> dict[int, list[tuple[int, AbsInfo]]]:
        axes = [code for kind, code in self._plugged.values if kind == EV_ABS]
        return {EV_ABS: [(code, self.absinfo(code)) for code in axes]} if axes else {}

    def absinfo(self, code: int) -> AbsInfo:
        self._check()
        axes = {codes()[f"{name}+"][1]: axis for name, axis in self._plugged.product.axes.items()}
        return AbsInfo(self._plugged.values[EV_ABS, code], axes[code].low, axes[code].high)

    def active_keys(self) -> list[int]:
        self._check()
        self._queue = [event for event in self._queue if event.type != EV_KEY]
        values = self._plugged.values.items()
        return [code for (kind, code), value in values if kind == EV_KEY and value]

    def grab(self) -> None:
        self._check()
        if self._plugged.grabber:
            raise _error(errno.EBUSY)
        self._plugged.grabber = self

    def close(self) -> None:
        assert self.on_readable is None, "A file was closed while a thread slept on it"
        self._plugged.files.remove(self)
        if self._plugged.grabber is self:
            self._plugged.grabber = None
        self.fd = -1

    def _check(self) -> None:
        if self.fd < 0 or not self._plugged.is_present:
            raise _error(errno.EBADF if self.fd < 0 else errno.ENODEV)


class SimulatedKernel:
    """Stands in for the driver's `Kernel`. `run_thread` does what its thread would."""

    is_watching = True

    def __init__(self, host: SimulatedHost, clock: Clock) -> None:
        self.plugged: dict[str, Plugged] = {}
        self._host, self._clock = host, clock
        self._on_plug: Callable[[], None] = lambda: None
        self._files: dict[int, InputDevice] = {}

    def plug(self, product: Product) -> Plugged:
        paths = (f"/dev/input/event{number}" for number in count())
        path = next(path for path in paths if path not in self.plugged)
        self.plugged[path] = Plugged(product, path, self._clock)
        self._list()
        return self.plugged[path]

    def unplug(self, plugged: Plugged) -> None:
        self.plugged.pop(plugged.path).is_present = False
        self._list()

    def run_thread(self) -> None:
        for file in list(self._files.values()):
            if file.on_readable and file.is_readable:
                file.on_readable()

    def start(self, on_plug: Callable[[], None]) -> "SimulatedKernel":
        self._on_plug = on_plug
        return self

    def open(self, path: str) -> InputDevice:
        if path not in self.plugged:
            raise _error(errno.ENOENT)
        if not self.plugged[path].may_be_opened:
            raise _error(errno.EACCES)
        self._files = {fd: file for fd, file in self._files.items() if file.fd == fd}
        fd = next(fd for fd in count(3) if fd not in self._files)
        self._files[fd] = InputDevice(self.plugged[path], fd)
        return self._files[fd]

    def ioctl(self, fd: int, request: int, argument: bytes) -> None:
        if (request, argument) != (_SET_CLOCK, _MONOTONIC):
            raise _error(errno.EINVAL)
        self._files[fd].ahead_ms = 0

    def watch(self, fd: int, on_readable: Callable[[], None]) -> None:
        self._files[fd].on_readable = on_readable

    def unwatch(self, fd: int) -> None:
        if self._files[fd].on_readable is None:
            raise KeyError(fd)
        self._files[fd].on_readable = None

    def close(self) -> None:
        self._on_plug = lambda: None

    def _list(self) -> None:
        self._host.files[LISTING] = "".join(each.entry for each in self.plugged.values())
        self._on_plug()
