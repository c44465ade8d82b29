"""Codes as numpy byte arrays: one code in each line, with the engine's numbers for the pegs."""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from pegboard.engine import MAX_COLOURS, Code

Codes = NDArray[np.uint8]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Words = NDArray[np.uint64]
Integers = NDArray[np.int64]

SYMBOLS = MAX_COLOURS + 1


def stack(codes: Iterable[Code]) -> Codes:
    return np.array(list(codes), np.uint8)


def as_code(pegs: Bytes) -> Code:
    return Code(pegs.tolist())


def every_code(symbols: Sequence[int], holes: int) -> Codes:
    """Every way to fill the holes, in ascending order."""
    picks = np.indices((len(symbols),) * holes, np.uint8).reshape(holes, -1)
    return np.array(symbols, np.uint8)[picks.T]


class SeededRandom:
    """Random numbers that are the same on every machine, which numpy does not promise."""

    def __init__(self) -> None:
        self._random = Random(0)

    def below(self, limit: int | Integers, times: int) -> Integers:
        """Draws `times` numbers from 0 to `limit - 1`."""
        fractions = np.frombuffer(self._random.randbytes(4 * times), "<u4")
        return (fractions.astype(np.int64) * limit >> 32).astype(np.intp)
