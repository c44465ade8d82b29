"""Counts a few clicks of the encoder, which shows its direction and its steps a click."""

from pegboard.devices.sections import ButtonsSection
from pegboard.devices.switches import SwitchesSection
from pegboard.play.controls import Turn
from pegboard.setup.selftest.buttons import DEAD_AFTER_MS
from pegboard.setup.selftest.dialogue import Dialogue, Findings, Step, TimedOut, Typed, confirmed

CLICKS = 4
STILL_MS = 3000

_STEP_SETTINGS = {"encoder_half_step": 2, "encoder_quarter_step": 1}


def check_encoder(buttons: ButtonsSection, findings: Findings) -> Dialogue[None]:
    if not isinstance(buttons, SwitchesSection) or buttons.encoder is None:
        return
    a, b = buttons.encoder
    # A whole cycle may pass uncounted if the knob rests where no detent is expected.
    sure = (CLICKS,) if buttons.steps_per_click == 4 else (0, CLICKS)
    counted = yield from confirmed(_count, sure.__contains__)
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


def _count(again: bool) -> Dialogue[int]:
    prompt = (
        f"{'Once more, to be sure. ' if again else ''}Turn the knob {CLICKS} clicks clockwise, "
        "then leave it. If nothing happens, wait, or press Enter in the terminal."
    )
    step, counted = Step(prompt, timeout_ms=DEAD_AFTER_MS), 0
    while not isinstance(event := (yield step), Typed | TimedOut):
        if isinstance(event, Turn):
            step, counted = Step(prompt, timeout_ms=STILL_MS), counted + event.clicks
    return counted
