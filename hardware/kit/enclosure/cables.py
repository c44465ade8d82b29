"""The room that the ribbon and the wires need, and the collar that keys the ribbon's plug."""

from itertools import pairwise
from math import dist

from manifold3d import CrossSection, JoinType, Manifold

from hardware.kit.board import BOARD, Point
from hardware.kit.enclosure.dimensions import Dimensions
from hardware.kit.enclosure.mounts import PI_THICKNESS, Mount
from hardware.kit.enclosure.shapes import (
    across,
    around,
    box,
    disc,
    joined,
    merged,
    prism,
    rectangle,
)

# The plastic base of a Pi's header, and the top of the plug that stands on it.
HEADER_LENGTH, HEADER_WIDTH, HEADER_HEIGHT = 50.8, 5.08, 2.5
PLUG_TOP = 18.0
# The plug's bump is in the middle of the side that has the odd pins.
BUMP_LENGTH, BUMP_REACH = 3.8, 0.9
RIBBON_WIDTH, RIBBON_THICKNESS, WIRE = 50.8, 1.0, 2.4
SCREW_HEAD, COLLAR_WALL, COLLAR_TOP = 1.6, 1.2, 8.6


def plug(size: Dimensions, mount: Mount) -> Manifold:
    """The ribbon's plug, on the Pi's header."""
    return _on_header(
        size,
        mount,
        prism(_outline(size.plug_length, size.plug_width, size), (HEADER_HEIGHT, PLUG_TOP)),
    )


def collar(size: Dimensions, mount: Mount) -> Manifold:
    """Drops over the Pi's header on to the screws' heads, and admits the plug in one way only.

    Its skirt hangs over the Pi's edge, so that it cannot itself lie flat the wrong way round.
    """
    mouth = _outline(size.plug_length, size.plug_width, size, size.fit)
    outside, edge = (
        mouth.offset(COLLAR_WALL, JoinType.Miter),
        mount.y[0] - mount.header[1] - size.fit,
    )
    skirt = box(outside.bounds()[0::2], (edge - COLLAR_WALL, edge), (-PI_THICKNESS, COLLAR_TOP))
    base = _outline(HEADER_LENGTH, HEADER_WIDTH, size, size.fit)
    hollow = prism(base, (0, COLLAR_TOP)) + prism(mouth, (HEADER_HEIGHT - 0.1, COLLAR_TOP))
    return _on_header(size, mount, prism(outside, (SCREW_HEAD, COLLAR_TOP)) + skirt - hollow)


def ribbon_path(size: Dimensions, mount: Mount) -> list[Point]:
    """The ribbon's way from J4's plug to the Pi's, as (y, z), with its slack in loose folds."""
    header = BOARD.parts["J4"]
    y, start = header.y[1] + 1, size.board_underside - float(header.fields["Height"]) + 2
    low, high = size.floor + 3, size.board_underside - 5
    plug_y, plug_z = mount.header[1] - size.plug_width / 2 - 2, size.pi_level + PLUG_TOP - 2
    folds = [(y + 3, start), (y + 3, start - 7), (y - 12, start - 7), (y - 12, low), (y + 10, low)]
    folds += [(y + 10, high), (y + 17, high), (y + 17, low), (y + 24, low)]
    run = [(y + 24, 19), (plug_y - 3, 19), (plug_y - 3, plug_z)]
    return [(y, start), *folds, *run, (plug_y, plug_z)]


def length(path: list[Point]) -> float:
    return sum(dist(*leg) for leg in pairwise(path))


def ribbon(size: Dimensions, mount: Mount) -> Manifold:
    x = around(mount.header[0], RIBBON_WIDTH)
    return across(_stroke(ribbon_path(size, mount), RIBBON_THICKNESS), x)


def wires(size: Dimensions) -> Manifold:
    """A wire from each screw terminal, which dips under the deck and runs on into the tray."""
    level, found = size.board_underside - 4.5, []
    for terminal in (part for part in BOARD.parts.values() if "TerminalBlock" in part.footprint):
        y = terminal.y[1] + WIRE / 2
        path = [(y, level), (y + 2, level), (y + 7, level - 5), (y + 35, level - 5)]
        found += [across(_stroke(path, WIRE), around(pad.at[0], WIRE)) for pad in terminal.pads]
    return joined(found)


def _outline(long: float, wide: float, size: Dimensions, play: float = 0) -> CrossSection:
    """A rectangle about the header's centre, with the plug's bump."""
    bump = rectangle(around(0, BUMP_LENGTH), (0, size.plug_width / 2 + BUMP_REACH))
    return (rectangle(around(0, long), around(0, wide)) + bump).offset(play, JoinType.Miter)


def _on_header(size: Dimensions, mount: Mount, solid: Manifold) -> Manifold:
    return solid.translate((*mount.header, size.pi_level))


def _stroke(path: list[Point], width: float) -> CrossSection:
    return merged((disc(width, a, 12) + disc(width, b, 12)).hull() for a, b in pairwise(path))
