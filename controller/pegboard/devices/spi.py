"""The `spi` device: LEDs through spidev, for the Pi 5 and others that rpi_ws281x does not know.

One SPI byte makes one LED bit. At 6.25 MHz each of its leading ones holds the line high for 160 ns.
Each `Failure` here becomes a fault's detail, so it is one clause: the cause, and any fix.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import lru_cache, partial
from typing import Any

from pegboard.devices.base import Device, Driver, Wake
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
from pegboard.devices.needs import (
    COMPILER,
    PI,
    SPI_DATA_PIN,
    SPI_DEVICE,
    Library,
    Needs,
    Pin,
    Spi,
)
from pegboard.devices.refresh import RefreshedDisplay
from pegboard.errors import Failure

SPIDEV = Library("spidev", "spidev>=3.6", built_with=COMPILER)
BUFSIZ = "/sys/module/spidev/parameters/bufsiz"

_BUS, _CHIP_SELECT = 0, 0
_HERTZ = 6_250_000
_ZERO, _ONE, _SHORT_ONE = 0xC0, 0xF8, 0xF0
# 307 µs of low line, which latches every generation of LED.
_RESET = bytes(240)
_KERNEL_DEFAULT_BUFFER, _MIN_REQUESTED_BUFFER = 4096, 32768
# The spidev library cuts a write here, however large the kernel's buffer is.
_MAX_WRITE_BYTES = 65_535


class SpiSection(ChainSection):
    def __post_init__(self) -> None:
        if self.pin != SPI_DATA_PIN:
            raise ValueError(f"leds.pin is {self.pin}, but the spi driver sends on GPIO 10. Use 10")


class SpiLeds(Device):
    name = "spi"
    leds_section = SpiSection

    @property
    def needs(self) -> Needs:
        return bus_needs(self.roles.leds, frame_bytes(self.roles.leds.chain_bytes))

    @property
    def checks(self) -> Sequence[Check]:
        return [Check("LED driver", self._check_length, stops_install=True)]

    def open(self, hardware: Hardware, wake: Wake) -> Driver:
        leds = self.roles.leds
        open_strip = partial(SpiStrip, hardware.host, leds)
        return RefreshedDisplay(open_strip, leds.panel_map.length, hardware.clock)

    def _check_length(self, ctx: Inspection) -> Iterator[Finding]:
        length, most = self.roles.leds.panel_map.length, max_leds(self.roles.leds.channels)
        if length > most:
            yield fault(
                f"The spi driver can send to {most:,} LEDs at most, not {length:,}.",
                'Put the LEDs on a Pico or, on a Pi before the 5, set leds.driver = "ws281x".',
            )
        else:
            yield ok(f"The spi driver sends on GPIO {SPI_DATA_PIN}.")


def bus_needs(leds: ChainSection, transfer_bytes: int) -> Needs:
    """What LEDs on the SPI bus need, whichever library sends to them."""
    return Needs(
        raspberry_pi=True,
        pins=(Pin(PI, SPI_DATA_PIN, "leds.pin"),),
        spi=Spi(transfer_bytes, buffer_to_ask_for(leds.chain_bytes)),
        groups=("spi",),
        device_files=((SPI_DEVICE, "spi"),),
        udev_rules=('SUBSYSTEM=="spidev", GROUP="spi", MODE="0660"',),
        udev_subsystems=("spidev",),
        libraries=(SPIDEV,),
    )


def open_spi() -> Any:
    """Gives a `spidev.SpiDev` that is not yet open."""
    return import_library(SPIDEV.module).SpiDev()


def max_leds(channels: int) -> int:
    return (_MAX_WRITE_BYTES - 2 * len(_RESET)) // (8 * channels)


def frame_bytes(chain_bytes: int) -> int:
    """The size of one transfer to a chain that holds this many bytes."""
    return 8 * chain_bytes + 2 * len(_RESET)


def buffer_bytes(host: Host) -> int:
    """The longest transfer that the kernel sends in one piece."""
    size = (host.read(BUFSIZ) or "").strip()
    return int(size) if size.isdecimal() else _KERNEL_DEFAULT_BUFFER


def buffer_to_ask_for(chain_bytes: int) -> int:
    """A value for `spidev.bufsiz` that suits either LED driver."""
    return max(_MIN_REQUESTED_BUFFER, 1 << (frame_bytes(chain_bytes) - 1).bit_length())


def check_buffer(host: Host, chain_bytes: int, transfer_bytes: int) -> None:
    """Raises if a frame exceeds the buffer. spidev would split it, and restart at LED 0."""
    if (size := buffer_bytes(host)) < transfer_bytes:
        raise Failure(
            f"a frame takes {transfer_bytes:,} bytes, and the SPI buffer holds {size:,}; add "
            f"spidev.bufsiz={buffer_to_ask_for(chain_bytes)} to /boot/firmware/cmdline.txt "
            "and reboot"
        )


def check_bus(device: Any, transfer_bytes: int) -> None:
    """Tests the bus with a transfer of zeros, and raises a `Failure` with the kernel's reason."""
    with closing(device):
        _set_up(device)
        _transfer(device, bytes(transfer_bytes))


class SpiStrip:
    def __init__(self, host: Host, leds: ChainSection) -> None:
        length, most = leds.panel_map.length, max_leds(leds.channels)
        if length > most:
            raise Failure(
                f"the spi driver can send to {most:,} LEDs at most, and the panel has "
                f"{length:,}; use a Pico, or ws281x on a Pi before the 5"
            )
        self._order, self._one = leds.colour_order, _SHORT_ONE if leds.short_ones else _ONE
        self._device = host.use(open_spi)()
        try:
            _set_up(self._device)
            check_buffer(host, leds.chain_bytes, frame_bytes(leds.chain_bytes))
        except Failure:
            self._device.close()
            raise

    def write(self, leds: Sequence[int]) -> None:
        wire, bits = self._order.to_wire(leds), 8 * len(self._order)
        pulses = {pixel: _pulses(pixel, bits, self._one) for pixel in set(wire)}
        _transfer(self._device, b"".join([_RESET, *map(pulses.__getitem__, wire), _RESET]))

    def close(self) -> None:
        self._device.close()


def _set_up(device: Any) -> None:
    try:
        device.open(_BUS, _CHIP_SELECT)
        device.mode, device.max_speed_hz = 0, _HERTZ
    except FileNotFoundError:
        raise Failure(
            "SPI is off; add dtparam=spi=on to /boot/firmware/config.txt and reboot"
        ) from None
    except PermissionError:
        raise Failure(
            "this user may not use SPI; run sudo usermod -aG spi,gpio $USER and log in again"
        ) from None
    except OSError as error:
        raise Failure(f"SPI cannot be set up: {error.strerror}") from None


def _transfer(device: Any, data: bytes) -> None:
    try:
        device.writebytes2(data)
    except OSError as error:
        raise Failure(f"the SPI transfer failed: {error.strerror}") from None


@lru_cache(maxsize=1024)
def _pulses(pixel: int, bits: int, one: int) -> bytes:
    return bytes(one if pixel >> bit & 1 else _ZERO for bit in reversed(range(bits)))
