"""The settings of a keyboard or a pad, and the devices and keys that they come to."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from pydantic.dataclasses import dataclass

from pegboard.devices.evdev.keymaps import DEFAULTS, Keymap, Table, default_keymap, own_scheme
from pegboard.devices.evdev.keys import read_key
from pegboard.devices.evdev.listing import Kind, Node, names_number_pad
from pegboard.devices.sections import NO_EXTRA_KEYS, ButtonsSection, Text, Word
from pegboard.play.controls import Control, Keypad, Scheme


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class EvdevSection(ButtonsSection):
    """Until a device is found, `pins` and `keypad` are those of the `likely_kind`."""

    scheme: Word[Scheme] | None = None  # type: ignore[assignment]
    device: Text | None = None

    def __post_init__(self) -> None:
        uses = Counter([*super().pins.values(), *(self.encoder or ())])
        if twice := [key for key, count in uses.items() if count > 1]:
            raise ValueError(f"[buttons] names {twice[0]} twice. Give each control its own key")

    @classmethod
    def read_source(cls, typed: Any) -> str:
        return read_key(typed)

    @property
    def pins(self) -> dict[Control, str]:
        keymap = self.likely_keymap
        return {control: keymap.keys_for(control)[0] for control in keymap.keypad.buttons}

    @property
    def keypad(self) -> Keypad:
        return self.likely_keymap.keypad

    @property
    def named(self) -> Table:
        """The keys that the settings name."""
        buttons = {key: control for control, key in super().pins.items()}
        return {**buttons, **dict(zip(self.encoder or (), (-1, 1), strict=False))}

    @property
    def likely_kind(self) -> Kind:
        """The kind of device that the settings suggest."""
        name, keys = (self.device or "").casefold(), self.named
        if "sense" in name.replace("dualsense", ""):
            return Kind.JOYSTICK
        if names_number_pad(name) or (keys and all(key.startswith("KEY_KP") for key in keys)):
            return Kind.NUMBER_PAD
        if "keyboard" in name or any(key.startswith("KEY_") for key in keys):
            return Kind.KEYBOARD
        if keys or self.scheme is None:
            return Kind.GAMEPAD
        kinds = (Kind.GAMEPAD, Kind.NUMBER_PAD, Kind.KEYBOARD)
        return next(kind for kind in kinds if self.scheme in DEFAULTS[kind])

    @property
    def likely_keymap(self) -> Keymap:
        kind = self.likely_kind
        return self._only_named or default_keymap(kind, self.scheme or own_scheme(kind), self.named)

    def keymaps_of(self, node: Node) -> tuple[Keymap, ...]:
        """The ways to play on a device, its main one first, or none if it lacks the keys.

        A keyboard's number block is a number pad, as many number pads pass for keyboards.
        """
        if keymap := self._only_named:
            return (keymap,) if node.keys.intersection(keymap.uses) else ()
        found = [self._fitting(node.kind, node.keys)]
        if node.kind is Kind.KEYBOARD:
            block = frozenset(key for key in node.keys if key.startswith("KEY_KP"))
            found.insert(
                self.likely_kind is not Kind.NUMBER_PAD, self._fitting(Kind.NUMBER_PAD, block)
            )
        return tuple(filter(None, found))

    def choose(self, nodes: Iterable[Node], takes_keyboards: bool) -> list[Node]:
        """The devices to play on, the best first. An unnamed keyboard is the last resort."""
        able = [node for node in nodes if self.keymaps_of(node)]
        able.sort(key=lambda node: list(Kind).index(node.kind))
        if self.device:
            return [node for node in able if node.is_called(self.device)]
        keyboards = [node for node in able if node.kind is Kind.KEYBOARD and takes_keyboards]
        return [node for node in able if node.is_pad] or keyboards

    @property
    def _only_named(self) -> Keymap | None:
        """The named keys alone, if they are enough for a scheme."""
        schemes = [self.scheme] if self.scheme else list(Scheme)
        keymaps = (Keymap(scheme, self.named) for scheme in schemes)
        return next((keymap for keymap in keymaps if keymap.is_whole), None)

    def _fitting(self, kind: Kind, keys: frozenset[str]) -> Keymap | None:
        """A device with too few keys for the scheme in the settings keeps its own."""
        schemes = (self.scheme or own_scheme(kind), own_scheme(kind))
        keymaps = (default_keymap(kind, scheme, self.named, keys) for scheme in schemes)
        return next((keymap for keymap in keymaps if keymap.is_whole), None)
