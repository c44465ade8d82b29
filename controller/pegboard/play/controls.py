"""The board's buttons, and the inputs that drivers report from them.

An input is a clean edge, with the bounce taken out. Its `at_ms` is when it happened, on the board's
clock, which after a stall is well before it is heard of. None means now.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from pegboard.engine import EMPTY, Level


class Control(StrEnum):
    """A button, as scripts, settings and the API name it."""

    SLOT1 = auto()
    SLOT2 = auto()
    SLOT3 = auto()
    SLOT4 = auto()
    SLOT5 = auto()
    SLOT6 = auto()
    SLOT7 = auto()
    COLOUR1 = auto()
    COLOUR2 = auto()
    COLOUR3 = auto()
    COLOUR4 = auto()
    COLOUR5 = auto()
    COLOUR6 = auto()
    COLOUR7 = auto()
    COLOUR8 = auto()
    COLOUR9 = auto()
    COLOUR10 = auto()
    OK = auto()
    COPY = auto()
    HINT = auto()
    MENU = auto()
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    BACK = auto()
    POWER_OFF = auto()

    @property
    def hole(self) -> int | None:
        """A slot button's hole, counted from 0."""
        return _HOLES.get(self)

    @property
    def colour(self) -> int | None:
        """A colour button's colour, counted from 1."""
        return _COLOUR_NUMBERS.get(self)


SLOTS = tuple(control for control in Control if control.startswith("slot"))
COLOURS = tuple(control for control in Control if control.startswith("colour"))
ARROWS = (Control.LEFT, Control.RIGHT, Control.UP, Control.DOWN)
KIT = (*SLOTS, *COLOURS, Control.OK, Control.COPY, Control.HINT, Control.MENU)
_HOLES = {control: hole for hole, control in enumerate(SLOTS)}
_COLOUR_NUMBERS = {control: colour for colour, control in enumerate(COLOURS, start=1)}


class Scheme(StrEnum):
    """A way to make a row from the buttons."""

    FULL = auto()
    CYCLE = auto()
    KNOB = auto()
    COLOURS = auto()
    ARROWS = auto()

    @property
    def steps_pegs(self) -> bool:
        """Whether a peg is chosen by a number of steps, which an onlooker could count."""
        return self in (Scheme.CYCLE, Scheme.KNOB, Scheme.ARROWS)


class Keypad(NamedTuple):
    """The controls that a player has, and how they are used. The default is the kit's."""

    scheme: Scheme = Scheme.FULL
    buttons: tuple[Control, ...] = KIT
    has_encoder: bool = False

    def why_not(self, level: Level) -> str | None:
        """Says why these controls cannot make the level's rows, if they cannot."""
        slots = sum(control in SLOTS for control in self.buttons)
        colours = sum(control in COLOURS for control in self.buttons)
        if self.scheme in (Scheme.FULL, Scheme.CYCLE) and level.pegs > slots:
            return f"it has {level.pegs} pegs, and there are {slots} slot buttons"
        if level.colours > colours and not (self.scheme.steps_pegs or self.has_encoder):
            return f"it has {level.colours} colours, and there are {colours} colour buttons"
        can_skip_holes = Control.OK in self.buttons and Control.RIGHT in self.buttons
        if self.scheme is Scheme.COLOURS and EMPTY in level.symbols and not can_skip_holes:
            return "its codes can have empty holes, which colour buttons alone cannot leave"
        return None


@dataclass(frozen=True, slots=True)
class Down:
    control: Control
    at_ms: int | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Up:
    control: Control
    at_ms: int | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Turn:
    """Encoder clicks, negative for anticlockwise."""

    clicks: int
    at_ms: int | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class FoundDown:
    """Exactly these buttons are down, and nobody saw them pressed.

    Sent at power-on and when a link drops or returns. It cancels every gesture under way, and
    none of these buttons acts until it has been released.
    """

    controls: frozenset[Control] = frozenset()


@dataclass(frozen=True, slots=True)
class KeypadChanged:
    """The presses that follow come from another kind of device, such as a gamepad."""

    keypad: Keypad


Edge = Down | Up | Turn
Input = Edge | FoundDown | KeypadChanged
