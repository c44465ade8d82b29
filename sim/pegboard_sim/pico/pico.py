"""The Pico as a whole: its power, MicroPython's prompts, and the firmware, stepped on demand."""

from collections.abc import Callable

from pegboard.devices.base import Clock, earliest
from pegboard_firmware.firmware import Firmware
from pegboard_firmware.loop import Usb
from pegboard_sim.panel import Panel
from pegboard_sim.pico.cable import Cable
from pegboard_sim.pico.machine import Machine
from pegboard_sim.pico.rp2 import Rp2
from pegboard_sim.pico.usb import UsbStreams
from pegboard_sim.strip import StripConditions

_RAW_REPL, _USUAL_REPL, _INTERRUPT, _SOFT_RESET, _ENTER = b"\x01", b"\x02", b"\x03", b"\x04", b"\r"
_PROMPT = b"\r\n>>> "
# A real Pico's ticks start at 0 and wrap after 12 days. These wrap in its first two seconds.
_TICKS_PERIOD, _FIRST_TICKS = 1 << 30, 1_073_740_000


class Time:
    """Stands in for MicroPython's `time`."""

    def __init__(self, clock: Clock, sleep_us: Callable[[int], None]) -> None:
        self.sleep_us = sleep_us
        self._clock, self._started_ms = clock, clock()

    def ticks_ms(self) -> int:
        return (_FIRST_TICKS + self._clock() - self._started_ms) % _TICKS_PERIOD

    def ticks_diff(self, later: int, earlier: int) -> int:
        return (later - earlier + _TICKS_PERIOD // 2) % _TICKS_PERIOD - _TICKS_PERIOD // 2


class Pico:
    """A Pico that runs the real firmware, and tells each of `buzzers`, by pin, its hertz.

    With `spends_wire_time` among the conditions, reading USB takes time, in which no pin is
    scanned. Otherwise it answers within the host's write.
    """

    def __init__(
        self,
        panel: Panel,
        led_pin: int | None,
        conditions: StripConditions,
        clock: Clock,
        closed_level: int = 0,
    ) -> None:
        self.cable = Cable(self._receive)
        self.has_firmware = True
        self.buzzers: dict[int, Callable[[int], None]] = {}
        self._panel, self._led_pin = panel, led_pin
        self._conditions, self._clock = conditions, clock
        self._closed_level = closed_level
        self._closed_switches: set[int] = set()
        self._now_ms = self._polled_ms = clock()
        self._firmware: Firmware | None = None
        self._power_on()

    @property
    def lamp(self) -> bool:
        return bool(self.machine.Pin("LED").value())

    def unplug(self, keeps_power: bool = False) -> None:
        """Pulls the cable. The panel has a supply of its own, and so keeps its picture."""
        self.cable.pull_out()
        if not keeps_power:
            self._powered, self._firmware = False, None
            self.machine.stop_pwm()

    def plug_in(self) -> None:
        self.cable.push_in()
        if not self._powered:
            self._power_on()

    def hang(self) -> None:
        """Stops the firmware where it is. Only the watchdog or the power can end that."""
        self._firmware, self._hung = None, True

    def switch(self, number: int, closed: bool, at_ms: int) -> None:
        """Closes or opens the switch between a pin and its `closed_level`."""
        self._catch_up(at_ms - 1)
        if closed != (number in self._closed_switches):
            self._closed_switches ^= {number}
            self._now_ms = max(self._now_ms, at_ms)
            self.machine.Pin(number).interrupt()
            self._step(at_ms)

    def poll(self, now_ms: int) -> None:
        self._catch_up(now_ms)

    def deadline(self) -> int | None:
        if not self._powered:
            return None
        firmware_due = None
        if self._firmware:
            idle_until = self._polled_ms + self._firmware.idle_ms()
            firmware_due = self._read_by_ms if self._line else idle_until
        return earliest(firmware_due, self.machine.resets_at, self.rp2.channels[0].ends_at)

    def _power_on(self) -> None:
        self._now_ms = max(self._now_ms, self._clock())
        self._powered, self._hung = True, False
        self.machine = Machine(
            self._closed_switches, lambda: self._now_ms, self._sound, self._closed_level
        )
        self._boot()

    def _boot(self) -> None:
        self._streams = UsbStreams(self.cable.to_host)
        self._usb = Usb(self._streams, self._streams, self._streams)
        self._line, self._read_by_ms, self._in_raw_repl = b"", self._now_ms, False
        self.rp2 = Rp2(self._light, lambda: self._now_ms)
        time = Time(lambda: self._now_ms, self.rp2.sleep_us)
        firmware = Firmware(self.machine, self.rp2, time, self._usb)
        self._firmware = firmware if self.has_firmware else None
        self._step(self._now_ms)

    def _catch_up(self, now_ms: int) -> None:
        """Does all that was due: the real loop never rests, so a late poll is no hang."""
        while (due := self.deadline()) is not None and due <= now_ms:
            self._step(due)

    def _step(self, now_ms: int) -> None:
        self._now_ms = max(self._now_ms, now_ms)
        self.rp2.spends_wire_time = self._conditions.spends_wire_time
        self.rp2.channels[0].active()
        resets_at = self.machine.resets_at
        if self._powered and resets_at is not None and self._now_ms >= resets_at:
            self.unplug()
            self.plug_in()
        else:
            self._run_loop()

    def _run_loop(self) -> None:
        """Runs the firmware's loop until it is idle, or is in the middle of a read."""
        while (firmware := self._firmware) and self._now_ms >= self._read_by_ms:
            self._polled_ms = self._now_ms
            firmware.receive(self._line)
            firmware.poll()
            self._streams.spent_us = 0
            self._line = self._usb.read()
            if not self._line:
                return
            if self._conditions.spends_wire_time:
                self._read_by_ms = self._now_ms + round(self._streams.spent_us / 1000)

    def _receive(self, data: bytes) -> None:
        self._catch_up(self._clock())
        if self._firmware and _INTERRUPT in data:
            self._firmware.end_session()
            self._firmware, data = None, data.partition(_INTERRUPT)[2]
            self.cable.to_host(b"KeyboardInterrupt:" + _PROMPT)
        if self._firmware:
            self._streams.unread += data
            self._step(self._clock())
        elif self._powered and not self._hung:
            self._type_at_prompt(data)

    def _type_at_prompt(self, data: bytes) -> None:
        if _ENTER + _RAW_REPL in data:
            self._in_raw_repl = True
            self.cable.to_host(b"raw REPL; CTRL-B to exit\r\n>")
        self._in_raw_repl &= _USUAL_REPL not in data
        if self._in_raw_repl:
            return
        typed, reset, _ = data.partition(_ENTER + _SOFT_RESET)
        self.cable.to_host(typed.replace(b"\n", b"").replace(_ENTER, _PROMPT))
        if reset:
            self.cable.to_host(b"MPY: soft reboot\r\n" + (b"" if self.has_firmware else _PROMPT))
            self._boot()

    def _light(self, pin: int, wire: bytes) -> None:
        if pin == self._led_pin:
            self._panel.receive(wire)

    def _sound(self, pin: int, hertz: int) -> None:
        if pin in self.buzzers:
            self.buzzers[pin](hertz)
