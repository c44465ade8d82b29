"""Plays a few notes on the piezo, and asks whether they were heard."""

from pegboard.config import Settings
from pegboard.play.sounds import Tone
from pegboard.setup.selftest.dialogue import Dialogue, Findings, Prompter

# A piezo is loudest at a few kilohertz.
_NOTES = (Tone(2093, 200), Tone(0, 80), Tone(2637, 200), Tone(0, 80), Tone(3136, 400))


def check_piezo(settings: Settings, prompter: Prompter, findings: Findings) -> Dialogue[None]:
    if settings.buzzer.pin is None:
        return
    options = {"yes": True, "no": False, "play them again": None}
    question = "Did you hear three rising notes?"
    while (heard := (yield from prompter.choose(question, {}, options, _NOTES))) is None:
        pass
    if not heard:
        pin = settings.needs.pin_name("buzzer.pin")
        findings.faults.append(
            f"The piezo is silent. Check its wires to {pin} and to "
            "ground, and that it is a passive one: an active buzzer has one note of its own."
        )
