"""What every layout answers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache

from pegboard.display.places import Places, Spot, Spots
from pegboard.engine import Level
from pegboard.play.choices import Mode


class LayoutName(StrEnum):
    GRID = auto()
    NARROW = auto()
    LARGE = auto()
    HOLES = auto()


# Compared by identity, as it is in the keys of caches that every frame uses.
@dataclass(frozen=True, eq=False)
class Layout(ABC):
    """A way to arrange the game on a picture of this size. `gaps` are the pixels with no LED."""

    width: int
    height: int
    gaps: frozenset[int] = frozenset()

    has_pictures = True
    size_setting = "leds.width"

    @property
    @abstractmethod
    def holes(self) -> int:
        """The most pegs that a row can have."""

    @abstractmethod
    def arrange(self, level: Level) -> Places:
        """Works out the places for a level of no more than `holes` pegs. `places` caches it."""

    @property
    def zoom(self) -> int:
        """How many pixels wide a dot of text or of a picture is."""
        return 1

    @property
    def trouble(self) -> Spots:
        """Two spots that warn of trouble with saving, or of a stuck button."""
        lit = [pixel for pixel in range(self.width * self.height) if pixel not in self.gaps]
        top = [pixel for pixel in lit if pixel // self.width == lit[0] // self.width]
        return tuple((pixel,) for pixel in top[-2:])

    def places(self, level: Level) -> Places:
        return _arranged(self, level)

    def why_not(self, level: Level, mode: Mode) -> str | None:
        """Says why the LEDs cannot show a game, or gives None if they can."""
        if level.pegs > self.holes:
            return f"it has {level.pegs} pegs, and {self.size_setting} allows {self.holes}"
        for line in self.places(level).lines if self.gaps else ():
            for name, spots in ("peg", line.pegs), ("key", line.keys):
                if lost := self.gaps.intersection(sum(spots, ())):
                    y, x = divmod(min(lost), self.width)
                    return f"a {name} has no LED in line {y + 1}, column {x + 1} of leds.map"
        if mode is Mode.PUZZLE and level.rows > (shown := len(self.places(level).lines)):
            return f"all rows must be in sight at once, and the LEDs show {shown}"
        return None

    def block(self, x: int, y: int, across: int = 1, down: int = 1) -> Spot:
        return tuple(
            line * self.width + column
            for line in range(y, y + down)
            for column in range(x, x + across)
        )

    def dots(self, columns: range, y: int) -> Spots:
        return tuple(self.block(x, y) for x in columns)

    def has_leds(self, *spots: Spot) -> bool:
        return all(map(self.gaps.isdisjoint, spots))


@lru_cache(maxsize=64)
def _arranged(layout: Layout, level: Level) -> Places:
    return layout.arrange(level)


def stack_of(level: Level) -> int:
    """How high each colour in use is drawn: two, if it may repeat."""
    return min(level.max_repeats, 2)
