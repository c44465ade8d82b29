"""A stand-in for `spidev.SpiDev`, with LEDs on its data line that go by the width of each pulse."""

import errno
import os
import time
from functools import cache

from pegboard.devices.host import Host
from pegboard.devices.spi import BUFSIZ
from pegboard_sim.panel import Panel
from pegboard_sim.pulses import LATCH_NS, bit_of
from pegboard_sim.strip import StripConditions

_LONGEST_WRITE = 65_535


class SpiDev:
    def __init__(self, panel: Panel, conditions: StripConditions, host: Host) -> None:
        self.mode, self.max_speed_hz = 0, 125_000_000
        self.is_open = False
        self._panel, self._conditions = panel, conditions
        self._bufsiz = min(int(host.read(BUFSIZ) or 4096), conditions.spi_buffer, _LONGEST_WRITE)

    def open(self, bus: int, device: int) -> None:
        if not self._conditions.spi_on or bus != 0 or device not in (0, 1):
            raise _os_error(errno.ENOENT)
        if not self._conditions.in_spi_group:
            raise _os_error(errno.EACCES)
        self.is_open = True

    def writebytes2(self, data: bytes) -> None:
        if not self.is_open:
            raise _os_error(errno.EBADF)
        if self._conditions.show_fails:
            raise _os_error(errno.EIO)
        # The pause between two pieces latches the strip.
        for start in range(0, len(data), self._bufsiz):
            self._transfer(data[start : start + self._bufsiz])

    def close(self) -> None:
        self.is_open = False

    def _transfer(self, data: bytes) -> None:
        if self._conditions.spends_wire_time:
            time.sleep(8 * len(data) / self.max_speed_hz)
        latch = bytes(LATCH_NS * self.max_speed_hz // (8 * 10**9) + 1)
        for burst in data.split(latch):
            bits = burst.translate(_bits_by_byte(self.max_speed_hz), delete=b"\0")
            whole_bytes = len(bits) // 8
            if whole_bytes and b"?" not in bits:
                self._panel.receive(int(bits[: 8 * whole_bytes], 2).to_bytes(whole_bytes))


@cache
def _bits_by_byte(hertz: int) -> bytes:
    """What an LED reads from each byte: 0, 1, or ? unless it is one pulse of a width it knows."""
    table = bytearray(b"?" * 256)
    for ones in range(1, 8):
        if (bit := bit_of(ones * 10**9 // hertz)) is not None:
            table[0xFF00 >> ones & 0xFF] = ord(str(bit))
    return bytes(table)


def _os_error(number: int) -> OSError:
    return OSError(number, os.strerror(number))
