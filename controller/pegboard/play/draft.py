"""The row being typed. Holes count from 0."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

from pegboard.engine import EMPTY, Code


@dataclass(frozen=True, slots=True)
class Draft:
    """A row's pegs and its selected hole. `at_end` is a stop after the last hole, for a knob."""

    # Kept out of repr, since a codemaker's draft is the secret.
    pegs: Code = field(repr=False)
    slot: int = 0
    kept: frozenset[int] = frozenset()
    edited: bool = False
    hinted: bool = False
    at_end: bool = False

    @classmethod
    def blank(cls, holes: int) -> Self:
        return cls(Code.blank(holes))

    def select(self, hole: int) -> Self:
        return type(self)(self.pegs, hole, self.kept, self.edited, self.hinted)

    def move(self, steps: int) -> Self:
        """Selects another hole, wrapping round. The end lies between the last and the first."""
        start = self.slot + (self.at_end and steps < 0)
        return self.select((start + steps) % len(self.pegs))

    def advance(self) -> Self:
        """Selects the next hole, or after the last the end."""
        return self.move(1) if self.slot + 1 < len(self.pegs) else replace(self, at_end=True)

    def step(self, ring: Sequence[int], steps: int) -> Self:
        """Steps the selected hole round a ring of pegs. From outside it, either end comes first."""
        peg = self.pegs[self.slot]
        start = ring.index(peg) if peg in ring else -1 if steps > 0 else 0
        return self.put(ring[(start + steps) % len(ring)])

    def take_back(self) -> Self:
        """Empties and selects the nearest peg, going back from the selected hole.

        A row that this empties starts again at its first hole.
        """
        holes = ((self.slot - steps) % len(self.pegs) for steps in range(len(self.pegs)))
        taken = self.select(next(hole for hole in holes if self.pegs[hole])).put(EMPTY)
        return taken.select(0) if taken.pegs.is_blank else taken

    def put(self, peg: int) -> Self:
        """Changes the selected hole, which stays selected."""
        return self._with_pegs(self.pegs.with_peg(self.slot, peg))

    def place(self, peg: int) -> Self:
        """Fills the selected hole, and moves on to the next empty one."""
        return self.put(peg)._select_empty(self.slot + 1)

    def unplace(self, before: Self, peg: int, chord: tuple[int, ...] = ()) -> Self:
        """Takes back `before.place(peg)` and its chord, but not what has been typed since."""
        if self == reduce(type(self).place, chord, before.place(peg)):
            return before
        hole = before.slot
        if self.pegs[hole] != peg:
            return self
        pegs = self.pegs.with_peg(hole, before.pegs[hole])
        return replace(self._with_pegs(pegs), kept=self.kept - {hole} | before.kept & {hole})

    def fill(self, pegs: Code) -> Self:
        return self._with_pegs(pegs)._select_empty(0)

    def fill_with_hint(self, pegs: Code) -> Self:
        return replace(self.fill(pegs), hinted=True)

    def toggle_keep(self, hole: int) -> Self:
        return replace(self, kept=self.kept ^ {hole})

    def next_row(self) -> Self:
        pegs = Code(peg if hole in self.kept else EMPTY for hole, peg in enumerate(self.pegs))
        return type(self)(pegs, kept=self.kept)._select_empty(0)

    def _with_pegs(self, pegs: Code) -> Self:
        kept = self.kept and frozenset(hole for hole in self.kept if pegs[hole] == self.pegs[hole])
        return type(self)(pegs, self.slot, kept, edited=True, hinted=self.hinted)

    def _select_empty(self, start: int) -> Self:
        """Selects the first empty hole from `start`, wrapping round, if there is one."""
        if EMPTY not in self.pegs:
            return self
        return self.select(self.pegs.index(EMPTY, start if EMPTY in self.pegs[start:] else 0))
