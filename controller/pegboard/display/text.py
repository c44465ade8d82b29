"""Paints lines of text. What fits is centred, and the rest pauses and then scrolls round."""

from functools import lru_cache

from pegboard.display import font, motion
from pegboard.display.canvas import Canvas
from pegboard.display.look import Glow, Look, dim, steady
from pegboard.display.scene import Ink, Seat, Span
from pegboard.display.theme import GOOD, HIGHLIGHT, SEATS, WHITE

TWO_LINES = 14
"""The least height of a panel that has room for two lines."""

_PAUSE_MS = 720
_GAP = Span("   ")
_INKS = {
    Ink.PLAIN: dim(WHITE, 0.6),
    Ink.FAINT: dim(HIGHLIGHT, 0.25),
    Ink.APPLIED: GOOD,
    Ink.PENDING: SEATS[1],
}

Line = tuple[Span, ...]


def look_of(canvas: Canvas, ink: Ink | Seat) -> Look:
    return canvas.theme.seat(ink) if isinstance(ink, Seat) else _INKS[ink]


def lay_out(canvas: Canvas, upper: Line, lower: Line) -> dict[int, Line]:
    """Places two lines, by their tops. On a short panel they run together."""
    height = canvas.height
    if height < TWO_LINES:
        return {(height - font.HEIGHT + 1) // 2: (*upper, _GAP, *lower) if upper else lower}
    return {height // 2 - font.HEIGHT - 1: upper, height // 2 + 1: lower}


def reading_ms(line: Line) -> int:
    """How long a line takes to scroll round once."""
    return _PAUSE_MS + _width((*line, _GAP)) * motion.SCROLL_MS


def paint_line(canvas: Canvas, y: int, line: Line, age_ms: int, strength: float = 1) -> None:
    """Paints a line, which asks for the same current at every moment of its scrolling."""
    width, looks = canvas.width, [dim(look_of(canvas, span.ink), strength) for span in line]
    spare = width - (_width(line) - 1)
    if spare >= 0:
        _write(canvas, spare // 2, y, line, [steady(look) for look in looks])
        return
    peak = Look(*map(max, *looks, looks[0]))
    glows = [Glow(look, peak) for look in looks]
    x = -(max(0, age_ms % reading_ms(line) - _PAUSE_MS) // motion.SCROLL_MS)
    _write(canvas, x, y, (*line, _GAP, *line), [*glows, glows[0], *glows])
    lit = _lit_by_window(line, width)
    canvas.reserved += [steady(peak)] * (max(lit) - lit[-x]) * canvas.zoom**2


def _write(canvas: Canvas, x: int, y: int, line: Line, glows: list[Glow]) -> None:
    for span, glow in zip(line, glows, strict=True):
        font.write(canvas, x, y, span.text, glow)
        x += _width((span,))


def _width(line: Line) -> int:
    return sum(len(font.columns(span.text)) for span in line)


@lru_cache(maxsize=8)
def _lit_by_window(line: Line, width: int) -> list[int]:
    """How many pixels are lit at each step of a line's scrolling."""
    lit = [len(column) for span in (*line, _GAP, *line) for column in font.columns(span.text)]
    return [sum(lit[start : start + width]) for start in range(_width((*line, _GAP)))]
