"""The codes that fit the rows played, counted and picked from without listing them.

Black keys add up across the two halves of a code. Black plus white, and the repeat limit, depend
only on the whole code's mix of colours. Each gives a left half a set of right halves, and the
codes that fit are the intersections.

Per-hole keys fit the same scheme: they say which pegs each hole may hold, and for each colour how
many pegs the mix has at least, or at most.
"""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from operator import iand
from typing import NamedTuple

import numpy as np

from pegboard.engine import Level, Row
from pegboard.engine.scoring import BLACK, NO_KEY, WHITE
from pegboard.solver.arrays import SYMBOLS, Bytes, Codes, Flags, Integers, SeededRandom, stack
from pegboard.solver.halves import Halves, halves_of

# The black keys of this many rows fit one 63-bit number, as an octal digit each.
_ROWS_AT_ONCE = 21
# Left halves are processed in blocks, since all at once would take megabytes in each thread.
_LEFTS_AT_ONCE = 1024


def count(level: Level, rows: Sequence[Row]) -> int:
    """Exactly how many of the level's codes would have given the rows their keys."""
    return len(Candidates(level, rows)) if rows else level.code_count


class Candidates:
    """The codes that fit the rows. Each row's own kind of keys is used, not the level's."""

    def __init__(self, level: Level, rows: Sequence[Row]) -> None:
        for row in rows:
            level.check_pegs(row.guess)
        self._halves = halves = halves_of(level)
        self._conditions = [_match_mixes(halves, rows)]
        for start in range(0, max(len(rows), 1), _ROWS_AT_ONCE):
            self._conditions.append(_match_blacks(halves, rows[start : start + _ROWS_AT_ONCE]))
        if any(row.holes is not None for row in rows):
            self._conditions.append(_match_holes(halves, rows))
        lefts = np.flatnonzero(np.min([each.choice for each in self._conditions], axis=0) >= 0)
        self._blocks = np.split(lefts, range(_LEFTS_AT_ONCE, len(lefts), _LEFTS_AT_ONCE))
        self._ends = list(accumulate(_count_bits(self._partners(block)) for block in self._blocks))

    def __len__(self) -> int:
        return self._ends[-1]

    def sample(self, at_most: int) -> Codes:
        """Lists all the codes, or a stratified sample of `at_most` if there are more."""
        size = min(at_most, len(self))
        edges = np.arange(size + 1, dtype=np.int64) * len(self) // max(size, 1)
        ranks = edges[:-1] + SeededRandom().below(np.diff(edges), size)
        shares = np.split(ranks, np.searchsorted(ranks, self._ends[:-1]))
        places = zip(self._blocks, shares, [0, *self._ends[:-1]], strict=True)
        return np.vstack([self._pick(block, share - start) for block, share, start in places])

    def _partners(self, lefts: Integers) -> Bytes:
        """For each of those left halves, the set of right halves that complete it."""
        sets = (each.sets.take(each.choice[lefts], axis=0) for each in self._conditions)
        return reduce(iand, sets)

    def _pick(self, lefts: Integers, ranks: Integers) -> Codes:
        line, bit = np.divmod(_nth_bits(self._partners(lefts), ranks), 8 * self._halves.set_bytes)
        right = np.searchsorted(self._halves.right_bit, bit)
        return np.hstack([self._halves.left[lefts[line]], self._halves.right[right]])


class _Condition(NamedTuple):
    """Sets of right halves, and for each left half the one that would do for it, or -1."""

    sets: Bytes
    choice: Integers


def _match_mixes(halves: Halves, rows: Sequence[Row]) -> _Condition:
    """The halves whose mix of colours earns the keys. Any order does, so a whole byte is set."""
    fits = halves.legal.copy()
    for row in rows:
        earlier = [row.guess[:hole].count(peg) for hole, peg in enumerate(row.guess)]
        shared = halves.more_than[list(row.guess), earlier].sum(axis=0, dtype=np.uint8)
        fits &= shared == (row.black + row.white if min(row.keys) >= 0 else -1)
        if row.holes is not None:
            fits &= _mixes_giving_holes(halves, row, row.holes)
    sets = (fits * np.uint8(0xFF)).take(halves.whole_mix)
    return _Condition(sets, np.where(sets.max(axis=1)[halves.left_mix], halves.left_mix, -1))


def _mixes_giving_holes(halves: Halves, row: Row, holes: str) -> Flags:
    """The mixes with a peg to spare for each white key, and none for a peg without a key."""
    if len(holes) != halves.pegs or not set(holes) <= {BLACK, WHITE, NO_KEY}:
        return np.zeros_like(halves.legal)
    fits = halves.legal.copy()
    claimed = Counter(peg for peg, key in zip(row.guess, holes, strict=True) if key == BLACK)
    for peg, key in zip(row.guess, holes, strict=True):
        if key != BLACK:
            fits &= halves.more_than[peg, claimed[peg]] == (key == WHITE)
            claimed[peg] += 1
    return fits


def _match_holes(halves: Halves, rows: Sequence[Row]) -> _Condition:
    """The halves that have a row's peg in just the holes where its key is black."""
    wrong = np.zeros((halves.pegs, SYMBOLS), np.int64)
    for row in rows:
        for hole, (peg, key) in enumerate(zip(row.guess, row.holes or "", strict=False)):
            wrong[hole] += (np.arange(SYMBOLS) == peg) != (key == BLACK)
    split = halves.left.shape[1]
    bits = np.zeros((1, 8 * halves.set_bytes), np.bool_)
    bits[0, halves.right_bit] = _sum_by_hole(halves.right, wrong[split:]) == 0
    choice = np.where(_sum_by_hole(halves.left, wrong[:split]), -1, 0)
    return _Condition(np.packbits(bits, axis=1, bitorder="little"), choice)


def _match_blacks(halves: Halves, rows: Sequence[Row]) -> _Condition:
    """For each left half, the right halves that earn just the black keys that it lacks."""
    earned, wanted = _black_digits(halves, rows)
    split = halves.left.shape[1]
    offers, offer = np.unique(_sum_by_hole(halves.right, earned[split:]), return_inverse=True)
    sets = np.zeros((len(offers), halves.set_bytes), np.uint8)
    byte, bit = np.divmod(halves.right_bit, 8)
    np.bitwise_or.at(sets, (offer, byte), (1 << bit).astype(np.uint8))
    needs = wanted - _sum_by_hole(halves.left, earned[:split])
    choice = np.searchsorted(offers[:-1], needs)
    return _Condition(sets, np.where(offers[choice] == needs, choice, -1))


def _black_digits(halves: Halves, rows: Sequence[Row]) -> tuple[Integers, int]:
    """What each symbol earns in each hole, and what a code must earn: an octal digit a row."""
    guesses = stack(row.guess for row in rows).reshape(len(rows), halves.pegs, 1)
    digits = 8 ** np.arange(len(rows), dtype=np.int64).reshape(-1, 1, 1)
    earned = (digits * (guesses == np.arange(SYMBOLS))).sum(axis=0)
    # A count of 8 or more wraps here, but `_match_mixes` has already ruled out every code.
    return earned, sum(row.black % 8 * 8**place for place, row in enumerate(rows))


def _sum_by_hole(lines: Codes, values: Integers) -> Integers:
    """For each line, the sum of its pegs' values, which are given by hole and symbol."""
    by_hole = [hole.take(pegs) for hole, pegs in zip(values, lines.T, strict=True)]
    sums: Integers = np.sum(by_hole, axis=0)
    return sums


def _count_bits(sets: Bytes) -> int:
    return int(np.bitwise_count(sets.view(np.uint64)).sum(dtype=np.uint32))


def _nth_bits(sets: Bytes, ranks: Integers) -> Integers:
    """Where the set bits of those ranks are: first which word, then where in it."""
    words = sets.view(np.uint64).ravel()
    ends = np.cumsum(np.bitwise_count(words), dtype=np.intp)
    found = np.searchsorted(ends, ranks, side="right")
    chosen = words[found]
    bits = np.flatnonzero(np.unpackbits(chosen.view(np.uint8), bitorder="little").view(np.bool_))
    chosen_ends = np.cumsum(np.bitwise_count(chosen), dtype=np.intp)
    places: Integers = 64 * found + bits[chosen_ends - (ends[found] - ranks)] % 64
    return places
