"""Asks for each button in turn, and names those that are dead, stuck, joined or swapped."""

from collections.abc import Iterator, Mapping
from functools import partial

from pegboard.config import Settings
from pegboard.play.controls import COLOURS, SLOTS, Control, Down, FoundDown, Up
from pegboard.setup.selftest.dialogue import (
    Dialogue,
    Event,
    Findings,
    Step,
    TimedOut,
    Typed,
    confirmed,
)
from pegboard.setup.settings_file import Changes

DEAD_AFTER_MS = 20_000

_AWAIT_RELEASE = Step(None, timeout_ms=1000, reads_lines=False)
_ASK_FOR_RELEASE = Step("Let go of every button.", timeout_ms=4000, reads_lines=False)

Inputs = frozenset[Control]
"""A set of inputs, named as in the settings, which may not match the wiring."""


class ButtonTest:
    def __init__(self, settings: Settings, findings: Findings) -> None:
        self._pins, self._findings = settings.buttons.pins, findings
        self._pin_name = settings.buttons.source_name
        self._closed = "high" if getattr(settings.buttons, "is_active_high", False) else "low"
        self._down: set[Control] = set()
        self._stuck: set[Control] = set()

    def run(self) -> Dialogue[dict[Control, Control]]:
        """Gives the input that each working button is really wired to."""
        yield from self._find_stuck()
        heard: dict[Control, Inputs] = {}
        for button in self._pins:
            if button not in self._stuck:
                press, is_plain = partial(self._press, button), frozenset({button}).issuperset
                heard[button] = yield from confirmed(press, is_plain)
        wired = _working(heard)
        moved = {button: read for button, read in wired.items() if button != read}
        new_pins = _reassigned_pins(self._pins, moved)
        self._findings.faults += self._faults(heard, new_pins)
        self._findings.differences += self._swaps(moved)
        self._findings.changes |= _changes(self._pins, new_pins)
        return {button: read for button, read in wired.items() if read not in self._stuck}

    def _find_stuck(self) -> Dialogue[None]:
        step = Step(None, reads_lines=False)
        while not isinstance(heard := (yield step), FoundDown):
            pass
        self._track(heard)
        yield from self._await_release()

    def _press(self, button: Control, again: bool) -> Dialogue[Inputs]:
        ask = f"That was not read as {button}. Press it once more" if again else f"Press {button}"
        step = Step(
            f"{ask}. If nothing happens, wait, or press Enter in the terminal.",
            timeout_ms=DEAD_AFTER_MS,
        )
        while not isinstance(heard := (yield step), Typed | TimedOut):
            self._track(heard)
            if isinstance(heard, Down) and heard.control not in self._stuck:
                inputs = yield from self._await_release()
                # Another button that has stuck just now says nothing about this one.
                return inputs - (self._stuck - {button}) or (yield from self._press(button, again))
        return frozenset()

    def _await_release(self) -> Dialogue[Inputs]:
        """Gives every input that was down meanwhile. Those that stay down are stuck."""
        seen: set[Control] = set()
        for step in (_AWAIT_RELEASE, _ASK_FOR_RELEASE):
            while held := self._down - self._stuck:
                seen |= held
                if isinstance(heard := (yield step), TimedOut):
                    break
                self._track(heard)
        self._stuck |= self._down
        return frozenset(seen)

    def _track(self, heard: Event) -> None:
        match heard:
            case Down(control):
                self._down.add(control)
            case Up(control):
                self._down.discard(control)
            case FoundDown(controls):
                self._down = set(controls)

    def _faults(
        self, heard: Mapping[Control, Inputs], new_pins: Mapping[Control, int]
    ) -> Iterator[str]:
        for stuck in sorted(self._stuck, key=list(Control).index):
            yield (
                f"{stuck} is stuck: {self._pin(stuck)} stays {self._closed}. Free its cap, "
                "and look for a short or a switch that is fitted a quarter turn out."
            )
        for button, inputs in heard.items():
            own_pin = self._pin_name(new_pins[button])
            if not inputs:
                yield f"{button} is dead. Check its wires to {own_pin} and to ground."
            elif len(inputs) > 1:
                pins = " and ".join(self._pin(each) for each in self._pins if each in inputs)
                yield (
                    f"{button} pulls {pins} {self._closed} together. "
                    "Look for a bridge between them."
                )
            elif inputs != {button} and button not in _working(heard):
                yield (
                    f"{button} shares {self._pin(min(inputs))} with another button. "
                    f"Move its wire to {own_pin}."
                )

    def _swaps(self, moved: Mapping[Control, Control]) -> Iterator[str]:
        for button, read in moved.items():
            if moved.get(read) != button:
                yield f"{button} is wired to {self._pin(read)}, where the settings have {read}."
            elif self._pins[button] < self._pins[read]:
                yield (
                    f"{button} and {read} are swapped: {button} is on {self._pin(read)}, "
                    f"and {read} on {self._pin(button)}."
                )

    def _pin(self, control: Control) -> str:
        return self._pin_name(self._pins[control])


def _working(heard: Mapping[Control, Inputs]) -> dict[Control, Control]:
    """The buttons that have one input to themselves."""
    claims = [read for inputs in heard.values() for read in inputs]
    single = {button: min(inputs) for button, inputs in heard.items() if len(inputs) == 1}
    return {button: read for button, read in single.items() if claims.count(read) == 1}


def _reassigned_pins(
    pins: Mapping[Control, int], moved: Mapping[Control, Control]
) -> dict[Control, int]:
    """Gives each button its real pin. A faulty button that loses its pin gets a freed one."""
    given_up = [pins[button] for button in moved if button not in moved.values()]
    displaced = [read for read in moved.values() if read not in moved]
    taken = {button: pins[read] for button, read in moved.items()}
    return {**pins, **taken, **dict(zip(displaced, given_up, strict=True))}


def _changes(old: Mapping[Control, int], new: Mapping[Control, int]) -> Changes:
    before, after = _as_settings(old), _as_settings(new)
    return {("buttons", key): value for key, value in after.items() if value != before[key]}


def _as_settings(pins: Mapping[Control, int]) -> dict[str, object]:
    return {
        "slots": [pins[slot] for slot in SLOTS if slot in pins],
        "colours": [pins[colour] for colour in COLOURS if colour in pins],
        **{str(button): pin for button, pin in pins.items() if button not in SLOTS + COLOURS},
    }
