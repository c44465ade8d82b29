"""How guesses split a set of codes by their keys.

Grouped keys are found for 64 codes at a time. A code is one bit in each of a table of sets: "has
this symbol in this hole", and "has at least so many of this symbol". Each peg of a guess picks one
set of either kind. A code's black keys are the number of picked sets of the first kind that it is
in; black plus white, of the second.

Per-hole keys make too many parts for that, so each code is scored, and the marks are counted.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegboard.engine import KeyRule, Keys, Row
from pegboard.solver.arrays import SYMBOLS, Bytes, Codes, Integers, Words, as_code
from pegboard.solver.per_hole import Marker, holes_of, mark_count

# Keeps the work in the processor's cache, and every numpy call far below a millisecond.
_WORDS_AT_ONCE = 2048
_MARKS_AT_ONCE = 65_536


@cache
def every_keys(pegs: int) -> tuple[Keys, ...]:
    """The order of the parts of a grouped split. The winning keys are last."""
    return tuple(
        Keys(black, white) for black in range(pegs + 1) for white in range(pegs + 1 - black)
    )


class Guesses:
    """Guesses, with the sets that their pegs pick: by kind, hole and guess."""

    def __init__(self, codes: Codes) -> None:
        self.codes = codes
        holes = np.ascontiguousarray(codes.T)
        self.picks = np.stack([holes, holes])
        for hole, pegs in enumerate(holes):
            earlier = (holes[:hole] == pegs).sum(axis=0, dtype=np.uint8)
            self.picks[0, hole] += SYMBOLS * hole
            self.picks[1, hole] += SYMBOLS * (len(holes) + earlier)

    def __len__(self) -> int:
        return len(self.codes)


class GroupedSplitter:
    """Splits one set of codes by grouped keys."""

    def __init__(self, codes: Codes) -> None:
        size, self._pegs = codes.shape
        self._words = -(-size // 64)
        # Scoring is symmetric: the sets that a code would pick as a guess are those it is in.
        members = np.zeros((2 * self._pegs * SYMBOLS, 64 * self._words), np.bool_)
        members[Guesses(codes).picks, np.arange(size)] = True
        self._sets = np.packbits(members, axis=1).view(np.uint64).T.copy()
        self._all_codes = np.bitwise_or.reduce(self._sets, axis=1)

    def sizes(self, guesses: Guesses) -> Integers:
        """How many codes give each of `every_keys` (the lines) to each guess (the columns)."""
        return np.hstack([self._sizes(picks) for picks in self._batches(guesses)])

    def costs(self, guesses: Guesses, cost_by_size: Integers) -> Integers:
        """For each guess, the summed cost of the parts that it does not win."""
        sizes = (self._sizes(picks)[:-1] for picks in self._batches(guesses))
        return np.concatenate([cost_by_size.take(batch).sum(axis=0) for batch in sizes])

    def _batches(self, guesses: Guesses) -> list[Bytes]:
        step = max(1, _WORDS_AT_ONCE // self._words)
        return [guesses.picks[..., start : start + step] for start in range(0, len(guesses), step)]

    def _sizes(self, picks: Bytes) -> Integers:
        exactly = self._in_exactly(self._sets.take(picks, axis=1, mode="wrap"))
        black, shared = exactly[:, :, 0], exactly[:, :, 1]
        parts = [np.bitwise_count(black[n] & shared[n:]) for n in range(self._pegs + 1)]
        sizes: Integers = np.concatenate(parts).sum(axis=1, dtype=np.int32)
        return sizes

    def _in_exactly(self, picked: Words) -> Words:
        """The codes that are in none of the picked sets, in one, in two, and so on."""
        words, kinds, pegs, guesses = picked.shape
        at_least = np.empty((pegs + 1, words, kinds, guesses), np.uint64)
        at_least[0] = self._all_codes[:, None, None]
        for hole in range(pegs):
            one_more = at_least[: hole + 1] & picked[:, :, hole]
            at_least[hole + 1] = one_more[hole]
            at_least[1 : hole + 1] |= one_more[:hole]
        for times in range(pegs):
            at_least[times] ^= at_least[times + 1]
        return at_least


class PerHoleSplitter:
    """Splits one set of codes by per-hole keys."""

    def __init__(self, codes: Codes) -> None:
        self._marker = Marker(codes)
        self._marks = mark_count(codes.shape[1])
        self._step = max(1, _MARKS_AT_ONCE // max(len(codes), self._marks))

    def sizes(self, guesses: Guesses) -> Integers:
        """How many codes give each mark (the lines) to each guess (the columns)."""
        return np.vstack(list(self._sizes(guesses.codes))).T

    def costs(self, guesses: Guesses, cost_by_size: Integers) -> Integers:
        """For each guess, the summed cost of the parts that it does not win."""
        batches = self._sizes(guesses.codes)
        return np.concatenate([cost_by_size.take(sizes[:, :-1]).sum(axis=1) for sizes in batches])

    def _sizes(self, guesses: Codes) -> Iterator[Integers]:
        for start in range(0, len(guesses), self._step):
            marks = self._marker.marks(guesses[start : start + self._step])
            cells = marks + self._marks * np.arange(len(marks))[:, None]
            sizes = np.bincount(cells.ravel(), minlength=len(marks) * self._marks)
            yield sizes.reshape(len(marks), self._marks)


def splitter_for(keys: KeyRule, codes: Codes) -> GroupedSplitter | PerHoleSplitter:
    match keys:
        case KeyRule.GROUPED:
            return GroupedSplitter(codes)
        case KeyRule.PER_HOLE:
            return PerHoleSplitter(codes)


def split(keys: KeyRule, codes: Codes, guess: Bytes) -> dict[Row, Codes]:
    """The codes, by the row that one guess would make against them."""
    played = as_code(guess)
    match keys:
        case KeyRule.GROUPED:
            parts = _by_mark(codes, _grouped_marks(codes, guess))
            return {Row(played, *divmod(mark, 8)): part for mark, part in parts}
        case KeyRule.PER_HOLE:
            parts = _by_mark(codes, Marker(codes).marks(guess[None])[0])
            return {Row.per_hole(played, holes_of(mark, len(played))): part for mark, part in parts}


def _grouped_marks(codes: Codes, guess: Bytes) -> Integers:
    """Black and white keys as two octal digits."""
    tally = np.bincount(guess).tolist()
    black = (codes == guess).sum(axis=1)
    shared = sum(np.minimum((codes == peg).sum(axis=1), n) for peg, n in enumerate(tally) if n)
    marks: Integers = 8 * black + shared - black
    return marks


def _by_mark(codes: Codes, marks: NDArray[np.integer[Any]]) -> list[tuple[int, Codes]]:
    return [(mark, codes[marks == mark]) for mark in sorted(set(marks.tolist()))]
