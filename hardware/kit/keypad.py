"""The buttons' caps. The lid and the overlay follow the switches on the circuit board."""

from dataclasses import dataclass

from hardware.kit.board import BOARD, Part, Point
from pegboard.play.controls import COLOURS, SLOTS, Control

_CAP_SIZES = {
    **dict.fromkeys(SLOTS, (7, 7)),
    **dict.fromkeys(COLOURS, (12, 12)),
    **dict.fromkeys((Control.MENU, Control.HINT, Control.COPY, Control.OK), (24, 11)),
}


@dataclass(frozen=True, slots=True)
class Key:
    """A button: what it does, and its cap's size."""

    control: Control
    width: float
    depth: float

    @property
    def switch(self) -> Part:
        return BOARD.part_marked(self.control.upper())

    @property
    def centre(self) -> Point:
        return self.switch.centre


def layout(*, encoder: bool = False) -> list[Key]:
    every = (Key(control, *size) for control, size in _CAP_SIZES.items())
    return [key for key in every if not (encoder and key.control.colour)]


def encoder_shaft() -> Point:
    """The shaft stands midway between the encoder's two mounting lugs."""
    (x1, y1), (x2, y2) = (pad.at for pad in BOARD.parts["ENC1"].pads if pad.number == "MP")
    return (x1 + x2) / 2, (y1 + y2) / 2
