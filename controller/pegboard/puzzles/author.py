"""Makes the ladder: `python -m pegboard.puzzles.author` prints what `ladder.txt` holds.

After the lesson come stages. Each draws puzzles of its sizes at random, has them graded, and keeps
those that fill its range of effort most evenly. Players' stars are stored by a puzzle's number, so
a released stage must never change. A new one may follow the last.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_
from random import Random
from typing import TypeVar

from pegboard.engine import Code, EmptyHoles, Level, Row, score
from pegboard.puzzles.clues import Technique
from pegboard.puzzles.code_sets import code_sets
from pegboard.puzzles.hints import next_step
from pegboard.puzzles.puzzle import LEVEL_ID, Puzzle, read_line, write_line
from pegboard.puzzles.reasoning import grade, holes_in_order

_MAX_GIVEN_ROWS = 7
_DRAWN_FOR_EACH_KEPT = 2
# The smallest sizes run out of new puzzles, and then miss their turn.
_TRIES = 100

_Item = TypeVar("_Item")

# Lines of the ladder. Each idea comes alone, then from another side, then with three pegs.
LESSON = (
    "3 1 13 11=1,0 12=1,0",  # A black key: the peg that both rows share is right.
    "3 1 23 11=0,0 21=1,0",  # No key: that colour is out.
    "3 1 21 12=0,2",  # White keys: the right pegs, in each other's holes.
    "3 2 33 12=0,0",  # A repeated colour: only one is left, for both holes.
    "3 1 32 22=1,0 12=1,0",  # A black key for the second hole: a key's place tells nothing.
    "4 1 41 23=0,0 21=1,0",  # No key for two colours at once.
    "3 1 31 22=0,0 12=0,1",  # One white key: that peg moves.
    "3 2 22 11=0,0 21=1,0 12=1,0",  # One colour earns a black key in either hole.
    "3 1 123 113=2,0 122=2,0",  # Three pegs: black keys,
    "4 1 213 444=0,0 214=2,0",  # no key,
    "3 1 312 123=0,3 231=0,3",  # white keys,
    "3 3 221 222=2,0 223=2,0",  # and a repeated colour.
)


@dataclass(frozen=True, slots=True)
class Stage:
    """A run of puzzles. A size is pegs, colours, and how often a colour may occur."""

    puzzles: int
    least_effort: int
    most_effort: int
    up_to: Technique
    sizes: tuple[tuple[int, int, int], ...]
    at_least: Technique = Technique.ONE_ROW


STAGES = (
    Stage(8, 7, 10, Technique.ONE_ROW, ((3, 3, 1), (3, 4, 1), (3, 3, 3), (3, 4, 3))),
    Stage(18, 10, 13, Technique.ONE_ROW, ((3, 4, 1), (3, 3, 3))),
    Stage(24, 13, 17, Technique.ONE_ROW, ((3, 4, 1), (3, 4, 3), (3, 5, 1))),
    Stage(24, 17, 22, Technique.ONE_ROW, ((3, 5, 3), (4, 5, 1), (4, 4, 4))),
    Stage(24, 22, 29, Technique.TWO_ROWS, ((4, 5, 4), (4, 6, 1))),
    Stage(30, 29, 41, Technique.TWO_ROWS, ((4, 6, 4), (5, 6, 1), (5, 5, 5)), Technique.TWO_ROWS),
    Stage(30, 41, 58, Technique.SUPPOSING, ((4, 6, 1), (4, 5, 4), (5, 6, 5))),
    Stage(40, 58, 90, Technique.SUPPOSING, ((4, 6, 4), (5, 6, 1), (5, 5, 5), (4, 6, 1))),
    Stage(40, 90, 136, Technique.SUPPOSING, ((4, 6, 4), (5, 7, 1), (5, 6, 5), (5, 6, 1))),
    Stage(40, 136, 204, Technique.SUPPOSING, ((5, 6, 5), (5, 8, 1), (6, 6, 1), (5, 7, 1))),
    Stage(40, 204, 300, Technique.SUPPOSING, ((5, 8, 5), (6, 5, 6), (6, 6, 1), (6, 6, 6))),
    Stage(30, 300, 440, Technique.SUPPOSING, ((6, 6, 6), (6, 7, 1), (7, 5, 7))),
)


def make_ladder() -> Iterator[Puzzle]:
    """The puzzles in order, each stage worked out only when it is reached."""
    for number, puzzle in enumerate(_unnumbered(), 1):
        yield replace(puzzle, number=number)


def _unnumbered() -> Iterator[Puzzle]:
    lesson = [read_line(0, line) for line in LESSON]
    yield from lesson
    seen, answer = set(map(_outline, lesson)), lesson[-1].answer
    for seed, stage in enumerate(STAGES):
        efforts = dict(_draw_for(stage, Random(seed), seen))
        for puzzle in _in_order(_spread(stage, efforts), answer):
            answer = puzzle.answer
            yield puzzle


def _draw_for(stage: Stage, random: Random, seen: set[Hashable]) -> Iterator[tuple[Puzzle, int]]:
    """New puzzles that suit the stage, of each size in turn, with their efforts."""
    for turn in range(_DRAWN_FOR_EACH_KEPT * stage.puzzles):
        pegs, colours, repeats = stage.sizes[turn % len(stage.sizes)]
        level = Level(LEVEL_ID, pegs, colours, 1, repeats, EmptyHoles.REFUSED)
        for puzzle in (_draw(level, random) for _ in range(_TRIES)):
            if _outline(puzzle) not in seen and (effort := _effort_if_suited(puzzle, stage)):
                seen.add(_outline(puzzle))
                yield puzzle, effort
                break


def _draw(level: Level, random: Random) -> Puzzle:
    """Adds rows until one code fits, and then drops each row that the others make needless."""
    sets, answer = code_sets(level), level.code_at(_pick(range(level.code_count), random))
    fitting: dict[Row, int] = {}
    left = sets.legal
    while left.bit_count() > 1:
        guess = _draw_guess(level, random)
        if not (row := Row(guess, *score(answer, guess))).wins:
            fitting[row] = sets.fitting(row)
            left &= fitting[row]
    for row in list(fitting):
        others = (codes for other, codes in fitting.items() if other != row)
        if reduce(and_, others, sets.legal) == left:
            del fitting[row]
    return Puzzle.of(0, level.colours, level.max_repeats, answer, list(fitting))


def _draw_guess(level: Level, random: Random) -> Code:
    """Draws a guess from a palette of random size, as rows of few colours are easier to read."""
    size = _pick(range(2, 3 * level.pegs), random)
    palette = [_pick(level.symbols, random) for _ in range(size)]
    return Code(_pick(palette, random) for _ in range(level.pegs))


def _pick(items: Sequence[_Item], random: Random) -> _Item:
    """Picks an item with `random()`, the only method that is stable across Python versions."""
    return items[int(random.random() * len(items))]


def _effort_if_suited(puzzle: Puzzle, stage: Stage) -> int | None:
    graded = len(puzzle.rows) <= _MAX_GIVEN_ROWS and grade(puzzle.level, puzzle.rows, stage.up_to)
    if not graded or graded.hardest < stage.at_least:
        return None
    if not stage.least_effort <= graded.effort <= stage.most_effort:
        return None
    is_suited = graded.hardest is Technique.SUPPOSING or _hints_are_plain(puzzle, stage.up_to)
    return graded.effort if is_suited else None


def _hints_are_plain(puzzle: Puzzle, up_to: Technique) -> bool:
    """Whether those techniques get each hint's peg from just the rows that the hint names."""
    known = Code.blank(puzzle.level.pegs)
    while known != puzzle.answer:
        step = next_step(puzzle.level, puzzle.rows, known)
        named = [puzzle.rows[row] for row in step.rows]
        if step.hole not in holes_in_order(puzzle.level, named, known, up_to):
            return False
        known = known.with_peg(step.hole, step.peg)
    return True


def _outline(puzzle: Puzzle) -> Hashable:
    """A key that is the same when a puzzle's colours are renamed, or holes or rows reordered."""

    def tallies(code: Code) -> tuple[int, ...]:
        return tuple(sorted(map(code.count, code)))

    rows = tuple(sorted((tallies(row.guess), row.keys) for row in puzzle.rows))
    return puzzle.level, tallies(puzzle.answer), rows


def _spread(stage: Stage, efforts: dict[Puzzle, int]) -> dict[Puzzle, int]:
    """The puzzles nearest to even steps through the stage's range of effort."""
    spare, kept = dict(efforts), []
    for step in range(stage.puzzles):
        rise = (stage.most_effort - stage.least_effort) * step / (stage.puzzles - 1)
        misses = {puzzle: abs(spare[puzzle] - stage.least_effort - rise) for puzzle in spare}
        kept.append(min(misses, key=misses.__getitem__))
        del spare[kept[-1]]
    return {puzzle: efforts[puzzle] for puzzle in kept}


def _in_order(efforts: dict[Puzzle, int], answer: Code) -> Iterator[Puzzle]:
    """The easiest first. Ties are ordered so that no answer need follow itself."""
    left = dict(efforts)
    while left:
        times = Counter(puzzle.answer for puzzle in left)
        ranks = {it: (left[it], it.answer == answer, -times[it.answer]) for it in left}
        easiest = min(ranks, key=ranks.__getitem__)
        del left[easiest]
        answer = easiest.answer
        yield easiest


if __name__ == "__main__":
    for made in make_ladder():
        print(write_line(made), flush=True)
