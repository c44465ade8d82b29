"""Capitals and digits, five pixels high."""

from functools import lru_cache

from pegboard.display.canvas import Canvas
from pegboard.display.look import Glow, Look
from pegboard.words import unaccented

HEIGHT = 5

_SHEETS = {
    "ABCDEFGHIJKLM": """
        .#. ##. .## ##. ### ### .##. #.# ### ..# #.# #.. #...#
        #.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.##
        ### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.#
        #.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...#
        #.# ##. .## ##. ### #.. .##. #.# ### .#. #.# ### #...#
    """,
    "NOPQRSTUVWXYZ": """
        #..# .#. ##. .##. ##. .## ### #.# #.# #...# #.# #.# ###
        ##.# #.# #.# #..# #.# #.. .#. #.# #.# #...# #.# #.# ..#
        #.## #.# ##. #..# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.
        #..# #.# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..
        #..# .#. #.. .#.# #.# ##. .#. ### .#. #...# #.# .#. ###
    """,
    "0123456789 .,:-%/'?#*": """
        ### .#. ### ### #.# ### ### ### ### ### . . .. . .. #.# ..# # ##. .#.#. ..#..
        #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# . . .. # .. ..# ..# # ..# ##### #####
        #.# .#. ### .## ### ### ### ..# ### ### . . .. . ## .#. .#. . .#. .#.#. .###.
        #.# .#. #.. ..# ..# ..# #.# .#. #.# ..# . . .# # .. #.. #.. . ... ##### .#.#.
        ### ### ### ### ..# ### ### .#. ### ### . # #. . .. #.# #.. . .#. .#.#. #...#
    """,
}

Column = tuple[int, ...]
"""The lines that are lit in one column of text."""


def _cut(sheet: str) -> list[tuple[Column, ...]]:
    glyphs = zip(*(line.split() for line in sheet.strip().splitlines()), strict=True)
    return [
        tuple(
            tuple(y for y, dot in enumerate(column) if dot == "#")
            for column in zip(*glyph, strict=True)
        )
        for glyph in glyphs
    ]


GLYPHS = {
    letter: glyph
    for letters, sheet in _SHEETS.items()
    for letter, glyph in zip(letters, _cut(sheet), strict=True)
}


@lru_cache(maxsize=64)
def columns(text: str) -> tuple[Column, ...]:
    """The text's columns, with a gap after each letter. Accents go; the unknown shows as "?"."""
    letters = unaccented(text).upper().replace("_", "-")
    return tuple(column for letter in letters for column in (*GLYPHS.get(letter, GLYPHS["?"]), ()))


def write(canvas: Canvas, x: int, y: int, text: str, light: Look | Glow) -> None:
    hidden = max(0, -x)
    in_sight = columns(text)[hidden : max(0, canvas.width - x)]
    for across, column in enumerate(in_sight, start=x + hidden):
        for line in column:
            canvas.put(across, y + line, light)
