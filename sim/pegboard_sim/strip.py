"""A stand-in for `rpi_ws281x.PixelStrip`, as unforgiving as the library."""

import atexit
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from pegboard_sim.panel import Panel
from pegboard_sim.pulses import bit_of, ws281x_zero_ns

_STRIP_GRB = 0x00081000
_PINS_BY_CHANNEL = ({10, 12, 18, 21}, {13, 19})
_SPI_PIN = 10
_PI_4_CORE_HERTZ, _PI_4_CRYSTAL_HERTZ = 500_000_000, 54_000_000


class Segfault(BaseException):
    """Where the library would crash the process. No `except Exception` can hide it."""


@dataclass(slots=True)
class StripConditions:
    """What the library would find on the Pi."""

    known_board: bool = True
    root: bool = True
    spi_on: bool = True
    in_spi_group: bool = True
    spi_buffer: int = 131072
    show_fails: bool = False
    spends_wire_time: bool = False
    stretches_first_pulse: bool = False
    """As on some Pis over SPI, where the library sends no low before the frame."""


def _sleep_with_the_lock(seconds: float) -> None:
    """Sleeps without letting other threads run.

    No other thread runs meanwhile: a call through `PyDLL` keeps the interpreter's lock.
    """
    import ctypes

    if sys.platform == "win32":
        ctypes.PyDLL("kernel32").Sleep(round(1e3 * seconds))
    else:
        ctypes.PyDLL(None).usleep(round(1e6 * seconds))


class PixelStrip:
    def __init__(
        self,
        panel: Panel,
        conditions: StripConditions,
        /,
        num: int,
        pin: int,
        freq_hz: int = 800_000,
        dma: int = 10,
        invert: bool = False,
        brightness: int = 255,
        channel: int = 0,
        strip_type: int | None = None,
        gamma: Sequence[int] | None = None,
    ) -> None:
        if dma == 5:
            raise Segfault("DMA channel 5 corrupts the SD card")
        self._panel, self._conditions = panel, conditions
        self._pin, self._channel = pin, channel
        on_spi = pin == _SPI_PIN
        clock_hertz = _PI_4_CORE_HERTZ if on_spi else _PI_4_CRYSTAL_HERTZ
        self._zero_ns, self._invert = ws281x_zero_ns(freq_hz, clock_hertz, on_spi), invert
        white_shift, *self._shifts = (strip_type or _STRIP_GRB).to_bytes(4)
        if white_shift & 0xF0:
            self._shifts.append(white_shift)
        self._num, self._size = num, len(self._shifts)
        curve = gamma or range(256)
        self._levels = bytes(curve[value * (brightness + 1) >> 8] for value in range(256))
        self._wire = bytearray(self._size * num)
        self._begun = False
        atexit.register(self._cleanup)

    def begin(self) -> None:
        conditions, on_spi = self._conditions, self._pin == _SPI_PIN
        may_use_spi = conditions.spi_on and conditions.in_spi_group
        refusals = (
            (-3, "Hardware revision is not supported", not conditions.known_board),
            (-11, "Selected GPIO not possible", self._pin not in _PINS_BY_CHANNEL[self._channel]),
            (-13, "Unable to initialize SPI", on_spi and not may_use_spi),
            (-5, "mmap() failed", not on_spi and not conditions.root),
        )
        for code, text, applies in refusals:
            if applies:
                raise RuntimeError(f"ws2811_init failed with code {code} ({text})")
        self._begun = True

    def setPixelColor(self, n: int, color: int) -> None:  # noqa: N802 (the library's name)
        self._require_begun()
        if n < 0:
            raise Segfault("a negative index writes outside the buffer")
        if not 0 <= color < 1 << 32:
            raise OverflowError("in method 'ws2811_led_set', argument 3 of type 'uint32_t'")
        if n < self._num:
            at = self._size * n
            self._wire[at : at + self._size] = (color >> shift & 0xFF for shift in self._shifts)

    def show(self) -> None:
        self._require_begun()
        if self._pin == _SPI_PIN:
            self._transfer()
        if self._invert or bit_of(2 * self._zero_ns) != 1:
            return
        wire = self._wire.translate(self._levels)
        if bit_of(self._zero_ns) != 0:
            wire[:] = b"\xff" * len(wire)
        if self._conditions.stretches_first_pulse and self._pin == _SPI_PIN:
            wire[0] |= 0x80
        self._panel.receive(bytes(wire))

    def _transfer(self) -> None:
        """Sends the frame over SPI.

        One blocking call, with room for four channels at three bits a bit.
        """
        size = (12 * self._num + 16) // 8 * 8 + 8
        if self._conditions.show_fails or size > self._conditions.spi_buffer:
            raise RuntimeError("ws2811_render failed with code -14 (SPI transfer error)")
        if self._conditions.spends_wire_time:
            _sleep_with_the_lock(8 * size * self._zero_ns / 1e9)

    def _cleanup(self) -> None:
        """Like the library's, this leaves the LEDs lit."""
        self._require_begun()
        self._begun = False

    def _require_begun(self) -> None:
        if not self._begun:
            raise Segfault("the strip is not open")
