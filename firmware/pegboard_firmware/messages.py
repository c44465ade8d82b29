"""What the host and the Pico say to each other. `lines` frames each message.

A message is a letter and its fields, big-endian. The first fields of HELLO and GREETING are the
same in every version, so that any host can tell which firmware it has met.

- The Pico answers any HELLO with a GREETING that repeats its token, and the host ignores whatever
  came before. If the versions match and the wiring is possible, a REPORT follows.
- The host PAINTs the LEDs that changed, and sends SHOW. The Pico shows its canvas only if the
  checksum matches, and answers with a REPORT. One SHOW is unanswered at a time. After a second with
  no frame, SHOW alone is the heartbeat. With no session, its answer is a GREETING with no token.
- The Pico also sends a REPORT at each change. Bit 0 of its buttons is the first in the HELLO. Both
  totals wrap, and times are the Pico's milliseconds.
- TONES replace whatever is sounding, and get no answer. A tone of 0 hertz is a rest.
- BYE darkens the LEDs, and needs no handshake.
"""

import struct

from pegboard_firmware.lines import MAX_MESSAGE

VERSION = 3
MAX_LEDS = 4096
MAX_RUN_BYTES = MAX_MESSAGE - 4
MAX_TONES = (MAX_MESSAGE - 1) // 4
NO_TOKEN = 0
# Times wrap where MicroPython's small integers end.
TIME_MASK = (1 << 30) - 1

_NO_PIN = 255
_HEADER_PINS = set(range(29)) - {23, 24, 25}


class Kind:
    """A message type: a letter, fixed fields, and optionally more bytes."""

    def __init__(self, letter: bytes, fields: str) -> None:
        self._letter = letter
        self._format = ">" + fields
        self._size = 1 + struct.calcsize(self._format)

    def pack(self, *fields: int) -> bytes:
        return self._letter + struct.pack(self._format, *fields)

    def unpack(self, message: bytes) -> tuple[int, ...] | None:
        """Gives the fields, or None if the message is of another kind or too short."""
        if message[:1] != self._letter or len(message) < self._size:
            return None
        return struct.unpack_from(self._format, message, 1)

    def tail(self, message: bytes) -> bytes:
        return message[self._size :]


HELLO = Kind(b"H", "BI")  # version, token; then WIRING
# LEDs, their pin, the buzzer's pin, the encoder's A and B, its steps a click, the bytes an LED,
# whether a closed switch is high; then button pins
WIRING = Kind(b"W", "HBBBBBBB")
PAINT = Kind(b"P", "")  # then runs: the first LED, a count, and each LED's bytes in wire order
SHOW = Kind(b"S", "BI")  # ticket, CRC-32 of the whole picture
TONES = Kind(b"T", "")  # then the hertz and the milliseconds of each
BYE = Kind(b"B", "")

GREETING = Kind(b"G", "BI")  # version, token
# changes, buttons down, clicks, ticket answered, picture intact, the last change's time, its own
REPORT = Kind(b"R", "BIHBBII")


class Wiring:
    """The firmware has no settings: the host says in each HELLO what is on which pin.

    Any part may be absent. Without LEDs, `leds` is 0 and `led_pin` is None.
    """

    def __init__(
        self,
        leds: int,
        led_pin: int | None,
        buttons: tuple[int, ...],
        encoder: tuple[int, ...] = (),
        steps_per_click: int = 4,
        buzzer_pin: int | None = None,
        channels: int = 3,
        active_high: bool = False,
    ) -> None:
        self.leds, self.led_pin = leds, led_pin
        self.buttons, self.buzzer_pin = buttons, buzzer_pin
        self.encoder, self.steps_per_click = encoder, steps_per_click
        self.channels, self.active_high = channels, active_high

    def pack(self) -> bytes:
        a, b = self.encoder or (_NO_PIN, _NO_PIN)
        buzzer = _NO_PIN if self.buzzer_pin is None else self.buzzer_pin
        data = _NO_PIN if self.led_pin is None else self.led_pin
        fields = WIRING.pack(
            self.leds, data, buzzer, a, b, self.steps_per_click, self.channels, self.active_high
        )
        return fields + bytes(self.buttons)


def unpack_wiring(data: bytes) -> Wiring | None:
    """Unpacks a `Wiring`, or gives None if a Pico cannot be wired that way."""
    if not (fields := WIRING.unpack(data)):
        return None
    leds, data_pin, buzzer, a, b, steps_per_click, channels, active_high = fields
    buttons, encoder = tuple(WIRING.tail(data)), () if a == _NO_PIN else (a, b)
    buzzer_pin = None if buzzer == _NO_PIN else buzzer
    led_pin = None if data_pin == _NO_PIN else data_pin
    outputs = tuple(pin for pin in (led_pin, buzzer_pin) if pin is not None)
    pins = outputs + buttons + encoder
    if len(set(pins) & _HEADER_PINS) < len(pins) or leds > MAX_LEDS:
        return None
    if (leds == 0) != (led_pin is None) or channels not in (3, 4):
        return None
    if steps_per_click not in (1, 2, 4) or active_high > 1:
        return None
    return Wiring(
        leds, led_pin, buttons, encoder, steps_per_click, buzzer_pin, channels, bool(active_high)
    )


def pack_tone(hertz: int, ms: int) -> bytes:
    return struct.pack(">HH", min(hertz, 0xFFFF), min(ms, 0xFFFF))


def unpack_tones(data: bytes) -> list[tuple[int, ...]]:
    return [struct.unpack_from(">HH", data, at) for at in range(0, len(data) - 3, 4)]


def pack_run(first_led: int, pixels: bytes | bytearray, channels: int = 3) -> bytes:
    return struct.pack(">HB", first_led, len(pixels) // channels) + pixels


def paint_runs(canvas: bytearray, runs: bytes, channels: int = 3) -> None:
    """Paints runs on the canvas, and stops at one that is truncated or out of bounds."""
    at = 0
    while at + 3 <= len(runs):
        first_led, count = struct.unpack_from(">HB", runs, at)
        start, size = channels * first_led, channels * count
        at += 3 + size
        if at > len(runs) or start + size > len(canvas):
            return
        canvas[start : start + size] = runs[at - size : at]
