"""The layout for big panels: pegs are blocks, keys are smaller, and the game is centred.

Rows run up the panel, or from left to right on a long, low one. `along` is measured the way that
the rows follow each other, and `across` from a row's first peg to its last key.
"""

from pegboard.display.layouts.base import Layout, stack_of
from pegboard.display.places import Line, Places, Spot, Spots, patches_of
from pegboard.engine import MAX_PEGS, Level

_LEAST_STEP = 3
# The marker and the gauge, each with a gap.
_SIGNALS = 4
_SMALL_PITCHES = ((3, 2), (3, 1), (2, 1), (1, 1))


class Large(Layout):
    size_setting = "the panel's shorter side"

    @property
    def holes(self) -> int:
        return min(MAX_PEGS, self._breadth // 2)

    @property
    def zoom(self) -> int:
        return max(1, min(self.width, self.height) // 16)

    @property
    def trouble(self) -> Spots:
        side = self.zoom
        return tuple(self.block(self.width - nth * side, 0, side, side) for nth in (2, 1))

    def arrange(self, level: Level) -> Places:
        # The rows are followed by the code, and then by the colours if there is room.
        widest = max(_LEAST_STEP, (self._length + 1) // (level.rows + 2))
        pitch, key_pitch = self._pitches(level, widest)
        step = min(widest, max(_LEAST_STEP, pitch + 1))
        count = min(level.rows + 2, (self._length + 1) // step)
        start = (self._length + 1 - count * step) // 2
        lines = [self._line(level, start + nth * step, pitch, key_pitch) for nth in range(count)]
        if count == level.rows + 2:
            colours = self._colours_in_line(level, start + (count - 1) * step, pitch)
            lines.pop()
        else:
            colours = self._colours_at_side(level, pitch, key_pitch)
        *rows, code = lines
        return Places(
            tuple(rows),
            code=code,
            gauge=tuple(line.flanks[len(line.marker) :] for line in lines if line.marker),
            stars=code.keys[:3],
            player=code.marker,
            colours=colours,
            colours_until=level.rows,
            stage=tuple(patches_of(tuple(rows))),
        )

    @property
    def _is_sideways(self) -> bool:
        return 2 * self.width >= 3 * self.height

    @property
    def _length(self) -> int:
        return self.width if self._is_sideways else self.height

    @property
    def _breadth(self) -> int:
        return self.height if self._is_sideways else self.width

    def _pitches(self, level: Level, widest: int) -> tuple[int, int]:
        """The largest spacing of pegs and of keys that fits. Pegs stay blocks, before signals."""
        for pitch in range(widest, _LEAST_STEP, -1):
            if level.pegs * (2 * pitch - 1) + _SIGNALS <= self._breadth:
                return pitch, pitch - 1
        return next(pair for pair in _SMALL_PITCHES if level.pegs * sum(pair) <= self._breadth)

    def _margin(self, level: Level, pitch: int, key_pitch: int) -> int:
        """The room on each side of a row with its signals. It is negative if they do not fit."""
        return (self._breadth - level.pegs * (pitch + key_pitch) - _SIGNALS) // 2

    def _line(self, level: Level, along: int, pitch: int, key_pitch: int) -> Line:
        margin, holes = self._margin(level, pitch, key_pitch), range(level.pegs)
        depth, size, key_size = max(2, pitch - 1), max(1, pitch - 1), max(1, key_pitch - 1)
        first, key_depth = max(0, margin), max(2, key_size)
        marker_at = first + level.pegs * pitch
        gauge_at = marker_at + level.pegs * key_pitch + 2
        keys_at = marker_at + 2 if margin >= 0 else self._breadth - level.pegs * key_pitch
        marker = self._spot(along, marker_at, depth, 1) if margin >= 0 else ()
        return Line(
            tuple(self._spot(along, first + hole * pitch, depth, size) for hole in holes),
            tuple(self._spot(along, keys_at + h * key_pitch, key_depth, key_size) for h in holes),
            marker,
            flanks=marker and marker + self._spot(along, gauge_at + 1, depth, 1),
            top=0 if self._is_sideways else (self.height - along - depth) // self.zoom,
        )

    def _colours_in_line(self, level: Level, along: int, peg_pitch: int) -> Spots:
        pitch = min(max(2, peg_pitch - 1), self._breadth // level.colours)
        first, size = (self._breadth + 1 - pitch * level.colours) // 2, max(1, pitch - 1)
        return tuple(
            self._spot(along, first + index * pitch, stack_of(level), size)
            for index in range(level.colours if pitch else 0)
        )

    def _colours_at_side(self, level: Level, pitch: int, key_pitch: int) -> Spots:
        if self._margin(level, pitch, key_pitch) < 3 or 2 * level.colours > self._length:
            return ()
        last = self._length // 2 + level.colours - 1
        return tuple(self._spot(last - 2 * n, 0, 1, stack_of(level)) for n in range(level.colours))

    def _spot(self, along: int, across: int, depth: int, size: int) -> Spot:
        if self._is_sideways:
            return self.block(along, across, depth, size)
        return self.block(across, self.height - along - depth, size, depth)
