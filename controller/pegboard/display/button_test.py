"""Paints the menu's test: every LED in each colour in turn, and each button as it is pressed."""

from collections.abc import Iterable

from pegboard.display import font
from pegboard.display.canvas import Canvas
from pegboard.display.look import Glow, Look, dim
from pegboard.display.scene import ButtonTestScene
from pegboard.display.theme import GOOD, WARNING, WHITE
from pegboard.play.controls import COLOURS, SLOTS, Control

_BUTTONS_SHOWN_MS = 3000
_WASH_MS = 1200
_WASHES = (("R", Look(1, 0, 0)), ("G", Look(0, 1, 0)), ("B", Look(0, 0, 1)), ("", WHITE))
# `menu` leaves the test, so it has no light.
_OTHERS = tuple(each for each in Control if each not in (*SLOTS, *COLOURS, Control.MENU))


def paint_button_test(canvas: Canvas, test: ButtonTestScene) -> None:
    if wash(canvas, test):
        return
    banks = (button_lights(test, bank) for bank in (SLOTS, COLOURS, _OTHERS))
    width = canvas.width
    lines = [bank[at : at + width] for bank in banks for at in range(0, len(bank), width)]
    pitch = 2 if 2 * len(lines) <= canvas.height else 1
    if canvas.height >= font.HEIGHT + pitch * len(lines) and test.tested:
        font.write(canvas, 0, 1, _short_name(test.tested[-1]), WHITE)
    for nth, lights in enumerate(lines):
        canvas.line(0, canvas.height - 1 - pitch * nth, lights)
    if test.turned:
        canvas.put(test.turned % width, 0, GOOD)


def wash(canvas: Canvas, test: ButtonTestScene) -> bool:
    """Fills the panel with a colour, unless a button was just pressed. Returns whether it did.

    The letter names the colour that should show, which gives a wrong colour order away.
    """
    wash_ms = test.age_ms - (_BUTTONS_SHOWN_MS if test.tested or test.turned else 0)
    if wash_ms < 0:
        return False
    layout, (letter, look) = canvas.layout, _WASHES[wash_ms // _WASH_MS % len(_WASHES)]
    canvas.fill(tuple(range(layout.width * layout.height)), Glow(dim(look, 0.25), dim(WHITE, 0.25)))
    font.write(canvas, 1, 1, letter * layout.has_pictures, look)
    return True


def button_lights(test: ButtonTestScene, controls: Iterable[Control]) -> list[Look]:
    """A light for each that is fitted, which turns from red to green once it has worked."""
    fitted = (each for each in controls if each in test.fitted and each is not Control.MENU)
    return [GOOD if control in test.tested else dim(WARNING, 0.1) for control in fitted]


def _short_name(control: Control) -> str:
    return control.replace("colour", "c").replace("slot", "s")
