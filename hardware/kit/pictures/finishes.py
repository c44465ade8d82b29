"""What each piece looks like: its plastic, the overlay on the lid, and a game on the LEDs."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageColor

from hardware.kit import keypad
from hardware.kit.board import BOARD
from hardware.kit.builds import PANEL
from hardware.kit.drawings.overlay import draw_overlay
from hardware.kit.drawings.paper import Paper
from hardware.kit.enclosure.assembly import Pieces
from hardware.kit.enclosure.controls import cap_legend, lid_outline
from hardware.kit.enclosure.dimensions import Dimensions
from hardware.kit.enclosure.display import WINDOW
from hardware.kit.enclosure.shapes import disc, prism
from hardware.kit.pictures.camera import Shape, glowing, painted, sticker
from pegboard.config import Settings
from pegboard.display.look import GAMMA
from pegboard.display.theme import TRUE_COLOURS
from pegboard.engine import Code
from pegboard.play.controls import COLOURS, Control
from pegboard.words import ENGLISH
from pegboard_sim.simulation import Simulation

SLATE, PALE, BLACK, WHITE = "#46526a", "#aeb8c8", "#2b2d34", "#f2f2ee"

_CASE = ("console", "tray", "lid", "shield")
_PIECE_COLOURS: dict[str, str] = {
    **dict.fromkeys(("diffuser", "leds"), WHITE),
    **dict.fromkeys(("lid screws", "display screws", "joint screws", "joints", "jack"), "#c4c8d0"),
    **dict.fromkeys(("pi", "circuit board"), "#2c8a55"),
    **{
        key.control: TRUE_COLOURS.get(key.control.colour or 0, "#59647a") for key in keypad.layout()
    },
    "deck": "#6f87ad",
    "grid": "#565a66",
    "collar": "#e8833a",
}
_FOOTPRINT_COLOURS = {
    "Resistor": "#4f93c9",
    "Terminal": "#58b884",
    "C_Disc": "#e0a040",
    "Fuse": "#c8323a",
}
_ROWS = (
    *("1122334", "4455661", "7889901", "2345610", "6031452", "5162043"),
    *("3261504", "1536420", "3654210", "3512604", "3510246"),
)
_DRAFT = "3516"


def plastic(pieces: Pieces, case: str = PALE) -> list[Shape]:
    """A pale case is easier to see into."""
    return [
        painted(solid, case if name in _CASE else _colour(name)) for name, solid in pieces.items()
    ]


def overlay(size: Dimensions, lift: float = 0) -> Shape:
    left, near, right, far = lid_outline(size).bounds()
    width, depth = right - left, far - near
    paper, cut = Paper(width, depth), Paper(width, depth)
    with paper.origin(-left, -near), cut.origin(-left, -near):
        draw_overlay(paper, size, ENGLISH)
        cut.fill(lid_outline(size), "#000000")
    centre = (left + width / 2, near + depth / 2, size.top + lift + 0.05)
    return sticker(paper.image(1600), cut.image(1600), centre, width, depth)


def legends(size: Dimensions, lift: float = 0) -> Iterator[Shape]:
    """Paint rubbed into the caps' engraving, dark on the pale ones."""
    for key in keypad.layout():
        is_pale = np.mean(ImageColor.getrgb(_colour(key.control))) > 135
        yield painted(cap_legend(size, key).translate((0, 0, lift)), BLACK if is_pale else WHITE)


def lights(size: Dimensions) -> Iterator[Shape]:
    """A lit disc in each of the face's windows."""
    game, level = _game(), size.top - size.face / 2
    for column, line in np.ndindex(PANEL.width, PANEL.height):
        window = disc(WINDOW * size.pitch, size.pixel(column, line))
        colour = game.crop((column, line, column + 1, line + 1)).tobytes().hex()
        yield glowing(prism(window, (level, level + 0.1)), f"#{colour}")


def _colour(name: str) -> str:
    footprint = BOARD.parts[name].footprint if name in BOARD.parts else ""
    matches = (colour for word, colour in _FOOTPRINT_COLOURS.items() if word in footprint)
    return next(matches, _PIECE_COLOURS.get(name, BLACK))


def _game() -> Image.Image:
    """A game in progress on the simulator. The brightest LED is white, as an eye adapts to it."""
    board = Simulation(Settings.model_validate({"game": {"level": "master-extreme"}}), seed=3)
    for row in (*_ROWS, _DRAFT):
        for colour in Code.parse(row):
            board.tap(COLOURS[colour - 1])
        if row != _DRAFT:
            board.tap(Control.OK)
            board.wait(2000)
    values = np.frombuffer(bytes.fromhex("".join(board.leds.pixels)), np.uint8)
    seen = 255 * (values / values.max() + 0.012).clip(0, 1) ** (1 / GAMMA)
    return Image.fromarray(seen.astype(np.uint8).reshape(PANEL.height, PANEL.width, 3))
