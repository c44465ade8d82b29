"""The picture for wiring by hand: what goes to each physical pin of a Pi's header."""

from hardware.kit import keypad
from hardware.kit.board import BOARD, Pad
from hardware.kit.drawings.paper import GREY, INK, WHITE, Align, Paper
from hardware.kit.enclosure.shapes import around, rectangle, rounded
from pegboard.display.theme import TRUE_COLOURS
from pegboard.words import ENGLISH

PAGE, PITCH = (150, 196), 7
MIDDLE, TOP = PAGE[0] / 2, PAGE[1] - 22
BUTTON, OTHER, UNUSED, HEADER = "#1f6fd0", "#15803d", "#c3c8d0", "#eef0f3"

_BUTTONS = {f"/{key.control.upper()}": key.control for key in keypad.layout()}
_OTHERS = {"/DATA": "LED data", "/SOUND": "piezo"}


def header() -> Paper:
    paper = Paper(*PAGE)
    paper.text("The Pi's header, from above", (MIDDLE, TOP + 16), 4.5, bold=True)
    advice = "Pin 1 is at the card's end. The even pins run along the Pi's edge."
    paper.text(advice, (MIDDLE, TOP + 9.5), 3.2, GREY)
    paper.fill(
        rounded(around(MIDDLE, 2 * PITCH + 2), (TOP - 19.6 * PITCH, TOP + 0.6 * PITCH), 2), HEADER
    )
    for pad in BOARD.parts["J4"].pads:
        _pin(paper, pad)
    _one_button(paper, 17)
    return paper


def purpose(pad: Pad) -> tuple[str, str]:
    """Gives the words and the colour for a pin. The words are empty where nothing is wired."""
    if control := _BUTTONS.get(pad.net):
        return control, BUTTON
    if pad.function == "GND":
        return "ground", INK
    return (_OTHERS[pad.net], OTHER) if pad.net in _OTHERS else ("", UNUSED)


def _pin(paper: Paper, pad: Pad) -> None:
    line, is_even = divmod(int(pad.number) - 1, 2)
    side, y = (1 if is_even else -1), TOP - line * PITCH
    align: Align = "left" if is_even else "right"
    words, colour = purpose(pad)
    paper.dot((MIDDLE + side * PITCH / 2, y), 6, colour)
    paper.text(pad.number, (MIDDLE + side * PITCH / 2, y), 3.2, WHITE if words else INK, bold=True)
    if pad.function != "GND":
        paper.text(pad.function, (MIDDLE + side * 10, y), 2.9, GREY, align)
    paper.text(words, (MIDDLE + side * 24, y), 3.7, colour, align, bold=True)
    if pad.net in _BUTTONS and (peg := _BUTTONS[pad.net].colour):
        paper.dot((MIDDLE + side * 43, y), 3.4, TRUE_COLOURS[peg])
        paper.text(ENGLISH.colour(peg), (MIDDLE + side * 46.5, y), 3.2, GREY, align)


def _one_button(paper: Paper, y: float) -> None:
    paper.text("Each of the 21 buttons", (MIDDLE, y + 12), 3.7, bold=True)
    for start, end in ((32, 48), (62, 82), (94, 118)):
        paper.line([(start, y), (end, y)], 0.4)
    paper.trace(rectangle((48, 62), around(y, 4.5)), 0.4)
    paper.line([(82, y + 2.5), (94, y + 2.5)], 0.4)
    paper.line([(88, y + 2.5), (88, y + 5.5)], 0.4)
    for x, diameter, colour in ((30, 6, BUTTON), (82, 1.6, INK), (94, 1.6, INK), (120, 6, INK)):
        paper.dot((x, y), diameter, colour)
    for x, words in ((30, "its pin"), (55, "330 Ω"), (88, "button"), (120, "any ground")):
        paper.text(words, (x, y - 7), 3.4)
