"""A puzzle, and the file that holds the ladder of them.

A line of the file is the number of colours, how often one may occur, the answer and the given
rows, as in `3 1 23 11=0,0 21=1,0`. A puzzle's number is that of its line.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Self

from pegboard.engine import Code, EmptyHoles, Level, Row

LEVEL_ID = "puzzle"
LADDER_FILE = Path(__file__).with_name("ladder.txt")


@dataclass(frozen=True, slots=True)
class Puzzle:
    """Given rows that exactly one code fits. The level has one row more, for the answer."""

    number: int
    level: Level
    rows: tuple[Row, ...]
    # Kept out of repr, so that no log line or traceback can show it.
    answer: Code = field(repr=False)

    @classmethod
    def of(cls, number: int, colours: int, repeats: int, answer: Code, rows: Sequence[Row]) -> Self:
        """The puzzle, with the level that its sizes imply."""
        level = Level(LEVEL_ID, len(answer), colours, len(rows) + 1, repeats, EmptyHoles.REFUSED)
        return cls(number, level, tuple(rows), answer)


@dataclass(frozen=True, slots=True)
class Step:
    """Holes and rows count from 0. `rows` is empty if the known pegs alone settle the hole."""

    hole: int
    # Kept out of repr, since it is part of the answer.
    peg: int = field(repr=False)
    rows: tuple[int, ...]


@cache
def ladder() -> tuple[Puzzle, ...]:
    """Every puzzle, from number 1 on. The file is read at the first call."""
    return tuple(read_ladder())


def read_ladder() -> Iterator[Puzzle]:
    """Parses each puzzle only as it is taken, for a start that needs just the first."""
    lines = LADDER_FILE.read_text(encoding="ascii").splitlines()
    return (read_line(number, line) for number, line in enumerate(lines, 1))


def read_line(number: int, line: str) -> Puzzle:
    colours, repeats, answer, *rows = line.split()
    given = [_read_row(row) for row in rows]
    return Puzzle.of(number, int(colours), int(repeats), Code.parse(answer), given)


def write_line(puzzle: Puzzle) -> str:
    rows = " ".join(f"{row.guess}={row.black},{row.white}" for row in puzzle.rows)
    return f"{puzzle.level.colours} {puzzle.level.max_repeats} {puzzle.answer} {rows}"


def _read_row(text: str) -> Row:
    guess, black, white = text.replace("=", ",").split(",")
    return Row(Code.parse(guess), int(black), int(white))
