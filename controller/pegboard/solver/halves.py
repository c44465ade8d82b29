"""Tables that describe all of a level's codes as pairs of a left and a right half.

A set of right halves is a line of bytes: one byte for each mix of colours, and in it one bit for
each order of that mix. A right half has three pegs at most, so six orders at most.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pegboard.engine import Level
from pegboard.solver.arrays import SYMBOLS, Bytes, Codes, Flags, Integers, every_code

# A mix is a number with one octal digit a symbol, which says how many pegs of it there are.
_ONE_PEG = 8 ** np.arange(SYMBOLS, dtype=np.int64)


@dataclass(frozen=True, slots=True)
class Halves:
    left: Codes
    left_mix: Integers  # For each left half, its line of `whole_mix`.
    right: Codes
    right_bit: Integers  # For each right half, its place in a set. Ascending.
    whole_mix: Integers  # For each left mix and right mix, the mix of the whole code.
    more_than: Bytes  # For each symbol, number and whole mix: 1 if it has more such pegs.
    legal: Flags  # For each whole mix, whether it keeps to the repeat limit.

    @property
    def pegs(self) -> int:
        return int(self.more_than.shape[1])

    @property
    def set_bytes(self) -> int:
        return int(self.whole_mix.shape[1])


@lru_cache(maxsize=3)
def halves_of(level: Level) -> Halves:
    left = every_code(level.symbols, level.pegs - level.pegs // 2)
    right = every_code(level.symbols, level.pegs // 2)
    right = right[np.argsort(_mix_of(right), kind="stable")]
    left_mixes, left_mix = np.unique(_mix_of(left), return_inverse=True)
    right_mixes, first, right_mix = np.unique(
        _mix_of(right), return_index=True, return_inverse=True
    )
    whole_mixes = _every_mix(level)
    pairs = left_mixes[:, None] + _fill_words(right_mixes)
    tallies = np.array([whole_mixes // peg % 8 for peg in _ONE_PEG], np.uint8)
    return Halves(
        left=left,
        left_mix=left_mix,
        right=right,
        right_bit=8 * right_mix + np.arange(len(right)) - first[right_mix],
        whole_mix=np.searchsorted(whole_mixes, pairs),
        more_than=np.stack([tallies > pegs for pegs in range(level.pegs)], axis=1).view(np.uint8),
        legal=tallies.max(axis=0) <= level.max_repeats,
    )


def _mix_of(lines: Codes) -> Integers:
    mixes: Integers = _ONE_PEG[lines].sum(axis=1)
    return mixes


def _every_mix(level: Level) -> Integers:
    mixes = np.zeros(1, np.int64)
    for _ in range(level.pegs):
        grown = np.sort(mixes[:, None] + _ONE_PEG[level.symbols], axis=None)
        mixes = grown[np.diff(grown, prepend=0) > 0]
    return mixes


def _fill_words(mixes: Integers) -> Integers:
    """Pads a set to whole 64-bit words, with bytes that stand for no right half."""
    return np.pad(mixes, (0, -len(mixes) % 8), mode="edge")
