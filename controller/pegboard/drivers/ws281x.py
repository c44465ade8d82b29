"""LEDs through the rpi_ws281x library, on every Pi before the 5.

The library drops the kernel's reason for an SPI error, and prints to the log at each one. So the
bus is tried through spidev before the library is started, and again when a frame fails.
"""

import atexit
import re
from collections.abc import Sequence
from itertools import compress
from operator import ne

from pegboard.config.wiring import SPI_DATA_PIN
from pegboard.drivers.driver import LeakyFailure
from pegboard.drivers.hardware import Hardware
from pegboard.drivers.spi import check_buffer, check_bus
from pegboard.errors import Failure

# The panel map has put the bytes in wire order, so the library must send them as they are.
_STRIP_RGB = 0x00100800
# Channel 5 corrupts the SD card on a Pi 3, so this is no setting.
_DMA_CHANNEL = 10
_SECOND_PWM_PINS = (13, 19)
# A zero is high for a third of a bit, and a one for two thirds. The usual 800 kHz makes a zero too
# long for V5 LEDs. SPI's divider rounds the clock down, and that of PWM and PCM rounds it up, so
# each needs its own rate to land near 350 and 700 ns, which both generations accept.
SPI_BITS_PER_SECOND, _PWM_BITS_PER_SECOND = 950_000, 910_000

_NEEDS_ROOT = "PWM and PCM pins need root; wire the LEDs to GPIO 10 and set leds.pin = 10"
_CAUSES = {
    -3: "rpi_ws281x does not know this machine; wire the LEDs to GPIO 10 and set leds.pin = 10 "
    'and leds.driver = "spi"',
    -5: _NEEDS_ROOT,
    -9: _NEEDS_ROOT,
    -11: "this Pi cannot drive LEDs from that pin; set leds.pin = 10",
    -13: "SPI is off, or this user is not in the groups spi and gpio",
}


def transfer_bytes(length: int) -> int:
    """The size of one SPI transfer: room for four channels at three bits a bit, in whole words."""
    return (12 * length + 16) // 8 * 8 + 8


class Ws281xStrip:
    def __init__(self, hardware: Hardware, length: int, pin: int) -> None:
        self._hardware, self._length, self._on_spi = hardware, length, pin == SPI_DATA_PIN
        self._check_spi()
        self._strip = hardware.open_strip(
            length,
            pin,
            freq_hz=SPI_BITS_PER_SECOND if self._on_spi else _PWM_BITS_PER_SECOND,
            dma=_DMA_CHANNEL,
            channel=int(pin in _SECOND_PWM_PINS),
            strip_type=_STRIP_RGB,
        )
        # The library's exit hook dereferences a null pointer unless begin() succeeded.
        atexit.unregister(self._strip._cleanup)
        try:
            self._strip.begin()
        except RuntimeError as error:
            raise LeakyFailure(_cause(error)) from None
        self._buffered: Sequence[int] = [0] * length

    def write(self, strip: Sequence[int]) -> None:
        for led in compress(range(self._length), map(ne, self._buffered, strip)):
            self._strip.setPixelColor(led, strip[led])
        self._buffered = tuple(strip)
        try:
            self._strip.show()
        except RuntimeError as error:
            self._check_spi()
            raise Failure(_cause(error)) from None

    def close(self) -> None:
        self._strip._cleanup()

    def _check_spi(self) -> None:
        if not self._on_spi:
            return
        size = transfer_bytes(self._length)
        try:
            device = self._hardware.open_spi()
        except Failure:
            pass  # The library itself can do without spidev.
        else:
            check_bus(device, size)
        check_buffer(self._hardware.host, self._length, size)


def _cause(error: RuntimeError) -> str:
    """The library gives its error codes only inside the message."""
    code = re.search(r"code (-\d+)", str(error))
    return _CAUSES.get(int(code[1]) if code else 0, str(error))
