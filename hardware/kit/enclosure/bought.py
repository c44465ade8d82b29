"""Plain stand-ins for the bought parts, to check that they fit and to show where they go."""

from itertools import product

from manifold3d import Manifold

from hardware.kit import keypad
from hardware.kit.board import BOARD, Part, Point, Span
from hardware.kit.builds import PANEL
from hardware.kit.enclosure import cables, case, controls, mounts
from hardware.kit.enclosure.dimensions import Dimensions
from hardware.kit.enclosure.mounts import PI_THICKNESS, Mount
from hardware.kit.enclosure.shapes import (
    along,
    around,
    box,
    disc,
    discs,
    joined,
    merged,
    prism,
    rectangle,
    rounded,
)

PLUNGER = 3.5
# How far a trimmed leg and its solder stand out of the circuit board.
JOINT = 2.0


def panel(size: Dimensions) -> Manifold:
    return box((0, size.panel_width), (0, size.panel_length), _panel_span(size))


def leds(size: Dimensions) -> Manifold:
    centres = [size.pixel(*pixel) for pixel in product(range(PANEL.width), range(PANEL.height))]
    level = _panel_span(size)[1]
    return prism(
        merged(rectangle(around(x, 5), around(y, 5)) for x, y in centres), (level, level + 1.6)
    )


def circuit_board(size: Dimensions) -> Manifold:
    outline = rounded(BOARD.x, BOARD.y, 2) - discs(2.5, BOARD.screws)
    return prism(outline, (size.board_underside, size.board_level))


def board_part(size: Dimensions, part: Part) -> Manifold:
    """The footprint's outline, raised to the field `Height`. That allows for a plug or a fuse."""
    height, outline = float(part.fields["Height"]), rectangle(part.x, part.y)
    if "CP_Radial" in part.footprint or "Buzzer" in part.footprint:
        outline = disc(part.x[1] - part.x[0], part.centre)
    body = prism(outline, (0, height))
    if "SW_PUSH" in part.footprint:
        body += prism(disc(PLUNGER, part.centre, 24), (0, size.switch_height))
    elif "RotaryEncoder" in part.footprint:
        flat = rectangle((-4, 4), (-4, controls.SHAFT_FLAT - controls.SHAFT / 2))
        shaft = prism(disc(controls.SHAFT) ^ flat, (0, controls.SHAFT_TOP))
        body += (shaft + prism(disc(7), (0, 13.5))).translate((*keypad.encoder_shaft(), 0))
    return body.translate(
        (0, 0, size.board_underside - height if part.underside else size.board_level)
    )


def joints(size: Dimensions, parts: list[Part]) -> Manifold:
    """Each part's solder joints, on the side of the board that it does not stand on."""
    return joined(
        prism(disc(pad.diameter, pad.at, 8), (0, JOINT)).translate(
            (0, 0, size.board_level if part.underside else size.board_underside - JOINT)
        )
        for part in parts
        for pad in part.pads
        if pad.drilled
    )


def pico(size: Dimensions) -> Manifold:
    """In its sockets, with a lead plugged in."""
    near, far = BOARD.parts["J5"], BOARD.parts["J6"]
    x, y = near.centre[0], (near.centre[1] + far.centre[1]) / 2
    top = size.board_underside - float(near.fields["Height"])
    plug = box((x + 25.5, x + 52), around(y, 12), around(top - 5, 8))
    return box(around(x, 51), around(y, 21), (top - 6.5, top)) + plug


def pi(size: Dimensions, mount: Mount) -> Manifold:
    """With the base of its header."""
    outline, (x, y) = rounded(mount.x, mount.y, 3) - discs(2.7, mount.holes), mount.header
    header = rectangle(around(x, cables.HEADER_LENGTH), around(y, cables.HEADER_WIDTH))
    board = prism(outline, (size.pi_level - PI_THICKNESS, size.pi_level))
    return board + prism(header, _above(size, cables.HEADER_HEIGHT))


def pi_sockets(size: Dimensions) -> Manifold:
    """A larger Pi's USB and network sockets, and a cooler."""
    (left, right), (near, far) = mounts.LARGE_PI.x, mounts.LARGE_PI.y
    sockets = [
        box((left - 2, left + 16), around(near + y, 14), _above(size, 16)) for y in (10, 28, 46)
    ]
    return joined([*sockets, box((left + 28, right - 8), (near + 9, far - 9), _above(size, 12))])


def card(size: Dimensions, mount: Mount) -> Manifold:
    """The microSD card, drawn fully out of its slot, above the Pi or below."""
    x, middle = mount.x[1], sum(mount.y) / 2
    return box((x, x + 16), around(middle, 12), around(size.pi_level - PI_THICKNESS / 2, 5))


def usb_plug(size: Dimensions, mount: Mount) -> Manifold:
    y = (mount.y[1] + 1, mount.y[1] + 26)
    return box(around(mount.power_socket, 12), y, around(size.pi_level + 1.6, 7))


def rocker(size: Dimensions) -> Manifold:
    (x, z), hole = mounts.ROCKER, case.rocker_hole(size).translate(mounts.ROCKER)
    bezel = along(rectangle(around(x, 15), around(z, 21)), (size.back, size.back + 2))
    return bezel + along(hole.offset(-0.2), (size.back - 21, size.back + 5))


def jack(size: Dimensions) -> Manifold:
    inner = size.back - size.wall
    barrel = along(disc(12, mounts.JACK), (inner - 18, size.back))
    nut = along(disc(16, mounts.JACK, sides=6), (inner - 2.5, inner))
    bezel = along(disc(14, mounts.JACK) - disc(6, mounts.JACK), (size.back, size.back + 2))
    return barrel + nut + bezel


def joint_screws(size: Dimensions) -> Manifold:
    places, seam = case.joint_bolts(size), size.bay[0]
    heads = along(discs(5.7, places), (seam - size.wall - 1.7, seam - size.wall))
    nuts = along(discs(6.4, places), (seam + size.wall, seam + size.wall + 2.4))
    return heads + nuts + along(discs(3, places), (seam - size.wall, seam - size.wall + 10))


def top_screws(size: Dimensions, places: list[Point], length: float) -> Manifold:
    head = prism(disc(5.7), (0, 0.5)) + prism(disc(3.4), (0, 1.7))
    screw = (
        head.hull() - prism(disc(2.3, sides=6), (0.6, 2)) + prism(disc(3, sides=12), (-length, 0))
    )
    return joined(screw.translate((x, y, size.top)) for x, y in places)


def _panel_span(size: Dimensions) -> Span:
    return size.panel_level, size.panel_level + size.panel_thickness


def _above(size: Dimensions, height: float) -> Span:
    return size.pi_level, size.pi_level + height
