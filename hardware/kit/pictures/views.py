"""The four renderings: assembled, with the shield, exploded, and opened."""

import numpy as np
from PIL import Image

from hardware.kit import keypad
from hardware.kit.board import BOARD
from hardware.kit.builds import Build
from hardware.kit.enclosure import controls, mounts
from hardware.kit.enclosure.assembly import (
    Pieces,
    assemble,
    display_pieces,
    lid_pieces,
    pi_pieces,
    tub_pieces,
)
from hardware.kit.enclosure.dimensions import Dimensions
from hardware.kit.pictures import finishes
from hardware.kit.pictures.camera import Camera, Shape

CAPS = [key.control.value for key in keypad.layout()]
# How far each piece rises in the exploded view, and how far the tray draws back.
LIFTS = {
    "deck": 55,
    **dict.fromkeys(("panel", "leds"), 95),
    "grid": 130,
    "diffuser": 165,
    "face": 205,
    "display screws": 235,
    **dict.fromkeys(("circuit board", "joints", *BOARD.parts), 70),
    **dict.fromkeys(CAPS, 110),
    "lid": 170,
    "lid screws": 195,
}
PARTING = 55


def assembled(size: Dimensions) -> Image.Image:
    camera = Camera((250, -440, 640), (82, 20, 30), 405, 1200, 900)
    return camera.photograph(_in_play(size, {}))


def shielded(size: Dimensions) -> Image.Image:
    camera = Camera((400, -520, 460), (80, 20, 42), 380, 720, 540)
    return camera.photograph(_in_play(size, {"shield": controls.shield(size)}))


def exploded(size: Dimensions) -> Image.Image:
    front = lid_pieces(size, Build()) | pi_pieces(size, mounts.ZERO)
    back = display_pieces(size) | tub_pieces(size)
    front["console"] = back.pop("console")
    pieces = {
        name: solid.translate((0, PARTING * (name in back), LIFTS.get(name, 0)))
        for name, solid in (front | back).items()
    }
    camera = Camera((1250, -620, 760), (80, 58, 134), 540, 1080, 900)
    print_on_top = [finishes.overlay(size, LIFTS["lid"]), *finishes.legends(size, LIFTS[CAPS[0]])]
    picture = camera.photograph([*finishes.plastic(pieces), *print_on_top])
    for name in ("face", "diffuser", "grid", "panel", "deck", "tray"):
        *_, right, far, top = pieces[name].bounding_box()
        camera.label(picture, name, (right, far - 6, top - 0.3), (50, 0))
    for name in ("lid", "colour1", "circuit board", "console"):
        left, near, *_, top = pieces[name].bounding_box()
        camera.label(picture, "caps" if name in CAPS else name, (left + 3, near + 3, top), (-50, 0))
    return picture


def inside(size: Dimensions) -> Image.Image:
    """Shows the tubs without the display, and the lid turned over beside them."""
    turned = {
        name: solid.rotate((0, 180, 0)).translate((360, 0, size.top + controls.CAP_RISE))
        for name, solid in lid_pieces(size, Build()).items()
        if name not in {*CAPS, "lid screws"}
    }
    pieces = tub_pieces(size) | pi_pieces(size, mounts.ZERO) | turned
    camera = Camera((150, -330, 900), (178, 40, 10), 450, 1200, 820)
    picture = camera.photograph(finishes.plastic(pieces))
    for name, words, shift in (
        ("jack", "Socket: to J1", (100, 0)),
        ("rocker", "Switch: to J2", (175, 60)),
        ("pi", "Pi Zero, with its card to the right", (330, -240)),
        ("plug", "The ribbon's plug, in its collar", (320, 165)),
        ("J4", "J4", (30, 70)),
        ("F1", "Fuse", (-12, -130)),
        ("J1", "J1", (-8, -60)),
        ("J2", "J2", (20, -60)),
        ("J3", "J3: to the panel", (30, -60)),
    ):
        low, high = np.reshape(pieces[name].bounding_box(), (2, 3))
        camera.label(picture, words, (*(low + high)[:2] / 2, high[2]), shift)
    return picture


def _in_play(size: Dimensions, extras: Pieces) -> list[Shape]:
    solids = finishes.plastic(assemble(size, Build()) | extras, finishes.SLATE)
    return [*solids, finishes.overlay(size), *finishes.legends(size), *finishes.lights(size)]
