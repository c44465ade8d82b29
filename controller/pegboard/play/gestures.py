"""Turns edges into gestures: presses, double presses and holds.

A press acts as the button goes down, so that it shows at once. If the button is still down at its
`hold_at_ms`, a hold fires as well, and is told what the press found, so that it can take the press
back. Only `copy` acts on release, as its hold could not undo its press.

Each button is followed by itself, so one that sticks never blocks another. A press that is *spent*
has had its effect, and starts no hold and no double press. Moving on to another row, phase or menu
spends every button that is down. All times are the edges' own, so a stall makes no tap a hold.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from pegboard.play.controls import Control, Turn
from pegboard.play.draft import Draft

# Small children press slowly, so a colour takes this much longer than the others to be a hold.
SLOWER_COLOUR_MS = 350
TWICE_MS = 350
CHORD_MS = 100
STUCK_MS = 30_000


@dataclass(frozen=True, slots=True)
class Slot:
    hole: int
    twice: bool = False


@dataclass(frozen=True, slots=True)
class Colour:
    colour: int


@dataclass(frozen=True, slots=True)
class Press:
    """A press of `ok`, `copy`, `hint` or `menu`."""

    control: Control


@dataclass(frozen=True, slots=True)
class HoldSlot:
    """A held slot. `before` is the draft as the press found it."""

    hole: int
    before: Draft | None


@dataclass(frozen=True, slots=True)
class HoldColour:
    """A held colour. `before` is the draft as it found it, and `chord` the colours pressed too."""

    colour: int
    before: Draft | None
    chord: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Hold:
    control: Control


Gesture = Slot | Colour | Press | HoldSlot | HoldColour | Hold | Turn


@dataclass(frozen=True)
class PressedButton:
    """A button that is down. `private` marks one whose name could give a code away."""

    control: Control
    since_ms: int
    hold_at_ms: int = 0
    before: Draft | None = None
    private: bool = False
    held: bool = False
    spent: bool = False
    stuck: bool = False

    @property
    def deadline(self) -> int | None:
        if self.stuck:
            return None
        return self.since_ms + STUCK_MS if self.held or self.spent else self.hold_at_ms


@dataclass(frozen=True)
class PressTracker:
    """Follows the buttons that are down. `latest` is a press that could begin a double press."""

    down: tuple[PressedButton, ...] = ()
    latest: PressedButton | None = None

    @classmethod
    def found_down(cls, controls: frozenset[Control], now_ms: int, private: bool) -> Self:
        found = (control for control in Control if control in controls)
        return cls(
            tuple(PressedButton(control, now_ms, private=private, spent=True) for control in found)
        )

    @property
    def deadline(self) -> int | None:
        if not self.down:
            return None
        return min([each.deadline for each in self.down if each.deadline is not None], default=None)

    @property
    def holding(self) -> tuple[Control, ...]:
        """The buttons whose hold has fired and still has its effect."""
        return tuple(pressed.control for pressed in self.down if pressed.held and not pressed.spent)

    def hold_of(self, pressed: PressedButton) -> Gesture:
        control = pressed.control
        if control.hole is not None:
            return HoldSlot(control.hole, pressed.before)
        if control.colour is None:
            return Hold(control)
        chord = tuple(other.control.colour or 0 for other in self._chord_of(pressed))
        return HoldColour(control.colour, pressed.before, chord)

    def is_down(self, control: Control) -> bool:
        return any(pressed.control is control for pressed in self.down)

    def press(self, pressed: PressedButton) -> tuple[Self, Gesture | None]:
        control, latest = pressed.control, self.latest
        twice = (
            control.hole is not None
            and latest is not None
            and latest.control is control
            and pressed.since_ms - latest.since_ms <= TWICE_MS
        )
        others = self.interrupt(control.colour is not None).down if self.down else ()
        down = (*others, replace(pressed, spent=True) if twice else pressed)
        return type(self)(down, None if twice else pressed), _pressing(control, twice)

    def release(self, control: Control) -> tuple[Self, Gesture | None]:
        tapped_copy = control is Control.COPY and any(
            pressed.control is control and not (pressed.held or pressed.spent)
            for pressed in self.down
        )
        down = tuple(pressed for pressed in self.down if pressed.control is not control)
        return replace(self, down=down), Press(control) if tapped_copy else None

    def pass_deadline(self) -> tuple[Self, PressedButton | None]:
        """Passes the earliest deadline, and gives the button whose hold that fires, if any."""
        deadline = self.deadline
        due = next(pressed for pressed in self.down if pressed.deadline == deadline)
        fires = not (due.held or due.spent)
        ripe = replace(due, held=True) if fires else replace(due, spent=True, stuck=True)
        down = tuple(ripe if pressed is due else pressed for pressed in self.down)
        return replace(self, down=down), ripe if fires else None

    def interrupt(self, by_colour: bool) -> Self:
        """Ends a spotlight, and any hold that would have confirmed or kept something."""
        return self._spend(
            lambda pressed: (
                pressed.control in (Control.OK, Control.HINT)
                or (by_colour and pressed.control.hole is not None)
                or (pressed.held and pressed.control.colour is not None)
            )
        )

    def spend(self, control: Control) -> Self:
        return self._spend(lambda pressed: pressed.control is control)

    def spend_all(self) -> Self:
        return self._spend(lambda pressed: True)

    def spend_chord(self, pressed: PressedButton) -> Self:
        return self._spend(lambda other: other in self._chord_of(pressed))

    def _chord_of(self, pressed: PressedButton) -> list[PressedButton]:
        """The colours that went down just after a colour, as under a child's palm."""
        after = self.down[self.down.index(pressed) + 1 :] if pressed.control.colour else ()
        return [
            each
            for each in after
            if each.control.colour and each.since_ms - pressed.since_ms <= CHORD_MS
        ]

    def _spend(self, wanted: Callable[[PressedButton], bool]) -> Self:
        return type(self)(
            tuple(replace(each, spent=True) if wanted(each) else each for each in self.down)
        )


def _pressing(control: Control, twice: bool) -> Gesture | None:
    if control.hole is not None:
        return Slot(control.hole, twice)
    if control.colour is not None:
        return Colour(control.colour)
    return None if control is Control.COPY else Press(control)
