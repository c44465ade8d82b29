"""Codes that are the same on every board: one for each game number, and one for each day.

People write numbers down and compare days, so no result here may ever change. All of it rests on
SHA-256 of plain text, and none on a random generator, which a library is free to alter.
"""

from collections.abc import Iterable
from datetime import date

from pegboard.engine.code import Code, CodeLike
from pegboard.engine.illegal import IllegalMove, Reason
from pegboard.engine.level import Level

_SHUFFLE_ROUNDS = range(64)


def code_numbered(level: Level, number: int) -> Code:
    """The code that has this game number, from 1 to the level's `code_count`."""
    if not 1 <= number <= level.code_count:
        raise IllegalMove(
            Reason.NO_SUCH_NUMBER, f"{level.id} has game numbers 1 to {level.code_count} only"
        )
    return level.code_at(_shuffle(level, number - 1, _SHUFFLE_ROUNDS))


def number_of(level: Level, code: CodeLike) -> int:
    """The code's game number, which is as secret as the code."""
    return _shuffle(level, level.index_of(code), reversed(_SHUFFLE_ROUNDS)) + 1


def daily_code(level: Level, day: date) -> Code:
    """The level's code for a calendar date.

    The level's id counts, or `mini` would give away the day's code on `original`.
    """
    drawn = _hash("daily", _shape(level), level.id, day.year, day.month, day.day)
    return level.code_at(drawn % level.code_count)


def _shuffle(level: Level, index: int, rounds: Iterable[int]) -> int:
    """Where a swap-or-not shuffle of all the level's codes moves one index.

    Each round pairs the indices off, and a coin for each pair says whether it swaps. A round
    undoes itself, so the same rounds backwards undo the shuffle.
    """
    shape, size = _shape(level), level.code_count
    for turn in rounds:
        partner = (_hash("number", shape, turn) - index) % size
        if _hash("number", shape, turn, max(index, partner)) % 2:
            index = partner
    return index


def _shape(level: Level) -> str:
    """Names the level's set of codes."""
    repeats = min(level.max_repeats, level.pegs)
    return f"{level.pegs}:{level.symbols[0]}-{level.symbols[-1]}:{repeats}"


def _hash(*parts: str | int) -> int:
    # OpenSSL is slow to load, and a start seldom needs it.
    from hashlib import sha256

    return int.from_bytes(sha256("/".join(map(str, parts)).encode()).digest(), "big")
