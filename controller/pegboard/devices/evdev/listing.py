"""Lists the machine's event devices, and tells their kinds apart.

The list comes from /proc, so no device is opened to find out what it is, and one that this user may
not open is still seen.
"""

import re
import struct
from dataclasses import dataclass
from enum import StrEnum, auto
from string import ascii_uppercase

from pegboard.devices.evdev.keys import EV_ABS, EV_KEY, all_keys_of
from pegboard.devices.host import Host

LISTING = "/proc/bus/input/devices"
WORD_BITS = 8 * struct.calcsize("l")

_LETTERS = frozenset(f"KEY_{letter}" for letter in ascii_uppercase)
_NAMED_FOR_NUMBERS = re.compile(r"key ?pad|num(ber)? ?pad|numeric|ten ?key", re.IGNORECASE)
_JOYSTICK_KEYS = 5


class Kind(StrEnum):
    """In the order in which they are preferred."""

    NUMBER_PAD = auto()
    GAMEPAD = auto()
    KEYBOARD = auto()
    JOYSTICK = auto()
    """Four directions and a push, like the Sense HAT's. Also any device of no other kind."""


@dataclass(frozen=True, slots=True)
class Node:
    """An event device. One product may have several."""

    path: str
    name: str
    keys: frozenset[str]

    @property
    def kind(self) -> Kind:
        # Many number pads claim every key of a keyboard, and only their name tells.
        if self.keys >= _LETTERS and not names_number_pad(self.name):
            return Kind.KEYBOARD
        if self.keys & {"BTN_SOUTH", "BTN_TRIGGER"}:
            return Kind.GAMEPAD
        if "KEY_KPENTER" in self.keys or self.keys >= _LETTERS:
            return Kind.NUMBER_PAD
        return Kind.JOYSTICK

    @property
    def is_pad(self) -> bool:
        """Says no of a keyboard, and of a TV's remote or media keys, which have arrows too."""
        if self.kind is Kind.JOYSTICK:
            return len(self.keys) == _JOYSTICK_KEYS
        return self.kind is not Kind.KEYBOARD

    @property
    def can_interrupt(self) -> bool:
        """Whether it could type Ctrl-C."""
        return "KEY_C" in self.keys and bool(self.keys & {"KEY_LEFTCTRL", "KEY_RIGHTCTRL"})

    def is_called(self, part: str) -> bool:
        return tidy(part).casefold() in self.name.casefold()


def list_nodes(host: Host) -> list[Node]:
    nodes = []
    for entry in (host.read(LISTING) or "").split("\n\n"):
        values = dict(re.findall(r"^\w: (\w+)=(.*)", entry, re.MULTILINE))
        if event := re.search(r"\bevent\d+", values.get("Handlers", "")):
            keys = all_keys_of(EV_KEY, _bits(values.get("KEY", "")))
            keys |= all_keys_of(EV_ABS, _bits(values.get("ABS", "")))
            name = tidy(values.get("Name", "")[1:-1])
            nodes.append(Node(f"/dev/input/{event[0]}", name, frozenset(keys)))
    return nodes


def names_number_pad(name: str) -> bool:
    return bool(_NAMED_FOR_NUMBERS.search(name))


def tidy(name: str) -> str:
    """Evens out the spaces that some makers pad a name with, and drops what cannot be printed."""
    return "".join(filter(str.isprintable, " ".join(name.split())))


def _bits(bitmap: str) -> list[int]:
    words = enumerate(int(word, 16) for word in reversed(bitmap.split()))
    return [
        at * WORD_BITS + bit for at, word in words for bit in range(WORD_BITS) if word >> bit & 1
    ]
