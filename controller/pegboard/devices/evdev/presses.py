"""Turns the keys of any number of devices into the board's inputs."""

from collections.abc import Iterable, Sequence

from pegboard.devices.evdev.keymaps import Keymap, Use
from pegboard.devices.evdev.reader import Stroke
from pegboard.play.controls import Control, Down, FoundDown, Input, Keypad, KeypadChanged, Turn, Up

# A key that is pressed with one of these is meant for the computer, as Ctrl-C is.
_MODIFIERS = frozenset(
    f"KEY_{side}{name}" for side in ("LEFT", "RIGHT") for name in ("CTRL", "ALT", "META")
)


class Presses:
    """Collects `inputs`. A control is down while any of its keys is, on any device."""

    def __init__(self, keypad: Keypad) -> None:
        self.inputs: list[Input] = []
        self._keypad = keypad
        self._held: dict[tuple[str, str], Use | None] = {}
        self._latest_ms = 0

    def offer(self, keypad: Keypad) -> None:
        if keypad != self._keypad:
            self._keypad = keypad
            self.inputs.append(KeypadChanged(keypad))

    def find_down(self, path: str, keymaps: Sequence[Keymap], keys: Iterable[str]) -> None:
        """Takes a device's keys to be just these, and cancels the gestures under way."""
        self._held = {place: use for place, use in self._held.items() if place[0] != path}
        for key in keys:
            keymap = _keymap_with(key, keymaps)
            self._held[path, key] = keymap.uses[key] if keymap else None
        controls = (use for use in self._held.values() if isinstance(use, Control))
        self.inputs.append(FoundDown(frozenset(controls)))

    def take(self, path: str, keymaps: Sequence[Keymap], stroke: Stroke) -> None:
        self._latest_ms = max(self._latest_ms, stroke.at_ms)
        if stroke.down:
            self._press(path, stroke.key, _keymap_with(stroke.key, keymaps))
            return
        use = self._held.pop((path, stroke.key), None)
        if isinstance(use, Control) and use not in self._held.values():
            self.inputs.append(Up(use, self._latest_ms))

    def _press(self, path: str, key: str, keymap: Keymap | None) -> None:
        is_shortcut = any(self._held.get((path, each), True) is None for each in _MODIFIERS)
        if keymap is None or is_shortcut:
            self._held[path, key] = None
            return
        self.offer(keymap.keypad)
        use = keymap.uses[key]
        if not isinstance(use, Control):
            self.inputs.append(Turn(use, self._latest_ms))
        elif use not in self._held.values():
            self.inputs.append(Down(use, self._latest_ms))
        self._held[path, key] = use


def _keymap_with(key: str, keymaps: Sequence[Keymap]) -> Keymap | None:
    return next((keymap for keymap in keymaps if key in keymap.uses), None)
