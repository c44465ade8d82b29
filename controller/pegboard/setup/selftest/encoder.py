"""Counts a few clicks of the encoder, which shows its pins, direction and steps a click."""

from dataclasses import replace

from pegboard.devices.switches import SwitchesSection
from pegboard.play.controls import Down, Turn
from pegboard.setup.selftest.bench import Bench
from pegboard.setup.selftest.buttons import DEAD_AFTER_MS, IF_NOTHING
from pegboard.setup.selftest.dialogue import (
    Dialogue,
    Findings,
    Step,
    TimedOut,
    Typed,
    confirmed,
    opened,
)

CLICKS = 4
STILL_MS = 3000

_STEP_SETTINGS = {"encoder_half_step": 2, "encoder_quarter_step": 1}


def check_encoder(bench: Bench, findings: Findings) -> Dialogue[None]:
    buttons = bench.buttons
    if not isinstance(buttons, SwitchesSection) or buttons.encoder is None:
        return
    a, b = buttons.encoder
    counted = yield from _confirmed_count(buttons)
    if not counted:
        pins = yield from _find_pins(bench, buttons)
        if len(pins) == 2 and pins != {a, b}:
            a, b = sorted(pins)
            names = " and ".join(map(buttons.source_name, (a, b)))
            findings.differences.append(f"The encoder is wired to {names}.")
            findings.changes["buttons", "encoder"] = [a, b]
            bench.listen_to(replace(buttons, encoder=(a, b)))
            yield from opened()
            counted = yield from _confirmed_count(buttons)
        else:
            bench.listen_to(buttons)
            yield from opened()
    steps_per_click = abs(counted) * buttons.steps_per_click / CLICKS
    if counted < 0:
        findings.differences.append("The encoder is reversed: its A and B are swapped.")
        findings.changes["buttons", "encoder"] = [b, a]
    if abs(counted) == CLICKS:
        return
    if steps_per_click in (1, 2, 4):
        findings.differences.append(f"The encoder's {CLICKS} clicks count as {abs(counted)}.")
        for key, steps in _STEP_SETTINGS.items():
            if getattr(buttons, key) != (steps == steps_per_click):
                findings.changes["buttons", key] = steps == steps_per_click
    else:
        problem = f"counts {CLICKS} clicks as {abs(counted)}" if counted else "is dead"
        findings.faults.append(
            f"The encoder {problem}. Check its wires to pins {a} and {b}, and that its middle "
            "leg goes to ground."
        )


def _find_pins(bench: Bench, buttons: SwitchesSection) -> Dialogue[set[int]]:
    """Gives the pins, other than the buttons', that a turn of the knob closes."""
    bench.listen_to_every_pin()
    yield from opened()
    prompt = f"Turn the knob slowly, then leave it: the test now listens on every pin. {IF_NOTHING}"
    step, pins = Step(prompt, timeout_ms=DEAD_AFTER_MS), set()
    while not isinstance(event := (yield step), Typed | TimedOut):
        if isinstance(event, Down) and event.control not in buttons.pins:
            pins.add(bench.buttons.pins[event.control])
            step = Step(prompt, timeout_ms=STILL_MS)
    return pins


def _confirmed_count(buttons: SwitchesSection) -> Dialogue[int]:
    # A whole cycle may pass uncounted if the knob rests where no detent is expected.
    sure = (CLICKS,) if buttons.steps_per_click == 4 else (0, CLICKS)
    return confirmed(_count, sure.__contains__)


def _count(again: bool) -> Dialogue[int]:
    prompt = (
        f"{'Once more, to be sure. ' if again else ''}Turn the knob {CLICKS} clicks clockwise, "
        f"then leave it. {IF_NOTHING}"
    )
    step, counted = Step(prompt, timeout_ms=DEAD_AFTER_MS), 0
    while not isinstance(event := (yield step), Typed | TimedOut):
        if isinstance(event, Turn):
            step, counted = Step(prompt, timeout_ms=STILL_MS), counted + event.clicks
    return counted
