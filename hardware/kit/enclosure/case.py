"""The two tubs that bolt together: the console, which holds the electronics, and the tray."""

from collections.abc import Iterable

from manifold3d import CrossSection, Manifold

from hardware.kit.board import Point, Span
from hardware.kit.enclosure import mounts
from hardware.kit.enclosure.dimensions import M3_CLEARANCE, Dimensions
from hardware.kit.enclosure.shapes import (
    across,
    along,
    around,
    box,
    disc,
    discs,
    grown,
    joined,
    merged,
    prism,
    rectangle,
    rounded,
)

INSERT_DEPTH = 9.0
PILLAR = 5.0
# The bulkheads are cut down to this, where the wires leave J1 and J2.
WIRE_SILL = 26.0
USB_PORT_SIZE = (16.0, 11.0)
# A snap-in switch grips only a thin wall.
ROCKER_WALL = 1.6


def console(size: Dimensions) -> Manifold:
    front, back = -size.console_depth, size.bay[0]
    outline = rounded(size.outside, (front, back + size.corner), size.corner)
    outline ^= rectangle(size.outside, (front, back))
    tub = prism(outline, (0, size.top)) - prism(console_well(size), (size.floor, size.top))
    tub += _bulkhead(size, (back - size.wall, back))
    tub -= _side_vents(size, range(-66, -20, 7)) + _floor_vents(size, (-52, -22))
    tub += _pi_posts(size, mounts.ZERO) + _pillars(size)
    return _with_posts(size, tub, size.lid_screws, size.lid_level)


def console_well(size: Dimensions) -> CrossSection:
    front, back = -size.console_depth + size.wall, size.bay[0]
    well = rounded(size.inside, (front, back + size.corner), size.corner - size.wall)
    return well ^ rectangle(size.inside, (front, back))


def tray(size: Dimensions) -> Manifold:
    front = size.bay[0]
    outline = rounded(size.outside, (front - size.corner, size.back), size.corner)
    tub = prism(outline ^ rectangle(size.outside, (front, size.back)), (0, size.top))
    tub -= across(_tray_profile(size), size.inside) ^ _tray_well(size)
    tub += _bulkhead(size, (front, front + size.wall))
    tub += joined(_tie_bridge(size, at) for at in mounts.TIES)
    beside_posts = [size.panel_length / 2 + side * y for side in (-1, 1) for y in range(14, 60, 7)]
    tub -= _side_vents(size, beside_posts) + _floor_vents(size, (28, 60)) + _ports(size)
    tub += _pi_posts(size, mounts.LARGE_PI)
    return _with_posts(size, tub, size.display_screws, size.deck_level)


def joint_bolts(size: Dimensions) -> list[Point]:
    """On a bulkhead, as (x, z)."""
    return [(x, z) for x in (14, size.panel_width - 14) for z in (8, WIRE_SILL - 5)]


def _tray_well(size: Dimensions) -> Manifold:
    y = (size.bay[0] - size.corner, size.back - size.wall)
    return prism(rounded(size.inside, y, size.corner - size.wall), (0, size.top))


def _tray_profile(size: Dimensions) -> CrossSection:
    """The back wall leans in at 45 degrees to carry the deck, so it prints without support."""
    (front, end), wall = size.bay, size.back - size.wall
    ledge, level = end - size.wall, size.deck_level
    return CrossSection(
        [
            (front, size.floor),
            (wall, size.floor),
            (wall, level - 1 - (wall - ledge)),
            (ledge, level - 1),
            (ledge, level),
            (end, level),
            (end, size.top),
            (front, size.top),
        ]
    )


def _bulkhead(size: Dimensions, y: Span) -> Manifold:
    """Its notch is open at the top, so that wires are laid in and never threaded."""
    wall = rectangle(grown(size.inside, 1), (0, size.deck_level))
    notch = rounded(around(size.middle, size.panel_width - 44), (4, size.top), 4)
    notch += rectangle((size.middle, size.panel_width), (WIRE_SILL, size.top))
    return along(wall - notch - discs(M3_CLEARANCE, joint_bolts(size)), y)


def _with_posts(size: Dimensions, tub: Manifold, screws: list[Point], level: float) -> Manifold:
    posts = merged(rectangle(around(x, size.post + 0.4), around(y, size.post)) for x, y in screws)
    holes = prism(discs(size.insert_hole, screws), (level - INSERT_DEPTH, level))
    return tub + prism(posts, (0, level)) - holes


def _pi_posts(size: Dimensions, mount: mounts.Mount) -> Manifold:
    level = size.floor + mounts.STANDOFF
    return prism(discs(5, mount.holes) - discs(size.pilot_hole, mount.holes), (0, level))


def _pillars(size: Dimensions) -> Manifold:
    """They meet the circuit board's underside, so that a press does not pull on its screws."""
    tops = merged(rectangle(around(x, PILLAR), around(y, PILLAR)) for x, y in mounts.PILLARS)
    return prism(tops, (0, size.board_underside))


def _tie_bridge(size: Dimensions, at: Point) -> Manifold:
    """The tie runs from side to side, round whatever lies front to back on the bridge."""
    x, y = around(at[0], 8), at[1]
    bridge = box(x, around(y, 10), (0, size.floor + 4))
    return bridge - box(x, around(y, 4.5), (size.floor, size.floor + 2))


def _side_vents(size: Dimensions, places: Iterable[float]) -> Manifold:
    """Too narrow for a finger."""
    slots = merged(rounded(around(y, 3), (10, size.deck_level - 3), 1.4) for y in places)
    return across(slots.simplify(0.05), grown(size.outside, 1))


def _floor_vents(size: Dimensions, y: Span) -> Manifold:
    slots = merged(rectangle(around(x, 2.4), y) for x in range(42, 132, 6))
    return prism(slots, (0, size.floor))


def _ports(size: Dimensions) -> Manifold:
    (x, z), (width, height) = mounts.USB_PORT, USB_PORT_SIZE
    usb = rounded(around(x, width), around(z, height), 2)
    holes = usb + _jack_hole(size) + rocker_hole(size).translate(mounts.ROCKER)
    (x, z), inner = mounts.ROCKER, size.back - size.wall
    clips = rectangle(around(x, size.rocker_width), (size.floor, z + size.rocker_height / 2 + 5))
    return along(holes, (inner - 1, size.back)) + along(clips, (inner - 6, size.back - ROCKER_WALL))


def rocker_hole(size: Dimensions) -> CrossSection:
    """Upright, so that its top is a short bridge."""
    return rectangle(around(0, size.rocker_width), around(0, size.rocker_height))


def _jack_hole(size: Dimensions) -> CrossSection:
    """A circle's crown would sag, so it is squared off into a short bridge."""
    radius = size.jack_hole / 2
    crown = rectangle(around(0, 0.83 * radius), (0, radius))
    return (disc(size.jack_hole) + crown).hull().translate(mounts.JACK)
