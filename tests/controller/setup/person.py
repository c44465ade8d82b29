"""Someone at the bench, who knows only the prompts and what the panel shows."""

import re

from pegboard.config import parse_settings
from pegboard.devices.base import earliest
from pegboard.display.limiter import milliamps
from pegboard.display.panel_map import GAP
from pegboard.play.controls import Control
from pegboard.setup.selftest.bench import Bench
from pegboard.setup.selftest.session import Session
from pegboard_sim.clock import VirtualClock
from pegboard_sim.rig import Rig

HUES = {(True, False, False): "red", (False, True, False): "green", (False, False, True): "blue"}


def answer(prompt, pixels, leds):
    """The label of the option that fits the picture, on a display that is built as `leds` says."""
    (width, height), size = leds.picture_size, len(set(leds.panel_map.leds) - {GAP})
    lit = {
        (place % width, place // width): HUES.get(tuple(map(bool, pixel.to_bytes(3))), "white")
        for place, pixel in enumerate(pixels)
        if pixel
    }
    if "every LED dark" in prompt:
        return {0: "yes", 1: "one is lit, most likely green"}.get(len(lit), "several are lit")
    if "What colour" in prompt:
        return _colour(lit, size)
    if "lit red" in prompt:
        return {"red": "yes"}.get(colour := _colour(lit, size), colour)
    if "only the edge" in prompt:
        return "yes" if lit == _edge(width, height) else "no"
    if "again?" in prompt:
        return "no"
    if "lit alike" in prompt:
        are_alike = len(lit) == size and len(set(pixels) - {0}) == 1
        return "yes" if are_alike else "one or a few are dark or tinted"
    return _about_the_holes(prompt, lit, leds) if leds.rows else _about_the_blue(prompt, lit)


def _colour(lit, size):
    if len(lit) < size:
        return "only part is lit" if lit else "they are dark"
    return min(lit.values())


def _edge(width, height):
    blue = [(width - 1, y) for y in range(height)] + [(x, height - 1) for x in range(width)]
    green = {(0, y): "green" for y in range(height)}
    return dict.fromkeys(blue, "blue") | green | {(x, 0): "red" for x in range(width)}


def _about_the_blue(prompt, lit):
    (left, top), (right, bottom) = min(lit), max(lit)
    if "Which panel" in prompt:
        return f"row {top // (bottom - top + 1) + 1}, column {left // (right - left + 1) + 1}"
    (x, y), *others = [place for place, hue in lit.items() if hue == "red"]
    if "corner" in prompt:
        corners = {(left, top): "top left", (right, top): "top right"}
        corners |= {(left, bottom): "bottom left", (right, bottom): "bottom right"}
        return corners.get((x, y), "none of these")
    if "Which way" in prompt:
        return "across" if others[-1][1] == y else "up and down"
    across, down = abs(others[0][0] - x), abs(others[0][1] - y)
    if across == right - left or down == bottom - top:
        return "on opposite edges of the blue"
    return "next to each other" if across + down == 1 else "none of these"


def _about_the_holes(prompt, lit, leds):
    """The picture has the hidden row on top, and each row's pegs to the left of its keys."""
    pegs, top = leds.width // 2, int(bool(leds.code))
    first_guess = top + len(leds.rows) - 1
    if "In every row" in prompt:
        hues = ["red", *["blue"] * pegs, *["green"] * pegs]
        return "yes" if all(hue == hues[x] for (x, _), hue in lit.items()) else "no"
    if "Is only the row" in prompt:
        wanted = {(x, 0): "red" for x in range(pegs * top)}
        return "yes" if lit == wanted | {(x, first_guess): "blue" for x in range(pegs)} else "no"
    (left, y), (right, other_y) = min(lit), max(lit)
    if "one lit LED" in prompt:
        rows = {top - 1: "hidden row", top: "row of the last guess"}
        rows |= {first_guess: "row of the first guess", first_guess + 1: "row to type in"}
        return f"in the {rows[y]}" if y in rows else "none of these"
    if y != other_y or right - left != pegs - 1:
        return "none of these"
    if "Which holes" in prompt:
        return "one row's keys" if left else "one row's pegs"
    ends = {"the left one": (0, y), "the right one": (pegs - 1, y)}
    return next((end for end, place in ends.items() if lit.get(place) == "red"), "none of these")


class Person:
    """Runs the self-test on virtual time, on a rig that is wired as `wiring` says."""

    def __init__(self, settings="", wiring=None):
        self.settings = parse_settings(settings)
        self.clock = VirtualClock()
        self.wiring = self.settings if wiring is None else parse_settings(wiring)
        self.rig = Rig(self.wiring, self.clock, seed=1)
        self.rig.panel.on_frame = self._measure
        self.prompts, self.peak_milliamps = [], 0
        self.dead, self.bridged, self.slips = set(), set(), {}
        self.keys = {}
        self.knob_turns, self.uses_keyboard = True, True
        self.session = None

    def begin(self):
        bench = Bench(self.settings, self.rig.hardware, lambda: None)
        self.session = Session(bench, self.prompts.append)
        self.wait(100)

    def run(self, until=None):
        """Follows the prompts to the end, or to the first that holds `until`."""
        if not self.session:
            self.begin()
        for _ in range(500):
            prompt = self.prompts[-1] if self.prompts else ""
            if self.session.is_over or (until and until in prompt):
                return self.session.findings
            self._follow(prompt)
        raise AssertionError(f"the test goes round in circles at {prompt!r}")

    def wait(self, milliseconds):
        until_ms = self.clock() + milliseconds
        while (due_ms := self._poll()) is not None and due_ms <= until_ms:
            self.clock.now_ms = max(self.clock(), due_ms)
        self.clock.now_ms = until_ms

    def type(self, line):
        self.session.type(line)
        self.wait(500)

    def tap(self, name):
        for down in (True, False):
            for each in self.bridged if name in self.bridged else {name} - self.dead:
                self.rig.switches.move(Control(each), down)
            self.wait(60 if down else 500)

    def press_key_for(self, use):
        """Presses the key that `keys` gives, or else the pad's own, or says that there is none."""
        hand = self.rig.switches
        if not (key := self.keys.get(use, hand.pins.get(use))):
            self.type("\n")
            return
        for down in (True, False):
            hand.move_key(key, down)
            self.wait(60 if down else 500)

    def notes_heard(self):
        self.wait(2000)
        notes = [hertz for _, hertz in self.rig.buzzer.changes if hertz]
        self.rig.buzzer.changes.clear()
        return notes

    def _pixels_seen(self, prompt):
        """Once told to, a person overlooks the light that the stray LED should not have."""
        panel = self.rig.panel
        if "whichever colour fits" in prompt:
            panel.latched = bytes([panel.latched[0] & 0x7F]) + panel.latched[1:]
        return panel.pixels

    def _follow(self, prompt):
        if asked := re.search(r"key for (\w+)", prompt):
            self.press_key_for(asked[1])
        elif asked := re.search(r"(?:^Press|read as) (\w+)", prompt):
            self.tap(self.slips.pop(asked[1], asked[1]))
            if asked[1] in self.dead:
                self.type("\n") if self.uses_keyboard else self.wait(20_000)
        elif "Turn the knob" in prompt:
            self.rig.switches.turn(4 * self.knob_turns)
            self.wait(3500 if self.knob_turns else 20_000)
        elif "1." in prompt:
            self._choose(prompt)
        else:
            self.wait(1000)

    def _choose(self, prompt):
        self.wait(50)
        if "Did you hear" in prompt:
            label = "yes" if len(self.notes_heard()) == 3 else "no"
        else:
            label = answer(prompt, self._pixels_seen(prompt), self.wiring.leds)
        number = re.search(rf"(\d+)\. {label}$", prompt, re.M)[1]
        self.type(f"{number}\n") if self.uses_keyboard else self.tap(f"slot{number}")

    def _poll(self):
        self.rig.poll(self.clock())
        self.session.poll(self.clock())
        return (
            None if self.session.is_over else earliest(self.rig.deadline(), self.session.deadline())
        )

    def _measure(self):
        drawn = milliamps(self.rig.panel.pixels, self.wiring.leds.led_type)
        self.peak_milliamps = max(self.peak_milliamps, drawn)
