"""Reviews a game row by row: the codes that were possible, and each guess's skill and luck."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log2

from pegboard.engine import Code, IllegalMove, KeyRule, Level, Row
from pegboard.solver.arrays import as_code, stack
from pegboard.solver.candidates import Candidates
from pegboard.solver.hints import suggest
from pegboard.solver.splitter import Guesses, splitter_for

# Enough to put a guess's expected information within a few hundredths of a bit.
_SAMPLE = 4096
_LISTED = 8


@dataclass(frozen=True, slots=True)
class RowReview:
    """One row, judged. Once keys contradict, `best` is None, and skill and luck are 0."""

    before: int
    """The codes possible before the row."""
    after: int
    possible: bool
    """Whether the guess could have been the code."""
    ruled_out_by: int | None
    """The first row, counted from 1, that the guess did not fit; None if no code is like it."""
    best: Code | None
    """What `suggest` would have played."""
    skill: float
    """The information to be expected of the guess, as a share of that of `best`: 0 to 1.

    On the level's last two rows, it is the chance of winning that is compared.
    """
    luck: float
    """The bits gained beyond those expected; negative for bad luck."""
    left: tuple[Code, ...] = ()
    """The codes possible after the row, in ascending order, if there are at most 8."""


def review(level: Level, rows: Sequence[Row]) -> tuple[RowReview, ...]:
    """Judges each row by what was known before it."""
    return tuple(_review_row(level, rows[:played], row) for played, row in enumerate(rows))


def _review_row(level: Level, earlier: Sequence[Row], row: Row) -> RowReview:
    # A reverse game's keys are grouped on any level, so the row says what a guess could learn.
    level = replace(level, keys=KeyRule.GROUPED if row.holes is None else KeyRule.PER_HOLE)
    candidates, remaining = Candidates(level, earlier), Candidates(level, [*earlier, row])
    before, after = len(candidates), len(remaining)
    is_code = _is_code(level, row.guess)
    ruled_out_by = _first_contradicted_row(earlier, row.guess) if is_code else None
    possible = is_code and ruled_out_by is None
    if not before:
        return RowReview(before, after, possible, ruled_out_by, None, skill=0.0, luck=0.0)
    best = suggest(level, earlier)
    parts, best_parts = _parts(level, candidates, row.guess, best)
    skill = _skill(parts, best_parts, level.rows - len(earlier), possible)
    luck = log2(before / after) - _entropy(parts) if after else 0.0
    return RowReview(before, after, possible, ruled_out_by, best, skill, luck, _listed(remaining))


def _skill(parts: list[int], best_parts: list[int], rows_left: int, possible: bool) -> float:
    """Compares two guesses by the sizes of the parts into which they split the codes."""
    if rows_left <= 1 or len(best_parts) == 1:
        # Nothing can be learnt in time, or is left to learn. Every possible code is as good.
        return float(possible)
    if rows_left == 2:
        # The last row wins against one code of each part, and a wasted row leaves one part.
        return min(1.0, (len(parts) - 1) / (len(best_parts) - 1))
    return min(1.0, _entropy(parts) / _entropy(best_parts))


def _listed(codes: Candidates) -> tuple[Code, ...]:
    if not 0 < len(codes) <= _LISTED:
        return ()
    return tuple(sorted(map(as_code, codes.sample(_LISTED))))


def _is_code(level: Level, guess: Code) -> bool:
    try:
        level.check_code(guess)
    except IllegalMove:
        return False
    return True


def _first_contradicted_row(rows: Sequence[Row], guess: Code) -> int | None:
    return next((number for number, row in enumerate(rows, 1) if not row.admits(guess)), None)


def _parts(level: Level, candidates: Candidates, *guesses: Code) -> list[list[int]]:
    """For each guess, how many of the codes would give it each answer that any of them gives."""
    if len(candidates) == 1:
        return [[1] for _ in guesses]
    sizes = splitter_for(level.keys, candidates.sample(_SAMPLE)).sizes(Guesses(stack(guesses)))
    return [[size for size in parts if size] for parts in sizes.T.tolist()]


def _entropy(sizes: list[int]) -> float:
    total = sum(sizes)
    return sum(size / total * log2(total / size) for size in sorted(sizes))
