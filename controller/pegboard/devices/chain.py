"""What the displays that drive a chain of WS2812 LEDs share: its settings, and its bytes."""

import struct
from collections.abc import Sequence
from enum import StrEnum, auto

from pydantic import StrictBool, StrictInt
from pydantic.dataclasses import dataclass

from pegboard.devices.needs import SPI_DATA_PIN
from pegboard.devices.sections import NO_EXTRA_KEYS, LedsSection, Word

KIT_MILLIAMPS = 2000


class ColourOrder(StrEnum):
    """The order of an LED's channels on the wire."""

    GRB = auto()
    RGB = auto()
    BRG = auto()
    BGR = auto()
    GBR = auto()
    RBG = auto()
    GRBW = auto()
    RGBW = auto()
    BRGW = auto()
    BGRW = auto()
    GBRW = auto()
    RBGW = auto()
    WGRB = auto()
    WRGB = auto()
    WBRG = auto()
    WBGR = auto()
    WGBR = auto()
    WRBG = auto()

    def to_wire(self, leds: Sequence[int]) -> tuple[int, ...]:
        """Turns 0xRRGGBB into 24 or 32 bits an LED, with the first bit on the wire highest.

        A white channel stays dark, so that colours and current are as on any other strip.
        """
        # As bytes, each step takes all the LEDs at once.
        words = f">{len(leds)}I"
        wrgb = struct.pack(words, *leds)
        wire = bytearray(len(wrgb))
        for place, channel in enumerate(self, start=4 - len(self)):
            wire[place::4] = wrgb["wrgb".index(channel) :: 4]
        return struct.unpack(words, wire)


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class ChainSection(LedsSection):
    """A display whose LEDs hang on one data pin."""

    snake: StrictBool = True
    pin: StrictInt = SPI_DATA_PIN
    colour_order: Word[ColourOrder] = ColourOrder.GRB
    short_ones: StrictBool = False

    def __post_init__(self) -> None:
        """A driver's subclass checks its `pin` here."""

    @property
    def channels(self) -> int:
        return len(self.colour_order)

    @property
    def chain_bytes(self) -> int:
        return self.channels * self.panel_map.length

    @property
    def current_warning(self) -> str | None:
        """Only a warning, since the owner may have built a stronger power path than the kit's."""
        if self.max_milliamps <= KIT_MILLIAMPS:
            return None
        return (
            f"leds.max_milliamps is {self.max_milliamps}, and the kit's power path is made for "
            f"{KIT_MILLIAMPS} at most. Lower it, unless your supply, fuse and wires can carry that "
            "much: see hardware/power.md."
        )
