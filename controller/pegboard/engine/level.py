"""A level: the size of the board, and which codes and guesses it allows."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from math import comb
from random import Random, SystemRandom
from types import MappingProxyType

from pegboard.engine.code import EMPTY, MAX_COLOURS, MAX_PEGS, Code, CodeLike
from pegboard.engine.illegal import IllegalMove, Reason

MAX_ROWS = 30


class EmptyHoles(StrEnum):
    IGNORED = "ignored"
    REFUSED = "refused"
    COLOUR = "colour"


class KeyRule(StrEnum):
    """Whether a row's keys are only counted, or each stands by the peg that earned it."""

    GROUPED = "grouped"
    PER_HOLE = "per-hole"


@dataclass(frozen=True, slots=True)
class Level:
    """A board's size and rules. `max_repeats` binds the code only, and never a guess."""

    id: str
    pegs: int
    colours: int
    rows: int
    max_repeats: int
    empty_holes: EmptyHoles
    keys: KeyRule = KeyRule.GROUPED

    def __post_init__(self) -> None:
        object.__setattr__(self, "empty_holes", EmptyHoles(self.empty_holes))
        object.__setattr__(self, "keys", KeyRule(self.keys))
        _require_range("pegs", self.pegs, 2, MAX_PEGS)
        _require_range("colours", self.colours, 2, MAX_COLOURS)
        _require_range("rows", self.rows, 1, MAX_ROWS)
        _require_range("max_repeats", self.max_repeats, 1, MAX_PEGS)
        if not self.code_count:
            raise ValueError(
                f"no code is possible: {self.colours} colours with max_repeats = "
                f"{self.max_repeats} cannot fill {self.pegs} pegs. Add colours or allow repeats"
            )

    @property
    def symbols(self) -> range:
        """What a hole of the code may hold: the colours, and `EMPTY` where it counts as one."""
        return range(EMPTY if self.empty_holes is EmptyHoles.COLOUR else 1, self.colours + 1)

    @property
    def code_count(self) -> int:
        return _fillings(self.pegs, (self.max_repeats,) * len(self.symbols))

    def code_at(self, index: int) -> Code:
        """The code at an index in ascending order, found without listing them all."""
        if not 0 <= index < self.code_count:
            raise IndexError(f"{self.id} has {self.code_count} codes")
        spare = dict.fromkeys(self.symbols, self.max_repeats)
        pegs = []
        for holes_after in reversed(range(self.pegs)):
            for peg in (peg for peg in self.symbols if spare[peg]):
                spare[peg] -= 1
                endings = _fillings(holes_after, tuple(sorted(spare.values())))
                if index < endings:
                    pegs.append(peg)
                    break
                index -= endings
                spare[peg] += 1
        return Code(pegs)

    def index_of(self, code: CodeLike) -> int:
        """How many of the level's codes come before this one: the inverse of `code_at`."""
        code = self.check_code(code)
        return bisect_left(range(self.code_count), code, key=self.code_at)

    def draw_code(self, random: Random | None = None) -> Code:
        """Draws a code uniformly; by default with the operating system's randomness."""
        return self.code_at((random or SystemRandom()).randrange(self.code_count))

    def check_pegs(self, pegs: CodeLike) -> Code:
        """Returns the pegs, or raises `IllegalMove` unless they fit the holes and colours."""
        pegs = Code.parse(pegs)
        if len(pegs) != self.pegs:
            raise IllegalMove(
                Reason.WRONG_LENGTH, f"{self.id} has {self.pegs} holes, not {len(pegs)}"
            )
        if strangers := tuple(h for h, peg in enumerate(pegs) if not 0 <= peg <= self.colours):
            raise IllegalMove(
                Reason.NO_SUCH_COLOUR, f"{self.id} has colours 1 to {self.colours} only", strangers
            )
        return pegs

    def check_code(self, code: CodeLike) -> Code:
        """Returns the code, or raises `IllegalMove` if it may not be the secret."""
        code = self.check_pegs(code)
        if self.empty_holes is not EmptyHoles.COLOUR:
            _require_full(code, f"a code on {self.id} needs a peg in every hole")
        if repeated := tuple(h for h, peg in enumerate(code) if code.count(peg) > self.max_repeats):
            times = "once" if self.max_repeats == 1 else f"{self.max_repeats} times"
            raise IllegalMove(
                Reason.TOO_MANY_REPEATS,
                f"a code on {self.id} may use a colour at most {times}",
                repeated,
            )
        return code

    def check_guess(self, guess: CodeLike, rows_played: int = 0) -> Code:
        """Returns the guess, or raises `IllegalMove` if it is not allowed after that many rows."""
        guess = self.check_pegs(guess)
        if self.empty_holes is EmptyHoles.REFUSED:
            _require_full(guess, f"a row on {self.id} needs a peg in every hole")
        elif self.empty_holes is EmptyHoles.IGNORED:
            if rows_played == self.rows - 1:
                _require_full(guess, "the last row needs a peg in every hole")
            _require_peg(guess, "a row needs at least one peg")
        return guess


@cache
def _fillings(holes: int, spare: tuple[int, ...]) -> int:
    """The ways to fill the holes, given how many pegs of each colour are spare."""
    if not spare:
        return int(holes == 0)
    return sum(
        comb(holes, used) * _fillings(holes - used, spare[1:])
        for used in range(min(holes, spare[0]) + 1)
    )


def _require_range(name: str, value: int, low: int, high: int) -> None:
    if not (isinstance(value, int) and low <= value <= high):
        raise ValueError(f"{name} must be from {low} to {high}, not {value}")


def _require_peg(pegs: Code, text: str) -> None:
    if pegs.is_blank:
        raise IllegalMove(Reason.ROW_EMPTY, text, pegs.holes_with(EMPTY))


def _require_full(pegs: Code, text: str) -> None:
    _require_peg(pegs, text)
    if holes := pegs.holes_with(EMPTY):
        raise IllegalMove(Reason.ROW_INCOMPLETE, text, holes)


LEVELS: Mapping[str, Level] = MappingProxyType(
    {
        level.id: level
        for level in (
            # id, pegs, colours, rows, max_repeats, empty_holes, keys
            Level("master-easy", 4, 6, 10, 1, EmptyHoles.IGNORED),
            Level("master-medium", 5, 8, 10, 1, EmptyHoles.IGNORED),
            Level("master-hard", 6, 9, 20, 2, EmptyHoles.IGNORED),
            Level("master-extreme", 7, 10, 30, 3, EmptyHoles.IGNORED),
            Level("breaker-easy", 3, 5, 10, 1, EmptyHoles.IGNORED),
            Level("breaker-medium", 4, 6, 8, 1, EmptyHoles.IGNORED),
            Level("breaker-hard", 5, 7, 15, 2, EmptyHoles.IGNORED),
            Level("breaker-extreme", 6, 7, 20, 3, EmptyHoles.IGNORED),
            Level("mini", 4, 6, 6, 4, EmptyHoles.REFUSED),
            Level("original", 4, 6, 10, 4, EmptyHoles.REFUSED),
            Level("super", 5, 8, 12, 5, EmptyHoles.REFUSED),
            Level("super-blank", 5, 8, 12, 5, EmptyHoles.COLOUR),
            Level("junior-easy", 3, 4, 8, 1, EmptyHoles.REFUSED, KeyRule.PER_HOLE),
            Level("junior-medium", 4, 6, 8, 2, EmptyHoles.REFUSED, KeyRule.PER_HOLE),
        )
    }
)
DEFAULT_LEVEL = LEVELS["master-easy"]
