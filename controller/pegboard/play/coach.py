"""The coach: finds the earlier rows that a half-typed guess already contradicts.

It reads only the rows and the draft, so it can tell nothing about the code that they do not.
"""

from functools import cache, lru_cache

from pegboard.engine import EMPTY, Code, Level, Row
from pegboard.play.phases import Guessing, Solving
from pegboard.play.state import State


def marked_rows(state: State) -> tuple[int, ...]:
    """The rows, from 0, that the coach points at, or else a puzzle's wrong answer or its hint."""
    phase = state.phase
    if isinstance(phase, Guessing) and state.info.coached and state.is_coaching:
        return contradicted_rows(state.level, phase.game.rows, phase.draft.pegs)
    return phase.marked if isinstance(phase, Solving) else ()


@lru_cache(maxsize=8)
def contradicted_rows(level: Level, rows: tuple[Row, ...], draft: Code) -> tuple[int, ...]:
    """The rows, from 0, whose keys the draft could not give, however its empty holes are filled."""
    if draft.is_blank:
        return ()
    return tuple(index for index, row in enumerate(rows) if not _could_fit(level, row, draft))


def _could_fit(level: Level, row: Row, draft: Code) -> bool:
    if all(draft):
        return row.admits(draft)
    return _fits_counts(level, row, draft) and (row.holes is None or _fits_holes(row, draft))


def _fits_counts(level: Level, row: Row, draft: Code) -> bool:
    """Searches, hole by hole, for a filling that earns the row's black and white keys."""
    guess = row.guess
    # Typed holes go first, and the colours that the guess lacks all act alike.
    holes = sorted(range(level.pegs), key=lambda hole: draft[hole] == EMPTY)
    lacking = [peg for peg in level.symbols if peg not in guess]
    fillers = [peg for peg in level.symbols if peg in guess] + lacking[:1]

    @cache
    def can_earn(done: int, blacks: int, keys: int, unmatched: tuple[int, ...]) -> bool:
        left = len(holes) - done
        if not (0 <= blacks <= left and 0 <= keys <= left):
            return False
        if not left:
            return True
        hole = holes[done]
        return any(
            can_earn(
                done + 1,
                blacks - (peg == guess[hole]),
                keys - (peg in unmatched),
                _without(unmatched, peg),
            )
            for peg in ([draft[hole]] if draft[hole] else fillers)
        )

    return can_earn(0, row.black, row.black + row.white, tuple(guess))


def _fits_holes(row: Row, draft: Code) -> bool:
    """Checks what per-hole keys add: which pegs are in place, and how many of each colour."""
    told = list(zip(row.guess, row.holes or "", strict=True))
    if any(
        typed and (typed == peg) != (key == "b")
        for typed, (peg, key) in zip(draft, told, strict=True)
    ):
        return False
    filled = [
        typed or (peg if key == "b" else EMPTY)
        for typed, (peg, key) in zip(draft, told, strict=True)
    ]
    missing = 0
    for colour in set(row.guess) - {EMPTY}:
        keyed = sum(peg == colour and key != "." for peg, key in told)
        if (colour, ".") in told and filled.count(colour) > keyed:
            return False
        missing += max(0, keyed - filled.count(colour))
    return missing <= filled.count(EMPTY)


def _without(pegs: tuple[int, ...], peg: int) -> tuple[int, ...]:
    if peg not in pegs:
        return pegs
    place = pegs.index(peg)
    return pegs[:place] + pegs[place + 1 :]
