"""Keeps the chosen event devices open as they come and go, and reads their keys.

The kernel's thread reads each device as its events come, and wakes the board only for a key, so
repeats and a chattering axis cost little. A poll reads them too, and so misses nothing.
"""

import errno
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Lock

from pegboard.devices.base import RETRY_MS, Driver, Wake, earliest
from pegboard.devices.evdev.kernel import Kernel
from pegboard.devices.evdev.keymaps import Keymap
from pegboard.devices.evdev.listing import Node, list_nodes, tidy
from pegboard.devices.evdev.presses import Presses
from pegboard.devices.evdev.reader import Held, Reader, Stroke
from pegboard.devices.evdev.section import EvdevSection
from pegboard.devices.hardware import Hardware
from pegboard.faults import Fault, FaultCode
from pegboard.play.controls import FoundDown, Input

# udev takes a moment to give a new device to its group.
_SETTLE_MS = 200
_REFUSALS = {
    errno.EACCES: "this user is not in the group input",
    errno.EBUSY: "another program has taken it",
}


@dataclass(slots=True, eq=False)
class _Pad:
    node: Node
    keymaps: tuple[Keymap, ...]
    reader: Reader
    is_gone: bool = False


class EvdevButtons(Driver):
    def __init__(self, buttons: EvdevSection, hardware: Hardware, wake: Wake) -> None:
        self.on_key: Callable[[str], None] = lambda key: None
        self._buttons, self._host, self._clock = buttons, hardware.host, hardware.clock
        self._wake = wake
        self._lock = Lock()
        self._heard: deque[tuple[_Pad, Stroke | Held]] = deque()
        self._pads: list[_Pad] = []
        self._presses = Presses(buttons.keypad)
        self._takes_keyboards = not self._host.is_service
        self._wanted = buttons.device or ""
        self._trouble: tuple[Fault, ...] = ()
        self._has_looked = False
        self._look_at_ms: int | None = self._clock()
        self._kernel = self._host.use(Kernel)(self._on_plug)

    @property
    def faults(self) -> tuple[Fault, ...]:
        if not self._kernel.is_watching:
            return (Fault(FaultCode.BUTTONS_FAILED),)
        return self._trouble

    def poll(self, now_ms: int) -> None:
        for pad in self._pads:
            self._read(pad)
        while self._heard and self._next_ms() <= now_ms:
            self._pass_on(*self._heard.popleft())
        is_due = self._look_at_ms is not None and self._look_at_ms <= now_ms
        if not self._heard and (is_due or any(pad.is_gone for pad in self._pads)):
            self._look(now_ms)

    def take_inputs(self) -> Sequence[Input]:
        inputs, self._presses.inputs = self._presses.inputs, []
        return inputs

    def deadline(self) -> int | None:
        return earliest(self._look_at_ms, self._next_ms() if self._heard else None)

    def close(self) -> None:
        for pad in list(self._pads):
            self._drop(pad)
        self._kernel.close()

    def _next_ms(self) -> int:
        _, heard = self._heard[0]
        return heard.at_ms if isinstance(heard, Stroke) else 0

    def _pass_on(self, pad: _Pad, heard: Stroke | Held) -> None:
        if pad not in self._pads:
            return
        if isinstance(heard, Held):
            self._presses.find_down(pad.node.path, pad.keymaps, heard.keys)
            return
        self._presses.take(pad.node.path, pad.keymaps, heard)
        if heard.down:
            self.on_key(heard.key)

    def _on_plug(self) -> None:
        self._look_at_ms = self._clock() + _SETTLE_MS
        self._wake()

    def _on_readable(self, pad: _Pad) -> None:
        self._read(pad)
        if self._heard or pad.is_gone:
            self._wake()

    def _read(self, pad: _Pad) -> None:
        with self._lock:
            try:
                for heard in () if pad.is_gone else pad.reader.read():
                    # If the clocks differ, a time in the future would delay the key.
                    if isinstance(heard, Stroke) and heard.at_ms > self._clock():
                        heard = heard._replace(at_ms=self._clock())
                    self._heard.append((pad, heard))
            except OSError:
                self._stop_reading(pad)

    def _stop_reading(self, pad: _Pad) -> None:
        if not pad.is_gone:
            pad.is_gone = True
            self._kernel.unwatch(pad.reader.device.fd)

    def _look(self, now_ms: int) -> None:
        """Opens the devices that should be open, and closes the others."""
        self._look_at_ms = None
        chosen = self._buttons.choose(list_nodes(self._host), self._takes_keyboards)
        for pad in [pad for pad in self._pads if pad.is_gone or pad.node not in chosen]:
            self._drop(pad)
        before = [pad.node for pad in self._pads]
        refusals = [self._open(node) for node in chosen if node not in before]
        self._trouble = tuple(dict.fromkeys(filter(None, refusals)))
        if self._trouble:
            self._look_at_ms = now_ms + RETRY_MS
        if chosen:
            self._wanted = chosen[0].name
            # A pad that is unplugged is to be missed, and not replaced by the terminal's keyboard.
            self._takes_keyboards &= not chosen[0].is_pad
        else:
            self._trouble = (Fault(FaultCode.PAD_MISSING, self._wanted),)
        if not (self._has_looked or self._pads):
            self._presses.inputs.append(FoundDown())
        if self._pads and not before:
            self._presses.offer(self._pads[0].keymaps[0].keypad)
        self._has_looked = True

    def _open(self, node: Node) -> Fault | None:
        try:
            reader = Reader(
                self._kernel, node.path, self._host.is_service or not node.can_interrupt
            )
            if tidy(reader.device.name) != node.name:
                reader.device.close()
                raise OSError(errno.ENODEV, "another device has taken its number")
        except (OSError, UnicodeError) as error:
            return Fault(FaultCode.BUTTONS_UNAVAILABLE, f"{node.name}: {_why_refused(error)}")
        pad = _Pad(node, self._buttons.keymaps_of(node), reader)
        self._pads.append(pad)
        self._presses.find_down(node.path, pad.keymaps, reader.down)
        self._kernel.watch(reader.device.fd, partial(self._on_readable, pad))
        return None

    def _drop(self, pad: _Pad) -> None:
        with self._lock:
            self._stop_reading(pad)
        pad.reader.device.close()
        self._pads.remove(pad)
        self._presses.find_down(pad.node.path, pad.keymaps, ())


def _why_refused(error: Exception) -> str:
    if isinstance(error, OSError):
        return _REFUSALS.get(error.errno or 0) or error.strerror or str(error)
    return "its name cannot be read"
