"""What a player means by a gesture. The modes and the menu hear these, and never a button."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from pegboard.play.draft import Draft


class Verb(StrEnum):
    """A kind of action. The words under `action` say what each does, and the help prints them."""

    # Making a row. The number is a colour, a hole from 0, or a count of steps.
    PLACE = auto()
    SELECT = auto()
    CLEAR = auto()
    MOVE = auto()
    ADVANCE = auto()
    STEP = auto()
    STEP_COLOUR = auto()
    STEP_HOLE = auto()
    TAKE_BACK = auto()
    KEEP = auto()
    PLAY = auto()
    HINT = auto()
    # Looking at the board.
    SPOTLIGHT = auto()
    PEEK = auto()
    LOOK_BACK = auto()
    BROWSE = auto()
    STOP_LOOKING = auto()
    COPY_PEG = auto()
    COPY_ROW = auto()
    NEXT_GAME = auto()
    # Giving keys, in reverse.
    ADD_KEY = auto()
    PLACE_KEY = auto()
    STEP_KEY = auto()
    STEP_HOLE_KEY = auto()
    CLEAR_KEYS = auto()
    GIVE_KEYS = auto()
    UNDO_KEYS = auto()
    GIVE_UP = auto()
    # The menu.
    MENU = auto()
    CHOOSE_MODE = auto()
    CHANGE_ITEM = auto()
    CHANGE_VALUE = auto()
    PICK = auto()
    PICK_PLAYER = auto()
    PICK_GUEST = auto()
    TYPE_DIGIT = auto()
    EDIT_NUMBER = auto()
    ENTER = auto()
    CHOOSE = auto()
    POWER_OFF = auto()
    # No or Yes.
    SWITCH_ANSWER = auto()
    ANSWER = auto()


# An action that a second, hasty press would repeat at some cost.
COMMITS = frozenset(
    {Verb.PLAY, Verb.GIVE_KEYS, Verb.NEXT_GAME, Verb.STOP_LOOKING}
    | {Verb.ENTER, Verb.CHOOSE, Verb.ANSWER}
)
# The numbers of `ADD_KEY` and `PLACE_KEY`, and the pegs of a row of keys.
BLACK_KEY, WHITE_KEY, NO_KEY = 1, 2, 3


@dataclass(frozen=True, slots=True)
class Action:
    """A verb and its number. One that `is_confirmed` came from a hold, or a Yes, and is no slip.

    A hold is told what its own press did, so that it can undo it: `before` is the row as the press
    found it, and `chord` the colours that went down along with it.
    """

    verb: Verb
    number: int = field(default=0, repr=False)
    is_confirmed: bool = False
    before: Draft | None = None
    chord: tuple[int, ...] = field(default=(), repr=False)
