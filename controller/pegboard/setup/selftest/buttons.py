"""Learns each button's pin from a press, and names those that are dead, stuck or joined."""

from collections.abc import Iterator, Mapping
from functools import partial

from pegboard.devices.sections import SINGLE_BUTTONS, ButtonsSection, Source
from pegboard.play.controls import Control, Down, FoundDown, Up
from pegboard.setup.selftest.bench import Bench, with_sources
from pegboard.setup.selftest.dialogue import (
    Dialogue,
    Event,
    Findings,
    Step,
    TimedOut,
    Typed,
    confirmed,
    opened,
)

DEAD_AFTER_MS = 20_000
IF_NOTHING = "If nothing happens, wait, or press Enter in the terminal."
BUTTON_SETTINGS = ("slots", "colours", *SINGLE_BUTTONS, "encoder")

_AWAIT_RELEASE = Step(None, timeout_ms=1000, reads_lines=False)
_ASK_FOR_RELEASE = Step("Let go of every button.", timeout_ms=4000, reads_lines=False)

Sources = frozenset[Source]


class ButtonTest:
    def __init__(self, bench: Bench, findings: Findings) -> None:
        self._bench, self._findings, self._buttons = bench, findings, bench.buttons
        self._pins, self._pin_name = bench.buttons.pins, bench.buttons.source_name
        self._closed = "high" if getattr(bench.buttons, "is_active_high", False) else "low"
        self._hears_every_pin = False
        self._down: set[Source] = set()
        self._stuck: set[Source] = set()

    def run(self) -> Dialogue[list[Control]]:
        """Gives the buttons that work, and leaves the bench listening to their real pins."""
        yield from self._find_stuck()
        heard: dict[Control, Sources] = {}
        for button, pin in self._pins.items():
            if pin not in self._stuck:
                press, is_plain = partial(self._press, button), frozenset({pin}).issuperset
                heard[button] = yield from confirmed(press, is_plain)
        wired = _working(heard)
        moved = {button: pin for button, pin in wired.items() if pin != self._pins[button]}
        found = _rewired(self._buttons, moved)
        self._findings.faults += self._faults(heard, found.pins)
        self._findings.differences += self._moves(moved)
        self._findings.note_changes("buttons", self._buttons, found, BUTTON_SETTINGS)
        if found != self._bench.buttons:
            self._bench.listen_to(found)
            yield from opened()
        return [button for button, pin in wired.items() if pin not in self._stuck]

    def _find_stuck(self) -> Dialogue[None]:
        self._track((yield from opened()))
        # A spare pin may be tied down, and a knob may rest with its contacts closed.
        self._stuck |= self._down.difference(self._pins.values())
        yield from self._await_release()

    def _press(self, button: Control, again: bool) -> Dialogue[Sources]:
        ask = f"That was not read as {button}. Press it once more" if again else f"Press {button}"
        pins = yield from self._await_press(button, f"{ask}. {IF_NOTHING}")
        if pins or self._hears_every_pin or not self._bench.listen_to_every_pin():
            return pins
        self._hears_every_pin = True
        yield from self._find_stuck()
        ask = f"Press {button} again: the test now listens on every free pin too"
        return (yield from self._await_press(button, f"{ask}. {IF_NOTHING}"))

    def _await_press(self, button: Control, prompt: str) -> Dialogue[Sources]:
        step = Step(prompt, timeout_ms=DEAD_AFTER_MS)
        while not isinstance(heard := (yield step), Typed | TimedOut):
            self._track(heard)
            if isinstance(heard, Down) and self._down - self._stuck:
                pins = yield from self._await_release()
                # Another button that has stuck just now says nothing about this one.
                if own := pins - (self._stuck - {self._pins[button]}):
                    return own
                step = Step(prompt, timeout_ms=DEAD_AFTER_MS)
        return frozenset()

    def _await_release(self) -> Dialogue[Sources]:
        """Gives every pin that was down meanwhile. Those that stay down are stuck."""
        seen: set[Source] = set()
        for step in (_AWAIT_RELEASE, _ASK_FOR_RELEASE):
            while held := self._down - self._stuck:
                seen |= held
                if isinstance(heard := (yield step), TimedOut):
                    break
                self._track(heard)
        self._stuck |= self._down
        return frozenset(seen)

    def _track(self, heard: Event) -> None:
        pins = self._bench.buttons.pins
        match heard:
            case Down(control):
                self._down.add(pins[control])
            case Up(control):
                self._down.discard(pins[control])
            case FoundDown(controls):
                self._down = {pins[control] for control in controls}

    def _faults(
        self, heard: Mapping[Control, Sources], new_pins: Mapping[Control, Source]
    ) -> Iterator[str]:
        for button, pin in self._pins.items():
            if pin in self._stuck:
                yield (
                    f"{button} is stuck: {self._pin_name(pin)} stays {self._closed}. Free its cap, "
                    "and look for a short or a switch that is fitted a quarter turn out."
                )
        for button, pins in heard.items():
            own_pin = self._pin_name(new_pins[button])
            names = " and ".join(map(self._pin_name, sorted(pins)))
            if not pins:
                yield f"{button} is dead. Check its wires to {own_pin} and to ground."
            elif len(pins) > 1:
                yield (
                    f"{button} pulls {names} {self._closed} together. "
                    "Look for a bridge between them."
                )
            elif pins != {self._pins[button]} and button not in _working(heard):
                yield f"{button} shares {names} with another button. Move its wire to {own_pin}."

    def _moves(self, moved: Mapping[Control, Source]) -> Iterator[str]:
        owners = {pin: button for button, pin in self._pins.items()}
        for button, pin in moved.items():
            own, other, name = self._pins[button], owners.get(pin), self._pin_name
            if other is None:
                yield f"{button} is wired to {name(pin)}, and the settings have {name(own)}."
            elif moved.get(other) != own:
                yield f"{button} is wired to {name(pin)}, where the settings have {other}."
            elif own < pin:
                yield (
                    f"{button} and {other} are swapped: {button} is on {name(pin)}, "
                    f"and {other} on {name(own)}."
                )


def _working(heard: Mapping[Control, Sources]) -> dict[Control, Source]:
    """The buttons that have one pin to themselves."""
    claims = [pin for pins in heard.values() for pin in pins]
    single = {button: min(pins) for button, pins in heard.items() if len(pins) == 1}
    return {button: pin for button, pin in single.items() if claims.count(pin) == 1}


def _rewired(buttons: ButtonsSection, moved: Mapping[Control, Source]) -> ButtonsSection:
    """Gives each button its real pin. Any other part that loses its pin gets a freed one."""
    taken = set(moved.values())
    freed = (buttons.pins[button] for button in moved if buttons.pins[button] not in taken)

    def kept(pin: Source) -> Source:
        return next(freed) if pin in taken else pin

    pins = {each: moved[each] if each in moved else kept(pin) for each, pin in buttons.pins.items()}
    return with_sources(
        buttons, pins, encoder=buttons.encoder and tuple(map(kept, buttons.encoder))
    )
