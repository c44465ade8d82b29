"""What a set of codes will cost to tell apart, judged by its size alone.

A cost is rows, summed over the codes, in units of `ROW`. All of it is integer arithmetic, so
that no machine rounds its way to another hint.
"""

from functools import lru_cache

import numpy as np

from pegboard.engine import KeyRule, Level
from pegboard.solver.arrays import Integers

ROW = 1 << 12
LOSS = 100 * ROW  # The extra cost of a code that is not found before the rows run out.

# With more rows than this left, running out is too far off to change a guess.
HORIZON = 6


def cost_by_size(level: Level, rows_left: int, largest: int) -> Integers:
    """The cost of 0, 1, 2... codes, at least up to `largest`."""
    return _table(_fan_out(level), min(rows_left, HORIZON), 1 << max(largest.bit_length(), 12))


@lru_cache(maxsize=32)
def _table(fan_out: int, rows_left: int, length: int) -> Integers:
    sizes = np.arange(length, dtype=np.int64)
    rows = _rows(sizes, fan_out)
    if rows_left >= HORIZON:
        return rows
    return np.minimum(rows, ROW * rows_left * sizes) + _losses(sizes, fan_out, rows_left)


def _fan_out(level: Level) -> int:
    """About how many times smaller a good guess leaves the set."""
    match level.keys:
        case KeyRule.GROUPED:
            return 3 * level.pegs - 3
        case KeyRule.PER_HOLE:
            return level.pegs * (level.pegs + 1)


def _rows(sizes: Integers, fan_out: int) -> Integers:
    """The rows that sets of these sizes take.

    At best one code takes one row and the others two. Beyond that, it grows as a logarithm.
    """
    logs = _log2(np.maximum(sizes - 2, 0) + fan_out)
    rows: Integers = ROW * np.maximum(2 * sizes - 1, 0) + ROW * sizes * (logs - logs[0]) // logs[0]
    return rows


def _losses(sizes: Integers, fan_out: int, rows_left: int) -> Integers:
    """The penalty for the codes that the rows left will not reach.

    It is exact for the last row. Before it, nothing for a set that is safe, then nearly all.
    """
    if rows_left <= 1:
        return LOSS * np.maximum(sizes - rows_left, 0)
    safe = max(2, fan_out ** (rows_left - 1) // 3)
    losses: Integers = LOSS * np.maximum(sizes - safe, 0) ** 2 // (sizes + safe)
    return losses


def _log2(numbers: Integers) -> Integers:
    """Logarithms with 20 binary places, each of which is found by squaring."""
    logs = np.frexp(numbers)[1].astype(np.int64) - 1
    mantissas = numbers << 30 >> logs
    for _ in range(20):
        mantissas = mantissas * mantissas >> 30
        carry = mantissas >> 31
        logs, mantissas = 2 * logs + carry, mantissas >> carry
    return logs
