"""A simulated keyboard or pad, of the kind that the settings suggest."""

from dataclasses import replace

from pegboard.devices.base import Roles
from pegboard.devices.evdev.kernel import Kernel
from pegboard.devices.evdev.keymaps import Use
from pegboard.devices.evdev.keys import NUM_LOCK
from pegboard.devices.evdev.listing import Kind
from pegboard.devices.evdev.section import EvdevSection
from pegboard.errors import InputError
from pegboard.play.controls import Control
from pegboard_sim.evdev import products
from pegboard_sim.evdev.kernel import SimulatedKernel
from pegboard_sim.evdev.products import Product
from pegboard_sim.twins.base import Bench, Twin

_PRODUCTS = {
    Kind.KEYBOARD: products.KEYBOARD,
    Kind.NUMBER_PAD: products.NUMBER_PAD,
    Kind.GAMEPAD: products.GAMEPAD,
    Kind.JOYSTICK: products.SENSE_HAT,
}


class EvdevTwin(Twin):
    plays = ("evdev",)

    def __init__(self, bench: Bench, roles: Roles) -> None:
        self.kernel = SimulatedKernel(bench.host, bench.clock)
        self.kernel.plug(products.HDMI_REMOTE)
        self.controls = self.hand = Hand(self.kernel, roles.buttons)
        bench.host.is_service = False
        bench.host.stand_ins[Kernel] = self.kernel.start


class Hand:
    """Works the keys of one device, `plugged`."""

    def __init__(self, kernel: SimulatedKernel, buttons: EvdevSection) -> None:
        self._kernel, self._keymap = kernel, buttons.likely_keymap
        self.plugged = kernel.plug(_product_for(buttons))
        keys = {control: self._key_for(control) for control in self._keymap.keypad.buttons}
        self.pins = {control: key for control, key in keys.items() if key}

    def move(self, control: Control, down: bool) -> None:
        if control not in self.pins:
            raise InputError(f"this build has no {control} button. Add its key to the settings.")
        self.move_key(self.pins[control], down)

    def turn(self, clicks: int) -> None:
        if not (key := self._key_for(1 if clicks > 0 else -1)):
            raise InputError("this build has no encoder. Set buttons.encoder in the settings.")
        for _ in range(abs(clicks)):
            self._tap(key)

    def move_key(self, key: str, down: bool) -> None:
        """Presses or releases a key, by the kernel's name for it."""
        product = self.plugged.product
        is_wrapped = product.wraps_digits and key[-1].isdigit()
        if is_wrapped and down:
            self._tap(NUM_LOCK)
        if axis := product.axes.get(key[:-1]):
            # A pad reports where its stick rests before it reports a push.
            self.plugged.send(key[:-1], axis.rest)
            end = axis.low if key.endswith("-") else axis.high
            self.plugged.send(key[:-1], end if down else axis.rest)
        else:
            self.plugged.send(key, int(down))
        if is_wrapped and not down:
            self._tap(NUM_LOCK)
        self._kernel.run_thread()

    def deadline(self) -> None:
        return None

    def poll(self, now_ms: int) -> None:
        """Does nothing, as a USB device takes out its own bounce."""

    def _tap(self, key: str) -> None:
        self.move_key(key, down=True)
        self.move_key(key, down=False)

    def _key_for(self, use: Use) -> str | None:
        product = self.plugged.product
        keys = self._keymap.keys_for(use)
        return next((key for key in keys if key in product.keys or key[:-1] in product.axes), None)


def _product_for(buttons: EvdevSection) -> Product:
    product = _PRODUCTS[buttons.likely_kind].with_keys(buttons.named)
    if buttons.device and buttons.device.casefold() not in product.name.casefold():
        return replace(product, name=buttons.device)
    return product
