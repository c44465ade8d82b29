"""A row's key field. Black keys fill it from the left and white from the right, unless per hole."""

from pegboard.display.canvas import Canvas
from pegboard.display.look import DARK, Look, dim
from pegboard.display.places import Places
from pegboard.display.theme import EMPTY_HOLE, Theme
from pegboard.engine import Keys, Row
from pegboard.engine.scoring import BLACK, NO_KEY, WHITE
from pegboard.play.choices import KeyStyle

_BESIDE_PEGS = 0.22


def key_palette(theme: Theme, style: KeyStyle) -> tuple[Look, Look, Look]:
    """The looks of a black key, a white key, and a hole that earned neither."""
    black = theme.dark_key if style is KeyStyle.BLACK_WHITE else theme.black_key
    return black, theme.white_key, EMPTY_HOLE


def row_key_looks(canvas: Canvas, places: Places, row: Row) -> list[Look]:
    if row.holes is None:
        return key_looks(canvas, places, row.keys, len(row.guess))
    return hole_key_looks(canvas, places, row.holes)


def key_looks(canvas: Canvas, places: Places, keys: Keys, holes: int) -> list[Look]:
    """Where keys touch the pegs, they gather at the far edge, with the black ones outermost."""
    blacks, whites, spare = BLACK * keys.black, WHITE * keys.white, holes - sum(keys)
    if places.keys_touch_pegs:
        return [DARK] * spare + hole_key_looks(canvas, places, whites + blacks)
    return hole_key_looks(canvas, places, blacks + NO_KEY * spare + whites)


def hole_key_looks(canvas: Canvas, places: Places, keys: str) -> list[Look]:
    """Where keys touch the pegs, they are much the dimmer."""
    black, white, unearned = key_palette(canvas.theme, canvas.key_style)
    if places.keys_touch_pegs:
        black, white = dim(black, _BESIDE_PEGS), dim(white, _BESIDE_PEGS)
    looks = {BLACK: black, WHITE: white, NO_KEY: unearned}
    return [looks[key] for key in keys]
