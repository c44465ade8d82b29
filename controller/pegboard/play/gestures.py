"""Follows the buttons that are down, to tell a press from a double press and a hold.

A press acts as the button goes down, so that it shows at once. If the button is still down at its
`hold_at_ms`, its hold fires as well, and is told what the press found, so that it can take the
press back. Where a hold could not undo its press, the press waits for the release.

Each button is followed by itself, so one that sticks never blocks another. A press that is *spent*
has had its effect, and starts no hold and no double press. Moving on to another row, phase or menu
spends every button that is down. All times are the edges' own, so a stall makes no tap a hold.
"""

from collections.abc import Callable
from typing import NamedTuple, Self

from pegboard.play.actions import Action, Verb
from pegboard.play.controls import Control
from pegboard.play.draft import Draft

# Small children press slowly, so a colour takes this much longer than the others to be a hold.
SLOWER_COLOUR_MS = 350
TWICE_MS = 350
CHORD_MS = 100
STUCK_MS = 30_000


class PressedButton(NamedTuple):
    """A button that is down. `private` marks one whose name could give a code away.

    `hold` is what holding it will do, and `before` the row as its press found it.
    """

    control: Control
    since_ms: int
    hold_at_ms: int = 0
    hold: Action | None = None
    before: Draft | None = None
    acts_on_release: bool = False
    private: bool = False
    held: bool = False
    spent: bool = False
    stuck: bool = False

    @property
    def deadline(self) -> int | None:
        if self.stuck:
            return None
        return self.since_ms + STUCK_MS if self.held or self.spent else self.hold_at_ms

    def will(self, verb: Verb) -> bool:
        return self.hold is not None and self.hold.verb is verb


class PressTracker(NamedTuple):
    """Follows the buttons that are down. `latest` is a press that could begin a double press."""

    down: tuple[PressedButton, ...] = ()
    latest: PressedButton | None = None
    released_at_ms: int = 0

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
    def holding(self) -> tuple[Action, ...]:
        """The holds that have fired, and still have their effect."""
        return tuple(each.hold for each in self.down if each.hold and each.held and not each.spent)

    @property
    def has_stuck(self) -> bool:
        return any(pressed.stuck for pressed in self.down)

    def is_down(self, control: Control) -> bool:
        return any(pressed.control is control for pressed in self.down)

    def is_second(self, control: Control, at_ms: int) -> bool:
        """Whether a press now would complete a double press."""
        first = self.latest
        return first is not None and first.control is control and at_ms - first.since_ms <= TWICE_MS

    def press(self, pressed: PressedButton) -> Self:
        is_second = self.is_second(pressed.control, pressed.since_ms)
        others = self.interrupt(pressed.control.colour is not None).down if self.down else ()
        return type(self)((*others, pressed), None if is_second or pressed.spent else pressed)

    def release(self, control: Control, at_ms: int) -> tuple[Self, bool]:
        """Lets a button go, and says whether its press is now due."""
        is_due = any(
            each.control is control and each.acts_on_release and not (each.held or each.spent)
            for each in self.down
        )
        down = tuple(pressed for pressed in self.down if pressed.control is not control)
        return type(self)(down, self.latest, at_ms), is_due

    def pass_deadline(self) -> tuple[Self, PressedButton | None]:
        """Passes the earliest deadline, and gives the button whose hold that fires, if any."""
        deadline = self.deadline
        due = next(pressed for pressed in self.down if pressed.deadline == deadline)
        fires = not (due.held or due.spent)
        ripe = due._replace(held=True) if fires else due._replace(spent=True, stuck=True)
        down = tuple(ripe if pressed is due else pressed for pressed in self.down)
        return self._replace(down=down), ripe if fires else None

    def interrupt(self, by_colour: bool) -> Self:
        """Ends a spotlight, and any hold that is to follow its own press with nothing between."""

        def is_ended(pressed: PressedButton) -> bool:
            if pressed.will(Verb.KEEP):
                return by_colour
            return pressed.held if pressed.will(Verb.SPOTLIGHT) else not pressed.acts_on_release

        return self._spend(is_ended)

    def spend(self, control: Control) -> Self:
        return self._spend(lambda pressed: pressed.control is control)

    def spend_all(self) -> Self:
        """Spends every button but the one that has just opened the menu, and may yet be held."""
        return self._spend(lambda pressed: not pressed.will(Verb.CHOOSE_MODE))

    def take_chord(self, pressed: PressedButton) -> tuple[Self, tuple[int, ...]]:
        """Spends and gives the colours that went down just after one, as under a child's palm."""
        after = self.down[self.down.index(pressed) + 1 :] if pressed.control.colour else ()
        chord = {
            each.control: each.control.colour
            for each in after
            if each.control.colour and each.since_ms - pressed.since_ms <= CHORD_MS
        }
        return self._spend(lambda each: each.control in chord), tuple(chord.values())

    def _spend(self, wanted: Callable[[PressedButton], bool]) -> Self:
        down = tuple(each._replace(spent=True) if wanted(each) else each for each in self.down)
        return type(self)(down, None, self.released_at_ms)
