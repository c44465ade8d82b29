"""The layout of a hand-wired board, which has an LED under each hole and no others.

Its picture has the code on top, then the rows with the first at the bottom, then the row to type
in. A column with no LEDs parts the pegs from the keys.
"""

from dataclasses import dataclass

from pegboard.display.layouts.base import Layout
from pegboard.display.places import Line, Places, Spots, patches_of
from pegboard.engine import Level


@dataclass(frozen=True, eq=False)
class Holes(Layout):
    has_code: bool = False
    has_entry: bool = False

    has_pictures = False
    size_setting = "leds.rows"

    @property
    def holes(self) -> int:
        return self.width // 2

    @property
    def trouble(self) -> Spots:
        return self.lines(self.holes)[-1].keys[-2:]

    def lines(self, pegs: int) -> tuple[Line, ...]:
        """The rows' first so many holes, starting with the row that is played first."""
        keys = range(self.holes + 1, self.holes + 1 + pegs)
        ys = reversed(range(self.has_code, self.height - self.has_entry))
        return tuple(Line(self.dots(range(pegs), y), self.dots(keys, y)) for y in ys)

    def arrange(self, level: Level) -> Places:
        lines, pegs = self.lines(level.pegs), range(level.pegs)
        code = Line(self.dots(pegs, 0)) if self.has_code else None
        entry = Line(self.dots(pegs, self.height - 1)) if self.has_entry else None
        return Places(lines, code, entry, hiding=code, stage=tuple(patches_of(lines)))
