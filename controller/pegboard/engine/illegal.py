"""Why the rules refuse a code, a row or its keys."""

from enum import StrEnum


class Reason(StrEnum):
    NOT_A_CODE = "not_a_code"
    WRONG_LENGTH = "wrong_length"
    NO_SUCH_COLOUR = "no_such_colour"
    ROW_EMPTY = "row_empty"
    ROW_INCOMPLETE = "row_incomplete"
    TOO_MANY_REPEATS = "too_many_repeats"
    TOO_MANY_KEYS = "too_many_keys"
    GAME_OVER = "game_over"
    NO_SUCH_NUMBER = "no_such_number"


class IllegalMove(ValueError):
    """A move that breaks the rules, with a `Reason` and the holes at fault, counted from 0.

    The text never quotes a peg, since the refused code may be somebody's secret.
    """

    def __init__(self, reason: Reason, text: str, holes: tuple[int, ...] = ()) -> None:
        super().__init__(text)
        self.reason = reason
        self.holes = holes

    def __reduce__(self) -> tuple[type["IllegalMove"], tuple[Reason, str, tuple[int, ...]]]:
        return type(self), (self.reason, str(self), self.holes)
