"""LEDs through spidev, for the Pi 5 and any other Pi that rpi_ws281x does not know.

One SPI byte makes one LED bit. At 6.25 MHz each of its leading ones holds the line high for 160 ns.
Each `Failure` here becomes a fault's detail, so it is one clause: the cause, and any fix.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import lru_cache
from typing import Any

from pegboard.drivers.host import Host
from pegboard.errors import Failure

BUFSIZ = "/sys/module/spidev/parameters/bufsiz"

_BUS, _CHIP_SELECT = 0, 0
_HERTZ = 6_250_000
_ZERO, _ONE, _SHORT_ONE = 0xC0, 0xF8, 0xF0
_BITS_PER_LED = 24
# 307 µs of low line, which latches every generation of LED.
_RESET = bytes(240)
_KERNEL_DEFAULT_BUFFER, _MIN_REQUESTED_BUFFER = 4096, 32768
# The spidev library cuts a write here, however large the kernel's buffer is.
_MAX_WRITE_BYTES = 65_535

MAX_SPI_LEDS = (_MAX_WRITE_BYTES - 2 * len(_RESET)) // _BITS_PER_LED


def frame_bytes(length: int) -> int:
    """The size of one transfer to this many LEDs."""
    return _BITS_PER_LED * length + 2 * len(_RESET)


def buffer_bytes(host: Host) -> int:
    """The longest transfer that the kernel sends in one piece."""
    size = (host.read(BUFSIZ) or "").strip()
    return int(size) if size.isdecimal() else _KERNEL_DEFAULT_BUFFER


def buffer_to_ask_for(length: int) -> int:
    """A value for `spidev.bufsiz` that suits either LED driver."""
    return max(_MIN_REQUESTED_BUFFER, 1 << (frame_bytes(length) - 1).bit_length())


def check_buffer(host: Host, length: int, transfer_bytes: int) -> None:
    """Raises if a frame exceeds the buffer. spidev would split it, and restart at LED 0."""
    if (size := buffer_bytes(host)) < transfer_bytes:
        raise Failure(
            f"a frame takes {transfer_bytes:,} bytes, and the SPI buffer holds {size:,}; add "
            f"spidev.bufsiz={buffer_to_ask_for(length)} to /boot/firmware/cmdline.txt and reboot"
        )


def check_bus(device: Any, transfer_bytes: int) -> None:
    """Tests the bus with a transfer of zeros, and raises a `Failure` with the kernel's reason."""
    with closing(device):
        _set_up(device)
        _transfer(device, bytes(transfer_bytes))


class SpiStrip:
    def __init__(
        self, open_spi: Callable[[], Any], host: Host, length: int, short_ones: bool = False
    ) -> None:
        if length > MAX_SPI_LEDS:
            raise Failure(
                f"the spi driver can send to {MAX_SPI_LEDS:,} LEDs at most, and the panel has "
                f"{length:,}; use a Pico, or ws281x on a Pi before the 5"
            )
        self._one = _SHORT_ONE if short_ones else _ONE
        self._device = open_spi()
        try:
            _set_up(self._device)
            check_buffer(host, length, frame_bytes(length))
        except Failure:
            self._device.close()
            raise

    def write(self, strip: Sequence[int]) -> None:
        pulses = {pixel: _pulses(pixel, self._one) for pixel in set(strip)}
        _transfer(self._device, b"".join([_RESET, *map(pulses.__getitem__, strip), _RESET]))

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
def _pulses(pixel: int, one: int) -> bytes:
    return bytes(one if pixel >> bit & 1 else _ZERO for bit in reversed(range(_BITS_PER_LED)))
