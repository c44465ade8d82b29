"""Which key is which control, on each kind of device and in each scheme."""

from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from functools import cached_property

from pegboard.devices.evdev.listing import Kind
from pegboard.devices.sections import NEEDED_BUTTONS
from pegboard.play.controls import ARROWS, COLOURS, SLOTS, Control, Keypad, Scheme

Use = Control | int
"""What a key does: it is a button, or one click of a knob, -1 or 1."""

Table = Mapping[str, Use]


@dataclass(frozen=True)
class Keymap:
    """A scheme and its keys. Several keys may have one use."""

    scheme: Scheme
    uses: Table

    @cached_property
    def keypad(self) -> Keypad:
        uses = set(self.uses.values())
        return Keypad(self.scheme, tuple(each for each in Control if each in uses), 1 in uses)

    @property
    def is_whole(self) -> bool:
        """Whether it has all that its scheme needs."""
        has_buttons = set(NEEDED_BUTTONS[self.scheme]).issubset(self.keypad.buttons)
        return has_buttons and (self.keypad.has_encoder or self.scheme is not Scheme.KNOB)

    def keys_for(self, use: Use) -> list[str]:
        return [key for key, each in self.uses.items() if each == use]


def _row(uses: Iterable[Use], prefix: str, keys: Iterable[str]) -> dict[str, Use]:
    return {f"{prefix}{key}": use for use, key in zip(uses, keys, strict=False)}


def _all(use: Use, *keys: str) -> dict[str, Use]:
    return dict.fromkeys(keys, use)


def _turning(table: Table) -> Table:
    """Makes left and right turn a knob."""
    clicks: dict[Use, Use] = {Control.LEFT: -1, Control.RIGHT: 1}
    return {key: clicks.get(use, use) for key, use in table.items()}


_DIGITS = "1234567890"
_DIRECTIONS = ("LEFT", "RIGHT", "UP", "DOWN")
_ARROW_KEYS = _row(ARROWS, "KEY_", _DIRECTIONS)
_DIRECTION_PAD = _row(ARROWS, "BTN_DPAD_", _DIRECTIONS)

_KEYBOARD = {
    **_row(COLOURS, "KEY_", _DIGITS),
    **_row(SLOTS, "KEY_", "QWERTYU"),
    **_ARROW_KEYS,
    **_all(Control.OK, "KEY_ENTER", "KEY_SPACE"),
    **_all(Control.MENU, "KEY_M", "KEY_ESC"),
    "KEY_BACKSPACE": Control.BACK,
    "KEY_C": Control.COPY,
    "KEY_H": Control.HINT,
}

# Some number pads send these in place of the keys of a keyboard's number block.
_NUMBER_PAD_TWINS = {
    **{f"KEY_{digit}": f"KEY_KP{digit}" for digit in _DIGITS},
    "KEY_END": "KEY_KP1",
    "KEY_DOWN": "KEY_KP2",
    "KEY_PAGEDOWN": "KEY_KP3",
    "KEY_LEFT": "KEY_KP4",
    "KEY_RIGHT": "KEY_KP6",
    "KEY_HOME": "KEY_KP7",
    "KEY_UP": "KEY_KP8",
    "KEY_PAGEUP": "KEY_KP9",
    "KEY_INSERT": "KEY_KP0",
    "KEY_DELETE": "KEY_KPDOT",
    "KEY_BACKSPACE": "KEY_KPDOT",
    "KEY_ENTER": "KEY_KPENTER",
}


def _number_pad(digits: Table) -> Table:
    block = {
        **digits,
        "KEY_KPENTER": Control.OK,
        "KEY_KPSLASH": Control.LEFT,
        "KEY_KPASTERISK": Control.RIGHT,
        "KEY_KPDOT": Control.BACK,
        "KEY_KPMINUS": Control.HINT,
        "KEY_KPPLUS": Control.COPY,
    }
    return block | {key: block[twin] for key, twin in _NUMBER_PAD_TWINS.items() if twin in block}


_NUMBER_ARROWS = _number_pad(_row((*ARROWS, Control.OK), "KEY_KP", "46825"))

_STICKS = {
    **_DIRECTION_PAD,
    **_row(ARROWS, "ABS_HAT0", ("X-", "X+", "Y-", "Y+")),
    **_row(ARROWS, "ABS_", ("X-", "X+", "Y-", "Y+")),
}
# An arcade encoder claims twelve buttons, however few are wired. So `BTN_TRIGGER` and its
# neighbours stand for nothing that a player must be able to reach, but for `ok`.
_GAMEPAD = {
    **_STICKS,
    **_all(Control.OK, "BTN_SOUTH", "BTN_TRIGGER", "BTN_THUMB"),
    **_all(Control.BACK, "BTN_EAST", "BTN_THUMB2"),
    "BTN_WEST": Control.COPY,
    "BTN_NORTH": Control.HINT,
    "BTN_START": Control.MENU,
}
_JOYSTICK = {
    **_ARROW_KEYS,
    **_DIRECTION_PAD,
    **_all(Control.OK, "KEY_ENTER", "BTN_SELECT", "KEY_OK", "KEY_SELECT"),
}

# A kind's own scheme comes first. Its table also serves for the schemes that are not listed.
DEFAULTS: dict[Kind, dict[Scheme, Table]] = {
    Kind.KEYBOARD: {Scheme.FULL: _KEYBOARD, Scheme.KNOB: _turning(_KEYBOARD)},
    Kind.NUMBER_PAD: {
        Scheme.COLOURS: _number_pad(_row(COLOURS, "KEY_KP", _DIGITS)),
        Scheme.CYCLE: _number_pad(_row(SLOTS, "KEY_KP", _DIGITS)),
        Scheme.ARROWS: _NUMBER_ARROWS,
        Scheme.KNOB: _turning(_NUMBER_ARROWS),
    },
    Kind.GAMEPAD: {Scheme.ARROWS: _GAMEPAD, Scheme.KNOB: _turning(_GAMEPAD)},
    Kind.JOYSTICK: {Scheme.ARROWS: _JOYSTICK, Scheme.KNOB: _turning(_JOYSTICK)},
}


def own_scheme(kind: Kind) -> Scheme:
    return next(iter(DEFAULTS[kind]))


def default_keymap(
    kind: Kind, scheme: Scheme, named: Table, keys: AbstractSet[str] | None = None
) -> Keymap:
    """A kind's keys, with the `named` ones in place of its own. `keys` are all that it has."""

    def present(table: Table) -> dict[str, Use]:
        return {key: use for key, use in table.items() if keys is None or key in keys}

    named = present(named)
    replaced = set(named.values())
    replaced.update(*(group for group in (SLOTS, COLOURS) if replaced.intersection(group)))
    usual = present(DEFAULTS[kind].get(scheme) or DEFAULTS[kind][own_scheme(kind)])
    return Keymap(scheme, {key: use for key, use in usual.items() if use not in replaced} | named)
