from itertools import combinations

import numpy as np
import pytest

from pegboard.engine import EMPTY, LEVELS, Code, IllegalMove, Row
from pegboard.puzzles import Step, ladder
from pegboard.puzzles.clues import Technique
from pegboard.puzzles.hints import next_step
from pegboard.puzzles.reasoning import holes_in_order
from tests.controller.puzzles.brute_force import codes_and_fits


def steps_of(puzzle):
    """Each hint from the first to the last, with the pegs known before it."""
    known = Code.blank(puzzle.level.pegs)
    while EMPTY in known:
        step = next_step(puzzle.level, puzzle.rows, known)
        yield known, step
        known = known.with_peg(step.hole, step.peg)


def test_a_puzzle_step_by_step():
    assert [step for _, step in steps_of(ladder()[1])] == [Step(0, 2, (0, 1)), Step(1, 3, (0,))]


def test_hints_fill_in_each_answer_a_hole_at_a_time():
    for puzzle in ladder():
        pegs = sorted((step.hole, step.peg) for _, step in steps_of(puzzle))

        assert pegs == list(enumerate(puzzle.answer)), puzzle


def test_the_named_rows_settle_the_hole_and_no_fewer_do():
    for puzzle in ladder()[::3]:
        codes, fits = codes_and_fits(puzzle.level, puzzle.rows)
        for known, step in steps_of(puzzle):
            shown = np.array(known)[:, None]
            matching = ((codes == shown) | (shown == EMPTY)).all(axis=0)
            others = fits[:, matching & (codes[step.hole] != step.peg)]
            fewer = combinations(range(len(fits)), len(step.rows) - 1) if step.rows else ()

            assert not others[list(step.rows)].all(axis=0).any(), puzzle
            assert all(others[list(rows)].all(axis=0).any() for rows in fewer), puzzle


def test_an_early_hint_follows_from_its_rows_without_supposing():
    for puzzle in ladder()[:140]:
        for known, step in steps_of(puzzle):
            named = [puzzle.rows[row] for row in step.rows]

            assert step.hole in holes_in_order(puzzle.level, named, known, Technique.TWO_ROWS)


def test_the_last_colour_left_needs_no_row():
    puzzle = next(it for it in ladder() if it.level.code_count == 6 and it.level.pegs == 3)

    step = next_step(puzzle.level, puzzle.rows, puzzle.answer.with_peg(1, EMPTY))

    assert step == Step(1, puzzle.answer[1], ())


@pytest.mark.parametrize("known", ["13", "2.", "11"], ids=["full", "wrong", "illegal"])
def test_pegs_that_leave_no_step_are_refused(known):
    with pytest.raises(ValueError, match="no empty hole is settled"):
        next_step(ladder()[0].level, ladder()[0].rows, Code.parse(known))


def test_rows_that_settle_nothing_are_refused():
    with pytest.raises(ValueError, match="no empty hole is settled"):
        next_step(LEVELS["original"], [Row(Code.parse("1122"), 1, 1)], Code.blank(4))


def test_pegs_of_another_level_and_a_level_too_large_are_refused():
    with pytest.raises(IllegalMove, match="2 holes"):
        next_step(ladder()[0].level, ladder()[0].rows, Code.blank(3))
    with pytest.raises(ValueError, match="too many for a puzzle"):
        next_step(LEVELS["master-extreme"], [], Code.blank(7))
