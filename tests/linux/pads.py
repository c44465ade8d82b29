"""Keyboards and pads that uinput makes. The codes are those of the kernel's input-event-codes.h."""

from dataclasses import dataclass

from tests.linux.board import Board

EV_KEY, EV_ABS = 1, 3
ABS_X, ABS_Y, ABS_Z = 0, 1, 2
KEY_ENTER, KEY_LEFTCTRL, KEY_A, KEY_C, KEY_NUMLOCK, KEY_KPENTER = 28, 29, 30, 46, 69, 96
BTN_TRIGGER = 288
REST = 127


@dataclass(frozen=True)
class Product:
    """`controls` has each one's event: its type, its code, and its values down and up."""

    name: str
    keys: tuple
    controls: dict
    axes: tuple = ()
    wraps_digits: bool = False


def _keys(digits, ok):
    codes = {f"colour{n}": code for n, code in enumerate(digits, start=1)} | {"ok": ok}
    return {control: (EV_KEY, code, 1, 0) for control, code in codes.items()}


KEYBOARD = Product("Plain USB Keyboard", tuple(range(1, 128)), _keys(range(2, 8), KEY_ENTER))
NUMBER_PAD = Product(
    "HID 05a4:9759",
    (KEY_NUMLOCK, 55, *range(71, 84), KEY_KPENTER, 98),
    _keys((79, 80, 81, 75, 76, 77), KEY_KPENTER),
    wraps_digits=True,
)
CHEAP_GAMEPAD = Product(
    "USB  Gamepad          ",
    tuple(range(BTN_TRIGGER, BTN_TRIGGER + 12)),
    {
        "right": (EV_ABS, ABS_X, 255, REST),
        "up": (EV_ABS, ABS_Y, 0, REST),
        "ok": (EV_KEY, BTN_TRIGGER, 1, 0),
    },
    axes=(ABS_X, ABS_Y, ABS_Z),
)


class PadBoard(Board):
    """A board that is played from whatever was plugged in last."""

    def plug(self, product):
        self.product = product
        self.device = self.call("plug", product.name, product.keys, product.axes)
        self.call("perform", [[self.device, EV_ABS, axis, REST] for axis in product.axes])

    def plug_and_wait(self, product):
        self.plug(product)
        self.until(lambda: self.status["health"]["ok"], 10)

    @property
    def faults(self):
        return self.call("get", "/healthz")[1]

    def stroke(self, key):
        return [[self.device, EV_KEY, key, 1], [self.device, EV_KEY, key, 0]]

    def edges(self, control):
        event_type, code, *values = self.product.controls[control]
        return [[self.device, event_type, code, value] for value in values]

    def tap(self, *controls, seconds=0.06):
        steps = []
        for control in controls:
            is_wrapped = self.product.wraps_digits and control.startswith("colour")
            wrap = self.stroke(KEY_NUMLOCK) if is_wrapped else []
            down, up = self.edges(control)
            steps += [*wrap, down, seconds, up, *wrap, 0.06]
        self.call("perform", steps)

    def type(self, code):
        if "colour1" in self.product.controls:
            super().type(code)
            return
        for hole, peg in enumerate(code):
            self.tap(*["right"] * bool(hole), *["up"] * int(peg))
