"""The layout for eight LEDs across: every line is a row, with its keys at the right edge."""

from pegboard.display.layouts.base import Layout, stack_of
from pegboard.display.places import Line, Places, Spots, patches_of
from pegboard.engine import MAX_PEGS, Level


class Narrow(Layout):
    @property
    def holes(self) -> int:
        return min(MAX_PEGS, self.width // 2)

    def arrange(self, level: Level) -> Places:
        pegs, keys = range(level.pegs), range(self.width - level.pegs, self.width)
        lines = tuple(
            Line(self.dots(pegs, y), self.dots(keys, y), top=y)
            for y in reversed(range(self.height))
        )
        colours, colours_until = self._colours(level)
        return Places(
            lines,
            colours=colours,
            colours_until=colours_until,
            stage=tuple(patches_of(lines)),
            keys_touch_pegs=True,
        )

    def _colours(self, level: Level) -> tuple[Spots, int]:
        """Along the top, if the rows leave it free. Otherwise above the keys, for a while."""
        stack, colours = stack_of(level), range(level.colours)
        if self.height > level.rows + stack and level.colours <= self.width:
            left = (self.width - level.colours) // 2
            return tuple(self.block(left + index, 0, down=stack) for index in colours), level.rows
        across = min(self.width - level.pegs, 3 if level.colours <= 6 else 4)
        cells = [divmod(index, across) for index in colours]
        spots = tuple(self.block(self.width - across + x, y) for y, x in cells)
        return spots, self.height - 3 - cells[-1][0]
