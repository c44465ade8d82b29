"""Paints the part of the board that stands still from one played row to the next."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from pegboard.display.canvas import Canvas
from pegboard.display.keys import row_key_looks
from pegboard.display.layouts import Layout
from pegboard.display.look import Glow, dim, steady
from pegboard.display.places import Line, Places
from pegboard.display.scene import COVERED, Seat
from pegboard.display.theme import AIDED, COVER, EMPTY_HOLE, GOLD, GOOD, WARNING, Theme
from pegboard.engine import EMPTY, Code, Level, Row
from pegboard.engine.scoring import NO_KEY
from pegboard.play.choices import KeyStyle

PAWN = ".#. ### .#. #.#"
PAWN_LINES = len(PAWN.split())
FEW_ROWS = 2

_SHADED, _UNKEYED = 0.06, 0.1


class Backdrop(NamedTuple):
    """All that the backdrop depends on. `in_sight` has the row on each line.

    The rest are as in `BoardScene`.
    """

    places: Places
    level: Level
    in_sight: tuple[int, ...]
    rows: tuple[Row, ...]
    earned: tuple[str, ...]
    waiting: Code | None
    code: tuple[int, ...] | None
    spotlight: int | None
    owner: int | None
    chosen: int | None
    turn: Seat | None
    is_puzzle: bool
    stars: int
    is_covered: bool
    shows_colours: bool

    def __hash__(self) -> int:
        """Spares the cache from hashing every row. Comparing them is quick, as they are shared."""
        return len(self.rows)

    @property
    def lines_in_use(self) -> int:
        return sum(row <= len(self.rows) for row in self.in_sight)

    @property
    def figure(self) -> tuple[int, int] | None:
        """Where the chosen player stands, until keys need the room."""
        if self.chosen is None or not self.places.figure:
            return None
        is_free = self.places.lines[self.lines_in_use - 1].top >= PAWN_LINES
        return self.places.figure if is_free else None


@lru_cache(maxsize=4)
def painted(backdrop: Backdrop, layout: Layout, theme: Theme, key_style: KeyStyle) -> Canvas:
    canvas, places = Canvas(layout, theme, key_style), backdrop.places
    if places.code:
        code = backdrop.code or (COVERED,) * backdrop.level.pegs
        canvas.fill_each(places.code.pegs, peg_glows(canvas, code, backdrop.spotlight))
    if backdrop.shows_colours and backdrop.lines_in_use <= places.colours_until:
        strength = 0.5 if backdrop.is_puzzle else 0.15
        canvas.fill_each(places.colours, (dim(look, strength) for look in theme.pegs[1:]))
    if not backdrop.is_puzzle:
        _paint_gauge(canvas, backdrop)
    _paint_player(canvas, backdrop)
    canvas.fill_each(places.stars, [dim(GOLD, 0.6)] * backdrop.stars)
    for row, line in zip(backdrop.in_sight, places.lines, strict=False):
        _paint_row(canvas, backdrop, row, line)
        if backdrop.turn:
            canvas.fill(line.marker, dim(theme.seat(backdrop.turn), _SHADED))
    return canvas


def peg_glows(canvas: Canvas, pegs: tuple[int, ...], spotlight: int | None) -> list[Glow]:
    glows = _glow_of_each_peg(canvas.theme, spotlight)
    return [glows[peg] for peg in pegs]


@lru_cache(maxsize=4)
def _glow_of_each_peg(theme: Theme, spotlight: int | None) -> dict[int, Glow]:
    return {
        peg: steady(look)
        if spotlight is None or peg in (spotlight, EMPTY)
        else Glow(dim(look, _SHADED), look)
        for peg, look in (*enumerate(theme.pegs), (COVERED, COVER))
    }


def shown_pegs(row: Row, is_covered: bool) -> tuple[int, ...]:
    return (COVERED,) * len(row.guess) if is_covered else row.guess


def _paint_row(canvas: Canvas, backdrop: Backdrop, row: int, line: Line) -> None:
    played, spotlight = len(backdrop.rows), backdrop.spotlight
    if row >= played:
        pegs = (row == played and backdrop.waiting) or (EMPTY,) * backdrop.level.pegs
        canvas.fill_each(line.pegs, peg_glows(canvas, pegs, spotlight))
        return
    guess = shown_pegs(backdrop.rows[row], backdrop.is_covered)
    canvas.fill_each(line.pegs, peg_glows(canvas, guess, spotlight))
    canvas.fill_each(line.keys, row_key_looks(canvas, backdrop.places, backdrop.rows[row]))
    if backdrop.rows[row].hinted:
        canvas.fill(line.marker, dim(AIDED, 0.3))
    for hole, key in enumerate(backdrop.earned[row] if backdrop.earned and not spotlight else ""):
        if key == NO_KEY:
            look = canvas.theme.pegs[guess[hole]]
            faint = dim(look, _UNKEYED) if guess[hole] else EMPTY_HOLE
            canvas.fill(line.pegs[hole], Glow(faint, look))


def _paint_gauge(canvas: Canvas, backdrop: Backdrop) -> None:
    """Paints one light for each row left. With more rows than lights, a bright one counts two."""
    gauge, level = backdrop.places.gauge, backdrop.level
    left = level.rows - len(backdrop.rows)
    if backdrop.turn:
        look = canvas.theme.seat(backdrop.turn)
    elif left <= FEW_ROWS:
        look = WARNING
    else:
        look = canvas.theme.pegs[backdrop.owner] if backdrop.owner else GOOD
    # On a panel too short even for that, the gauge shrinks in proportion.
    marks = ceil(left * min(1, 2 * len(gauge) / level.rows))
    shares = (0.7 if step < marks - len(gauge) else 0.15 for step in range(marks))
    canvas.fill_each(gauge, (dim(look, share) for share in shares))


def _paint_player(canvas: Canvas, backdrop: Backdrop) -> None:
    if backdrop.chosen is None:
        return
    look = dim(canvas.theme.pegs[backdrop.chosen], 0.5)
    if figure := backdrop.figure:
        canvas.stamp(*figure, PAWN, {"#": look})
    else:
        canvas.fill(backdrop.places.player, look)
