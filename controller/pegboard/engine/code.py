"""A line of pegs, and its notation: one character a hole."""

from pegboard.engine.illegal import IllegalMove, Reason

EMPTY = 0
MAX_PEGS = 7
MAX_COLOURS = 10

_NOTATION = ".1234567890"


class Code(tuple[int, ...]):
    """A line of pegs: each `EMPTY` or a colour from 1 to 10. Colour 10 is written `0`."""

    __slots__ = ()

    @classmethod
    def parse(cls, code: "Code | str") -> "Code":
        """Reads the notation. A `Code` is returned unchanged."""
        if isinstance(code, Code):
            return code
        if not isinstance(code, str) or not set(code) <= set(_NOTATION):
            raise IllegalMove(
                Reason.NOT_A_CODE, "write one digit a peg, and a full stop for an empty hole"
            )
        return cls(map(_NOTATION.index, code))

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
