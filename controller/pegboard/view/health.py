"""What is wrong with the board, if anything, and how it is running."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from pegboard.faults import Fault


@dataclass(frozen=True, slots=True)
class Health:
    """Whether the board is well.

    `problems` says in English, with the fix, what `faults` gives as words.
    """

    ok: bool
    problems: tuple[str, ...]
    faults: tuple[Fault, ...]

    @classmethod
    def of(cls, faults: Iterable[Fault]) -> Self:
        found = tuple(faults)
        return cls(not found, tuple(map(str, found)), found)


@dataclass(frozen=True, slots=True)
class Vitals:
    """How the board is running.

    `counters` holds totals since the start: `presses`, `frames`, and a serial link's own.
    """

    driver: str
    milliamps: int
    max_milliamps: int
    counters: Mapping[str, int] = field(default_factory=dict)
