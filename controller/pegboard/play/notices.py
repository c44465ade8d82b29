"""Why a press did nothing."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Notice(StrEnum):
    """The word for a refusal, as the status gives it."""

    # The rules' own reasons.
    ROW_EMPTY = auto()
    ROW_INCOMPLETE = auto()
    TOO_MANY_REPEATS = auto()
    TOO_MANY_KEYS = auto()
    NO_SUCH_COLOUR = auto()
    GAME_OVER = auto()
    NO_SUCH_NUMBER = auto()
    # The board's.
    HOLD_TO_PLAY = auto()
    HOLD_FOR_HINT = auto()
    HOLD_TO_CONFIRM = auto()
    HOLD_TO_GIVE_UP = auto()
    HOLD_TO_PEEK = auto()
    HOLD_TO_POWER_OFF = auto()
    NO_SUCH_SLOT = auto()
    TOO_SOON = auto()
    NOTHING_TO_KEEP = auto()
    NOTHING_TO_COPY = auto()
    NOTHING_TO_TAKE_BACK = auto()
    NOTHING_TO_REOPEN = auto()
    NOTHING_TO_GIVE_UP = auto()
    NOTHING_TO_CHANGE = auto()
    NOT_IN_A_MATCH = auto()
    NOT_NOW = auto()
    THINKING = auto()
    CONTRADICTION = auto()
    SOLVER_FAILED = auto()
    HINTS_OFF = auto()
    WRONG_ANSWER = auto()
    COLOUR_TAKEN = auto()

    @property
    def asks_for_hold(self) -> bool:
        return self in _ASKING_FOR_HOLD


_ASKING_FOR_HOLD = (
    Notice.HOLD_TO_PLAY,
    Notice.HOLD_FOR_HINT,
    Notice.HOLD_TO_CONFIRM,
    Notice.HOLD_TO_GIVE_UP,
    Notice.HOLD_TO_PEEK,
    Notice.HOLD_TO_POWER_OFF,
)


@dataclass
class Refused(Exception):
    """Turns a gesture down. The state keeps the latest, with its time, until a press works.

    `holes` are those at fault, counted from 0.
    """

    notice: Notice
    holes: tuple[int, ...] = ()
    at_ms: int = 0
