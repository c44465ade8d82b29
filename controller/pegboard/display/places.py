"""Where each part of one level's board lies. Layouts make these, and painters ask them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

Spot = tuple[int, ...]
"""The pixels that light together as one peg, key or signal, by index from the top left."""
Spots = tuple[Spot, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """The place of one row. `marker` points at it, and `flanks` mark it on both sides.

    Text has room above `top`. A line with no marker gives its signals in its own holes.
    """

    pegs: Spots
    keys: Spots = ()
    marker: Spot = ()
    flanks: Spot = ()
    top: int = 0


class Patch(NamedTuple):
    """A spot that the ending's animation may use, unless its `line` holds a played row."""

    spot: Spot
    x: int
    y: int
    line: Line | None = None


@dataclass(frozen=True, eq=False)
class Places:
    """A board's places. `lines` starts with the one played first. What is empty has no place.

    `entry` is a fixed line to type in, and `hiding` one to hide a code in. `colours` has a spot for
    each colour in use, until more than `colours_until` lines are. `figure` and `seat_number` are
    the top left corners of two small pictures. With `keys_touch_pegs`, no gap parts the two.
    """

    lines: tuple[Line, ...]
    code: Line | None = None
    entry: Line | None = None
    hiding: Line | None = None
    gauge: Spots = ()
    stars: Spots = ()
    player: Spot = ()
    colours: Spots = ()
    colours_until: int = 0
    figure: tuple[int, int] | None = None
    seat_number: tuple[int, int] | None = None
    stage: tuple[Patch, ...] = ()
    keys_touch_pegs: bool = False

    @property
    def has_markers(self) -> bool:
        return bool(self.lines[0].marker)


def patches_of(lines: tuple[Line, ...]) -> Iterator[Patch]:
    """The holes and markers of some lines, as a stage."""
    for y, line in enumerate(reversed(lines)):
        for x, spot in enumerate((*line.pegs, *line.keys)):
            yield Patch(spot, x, y, line)
        yield Patch(line.flanks, len(line.pegs), y)
