"""Simulator scripts: one step a line. Steps work the pins, and never touch the game directly."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import lru_cache, partial
from io import BufferedIOBase

from pegboard.config.files import decode_text
from pegboard.errors import InputError, did_you_mean
from pegboard.play.controls import Control, Keypad
from pegboard.words import plain_word
from pegboard_sim.drawing import drawing
from pegboard_sim.simulation import Simulation

MAX_SCRIPT_BYTES = 10_000_000
MAX_STEP_LENGTH = 1000
MAX_WAIT_MS = 7 * 24 * 3600 * 1000
MAX_CLICKS = 1000

Step = Callable[[Simulation], str | None]
"""Gives what it prints."""

_REMEMBERED_LINES = 1024
# A line without its comment. Blank lines and comments are skipped in the same match.
_STEP_LINE = re.compile(r"(?:\s++|#[^\n]*+)*+([^\n#]*+)")

_PRESSES: dict[str, Callable[[Simulation, Control], None]] = {
    "tap": Simulation.tap,
    "double": Simulation.double,
    "hold": Simulation.hold,
    "down": Simulation.down,
    "up": Simulation.up,
}
_PRINTS: dict[str, Step] = {
    "status": lambda simulation: json.dumps(asdict(simulation.saved_status())),
    "leds": lambda simulation: json.dumps(asdict(simulation.leds)),
    "strip": lambda simulation: json.dumps([f"{led:06x}" for led in simulation.rig.panel.colours]),
    "draw": lambda simulation: drawing(simulation.rig.panel),
}


def read_steps(stream: BufferedIOBase, name: str, keypad: Keypad) -> Iterator[Step]:
    """Reads a script's steps.

    All that has arrived is checked before any of it runs. So a file with a bad line does nothing,
    and yet a program can converse through a pipe.
    """
    parse = lru_cache(_REMEMBERED_LINES)(partial(_parse, keypad=keypad))
    lines_before = 0
    for text in _arrivals(stream, name):
        for line in _STEP_LINE.finditer(text):
            try:
                parse(line[1])
            except InputError as error:
                number = lines_before + text.count("\n", 0, line.start(1)) + 1
                raise InputError(f"{name}: line {number}: {error}") from None
        # A million steps, all held at once, would not fit in a small Pi.
        for line in _STEP_LINE.finditer(text):
            yield from parse(line[1])
        lines_before += text.count("\n")


def _arrivals(stream: BufferedIOBase, name: str) -> Iterator[str]:
    pending = b""
    while chunk := stream.read1(MAX_SCRIPT_BYTES + 1):
        pending += chunk
        # Wide encodings, which hold zero bytes, are read to the end.
        is_whole = pending.endswith(b"\n") and b"\0" not in pending
        if is_whole or len(pending) > MAX_SCRIPT_BYTES:
            yield decode_text(pending, name, MAX_SCRIPT_BYTES)
            pending = b""
    yield decode_text(pending, name, MAX_SCRIPT_BYTES)


def _parse(line: str, keypad: Keypad) -> list[Step]:
    if len(line.rstrip()) > MAX_STEP_LENGTH:
        raise InputError(
            f"too long, as the limit is {MAX_STEP_LENGTH:,} characters. Write one step."
        )
    words = [word.strip("\"'")[:40] for word in plain_word(line).partition("#")[0].split()]
    match words:
        case []:
            return []
        case [verb] if verb in _PRINTS:
            return [_PRINTS[verb]]
        case [verb, name] if verb in _PRESSES:
            return [partial(_press, _PRESSES[verb], _control(verb, name, keypad))]
        case ["wait", number]:
            return [partial(Simulation.wait, milliseconds=_number("wait", number, 0, MAX_WAIT_MS))]
        case ["turn", _] if not keypad.has_encoder:
            raise InputError(
                "turn: this build has no encoder. Set buttons.encoder in the settings."
            )
        case ["turn", number]:
            return [
                partial(Simulation.turn, clicks=_number("turn", number, -MAX_CLICKS, MAX_CLICKS))
            ]
    raise InputError(_misuse(words))


def _press(how: Callable[[Simulation, Control], None], control: Control, sim: Simulation) -> None:
    how(sim, control)


def _control(verb: str, name: str, keypad: Keypad) -> Control:
    if name not in list(Control):
        raise InputError(f"{verb}: there is no control {name!r}. {did_you_mean(name, Control)}")
    if Control(name) not in keypad.buttons:
        raise InputError(f"{verb}: this build has no {name} button. Add its pin to the settings.")
    return Control(name)


def _number(verb: str, typed: str, low: int, high: int) -> int:
    if not (re.fullmatch(r"[+-]?[0-9]+", typed) and low <= int(typed) <= high):
        raise InputError(f"{verb} {typed}: write a whole number from {low} to {high}.")
    return int(typed)


def _misuse(words: list[str]) -> str:
    examples = {
        **{verb: f"{verb} colour3" for verb in _PRESSES},
        "turn": "turn -2",
        "wait": "wait 500",
        **{verb: verb for verb in _PRINTS},
    }
    verb = words[0]
    if verb not in examples:
        return f"there is no step {verb!r}. {did_you_mean(verb, examples)}"
    return f"{' '.join(words[:4])!r} is not a whole step. Write it like this: {examples[verb]}"
