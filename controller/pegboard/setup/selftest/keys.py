"""Learns the keys of a keyboard or a pad, from a press of each."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from pegboard.devices.evdev.keymaps import Use
from pegboard.devices.evdev.section import EvdevSection
from pegboard.devices.sections import NEEDED_BUTTONS
from pegboard.play.controls import COLOURS, SLOTS, Control, Down, Keypad, KeypadChanged, Turn
from pegboard.setup.selftest.bench import Bench, with_sources
from pegboard.setup.selftest.buttons import BUTTON_SETTINGS, DEAD_AFTER_MS
from pegboard.setup.selftest.dialogue import (
    Dialogue,
    Event,
    Findings,
    Key,
    Step,
    TimedOut,
    Typed,
    confirmed,
    opened,
)

_CLICKS: dict[Use, str] = {-1: "anticlockwise", 1: "clockwise"}
_SETTLE_MS = 300


class _Press(NamedTuple):
    """The key that was pressed, if one was, and whether it did what was asked for."""

    key: str | None
    is_known: bool


def check_keys(buttons: EvdevSection, bench: Bench, findings: Findings) -> Dialogue[list[Control]]:
    """Gives the buttons that work. If any key is new, the findings name them all."""
    yield from opened()
    offers = (each.keypad for each in (yield from _settle()) if isinstance(each, KeypadChanged))
    keypad = next(offers, buttons.keypad)
    presses: dict[Use, _Press] = {}
    for use in (*keypad.buttons, *(_CLICKS if keypad.has_encoder else ())):
        presses[use] = yield from confirmed(partial(_press, use), lambda press: press.is_known)
    keys = {use: press.key for use, press in presses.items() if press.key}
    if faults := list(_faults(keypad, keys)):
        findings.faults += faults
        return []
    sources = {use: key for use, key in keys.items() if isinstance(use, Control)}
    if new := [use for use, press in presses.items() if not press.is_known]:
        encoder = (keys[-1], keys[1]) if keypad.has_encoder else None
        found = with_sources(buttons, sources, encoder=encoder, scheme=keypad.scheme)
        findings.differences += [f"The key for {_name(use)} is {keys[use]}." for use in new]
        findings.note_changes("buttons", buttons, found, ("scheme", *BUTTON_SETTINGS))
        bench.listen_to(found)
        yield from opened()
    return list(sources)


def _press(use: Use, again: bool) -> Dialogue[_Press]:
    prompt = (
        f"{'That key is new. Once more, press' if again else 'Press'} the key for {_name(use)}. "
        "If you have none, wait, or press Enter in the terminal."
    )
    step = Step(prompt, timeout_ms=DEAD_AFTER_MS)
    while not isinstance(event := (yield step), Typed | TimedOut):
        if isinstance(event, Key):
            meant = Down(use) if isinstance(use, Control) else Turn(use)
            return _Press(event.name, meant in (yield from _settle()))
    return _Press(None, is_known=True)


def _settle() -> Dialogue[list[Event]]:
    """Gives all that follows within a moment, such as the line that a terminal's Enter ends."""
    step = Step(None, timeout_ms=_SETTLE_MS)
    events: list[Event] = []
    while not isinstance(event := (yield step), TimedOut):
        events.append(event)
    return events


def _faults(keypad: Keypad, keys: Mapping[Use, str]) -> Iterator[str]:
    needed: set[Use] = {*NEEDED_BUTTONS[keypad.scheme], *(_CLICKS if keypad.has_encoder else ())}
    for group in SLOTS, COLOURS:
        # The settings list these, and a list has no gaps.
        needed.update(group[: sum(control in keys for control in group)])
    for use in sorted(needed.difference(keys), key=_name):
        yield f"No key was heard for {_name(use)}, which is needed. Try another key or device."
    for key in dict.fromkeys(keys.values()):
        if len(uses := [_name(use) for use in keys if keys[use] == key]) > 1:
            yield f"{' and '.join(uses)} have one key, {key}. Test again, with a key for each."


def _name(use: Use) -> str:
    return _CLICKS.get(use, str(use))
