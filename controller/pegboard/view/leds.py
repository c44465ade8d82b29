"""The panel's picture, as programs see it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Leds:
    """The values sent to the panel, as rrggbb, top left first."""

    width: int
    height: int
    pixels: tuple[str, ...]

    @classmethod
    def of(cls, width: int, height: int, frame: Iterable[int]) -> Self:
        return cls(width, height, tuple(f"{pixel:06x}" for pixel in frame))
