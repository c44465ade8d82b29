"""A puzzle's next step: one hole, its peg, and the given rows that settle it."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_

from pegboard.engine import EMPTY, Code, Level, Row
from pegboard.puzzles.clues import Technique
from pegboard.puzzles.code_sets import code_sets
from pegboard.puzzles.puzzle import Step
from pegboard.puzzles.reasoning import holes_in_order


def next_step(level: Level, rows: Sequence[Row], known: Code) -> Step:
    """The next hole to fill, given the pegs already shown, with `EMPTY` in the other holes.

    Of the holes that a person can fix without supposing, or else of all, it is the one that the
    fewest rows settle, and of those the one that the person would reach first.
    Raises `ValueError` if no hole is empty, or if the rows and the pegs settle none.
    """
    known = level.check_pegs(known)
    holes = holes_in_order(level, rows, known, Technique.TWO_ROWS) or known.holes_with(EMPTY)
    if step := next(_settled(level, rows, known, holes), None):
        return step
    raise ValueError("no empty hole is settled by these rows and pegs")


def _settled(
    level: Level, rows: Sequence[Row], known: Code, holes: Sequence[int]
) -> Iterator[Step]:
    """Each hole with each choice of rows that leaves it one colour, the fewest rows first."""
    sets = code_sets(level)
    matching, fitting = sets.matching(known), [sets.fitting(row) for row in rows]
    if not (answers := reduce(and_, fitting, matching)):
        return
    answer = sets.any_of(answers)
    for size in range(len(rows) + 1):
        for hole in holes:
            others = matching & ~sets.with_peg(hole, answer[hole])
            for chosen in combinations(range(len(rows)), size):
                if not reduce(and_, (fitting[row] for row in chosen), others):
                    yield Step(hole, answer[hole], chosen)
