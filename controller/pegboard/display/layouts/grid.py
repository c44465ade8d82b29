"""The kit's layout: the code on the top line, and under it `pegs | marker | keys | gauge`."""

from itertools import product

from pegboard.display import font
from pegboard.display.layouts.base import Layout, stack_of
from pegboard.display.places import Line, Patch, Places, Spots
from pegboard.engine import MAX_PEGS, Level
from pegboard.play.choices import Mode

_COLOURS_ACROSS = 4


class Grid(Layout):
    @property
    def holes(self) -> int:
        return min(MAX_PEGS, (self.width - 2) // 2)

    @property
    def peg_columns(self) -> range:
        return range(self.holes)

    @property
    def marker_column(self) -> int:
        return self.holes

    @property
    def key_columns(self) -> range:
        return range(self.holes + 1, self.gauge_column)

    @property
    def gauge_column(self) -> int:
        return 2 * self.holes + 1

    @property
    def trouble(self) -> Spots:
        corner = self.dots(range(self.gauge_column - 1, self.gauge_column + 1), 0)
        return corner if self.has_leds(*corner) else super().trouble

    def why_not(self, level: Level, mode: Mode) -> str | None:
        lines = 1 + stack_of(level) + level.rows
        if mode is Mode.PUZZLE and (lines > self.height or level.colours > self.width):
            return f"the code, colours and rows do not all fit on {self.width}x{self.height} LEDs"
        return super().why_not(level, mode)

    def arrange(self, level: Level) -> Places:
        ys, keys = range(self.height - 1, 0, -1)[: level.rows], self.key_columns
        has_markers = self.has_leds(*(self.block(self.marker_column, y) for y in ys))
        code, *lines = (self._line(level, y, has_markers) for y in (0, *ys))
        gauge = tuple(self.block(self.gauge_column, y) for y in reversed(range(self.height)))
        colours, colours_until = self._colours(level)
        return Places(
            tuple(lines),
            code=code if self.has_leds(*code.pegs) else None,
            gauge=gauge if self.has_leds(*gauge[: level.rows]) else (),
            stars=self.dots(range(keys[0], keys[0] + 3), 0),
            player=self.block(self.marker_column, 0),
            colours=colours if self.has_leds(*colours) else (),
            colours_until=colours_until,
            figure=(self.gauge_column - 3, 0) if self.holes == MAX_PEGS else None,
            seat_number=(keys[0] + (len(keys) - 3) // 2, (self.height - font.HEIGHT + 1) // 2),
            stage=self._stage(dict(zip(ys, lines, strict=True))),
        )

    def _line(self, level: Level, y: int, has_marker: bool) -> Line:
        marker = self.block(self.marker_column, y) if has_marker else ()
        return Line(
            self.dots(self.peg_columns[: level.pegs], y),
            self.dots(self.key_columns[: level.pegs], y),
            marker,
            flanks=marker and marker + self.block(self.gauge_column, y),
            top=y,
        )

    def _colours(self, level: Level) -> tuple[Spots, int]:
        """Under the code. If the rows need those lines, above the keys until they get there."""
        stack, colours = stack_of(level), range(level.colours)
        spare = self.height - 1 - level.rows - stack
        if spare >= 0 and level.colours <= self.width:
            # Gaps, where there is room for them, keep them from looking like a row.
            top, pitch = 2 if spare > 1 else 1, 2 if 2 * level.colours < 2 * self.holes - 1 else 1
            return tuple(
                self.block(index * pitch, top, down=stack) for index in colours
            ), level.rows
        across = min(_COLOURS_ACROSS, self.holes)
        cells = [divmod(index, across) for index in colours]
        spots = tuple(self.block(self.key_columns[x], 2 + y) for y, x in cells)
        return spots, self.height - 4 - cells[-1][0]

    def _stage(self, lines: dict[int, Line]) -> tuple[Patch, ...]:
        markers = (self.marker_column, self.gauge_column)
        return tuple(
            Patch(self.block(x, y), x, y, None if x in markers else lines.get(y))
            for x, y in product(range(self.gauge_column + 1), range(self.height))
            if y or x >= self.marker_column
        )
