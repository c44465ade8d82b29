"""The one-page card that stays with the board: the goal, a worked row, and every gesture."""

from collections.abc import Iterable
from typing import NamedTuple

from hardware.kit.board import Point
from hardware.kit.drawings.overlay import CREAM, PAGE, lamp, numbered
from hardware.kit.drawings.paper import INK, Paper
from hardware.kit.enclosure.shapes import around, rectangle
from hardware.kit.words import printed_words
from pegboard.display import pictures
from pegboard.display.theme import THEMES, TRUE_COLOURS
from pegboard.engine import Code, score
from pegboard.play.choices import MenuItem, Mode, ThemeName
from pegboard.words import Words

LEFT, RIGHT, STEP = 14, PAGE[0] - 14, 6.8
SECRET, GUESS = Code.parse("1234"), Code.parse("1523")
DOT = 0.8


class Row(NamedTuple):
    """A line of a table, with its picture in the menu and the colour that picks it."""

    words: str
    picture: str | None = None
    colour: int | None = None


def draw_page(paper: Paper, words: Words) -> None:
    text = printed_words(words.language)
    y = PAGE[1] - 17.0
    paper.text(text["goal"]["title"], (LEFT, y), 8, align="left", bold=True, room=RIGHT - LEFT)
    for line in ("first", "second"):
        y -= 9 if line == "first" else 5.5
        paper.text(text["goal"][line], (LEFT, y), 4, align="left", room=RIGHT - LEFT)
    _example(paper, words, y - 10)
    y -= 22
    tables = {
        "buttons": [Row(line) for line in text["buttons"].values()],
        "modes": [
            Row(text["modes"][mode], pictures.MODES[mode], colour)
            for colour, mode in enumerate(Mode, 1)
        ],
        "more": [
            Row(line, pictures.ITEMS.get(MenuItem(item))) for item, line in text["more"].items()
        ],
    }
    for name, rows in tables.items():
        y = _table(paper, text["headings"][name], rows, y - 7)
    _lights(paper, words, y - 7)
    paper.text(text["goal"]["warning"], (LEFT, 14), 3.7, align="left", bold=True, room=RIGHT - LEFT)


def _example(paper: Paper, words: Words, y: float) -> None:
    """Draws a code and a row with the keys that it earns, beside what the keys mean."""
    text, theme = printed_words(words.language)["goal"], THEMES[ThemeName.DEFAULT]
    for name, code, level in (("code", SECRET, y), ("row", GUESS, y - 8)):
        paper.text(text[name], (LEFT, level), 3.5, align="left", bold=True, room=19)
        for hole, colour in enumerate(code):
            lamp(paper, (LEFT + 23 + 7 * hole, level), 5, theme.pegs[colour])
    black, white = score(SECRET, GUESS)
    for index, look in enumerate([theme.black_key] * black + [theme.white_key] * white):
        lamp(paper, (LEFT + 54 + 5 * index, y - 8), 3.4, look)
    for name, look, level in (("black", theme.black_key, y), ("white", theme.white_key, y - 8)):
        lamp(paper, (LEFT + 76, level), 3.4, look)
        paper.text(text[name], (LEFT + 80, level), 3.5, align="left", room=RIGHT - LEFT - 80)


def _table(paper: Paper, heading: str, rows: Iterable[Row], y: float) -> float:
    paper.text(heading, (LEFT, y), 5, align="left", bold=True, room=RIGHT - LEFT)
    y -= 1
    for index, row in enumerate(rows):
        gesture, effect = row.words.split(" | ")
        start, end = LEFT, LEFT + 39
        y -= STEP
        if index % 2 == 0:
            paper.fill(rectangle((LEFT - 2, RIGHT + 2), around(y, STEP)), CREAM)
        if row.colour:
            numbered(paper, (start + 2.3, y), row.colour)
            start += 7
        if row.picture:
            _picture(paper, (end - 4, y), row.picture)
            end -= 9
        paper.text(gesture, (start, y), 3.7, align="left", bold=True, room=end - start)
        paper.text(effect, (LEFT + 41, y), 3.7, align="left", room=RIGHT - LEFT - 41)
    return y - 3


def _picture(paper: Paper, centre: Point, picture: str) -> None:
    """Draws one of the menu's pictures as the panel shows it, with red for the player."""
    (x, y), theme = centre, THEMES[ThemeName.DEFAULT]
    pegs = {str(peg): look for peg, look in enumerate(theme.pegs)}
    inks = {**pictures.INKS, **pegs, "B": theme.black_key, "W": theme.white_key, "#": pegs["1"]}
    width, height = DOT * pictures.WIDTH, DOT * pictures.HEIGHT
    paper.fill(rectangle(around(x, width + DOT), around(y, height + DOT)), INK)
    for down, line in enumerate(picture.split()):
        for across, letter in enumerate(line):
            if letter != ".":
                at = x - width / 2 + DOT * (across + 0.5), y + height / 2 - DOT * (down + 0.5)
                paper.dot(at, DOT, str(inks[letter]))


def _lights(paper: Paper, words: Words, y: float) -> None:
    """An LED cannot shine brown, black or grey, so the card shows what stands in for them."""
    text = printed_words(words.language)["headings"]
    paper.text(text["lights"], (LEFT, y), 5, align="left", bold=True, room=32)
    for row, name in enumerate(THEMES, 1):
        paper.text(text[name], (LEFT, y - 7 * row), 3.4, align="left", bold=True, room=36)
    for colour in TRUE_COLOURS:
        x = LEFT + 25 + 15 * colour
        paper.text(words.colour(colour), (x, y), 2.9, room=14.8)
        for row, theme in enumerate(THEMES.values(), 1):
            lamp(paper, (x, y - 7 * row), 4.6, theme.pegs[colour])
