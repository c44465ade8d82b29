"""The solver's speed on the largest level, against the best plain pass over all its codes.

Machines differ, and so does one machine from minute to minute, so the targets are ratios.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from pathlib import Path
from random import Random
from timeit import timeit

import numpy as np

from pegboard.engine import EMPTY, LEVELS, Code, Level, Row, score
from pegboard.puzzles import Puzzle, ladder
from pegboard.puzzles.hints import next_step
from pegboard.solver import count, review, suggest
from pegboard.solver.arrays import Bytes, Codes, every_code
from pegboard.solver.means import estimate_mean
from pegboard_sim.bench.figure import Figure

LEVEL = LEVELS["master-extreme"]

_BASELINE_MEGABYTES = 450


def run(games: int) -> Iterator[Figure]:
    played = [game_of(LEVEL, Random(seed), style=seed) for seed in range(games)]
    positions = [rows[:length] for rows in played for length in range(1, LEVEL.rows)]
    count_ms = percentile(_best_ms([partial(count, LEVEL, rows) for rows in positions]), 98)
    hint_ms = percentile(_best_ms([partial(suggest, LEVEL, rows) for rows in positions]), 98)
    review_ms = max(_best_ms([partial(review, LEVEL, rows) for rows in played]))
    steps_ms = _best_ms([hint for puzzle in ladder() for hint in _hints_of(puzzle)])
    (mean_ms,) = _best_ms([partial(estimate_mean.__wrapped__, LEVEL)])
    yield Figure(f"count, 98th percentile of {len(positions)} positions", count_ms, "ms")
    yield Figure(f"off-book hint, 98th percentile of {len(positions)} positions", hint_ms, "ms")
    yield Figure(f"review of {LEVEL.rows} rows, slowest of {games} games", review_ms, "ms")
    yield Figure(
        f"puzzle hint, slowest of {len(steps_ms):,}", max(steps_ms), "ms", at_most=round(hint_ms, 1)
    )
    yield Figure("estimate of the mean, as if there were no book", mean_ms, "ms")
    if (baseline_ms := _baseline_ms()) is None:
        print(f"Skipped the baseline, which needs {_BASELINE_MEGABYTES} MB free.", file=sys.stderr)
        return
    yield Figure("baseline, one guess against every code", baseline_ms, "ms")
    yield Figure("count, faster than the baseline", baseline_ms / count_ms, "times", at_least=25)
    yield Figure("hint, faster than the baseline", baseline_ms / hint_ms, "times", at_least=2)


def game_of(level: Level, random: Random, style: int) -> list[Row]:
    """A full board. Rows of few pegs, or the same row again, keep many codes alive to the end."""
    secret = level.draw_code(random)
    pegs, different = [(level.pegs, level.rows), (2, level.rows), (1, level.rows), (1, 2)][
        style % 4
    ]
    guesses = [_random_guess(level, random, pegs) for _ in range(different)]
    return [Row(guess, *score(secret, guess)) for guess in (guesses * level.rows)[: level.rows]]


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[ceil(len(values) * percent / 100) - 1]


def baseline_arrays(level: Level) -> tuple[Codes, Bytes]:
    """Every code as a column: of its pegs, and of how many pegs of each colour it has."""
    pegs = every_code(level.symbols, level.pegs).T
    tally = np.empty((len(level.symbols), pegs.shape[1]), np.uint8)
    for line, symbol in enumerate(level.symbols):
        tally[line] = sum((hole == symbol).view(np.uint8) for hole in pegs)
    legal = tally.max(axis=0) <= level.max_repeats
    pegs = pegs.compress(legal, axis=1)
    return pegs, tally.compress(legal, axis=1)


def baseline_keys(pegs: Codes, tally: Bytes, guess: int) -> tuple[Bytes, Bytes]:
    """The black keys, and all the keys, that one of the codes earns against each."""
    black = (pegs == pegs[:, guess, None]).sum(0, dtype=np.uint8)
    return black, np.minimum(tally, tally[:, guess, None]).sum(0, dtype=np.uint8)


def _hints_of(puzzle: Puzzle) -> Iterator[Callable[[], object]]:
    """Each call of `next_step` on the way from an empty row to the answer."""
    known = Code.blank(puzzle.level.pegs)
    while EMPTY in known:
        yield (hint := partial(next_step, puzzle.level, puzzle.rows, known))
        step = hint()
        known = known.with_peg(step.hole, step.peg)


def _random_guess(level: Level, random: Random, pegs: int) -> Code:
    holes = random.sample(range(level.pegs), pegs)
    return Code(random.choice(level.symbols) if h in holes else EMPTY for h in range(level.pegs))


def _baseline_ms() -> float | None:
    if _is_memory_short():
        return None
    try:
        return _best_ms([partial(baseline_keys, *baseline_arrays(LEVEL), guess=0)])[0]
    except MemoryError:
        return None


def _is_memory_short() -> bool:
    """Linux kills a process that takes too much, where other systems raise `MemoryError`."""
    file = Path("/proc/meminfo")
    fields = file.read_text(encoding="ascii").split() if file.exists() else []
    if "MemAvailable:" not in fields:
        return False
    return int(fields[fields.index("MemAvailable:") + 1]) < _BASELINE_MEGABYTES * 1024


def _best_ms(tasks: Sequence[Callable[[], object]]) -> list[float]:
    """Each task's best time in three rounds of them all, for the solver as for the baseline."""
    rounds = [[1000 * timeit(task, number=1) for task in tasks] for _ in range(3)]
    return [min(times) for times in zip(*rounds, strict=True)]
