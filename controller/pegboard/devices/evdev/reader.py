"""Turns one open event device's events into keys that go down and up."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from pegboard.devices.evdev.kernel import Kernel
from pegboard.devices.evdev.keys import EV_ABS, EV_KEY, EV_SYN, NUM_LOCK, all_keys_of, keys_of

SYN_DROPPED = 3
EVIOCSCLOCKID = 0x400445A0
CLOCK_MONOTONIC = 1

_REPEAT = 2
# As parts of the way from an axis's middle to its end. The gap keeps a shaky thumb to one press.
_PRESSED_FROM, _RELEASED_UNDER = 0.6, 0.4


class Stroke(NamedTuple):
    key: str
    down: bool
    at_ms: int


class Held(NamedTuple):
    """Exactly these keys are down, and their presses were not seen."""

    keys: frozenset[str]


class Reader:
    """An open device. Every method raises `OSError` once it has been unplugged."""

    def __init__(self, kernel: Kernel, path: str, grabs: bool) -> None:
        self.device = device = kernel.open(path)
        try:
            kernel.ioctl(device.fd, EVIOCSCLOCKID, struct.pack("i", CLOCK_MONOTONIC))
            if grabs:
                device.grab()
            axes = device.capabilities().get(EV_ABS, ())
            self._ranges = {
                code: (axis.min, axis.max) for code, axis in axes if axis.max > axis.min
            }
            # The kernel has every axis at 0 until a pad's first report, so they count as centred.
            self.down = self._keys_down()
        except OSError:
            device.close()
            raise

    def read(self) -> Iterator[Stroke | Held]:
        """Gives all that has happened since the last call."""
        for event in self._queued():
            if (event.type, event.code) == (EV_SYN, SYN_DROPPED):
                # The rest of the queue is older than the state that is read here.
                yield self._read_state()
                return
            for key, down in self._levels(event.type, event.code, event.value):
                if down != (key in self.down):
                    self.down ^= {key}
                    yield Stroke(key, down, 1000 * event.sec + event.usec // 1000)

    def _queued(self) -> list[Any]:
        events: list[Any] = []
        with suppress(BlockingIOError):
            while True:
                events += self.device.read()
        return events

    def _keys_down(self) -> set[str]:
        return all_keys_of(EV_KEY, self.device.active_keys()) - {NUM_LOCK}

    def _read_state(self) -> Held:
        self.down = self._keys_down()
        for code in self._ranges:
            ends = self._levels(EV_ABS, code, self.device.absinfo(code).value)
            self.down.update(key for key, down in ends if down)
        return Held(frozenset(self.down))

    def _levels(self, event_type: int, code: int, value: int) -> list[tuple[str, bool]]:
        """Says which keys an event leaves up, and then which it leaves down."""
        keys = keys_of(event_type, code)
        if event_type == EV_KEY and value != _REPEAT:
            return [(key, bool(value)) for key in keys if key != NUM_LOCK]
        if event_type != EV_ABS or code not in self._ranges:
            return []
        low, high = self._ranges[code]
        tilt = (2 * value - low - high) / (high - low)
        ends = (
            (key, towards >= (_RELEASED_UNDER if key in self.down else _PRESSED_FROM))
            for key, towards in zip(keys, (-tilt, tilt), strict=False)
        )
        return sorted(ends, key=lambda end: end[1])
