"""Draws the board of `/plain` as one SVG, which any browser scales to fit its screen."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from xml.etree.ElementTree import Element

from pegboard.engine import Code
from pegboard.view.legend import legend
from pegboard.view.status import PerHoleRowView, RowView, Status
from pegboard.web.markup import element
from pegboard.words import Words

COVERED = "?"
# Rows still to be played are drawn only up to this one, which keeps a long level's pegs large.
DEFAULT_LINES = 12
MAX_LINES = 15

_PITCH, _KEY_PITCH, _MARGIN, _NUMBER_WIDTH = 100, 42, 16, 70
_BAND = {"height": _PITCH, "rx": 24}
_KEY_KINDS = {"b": "black", "w": "white", ".": "none"}
_COLOURS = legend().colours


class BoardPicture:
    """The code at the top, and rows from the bottom up. `is_covered` covers every peg."""

    def __init__(self, status: Status, words: Words, is_covered: bool) -> None:
        self._status, self._words, self._is_covered = status, words, is_covered
        self._holes = status.level.pegs
        self._is_per_hole = status.level.keys == "per-hole" and status.mode != "reverse"
        self._pitch = _PITCH + 20 * self._is_per_hole
        self._across = 0 if self._is_per_hole else ceil(self._holes / 2)
        self._pegs_end = _NUMBER_WIDTH + self._holes * self._pitch
        self._row_width = self._pegs_end + self._across * _KEY_PITCH + _MARGIN

    def draw(self) -> Element:
        count = min(self._status.level.rows, max(DEFAULT_LINES, len(self._status.rows) + 1))
        columns = ceil(count / MAX_LINES)
        lines = ceil(count / columns)
        width = columns * self._row_width + 2 * _MARGIN
        height = (lines + 1) * _PITCH + 3 * _MARGIN
        picture = element(
            "svg.board",
            element("rect.tray", width=width, height=height, rx=36),
            element("rect.cover", x=_MARGIN, y=_MARGIN, width=width - 2 * _MARGIN, **_BAND),
            _placed(self._code(), (width - self._row_width) // 2, _MARGIN),
            viewBox=f"0 0 {width} {height}",
        )
        for index in range(count):
            column, line = divmod(index, lines)
            x, y = _MARGIN + column * self._row_width, 2 * _MARGIN + (lines - line) * _PITCH
            picture.append(_placed(self._row(index + 1), x, y))
        return picture

    def _code(self) -> Element:
        status = self._status
        typed = status.draft if status.phase == "revealing" else None
        code = self._shown(status.secret or typed or COVERED * self._holes)
        label = self._words.say("board.code_is", pegs=self._pegs_in_words(code))
        return element("g.code", element("title", label), *self._pegs(code), role="img")

    def _row(self, number: int) -> Element:
        status = self._status
        empty = "." * self._holes
        if number <= len(status.rows):
            is_marked = number in (*status.wrong_rows, *status.marked_rows)
            kind, told, row = "marked" if is_marked else "played", "row", status.rows[number - 1]
        elif number == len(status.rows) + 1 and status.phase in ("guessing", "marking"):
            marks = (status.marks.black, status.marks.white) if status.marks else (0, 0)
            kind, told, row = "current", "draft", RowView(status.draft or empty, *marks)
        else:
            return element("g", *self._parts(number, RowView(empty, 0, 0)), aria_hidden="true")
        row = replace(row, guess=self._shown(row.guess))
        pegs = self._pegs_in_words(row.guess)
        label = self._words.say(f"board.{told}", number=number, pegs=pegs)
        if kind != "current" or status.marks:
            label += f" {self._keys_in_words(row)}."
        return element(f"g.{kind}", element("title", label), *self._parts(number, row), role="img")

    def _parts(self, number: int, row: RowView) -> Iterator[Element]:
        yield element("rect.band", width=self._row_width, **_BAND)
        yield element("text.number", str(number), x=_NUMBER_WIDTH // 2, y=62)
        yield from self._pegs(row.guess)
        if self._is_per_hole:
            for hole, mark in enumerate(row.holes if isinstance(row, PerHoleRowView) else ""):
                if mark != ".":
                    x = self._centre(hole) + 35
                    yield element(f"circle.{_KEY_KINDS[mark]}", cx=x, cy=78, r=19)
            return
        for place, mark in enumerate(("b" * row.black + "w" * row.white).ljust(self._holes, ".")):
            line, column = divmod(place, self._across)
            x, y = self._pegs_end + 26 + column * _KEY_PITCH, 29 + line * _KEY_PITCH
            yield element(f"circle.{_KEY_KINDS[mark]}", cx=x, cy=y, r=7 if mark == "." else 17)

    def _pegs(self, code: str) -> Iterator[Element]:
        for hole, mark in enumerate(code):
            x = self._centre(hole)
            if mark == COVERED:
                yield element("circle.covered", cx=x, cy=50, r=42)
                yield element("text.light", COVERED, x=x, y=62)
            elif colour := Code.parse(mark)[0]:
                fill, label = _COLOURS[colour - 1], self._words.table["colours"]["labels"][colour]
                yield element("circle.peg", cx=x, cy=50, r=43, fill=fill)
                yield element("text.dark" if _is_light(fill) else "text.light", label, x=x, y=62)
            else:
                yield element("circle.none", cx=x, cy=50, r=16)

    def _centre(self, hole: int) -> int:
        return _NUMBER_WIDTH + hole * self._pitch + _PITCH // 2

    def _shown(self, code: str) -> str:
        return COVERED * len(code) if self._is_covered else code

    def _pegs_in_words(self, code: str) -> str:
        if COVERED in code:
            return self._words.say("board.covered")
        return ", ".join(map(self._words.colour, Code.parse(code)))

    def _keys_in_words(self, row: RowView) -> str:
        say = self._words.say
        if isinstance(row, PerHoleRowView):
            return ", ".join(say(f"legend.{_KEY_KINDS[mark]}") for mark in row.holes)
        return f"{say('count.black', count=row.black)}, {say('count.white', count=row.white)}"


def _placed(group: Element, x: int, y: int) -> Element:
    group.set("transform", f"translate({x} {y})")
    return group


def _is_light(colour: str) -> bool:
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(colour[1:]))
    return bool(0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2)
