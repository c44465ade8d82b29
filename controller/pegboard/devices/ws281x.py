"""The `ws281x` device: LEDs through the rpi_ws281x library, on every Pi before the 5.

The library drops the kernel's reason for an SPI error, and prints to the log at each one. So the
bus is tried through spidev before the library is started, and again when a frame fails.
"""

import atexit
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from operator import ne
from typing import Any

from pegboard.devices.base import Device, Driver, Remedy, Wake
from pegboard.devices.chain import ChainSection
from pegboard.devices.checks import (
    Check,
    Finding,
    Inspection,
    fault,
    ok,
)
from pegboard.devices.hardware import Hardware
from pegboard.devices.host import Host, import_library
from pegboard.devices.needs import COMPILER, PI, SPI_DATA_PIN, Library, Needs, Pin
from pegboard.devices.refresh import LeakyFailure, RefreshedDisplay
from pegboard.devices.spi import bus_needs, check_buffer, check_bus, open_spi
from pegboard.errors import Failure

_LIBRARY = Library("rpi_ws281x", "rpi_ws281x>=5.0.0", built_with=COMPILER)
_DATA_PINS, _PCM_PIN = (10, 12, 13, 18, 19, 21), 21
# The revision codes that rpi_ws281x 5.0.0 accepts. On a 64-bit system it wants an exact match.
_WS281X_REVISIONS = {
    "1": "2 3 4 5 6 7 8 9 d e f 10 12 13 15 900021 900032",
    "2": "a01040 a01041 a21041 a22042",
    "3": "9020e0 a02082 a02083 a020d3 a020d4 a22082 a22083 a32082",
    "4": "a03111 a03112 a03115 b03111 b03112 b03114 b03115 c03111 c03112 c03114 c03115 "
    "d03114 d03115",
    "400": "c03130 c03131",
    "Zero": "900092 900093 9000c1 920093 9200c1 902120",
    "Compute Module": "11 14 a020a0 a02100 a220a0 a03140 a03141 b03140 b03141 c03140 c03141 "
    "d03140 d03141",
}
# A strip type has a byte for each channel on the wire: how far to shift a pixel for it. The library
# cannot put white first, so it gets RGBW pixels in wire order, with the last byte highest.
_SHIFTS, _RGBW_AS_GIVEN = {"r": 16, "g": 8, "b": 0}, 0x18100800
# Channel 5 corrupts the SD card on a Pi 3, so this is no setting.
_DMA_CHANNEL = 10
_SECOND_PWM_PINS = (13, 19)
# A zero is high for a third of a bit, and a one for two thirds. The usual 800 kHz makes a zero too
# long for V5 LEDs. SPI's divider rounds the clock down, and that of PWM and PCM rounds it up, so
# each needs its own rate to land near 350 and 700 ns, which both generations accept.
SPI_BITS_PER_SECOND, _PWM_BITS_PER_SECOND = 950_000, 910_000

_STRAY = "The first LED stays lit, because rpi_ws281x stretches the first pulse of each frame."
_USE_SPI = "The spi driver does not. It needs a larger SPI buffer, which pegboard doctor checks."
_MOVE_TO_SPI = 'Wire the LEDs to GPIO 10, and set leds.pin = 10 and leds.driver = "spi".'
_NEEDS_ROOT = "PWM and PCM pins need root; wire the LEDs to GPIO 10 and set leds.pin = 10"
_CAUSES = {
    -3: "rpi_ws281x does not know this machine; wire the LEDs to GPIO 10 and set leds.pin = 10 "
    'and leds.driver = "spi"',
    -5: _NEEDS_ROOT,
    -9: _NEEDS_ROOT,
    -11: "this Pi cannot drive LEDs from that pin; set leds.pin = 10",
    -13: "SPI is off, or this user is not in the groups spi and gpio",
}


class Ws281xSection(ChainSection):
    def __post_init__(self) -> None:
        if self.pin not in _DATA_PINS:
            raise ValueError(
                f"leds.pin is GPIO {self.pin}, which cannot drive LEDs. "
                "Use 10 (SPI), 12, 13, 18 or 19 (PWM), or 21 (PCM)"
            )


class Ws281xLeds(Device):
    name = "ws281x"
    leds_section = Ws281xSection

    @property
    def needs(self) -> Needs:
        leds = self.roles.leds
        own = Needs(
            raspberry_pi=True,
            groups=("gpio",),
            device_files=(("/dev/gpiomem", "gpio"),),
            udev_rules=('KERNEL=="gpiomem*", GROUP="gpio", MODE="0660"',),
            udev_subsystems=("*gpiomem*",),
            libraries=(_LIBRARY,),
        )
        if leds.pin == SPI_DATA_PIN:
            return Needs.combined([own, bus_needs(leds, transfer_bytes(leds.panel_map.length))])
        # For PWM and PCM, the library programs the DMA controller through /dev/mem.
        return replace(
            own,
            pins=(Pin(PI, leds.pin, "leds.pin"),),
            hardware_pwm=leds.pin != _PCM_PIN,
            root=f"LEDs on GPIO {leds.pin} need root, which those on GPIO 10 do not.",
            capabilities=("CAP_SYS_RAWIO", "CAP_DAC_OVERRIDE"),
            notes=(
                f"LEDs on GPIO {leds.pin} need raw access to memory, which gives the service as "
                "much power as root. On GPIO 10 they need none.",
            ),
        )

    @property
    def checks(self) -> Sequence[Check]:
        return [Check("LED driver", self._check_model, stops_install=True)]

    @property
    def stray_led(self) -> Remedy:
        if self.roles.leds.pin == SPI_DATA_PIN:
            return Remedy(f"{_STRAY} {_USE_SPI}", driver="spi")
        return Remedy(f"{_STRAY} {_MOVE_TO_SPI}")

    def open(self, hardware: Hardware, wake: Wake) -> Driver:
        leds = self.roles.leds
        open_output = partial(Ws281xStrip, hardware.host, leds)
        return RefreshedDisplay(open_output, leds.panel_map.length, hardware.clock)

    def _check_model(self, ctx: Inspection) -> Iterator[Finding]:
        if knows_model(ctx.machine):
            yield ok(f"The ws281x driver sends on GPIO {self.roles.leds.pin}.")
        else:
            yield fault(
                f"rpi_ws281x does not know the {ctx.machine.model}.",
                'Wire the LEDs to GPIO 10, and set leds.pin = 10 and leds.driver = "auto" in '
                f"{ctx.settings_file}.",
            )


def knows_model(host: Host) -> bool:
    """Whether the library knows this Pi's revision code, such as c03114."""
    found = re.search(r"^Revision\s*:\s*([0-9a-fA-F]+)\s*$", host.read("/proc/cpuinfo") or "", re.M)
    known = " ".join(_WS281X_REVISIONS.values()).split()
    return found is not None and f"{int(found[1], 16):x}" in known


def open_strip(*arguments: Any, **options: Any) -> Any:
    return import_library(_LIBRARY.module).PixelStrip(*arguments, **options)


def transfer_bytes(length: int) -> int:
    """The size of one SPI transfer: room for four channels at three bits a bit, in whole words."""
    return (12 * length + 16) // 8 * 8 + 8


class Ws281xStrip:
    def __init__(self, host: Host, leds: ChainSection) -> None:
        length, pin = leds.panel_map.length, leds.pin
        self._host, self._length, self._on_spi = host, length, pin == SPI_DATA_PIN
        self._order, self._has_white = leds.colour_order, leds.channels == 4
        self._check_spi()
        self._strip = host.use(open_strip)(
            length,
            pin,
            freq_hz=SPI_BITS_PER_SECOND if self._on_spi else _PWM_BITS_PER_SECOND,
            dma=_DMA_CHANNEL,
            channel=int(pin in _SECOND_PWM_PINS),
            strip_type=_RGBW_AS_GIVEN
            if self._has_white
            else int.from_bytes(_SHIFTS[channel] for channel in self._order),
        )
        # The library's exit hook dereferences a null pointer unless begin() succeeded.
        atexit.unregister(self._strip._cleanup)
        try:
            self._strip.begin()
        except RuntimeError as error:
            raise LeakyFailure(_cause(error)) from None
        self._buffered: Sequence[int] = [0] * length

    def write(self, leds: Sequence[int]) -> None:
        if self._has_white:
            leds = [word >> 8 | (word & 0xFF) << 24 for word in self._order.to_wire(leds)]
        for led in compress(range(self._length), map(ne, self._buffered, leds)):
            self._strip.setPixelColor(led, leds[led])
        self._buffered = leds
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
            device = self._host.use(open_spi)()
        except Failure:
            pass  # The library itself can do without spidev.
        else:
            check_bus(device, size)
        check_buffer(self._host, len(self._order) * self._length, size)


def _cause(error: RuntimeError) -> str:
    """The library gives its error codes only inside the message."""
    code = re.search(r"code (-\d+)", str(error))
    return _CAUSES.get(int(code[1]) if code else 0, str(error))
