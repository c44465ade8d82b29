"""The buttons, which the main loop scans, and the encoder, which is too quick for that.

A scan is one read of all the pins, with its time. A pin that moves after a quiet spell counts at
once, and is then ignored until it has been quiet again. Only a reading taken after that is ever
believed, so a late scan cannot mistake bounce for a press.
"""

from pegboard_firmware.clock import Clock
from pegboard_firmware.messages import TIME_MASK, Wiring
from pegboard_firmware.quadrature import Quadrature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Contacts bounce for up to 10 ms, and a 30 ms tap leaves 20 ms of quiet after that.
_SETTLE_MS = 12
_PULL_US = 100
# The register with the level of every pin, on the RP2040 and the RP2350.
_GPIO_IN = 0xD000_0004


class Contacts:
    """`down` has a bit for each button, and `clicks` is a running total that wraps at 16 bits."""

    def __init__(self, machine: "Any", time: "Any", clock: Clock, wiring: Wiring) -> None:
        pin = machine.Pin
        pull = pin.PULL_DOWN if wiring.active_high else pin.PULL_UP
        self._closed_level = int(wiring.active_high)
        for number in wiring.buttons:
            pin(number, pin.IN, pull)
        self._encoder = [pin(number, pin.IN, pull) for number in wiring.encoder]
        # Until its pull resistor has charged the wire, an open button reads as down.
        time.sleep_us(_PULL_US)
        self._registers, self._clock = machine.mem32, clock
        self._pin_bits = [1 << number for number in wiring.buttons]
        self._all_pins = sum(self._pin_bits)
        self._closed = self._believed = self._read_closed()
        self._bouncing_until: dict[int, int] = {}
        self.down, self.changed_at = self._buttons_of(self._believed), clock.now_ms()
        self.settles_at: int | None = None
        self.clicks = 0
        self._quadrature = Quadrature(
            wiring.steps_per_click, *[p.value() == self._closed_level for p in self._encoder]
        )
        self._ticks_ms = time.ticks_ms
        # The first step follows a long quiet.
        self._stepped_at = (time.ticks_ms() - 1000) & TIME_MASK
        for contact in self._encoder:
            contact.irq(self._turned, pin.IRQ_RISING | pin.IRQ_FALLING, hard=True)

    def scan(self) -> None:
        closed, now_ms = self._read_closed(), self._clock.now_ms()
        moved, self._closed = closed ^ self._closed, closed
        if not moved and (self.settles_at is None or now_ms < self.settles_at):
            return
        bouncing = {bit: until for bit, until in self._bouncing_until.items() if now_ms < until}
        ignored = sum(bouncing)
        believed = self._believed & ignored | closed & ~ignored
        if believed != self._believed:
            self._believed, self.down = believed, self._buttons_of(believed)
            self.changed_at = now_ms
        for bit in self._pin_bits:
            if moved & bit:
                bouncing[bit] = now_ms + _SETTLE_MS
        self._bouncing_until = bouncing
        self.settles_at = min(bouncing.values()) if bouncing else None

    def close(self) -> None:
        for contact in self._encoder:
            contact.irq(None)

    def _read_closed(self) -> int:
        levels: int = self._registers[_GPIO_IN]
        return (levels if self._closed_level else ~levels) & self._all_pins

    def _buttons_of(self, pins: int) -> int:
        return sum(1 << index for index, bit in enumerate(self._pin_bits) if pins & bit)

    def _turned(self, _pin: "Any") -> None:
        """Counts a step of the encoder. It is a hard interrupt, which must not allocate."""
        a, b = self._encoder
        before, self._stepped_at = self._stepped_at, self._ticks_ms()
        quiet_ms = (self._stepped_at - before) & TIME_MASK
        closed = self._closed_level
        clicks = self._quadrature.move(a.value() == closed, b.value() == closed, quiet_ms)
        self.clicks = (self.clicks + clicks) & 0xFFFF
