"""The LEDs' data wire: reads the SPI transfers that fake_pi.c shares, and decodes their pulses."""

import mmap
import re
import struct
from dataclasses import dataclass
from functools import cached_property, lru_cache

SLOTS, SLOT_BYTES = 32, 128 * 1024
SIDE = 16

_HEADER = struct.Struct("<III")
# In nanoseconds, what both the original WS2812B and the V5 take for a zero, and for a one.
_ZERO, _ONE = (250, 380), (650, 950)


@dataclass(frozen=True)
class Frame:
    number: int
    hertz: int
    data: bytes

    @cached_property
    def strip(self):
        """The chain as `rrggbb`, first LED first. Green is first on the wire."""
        line = "".join(f"{byte:08b}" for byte in self.data)
        bits = "".join(_bit(len(high) * 1e9 / self.hertz) for high in re.findall("1+", line))
        assert len(bits) % 24 == 0, "A transfer must be whole LEDs"
        leds = re.findall("(..)(..)(..)", f"{int(bits, 2):0{len(bits) // 4}x}")
        return [red + green + blue for green, red, blue in leds]

    @cached_property
    def pixels(self):
        """The reference panel, top left first. Its rows snake."""
        assert len(self.strip) == SIDE * SIDE, "A transfer must be one whole frame"
        rows = (self.strip[SIDE * y :][:SIDE][:: -1 if y % 2 else 1] for y in range(SIDE))
        return [pixel for row in rows for pixel in row]

    @property
    def is_dark(self):
        return set(self.pixels) == {"000000"}


class Wire:
    def __init__(self, path):
        with path.open("w+b") as file:
            file.truncate(SLOTS * SLOT_BYTES)
            self._memory = mmap.mmap(file.fileno(), 0)

    def frames(self):
        """The last few frames, newest first. A transfer with no pulse in it reaches no LED."""
        starts = range(0, SLOTS * SLOT_BYTES, SLOT_BYTES)
        headers = [(_HEADER.unpack_from(self._memory, start), start) for start in starts]
        for (number, hertz, length), start in sorted(headers, reverse=True):
            data = self._memory[start + _HEADER.size : start + _HEADER.size + length]
            is_whole = number and _HEADER.unpack_from(self._memory, start)[0] == number
            if is_whole and any(data):
                yield _frame(number, hertz, data)

    @property
    def latest(self):
        return next(self.frames(), None)


_frame = lru_cache(SLOTS)(Frame)


def _bit(nanoseconds):
    for bit, (shortest, longest) in (("0", _ZERO), ("1", _ONE)):
        if shortest <= nanoseconds <= longest:
            return bit
    raise AssertionError(f"A pulse of {nanoseconds:.0f} ns does not suit both generations of LED")
