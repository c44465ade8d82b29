"""The needs and checks of keyboards and pads."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from pegboard.devices.base import Device, Driver, KeyChart, Wake
from pegboard.devices.checks import INSTALL, Check, Finding, Inspection, fault, join_groups_fix, ok
from pegboard.devices.evdev.keymaps import Keymap
from pegboard.devices.evdev.listing import Kind, Node, list_nodes
from pegboard.devices.evdev.section import EvdevSection
from pegboard.devices.hardware import Hardware
from pegboard.devices.host import Host
from pegboard.devices.needs import COMPILER, Library, Needs
from pegboard.words.language import Message

_GROUP = "input"
_EVDEV = Library("evdev", "evdev>=1.7", built_with=COMPILER)


class Evdev(Device):
    name = "evdev"
    buttons_section = EvdevSection
    known_as = ("keyboard", "keypad", "numpad", "gamepad", "joystick", "usb")
    examples: ClassVar[dict[str, str]] = {
        "buttons": '# device = "Keyboard"       # evdev: part of its name; unless set, any pad'
    }

    @property
    def needs(self) -> Needs:
        return Needs(groups=(_GROUP,), libraries=(_EVDEV,))

    @property
    def checks(self) -> Sequence[Check]:
        return [Check("keys", self._check_devices)]

    def key_charts(self, host: Host) -> Sequence[KeyChart]:
        buttons: EvdevSection = self.roles.buttons
        chosen = buttons.choose(list_nodes(host), takes_keyboards=True)
        charts = [_chart(node.name, buttons.keymaps_of(node)[0]) for node in chosen]
        likely = _chart(Message(f"key_chart.{buttons.likely_kind}", {}), buttons.likely_keymap)
        # One product may have several nodes that are alike.
        return list({chart.keypad: chart for chart in charts}.values()) or [likely]

    def open(self, hardware: Hardware, wake: Wake) -> Driver:
        from pegboard.devices.evdev.driver import EvdevButtons

        return EvdevButtons(self.roles.buttons, hardware, wake)

    def _check_devices(self, ctx: Inspection) -> Iterator[Finding]:
        buttons: EvdevSection = self.roles.buttons
        nodes = list_nodes(ctx.machine)
        chosen = buttons.choose(nodes, takes_keyboards=not ctx.is_for_service)
        if not chosen:
            yield _none_chosen(ctx, buttons, nodes)
        elif not (ctx.is_for_service or ctx.is_in_group(_GROUP)):
            fix = join_groups_fix([_GROUP], ctx.user_name)
            yield fault(f"{chosen[0].name} is closed to this user.", fix)
        elif closed := [node for node in chosen if ctx.denies_write(_GROUP, node.path)]:
            fix = f"Look for a udev rule that takes {closed[0].path}, or run {INSTALL}."
            yield fault(f"{closed[0].name} is closed to the group {_GROUP}.", fix)
        else:
            played = (f"{node.name} plays {buttons.keymaps_of(node)[0].scheme}" for node in chosen)
            yield ok(f"{'; '.join(dict.fromkeys(played))}.")


def _chart(device: str | Message, keymap: Keymap) -> KeyChart:
    keys = {control: keymap.keys_for(control) for control in keymap.keypad.buttons}
    return KeyChart(device, keymap.keypad, keys, keymap.keys_for(-1) + keymap.keys_for(1))


def _none_chosen(ctx: Inspection, buttons: EvdevSection, nodes: Sequence[Node]) -> Finding:
    able = [node for node in nodes if buttons.keymaps_of(node)]
    able.sort(key=lambda node: (not node.is_pad, node.kind is not Kind.KEYBOARD))
    names = " or ".join(dict.fromkeys(f'"{node.name}"' for node in able))
    naming = f", or set buttons.device = {names} in {ctx.settings_file}" if names else ""
    fix = f"Plug one in{naming}."
    if not buttons.device:
        return fault("No number pad, gamepad or joystick is plugged in.", fix)
    if any(node.is_called(buttons.device) for node in nodes):
        fix = f"Name its keys under [buttons] in {ctx.settings_file}."
        return fault(f'"{buttons.device}" lacks the keys for a scheme.', fix)
    return fault(f'No device has "{buttons.device}" in its name.', fix)
