"""A line of pegs, and its notation: one character a hole, or the colours' English names."""

import re
from collections.abc import Iterable, Mapping, Set
from operator import index
from typing import Self

from pegboard.engine.illegal import IllegalMove, Reason

EMPTY = 0
MAX_PEGS = 7
MAX_COLOURS = 10

CodeLike = str | Iterable[int]

_NOTATION = ".1234567890"
_NAMES = "empty red yellow blue orange purple green brown black grey pink"
_NAMED = {name: peg for peg, name in enumerate(_NAMES.split())} | {
    "blank": EMPTY,
    "violet": 5,
    "gray": 9,
}
_PEGS = frozenset(range(MAX_COLOURS + 1))


class Code(tuple[int, ...]):
    """A line of pegs: each `EMPTY` or a colour from 1 to 10. Colour 10 is written `0`."""

    __slots__ = ()

    def __new__(cls, pegs: CodeLike = ()) -> Self:
        """Takes the notation, or the pegs' numbers. Raises `IllegalMove` for anything else."""
        try:
            code = tuple.__new__(cls, _read(pegs) if isinstance(pegs, str) else map(index, pegs))
        except TypeError:
            raise IllegalMove(
                Reason.NOT_A_CODE, 'a code is text or whole numbers, as "1234" or (1, 2, 3, 4)'
            ) from None
        if type(pegs) is not tuple and isinstance(pegs, Set | Mapping):
            raise IllegalMove(Reason.NOT_A_CODE, "a code's pegs have an order: give a tuple")
        if not _PEGS.issuperset(code):
            holes = tuple(hole for hole, peg in enumerate(code) if peg not in _PEGS)
            text = f"a peg is a colour from 1 to {MAX_COLOURS}, or {EMPTY} for an empty hole"
            raise IllegalMove(Reason.NO_SUCH_COLOUR, text, holes)
        return code

    @classmethod
    def parse(cls, code: CodeLike) -> "Code":
        """Does as `Code` does, but returns a `Code` unchanged."""
        return code if isinstance(code, Code) else cls(code)

    @classmethod
    def blank(cls, holes: int) -> "Code":
        return cls((EMPTY,) * holes)

    def holes_with(self, peg: int) -> tuple[int, ...]:
        return tuple(hole for hole, found in enumerate(self) if found == peg)

    def with_peg(self, hole: int, peg: int) -> "Code":
        return Code((*self[:hole], peg, *self[hole + 1 :]))

    @property
    def is_blank(self) -> bool:
        return not any(self)

    def __str__(self) -> str:
        return "".join(_NOTATION[peg] for peg in self)

    def __repr__(self) -> str:
        return f"Code.parse({str(self)!r})"


def _read(text: str) -> list[int]:
    parts = re.findall(r"[^\s,;]+", text.casefold())
    # Among single pegs, as in "1,2,10,4", ten can only be the tenth colour.
    if len(parts) > 1 and all(len(part) == 1 or part in (*_NAMED, "10") for part in parts):
        parts = ["0" if part == "10" else part for part in parts]
    return [peg for part in parts for peg in _read_part(part)]


def _read_part(part: str) -> Iterable[int]:
    if part in _NAMED:
        return (_NAMED[part],)
    if not set(part) <= set(_NOTATION):
        raise IllegalMove(
            Reason.NOT_A_CODE,
            "write one digit a peg and a full stop for an empty hole, or colours' English names",
        )
    return map(_NOTATION.index, part)
