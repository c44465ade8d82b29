"""The guesses that look best one row ahead.

A guess splits the possible codes, or a sample, by their keys. Each part costs the rows that a set
of its size should still take, and the cheapest guess wins. Small levels try every guess, and large
ones evolve theirs from the possible codes.

The effort is counted in work done, never by the clock, and every tie goes to the guess that was
tried first. So a position gets the same answer on any machine.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pegboard.engine import Level
from pegboard.solver.arrays import Codes, Integers, SeededRandom, every_code
from pegboard.solver.estimate import cost_by_size
from pegboard.solver.splitter import Guesses, splitter_for

_GENERATIONS = 5
_PARENTS = 12
_BATCH = 8192


@dataclass(frozen=True, slots=True)
class Effort:
    """The limits of a search. `work` is guesses tried times words of 64 codes."""

    work: int
    tries: int

    def tries_for(self, codes: int) -> int:
        return min(self.tries, self.work // (codes // 64 + 1))


class Ranking:
    """The cheapest of the guesses tried so far, best first."""

    def __init__(self, level: Level, codes: Codes, rows_left: int, keep: int) -> None:
        self.codes = codes
        self.guesses = codes[:0]
        self._splitter = splitter_for(level.keys, codes)
        self._costs: Integers = np.zeros(0, np.int64)
        self._cost_by_size = cost_by_size(level, rows_left - 1, len(codes))
        self._keep = keep

    def add(self, guesses: Guesses) -> None:
        """Ranks more guesses, keeping one of each cost: the rest are mostly its mirror images."""
        costs = np.concatenate([self._costs, self._splitter.costs(guesses, self._cost_by_size)])
        ranked = np.sort(costs * len(costs) + np.arange(len(costs)))
        costs, places = np.divmod(ranked, len(costs))
        kept = np.flatnonzero(np.diff(costs, prepend=-1))[: self._keep]
        self._costs = costs[kept]
        self.guesses = np.vstack([self.guesses, guesses.codes])[places[kept]]

    @property
    def is_unbeatable(self) -> bool:
        """Whether the best so far does as well as a guess that tells every code apart."""
        return bool(self._costs[0] <= len(self.codes) * self._cost_by_size[1])


def shortlist(level: Level, codes: Codes, rows_left: int, effort: Effort, width: int) -> Codes:
    """Up to `width` guesses, best first."""
    if len(codes) <= 2 or rows_left <= 1:
        return codes[:1]
    ranking = Ranking(level, codes, rows_left, keep=max(_PARENTS, width))
    for guesses in _proposals(level, ranking, effort.tries_for(len(codes))):
        ranking.add(guesses)
        if ranking.is_unbeatable:
            return ranking.guesses[:1]
    return ranking.guesses[:width]


def _proposals(level: Level, ranking: Ranking, tries: int) -> Iterator[Guesses]:
    """The guesses to try. Codes that could win come first, so that they take the ties."""
    yield Guesses(ranking.codes[:: 1 + 4 * len(ranking.codes) // tries])
    if len(level.symbols) ** level.pegs <= tries:
        yield from _every_guess(level)
    else:
        yield from _evolve(level, ranking, tries // _GENERATIONS)


@lru_cache(maxsize=2)
def _every_guess(level: Level) -> tuple[Guesses, ...]:
    lines = every_code(level.symbols, level.pegs)
    return tuple(Guesses(lines[start : start + _BATCH]) for start in range(0, len(lines), _BATCH))


def _evolve(level: Level, ranking: Ranking, size: int) -> Iterator[Guesses]:
    """Generations of guesses: the codes mutated twice, then the best so far mutated once."""
    random = SeededRandom()
    yield Guesses(
        _mutate(level, _mutate(level, _draw(ranking.codes, size, random), random), random)
    )
    for _ in range(_GENERATIONS - 1):
        yield Guesses(_mutate(level, _draw(ranking.guesses[:_PARENTS], size, random), random))


def _draw(codes: Codes, times: int, random: SeededRandom) -> Codes:
    return codes.take(random.below(len(codes), times), axis=0)


def _mutate(level: Level, guesses: Codes, random: SeededRandom) -> Codes:
    """Changes a peg in the first two thirds, and swaps two in the last two thirds, in place."""
    pegs = guesses.reshape(-1)
    starts = np.arange(len(guesses)) * level.pegs
    some = len(guesses) * 2 // 3
    changed = starts[:some] + random.below(level.pegs, some)
    pegs[changed] = level.symbols.start + random.below(len(level.symbols), some)
    here, there = (starts[-some:] + random.below(level.pegs, some) for _ in range(2))
    pegs[here], pegs[there] = pegs[there], pegs[here]
    return guesses
