"""How a picture's pixels lie along the LED strip."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

GAP = -1


class Corner(StrEnum):
    TOP_LEFT = "top-left"
    TOP_RIGHT = "top-right"
    BOTTOM_LEFT = "bottom-left"
    BOTTOM_RIGHT = "bottom-right"


class Order(StrEnum):
    ROWS = "rows"
    COLUMNS = "columns"


class Tile(NamedTuple):
    """One panel's size and wiring."""

    width: int
    height: int
    start: Corner = Corner.TOP_LEFT
    order: Order = Order.ROWS
    snake: bool = True

    def led_at(self, x: int, y: int) -> int:
        if self.start in (Corner.TOP_RIGHT, Corner.BOTTOM_RIGHT):
            x = self.width - 1 - x
        if self.start in (Corner.BOTTOM_LEFT, Corner.BOTTOM_RIGHT):
            y = self.height - 1 - y
        run, along, length = (y, x, self.width) if self.order is Order.ROWS else (x, y, self.height)
        return run * length + (length - 1 - along if self.snake and run % 2 else along)


@dataclass(frozen=True)
class PanelMap:
    """A panel's wiring. `leds` has each pixel's place on the strip, top left first, or `GAP`."""

    width: int
    height: int
    leds: tuple[int, ...]

    def __hash__(self) -> int:
        """Spares each frame's cache from hashing every LED."""
        return len(self.leds)

    @classmethod
    @lru_cache(maxsize=4)
    def tiled(cls, tile: Tile, across: int = 1, down: int = 1) -> Self:
        """Like tiles, chained in reading order."""
        width, height = tile.width * across, tile.height * down
        leds = tuple(
            (y // tile.height * across + x // tile.width) * tile.width * tile.height
            + tile.led_at(x % tile.width, y % tile.height)
            for y in range(height)
            for x in range(width)
        )
        return cls(width, height, leds)

    def rotated(self, degrees: int) -> "PanelMap":
        """The map that shows a picture turned clockwise on this panel."""
        if not degrees:
            return self
        columns = (self.leds[x :: self.width] for x in reversed(range(self.width)))
        leds = tuple(led for column in columns for led in column)
        return PanelMap(self.height, self.width, leds).rotated(degrees - 90)

    @cached_property
    def length(self) -> int:
        """The LEDs on the strip, counting any that the picture skips."""
        return max(self.leds) + 1

    @cached_property
    def gaps(self) -> tuple[int, ...]:
        """The pixels that have no LED."""
        return tuple(pixel for pixel, led in enumerate(self.leds) if led == GAP)

    def picture(self, values: Sequence[int]) -> list[int]:
        """Takes the strip's values, and gives each pixel's, top left first. A gap is dark."""
        return [0 if led == GAP else values[led] for led in self.leds]
