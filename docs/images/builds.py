"""Draws each preset in mid-game, from what its simulated LEDs received. From the repository's top:

.venv/bin/python -m docs.images.builds
"""

from pathlib import Path

from docs.images.svg import Svg
from pegboard.config.presets import NAMES, Preset
from pegboard.display.limiter import full_scale
from pegboard.display.look import GAMMA
from pegboard.display.panel_map import GAP
from pegboard.display.theme import TRUE_COLOURS
from tests.support.board import PlayedBoard
from tests.support.hands import hands_for

FOLDER = Path(__file__).parents[1] / "builds"
WIDTH, HEIGHT, MARGIN = 320, 440, 16
SIDE = WIDTH - 2 * MARGIN
SECRET, ROWS, TYPED = "6213", ["1234", "3456", "2145", "1623", "6123"], "621."
CAP, INK, PAPER = "#c9ccd4", "#1c1c20", "#f1f2f6"
CASES = {
    "kit": "#3a3d46",
    "sense-hat": "#1f6b45",
    "wled": "#2b3550",
    "breadboard": "#e4e0d4",
    "knob": "#4b4658",
    "classic": "#b5824a",
}


def mid_game(name):
    board = PlayedBoard(Preset(name).text)
    board.start(secret=SECRET)
    hands = hands_for(board)
    hands.play(*ROWS)
    hands.type(TYPED)
    return board


def lights(board):
    """Each LED's column, line and colour, exposed for the brightness in use as an eye would be."""
    leds = board.settings.leds
    white = full_scale(leds.brightness)
    for place, (led, pixel) in enumerate(
        zip(leds.panel_map.leds, board.rig.panel.pixels, strict=True)
    ):
        seen = (round(255 * min(1, value / white) ** (1 / GAMMA)) for value in pixel.to_bytes(3))
        if led != GAP:
            yield (
                place % leds.width,
                place // leds.width,
                f"#{bytes(seen).hex()}" if pixel else None,
            )


def panel(svg, board):
    pitch = SIDE / board.settings.leds.width
    svg.box(MARGIN - 4, MARGIN - 4, SIDE + 8, SIDE + 8, "#000000", 8)
    for x, y, colour in lights(board):
        corner = (MARGIN + pitch * (each + 0.08) for each in (x, y))
        svg.box(*corner, 0.84 * pitch, 0.84 * pitch, colour or "#121214", pitch / 5)


def holes(svg, board):
    for x, y, colour in lights(board):
        centre_x = 44 + 44 * x if x < 4 else 222 + 22 * (x - 5)
        spot = centre_x, (42 + 31 * y if y else 28), 13 if x < 4 else 7.5
        svg.disc(*spot, colour or "#121214", stroke="#6b4720", stroke_width=2)
    svg.line([(MARGIN, 50), (WIDTH - MARGIN, 50)], "#6b4720", 2)


def button(svg, x, y, radius, label, fill=CAP, ink=INK):
    svg.disc(x, y, radius, fill, stroke=INK, stroke_width=1.5)
    svg.text(x, y, label, size=11 if radius < 20 and len(label) > 1 else 14, fill=ink)


def kit_buttons(svg):
    for slot in range(7):
        button(svg, 73 + 29 * slot, 334, 11, str(slot + 1))
    for colour, fill in TRUE_COLOURS.items():
        button(svg, 29 * colour + 0.5, 368, 12, "", fill)
    for nth, label in enumerate(("menu", "hint", "copy", "OK")):
        button(svg, 70 + 60 * nth, 409, 18, label)


def five_buttons(svg, first_x, pitch, y):
    for slot in range(4):
        button(svg, first_x + pitch * slot, y, 15, str(slot + 1))
    button(svg, 255, y, 21, "OK", "#1fa34a", PAPER)


def knob(svg):
    button(svg, 160, 373, 46, "")
    svg.disc(160, 373, 36, "#dfe1e7")
    svg.line([(176, 357), (188, 345)], INK, 4)


def arrows(svg, x, y, reach, colour):
    for across, down in (1, 0), (-1, 0), (0, 1), (0, -1):
        corners = ((reach - 6, -6), (reach, 0), (reach - 6, 6))
        svg.line(
            [(x + a * across + b * down, y + a * down + b * across) for a, b in corners], colour
        )


def joystick(svg):
    svg.box(136, 349, 48, 48, CAP, 6)
    svg.disc(160, 373, 15, INK)
    arrows(svg, 160, 373, 44, PAPER)


def gamepad(svg):
    svg.box(45, 326, 230, 96, CAP, 48)
    svg.box(66, 363, 66, 22, INK, 4)
    svg.box(88, 341, 22, 66, INK, 4)
    arrows(svg, 99, 374, 27, CAP)
    svg.box(147, 370, 26, 9, "#6b7080", 4)
    for x, y in (221, 351), (198, 374), (244, 374):
        button(svg, x, y, 12, "", "#6b7080")
    button(svg, 221, 397, 12, "OK", "#1fa34a", PAPER)


CONTROLS = {
    "kit": kit_buttons,
    "sense-hat": joystick,
    "wled": gamepad,
    "breadboard": lambda svg: five_buttons(svg, MARGIN + SIDE / 16, SIDE / 8, 373),
    "knob": knob,
    "classic": lambda svg: five_buttons(svg, 44, 44, 404),
}


def picture(name):
    board, svg = mid_game(name), Svg(WIDTH, HEIGHT, f"The {name} preset in mid-game")
    svg.box(0, 0, WIDTH, HEIGHT, CASES[name], 16)
    (holes if board.settings.leds.rows else panel)(svg, board)
    CONTROLS[name](svg)
    return str(svg)


if __name__ == "__main__":
    for preset in NAMES:
        (FOLDER / f"{preset}.svg").write_text(picture(preset), encoding="utf-8")
