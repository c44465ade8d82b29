"""What the test of any display asks: its colours, and whether every LED lights.

The patterns address the chain itself, so they hold whatever the settings say about the wiring.
"""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import TypeVar

from pegboard.devices.base import Remedy
from pegboard.devices.chain import ChainSection, ColourOrder
from pegboard.devices.sections import LedsSection
from pegboard.display.look import Look, dim
from pegboard.display.panel_map import GAP
from pegboard.setup.selftest.dialogue import Dialogue, Findings, Pattern, Prompter

T = TypeVar("T")

RED, GREEN, BLUE = Look(1, 0, 0), Look(0, 1, 0), Look(0, 0, 1)
BACKGROUND = dim(BLUE, 0.15)
_WHITE = Look(0.3, 0.3, 0.3)

_DARK = (
    "The panel stays dark. Check its supply and fuse, the common ground, and that the data wire "
    "goes through the level shifter to DIN, not DOUT."
)
_GARBLED = (
    "The LEDs misread their data. Run pegboard doctor, and check the level shifter and the common "
    'ground. Try another leds.driver. RGBW LEDs need a leds.colour_order such as "grbw".'
)
_UNREACHED = "The display does not show all that it is sent. Run pegboard doctor."
_OTHER_COLOUR = "The display shows red as another colour. Set its colour order in its own settings."
_BAD_LEDS = "An LED that is dark or tinted among the rest is faulty. Replace it."
_FADING = (
    "LEDs that fade to yellow or red lack voltage. Feed 5 V and ground to the chain's far end too."
)
_IGNORE_STRAY = "Count the LED that stays lit as whichever colour fits. "


class LedFault(Exception):
    """What was seen needs a person to put it right."""


class LedTest(ABC):
    partly_lit: str
    """The fault of a display that is only partly lit."""

    def __init__(self, leds: LedsSection, prompter: Prompter, findings: Findings) -> None:
        self._settings, self._prompter, self._findings = leds, prompter, findings
        # Each colour that is really lit, by the colour that the settings mean.
        self._lit_by = {name: name for name in "rgb"}

    def run(self, stray_led: Remedy | None) -> Dialogue[None]:
        try:
            if stray_led:
                yield from self._check_first_led(stray_led)
            found = yield from self._find_wiring()
            self._note(found)
            yield from self._check_every_led(found)
        except LedFault as fault:
            self._findings.faults.append(str(fault))

    @abstractmethod
    def _find_wiring(self) -> Dialogue[LedsSection]: ...

    @abstractmethod
    def _note(self, found: LedsSection) -> None:
        """Adds to the findings whatever differs from the settings."""

    def _check_first_led(self, remedy: Remedy) -> Dialogue[None]:
        options: dict[str, bool | LedFault] = {
            "yes": True,
            "one is lit, most likely green": False,
            "several are lit": LedFault(_GARBLED),
        }
        if (yield from self._ask("Is every LED dark, even the first in the chain?", {}, options)):
            return
        self._prompter = replace(self._prompter, preface=_IGNORE_STRAY)
        if remedy.driver:
            self._findings.differences.append(remedy.text)
            self._findings.changes["leds", "driver"] = remedy.driver
        else:
            self._findings.faults.append(remedy.text)

    def _with_colour_order(self, leds: LedsSection) -> Dialogue[LedsSection]:
        if not isinstance(leds, ChainSection):
            yield from self._check_red()
            return leds
        self._lit_by = {name: name for name in "rgb"}
        # One colour twice may be a slip of the finger, so it is asked once more.
        for preface in ("", "That was the same colour twice. "):
            first = yield from self._colour_of(RED, f"{preface}What colour are all the LEDs?")
            second = yield from self._colour_of(GREEN, "What colour have they changed to?")
            if first != second:
                break
        else:
            raise LedFault(_GARBLED)
        (third,) = set("rgb") - {first, second}
        self._lit_by = {"r": first, "g": second, "b": third}
        order = "".join(self._lit_by.get(channel, channel) for channel in leds.colour_order)
        return replace(leds, colour_order=ColourOrder(order))

    def _check_red(self) -> Dialogue[None]:
        """Checks a display that sees to its own wires and colours."""
        options = {
            "yes": None,
            "they are dark": LedFault(_UNREACHED),
            "only part is lit": LedFault(_UNREACHED),
            "they have another colour": LedFault(_OTHER_COLOUR),
        }
        everything = dict.fromkeys(range(self._settings.panel_map.length), RED)
        return self._ask("Are the LEDs lit red, all of them?", everything, options)

    def _colour_of(self, look: Look, question: str) -> Dialogue[str]:
        options: dict[str, str | LedFault] = {
            "red": "r",
            "green": "g",
            "blue": "b",
            "they are dark": LedFault(_DARK),
            "only part is lit": LedFault(self.partly_lit),
            "white, mixed or flickering": LedFault(_GARBLED),
        }
        everything = dict.fromkeys(range(self._settings.panel_map.length), look)
        return self._ask(question, everything, options)

    def _check_every_led(self, leds: LedsSection) -> Dialogue[None]:
        options = {
            "yes": None,
            "one or a few are dark or tinted": LedFault(_BAD_LEDS),
            "they are dark from some point on": LedFault(self.partly_lit),
            "they fade to yellow or red": LedFault(_FADING),
        }
        everything = {led: _WHITE for led in leds.panel_map.leds if led != GAP}
        return self._ask("Last of all: are all the LEDs lit alike?", everything, options)

    def _is_so(self, question: str, pattern: Pattern) -> Dialogue[bool]:
        return self._ask(question, pattern, {"yes": True, "no": False})

    def _ask(
        self, question: str, pattern: Pattern, options: dict[str, T | LedFault]
    ) -> Dialogue[T]:
        """Shows a pattern in its true colours, as far as they are known, and asks about it."""
        channels = ["rgb".index(name) for name in self._lit_by.values()]
        shown = {led: Look(*(look[each] for each in channels)) for led, look in pattern.items()}
        answer = yield from self._prompter.choose(question, shown, options)
        if isinstance(answer, LedFault):
            raise answer
        return answer


def described_colours(leds: LedsSection) -> str:
    if isinstance(leds, ChainSection):
        return f", and takes its colours as {leds.colour_order}"
    return ""
