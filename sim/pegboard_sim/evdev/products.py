"""Keyboards and pads, as they describe themselves to the kernel."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from string import ascii_uppercase, digits
from typing import NamedTuple, Self

from pegboard.devices.evdev.keys import NUM_LOCK


class Axis(NamedTuple):
    low: int
    rest: int
    high: int


@dataclass(frozen=True, slots=True)
class Product:
    """`wraps_digits` is a number pad that presses Num Lock before and after every digit."""

    name: str
    keys: frozenset[str]
    axes: Mapping[str, Axis] = field(default_factory=dict)
    wraps_digits: bool = False

    def with_keys(self, keys: Iterable[str]) -> Self:
        ends = {key for key in keys if key.startswith("ABS_")}
        axes = {**{end[:-1]: _BYTE for end in ends}, **self.axes}
        return replace(self, keys=self.keys.union(keys) - ends, axes=axes)


def _named(prefix: str, names: str) -> frozenset[str]:
    return frozenset(prefix + name for name in names.split())


_BYTE, _HAT, _STICK = Axis(0, 127, 255), Axis(-1, 0, 1), Axis(-32768, 0, 32767)
_ARROWS = "LEFT RIGHT UP DOWN"
_NUMBER_BLOCK = _named("KEY_KP", f"{' '.join(digits)} ENTER DOT SLASH ASTERISK MINUS PLUS")
_TYPING = _named("KEY_", " ".join(ascii_uppercase + digits))
_EDITING = _named("KEY_", f"{_ARROWS} ENTER SPACE ESC BACKSPACE HOME END LEFTCTRL LEFTALT")

KEYBOARD = Product("USB Keyboard", _TYPING | _EDITING | _NUMBER_BLOCK | {NUM_LOCK})
NUMBER_PAD = Product("USB Number Pad", _NUMBER_BLOCK | {NUM_LOCK}, wraps_digits=True)
GAMEPAD = Product(
    "Wireless Controller",
    _named("BTN_", "SOUTH EAST NORTH WEST TL TR SELECT START"),
    {"ABS_X": _STICK, "ABS_Y": _STICK, "ABS_HAT0X": _HAT, "ABS_HAT0Y": _HAT},
)
ARCADE_ENCODER = Product(
    "DragonRise Inc.   Generic   USB  Joystick  ",
    _named("BTN_", "TRIGGER THUMB THUMB2 TOP TOP2 PINKIE BASE BASE2 BASE3 BASE4 BASE5 BASE6"),
    {"ABS_X": _BYTE, "ABS_Y": _BYTE, "ABS_Z": _BYTE},
)
SENSE_HAT = Product("Raspberry Pi Sense HAT Joystick", _named("KEY_", f"{_ARROWS} ENTER"))
MAINLINE_SENSE_HAT = replace(SENSE_HAT, keys=_named("BTN_DPAD_", _ARROWS) | {"BTN_SELECT"})
# A Pi has this for a TV's remote, whether or not there is a TV.
HDMI_REMOTE = Product("vc4-hdmi-0", _named("KEY_", f"{_ARROWS} ENTER OK EXIT PLAY STOP"))
