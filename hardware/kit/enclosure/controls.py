"""The console's lid and what is pressed or turned through it, and the codemaker's shield."""

from manifold3d import CrossSection, JoinType, Manifold

from hardware.kit import keypad
from hardware.kit.board import BOARD
from hardware.kit.enclosure.case import ROCKER_WALL, console_well, rocker_hole
from hardware.kit.enclosure.dimensions import M3_CLEARANCE, Dimensions
from hardware.kit.enclosure.shapes import (
    across,
    around,
    box,
    disc,
    discs,
    grown,
    lettering,
    merged,
    prism,
    rectangle,
    rounded,
)
from hardware.kit.keypad import Key

CAP_RISE = 3.5
ENGRAVING = 0.6
FLANGE_REACH = 1.0
KNOB = 26.0
SHAFT, SHAFT_FLAT, SHAFT_TOP = 6.0, 4.5, 26.5


def lid(size: Dimensions, *, encoder: bool = False) -> Manifold:
    """The circuit board is screwed to its posts, so only these posts set the caps' play."""
    plate = prism(lid_outline(size, encoder=encoder), (size.lid_level, size.top))
    posts = prism(discs(5.5, BOARD.screws), (size.board_level, size.lid_level))
    return plate + posts - prism(discs(size.pilot_hole, BOARD.screws), (0, size.top - 1))


def lid_outline(size: Dimensions, *, encoder: bool = False) -> CrossSection:
    holes = [cap_hole(size, key) for key in keypad.layout(encoder=encoder)]
    if encoder:
        x, y = keypad.encoder_shaft()
        holes.append(rectangle(around(x, 16), around(y, 16)))
    plate = console_well(size).offset(-size.fit, JoinType.Miter)
    return plate - merged(holes) - discs(M3_CLEARANCE, size.lid_screws)


def cap_hole(size: Dimensions, key: Key) -> CrossSection:
    return _keyed(key).offset(size.fit, JoinType.Miter).translate(key.centre)


def cap(size: Dimensions, key: Key) -> Manifold:
    """Goes in from below, and is trapped by its flange between the lid and its switch."""
    top, foot = size.top + CAP_RISE, size.cap_level
    flange = prism(_outline(key, FLANGE_REACH), (foot, foot + size.flange))
    stem = prism(_keyed(key), (foot, size.top))
    crown = prism(_outline(key), (foot, top - 0.6)) + prism(_outline(key, -0.6), (foot, top))
    return (flange + stem + crown.hull()).translate((*key.centre, 0)) - cap_legend(size, key)


def cap_legend(size: Dimensions, key: Key) -> Manifold:
    """The volume engraved out of a cap's top."""
    top = size.top + CAP_RISE
    if key.control.hole is not None:
        mark = lettering(str(key.control.hole + 1), 3.4)
    elif key.control.colour is not None:
        mark = lettering(str(key.control.colour), 4.6)
    else:
        mark = lettering(key.control.upper(), 4.0)
    return prism(mark.translate(key.centre), (top - ENGRAVING, top))


def knob(size: Dimensions) -> Manifold:
    """Presses on to a 6 mm D shaft, and hides the encoder's opening in the lid."""
    shaft_top = size.board_level + SHAFT_TOP
    flutes = merged(disc(4, (KNOB / 2 + 1, 0), 12).rotate(angle) for angle in range(0, 360, 20))
    body = prism(disc(KNOB, sides=72) - flutes, (size.top + 1.5, shaft_top + 2))
    flat = rectangle(around(0, SHAFT), (-SHAFT / 2, SHAFT_FLAT - SHAFT / 2))
    socket = prism((disc(SHAFT) ^ flat).offset(size.fit / 3, JoinType.Miter), (0, shaft_top))
    bushing = prism(disc(9), (0, shaft_top - 9))
    return (body - socket - bushing).translate((*keypad.encoder_shaft(), 0))


def shield(size: Dimensions) -> Manifold:
    """A hood over the buttons and the panel's nearest line, open only towards the codemaker.

    It rests on the case, so that no gap shows under its back, and is pulled forwards until that
    meets the nearest two display screws.
    """
    roof, thickness = size.top + 70, 2.0
    front, back = -size.console_depth, size.pitch + 1.2
    outer = back + thickness
    side = CrossSection(
        [
            (front, size.top - 12),
            (outer, size.top - 12),
            (outer, roof),
            (front / 2, roof),
            (front, size.top + 30),
        ]
    )
    hand = box(size.inside, (front, back), (0, roof - thickness))
    case = box(grown(size.outside, 2 * size.fit), (front, outer), (0, size.top))
    walls = across(side, grown(size.outside, 2 * size.fit + thickness))
    above_rim = box(
        grown(size.outside, 2 * size.fit), (front, back), (size.top + 2, roof - thickness)
    )
    return walls - hand - case - above_rim


def coupon(size: Dimensions) -> Manifold:
    """One of each hole whose fit depends on the printer, to try before the long prints."""
    key = next(key for key in keypad.layout() if key.control.colour)
    socket = cap_hole(size, key).translate((11 - key.centre[0], 11 - key.centre[1]))
    plate = rounded((0, 60), (0, 22), 3) - socket - disc(size.jack_hole, (30, 11))
    block = box((42, 58), (6, 16), (0, 9))
    holes = disc(size.insert_hole, (47, 11)) + disc(size.pilot_hole, (54.5, 11))
    tab = rounded((56, 84), (0, 22), 3) - rocker_hole(size).rotate(90).translate((71.5, 11))
    return prism(plate, (0, size.lid)) + prism(tab, (0, ROCKER_WALL)) + block - prism(holes, (1, 9))


def _outline(key: Key, reach: float = 0) -> CrossSection:
    width, depth = key.width + 2 * reach, key.depth + 2 * reach
    return merged(disc(depth, (x, 0), sides=40) for x in around(0, width - depth)).hull()


def _keyed(key: Key) -> CrossSection:
    """A rib on the far side keeps the legend upright."""
    return _outline(key) + rectangle(around(0, 1.6), (0, key.depth / 2 + 0.6))
