"""The lid's overlay, to print at true size: one for the colour buttons, one for the encoder."""

from manifold3d import CrossSection

from hardware.kit import keypad
from hardware.kit.board import Point
from hardware.kit.builds import PANEL
from hardware.kit.drawings.paper import GREY, INK, Paper
from hardware.kit.enclosure.controls import KNOB, cap_hole, lid_outline
from hardware.kit.enclosure.dimensions import Dimensions
from hardware.kit.keypad import Key
from hardware.kit.words import printed_words
from pegboard.display.look import Look
from pegboard.display.theme import THEMES, TRUE_COLOURS
from pegboard.play.choices import Mode, ThemeName
from pegboard.play.controls import Control
from pegboard.words import ENGLISH, Words

# A4 is the narrower sheet and Letter the shorter, so this page prints unscaled on both.
PAGE = (210, 279)
RULER = 100
CREAM = "#f4efe4"
UNLIT_COLOURS = ("brown", "black", "grey")
PALE_COLOURS = ("yellow", "orange")
MODES_LINE = -81.5
# In the menu, these step to the value before and the value after.
STEPS = {Control.HINT: -1, Control.COPY: 1}


def draw_page(paper: Paper, size: Dimensions, words: Words) -> None:
    for encoder in (False, True):
        with paper.origin(*lid_origin(size, encoder=encoder)):
            draw_overlay(paper, size, words, encoder=encoder)
            paper.trace(lid_outline(size, encoder=encoder), 0.15, GREY)
    _ruler(paper, 50, printed_words(words.language)["overlay"]["ruler"].format(length=RULER))


def lid_origin(size: Dimensions, *, encoder: bool = False) -> Point:
    return PAGE[0] / 2 - size.middle, PAGE[1] - 16 - (size.console_depth + 10) * encoder


def draw_overlay(paper: Paper, size: Dimensions, words: Words, *, encoder: bool = False) -> None:
    """Draws one overlay, in the enclosure's own coordinates."""
    text = printed_words(words.language)["overlay"]
    paper.fill(lid_outline(size, encoder=encoder), CREAM)
    for key in keypad.layout(encoder=encoder):
        _label(paper, size, key, words)
    if encoder:
        x, y = keypad.encoder_shaft()
        paper.text(text["knob"], (x, y + KNOB / 2 + 4), 3.2)
    x, theme = size.pixel(PANEL.key_columns[0], 0)[0], THEMES[ThemeName.DEFAULT]
    for y, look, name in ((-8, theme.black_key, "black"), (-18.5, theme.white_key, "white")):
        lamp(paper, (x, y), 4.6, look)
        paper.text(text[f"{name}_means"], (x + 5, y + 1.9), 3.4, align="left", bold=True, room=72)
        paper.text(text[name], (x + 5, y - 2.1), 3, align="left", room=72)
    paper.text(
        text["modes_by_knob" if encoder else "modes"],
        (-1, MODES_LINE),
        3.1,
        align="left",
        bold=True,
        room=53,
    )
    for number, name in enumerate(mode_names(words), 1):
        x = 35.5 + 21.5 * number
        if not encoder:
            numbered(paper, (x, MODES_LINE), number)
        paper.text(name, (x + 3, MODES_LINE), 3.1, align="left", room=15.5)


def mode_names(words: Words) -> list[str]:
    """In the menu's order, which is that of the colours that pick them."""
    return [printed_words(words.language)["modes"][mode].split(" | ")[0] for mode in Mode]


def numbered(paper: Paper, at: Point, colour: int) -> None:
    """Draws a colour's button in small."""
    paper.dot(at, 4.6, TRUE_COLOURS[colour])
    paper.text(
        str(colour), at, 3.2, INK if ENGLISH.colour(colour) in PALE_COLOURS else CREAM, bold=True
    )


def lamp(paper: Paper, at: Point, diameter: float, look: Look) -> None:
    paper.dot(at, diameter * 1.22, INK)
    paper.dot(at, diameter, str(look))


def _label(paper: Paper, size: Dimensions, key: Key, words: Words) -> None:
    (x, y), text = key.centre, printed_words(words.language)["overlay"]
    if colour := key.control.colour:
        paper.fill(cap_hole(size, key).offset(1) - cap_hole(size, key), TRUE_COLOURS[colour])
        paper.text(words.colour(colour), (x, y - 10), 3, room=key.width + 3)
        if ENGLISH.colour(colour) in UNLIT_COLOURS:
            paper.text("LED", (x - 2, y - 14.3), 2.6, GREY)
            lamp(paper, (x + 2.8, y - 14.3), 2.6, THEMES[ThemeName.DEFAULT].pegs[colour])
    elif key.control.hole is None:
        paper.text(text[key.control], (x, y - 8.5), 3, room=28)
        if way := STEPS.get(key.control):
            paper.text(text[f"{key.control}_in_menu"], (x - 2 * way, y - 12.6), 3, room=25)
            arrow = CrossSection([(0, -1.4), (2.4, 0), (0, 1.4)]).scale((way, 1))
            paper.fill(arrow.translate((x + 11.5 * way, y - 12.6)), INK)
    else:
        paper.line([(x - 1.3, y + 6.2), (x, y + 7.8), (x + 1.3, y + 6.2)], 0.45, GREY)
        if key.control.hole == len(PANEL.peg_columns) // 2:
            paper.text(text["slots"], (x, y - 7.5), 3.2, room=66)


def _ruler(paper: Paper, y: float, advice: str) -> None:
    left = (PAGE[0] - RULER) / 2
    paper.line([(left, y), (left + RULER, y)], 0.2)
    for tick in range(0, RULER + 1, 10):
        paper.line([(left + tick, y), (left + tick, y + 2.5)], 0.2)
    paper.text(advice, (PAGE[0] / 2, y - 4), 3.2, GREY, room=180)
