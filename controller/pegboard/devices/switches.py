"""The settings of buttons that are switches on pins, whether a Pi's or a Pico's."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal

from pydantic import StrictBool
from pydantic.dataclasses import dataclass

from pegboard.devices.needs import Header, Pin
from pegboard.devices.sections import NO_EXTRA_KEYS, ButtonsSection, Word, as_word
from pegboard.play.controls import ARROWS, Scheme


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class SwitchesSection(ButtonsSection):
    """Buttons whose sources are the pins of `header`."""

    header: ClassVar[Header]
    kit_pins: ClassVar[Mapping[str, Any]]
    """The defaults of the `full` scheme. The other schemes take the pins of its slots and `ok`."""

    active: Word[Literal["low", "high"]] = "low"
    encoder_half_step: StrictBool = False
    encoder_quarter_step: StrictBool = False

    def __post_init__(self) -> None:
        for pin in self.needed_pins if self.is_active_high else ():
            if pin.number in self.header.pulled_up:
                raise ValueError(
                    f"{pin.user} is {pin}, which the {self.header.board} always pulls up, so it "
                    'cannot be used with buttons.active = "high". Move it to another pin'
                )

    @classmethod
    def defaults_for(cls, table: Mapping[str, Any], has_i2c: bool = False) -> dict[str, Any]:
        row, ok = cls.kit_pins["slots"], cls.kit_pins["ok"]
        # The pins that are always pulled up are I2C's.
        if ok in cls.header.pulled_up and (has_i2c or as_word(table.get("active")) == "high"):
            ok = row[-1]
        match as_word(table.get("scheme")):
            case Scheme.CYCLE:
                return {"slots": row[:4], "ok": ok}
            case Scheme.KNOB:
                return {"encoder": row[1:3], "ok": ok}
            case Scheme.COLOURS:
                return {"colours": row[:6]}
            case Scheme.ARROWS:
                return {**dict(zip(map(str, ARROWS), row, strict=False)), "ok": ok}
        return {**cls.kit_pins, **({"colours": ()} if table.get("encoder") else {})}

    @classmethod
    def read_source(cls, typed: Any) -> int:
        if str(typed).upper().startswith(("KEY_", "BTN_", "ABS_")):
            raise ValueError('names a key, which needs buttons.driver = "evdev"')
        if type(typed) is not int:
            raise ValueError("must give each pin as a whole number, without quotes")
        return typed

    def source_name(self, source: int) -> str:
        return self.header.pin_name(source)

    @property
    def is_active_high(self) -> bool:
        return self.active == "high"

    @property
    def steps_per_click(self) -> int:
        """The quadrature steps from one detent to the next: 4, 2 or 1."""
        return 1 if self.encoder_quarter_step else 2 if self.encoder_half_step else 4

    @property
    def needed_pins(self) -> tuple[Pin, ...]:
        return tuple(Pin(self.header, pin, key, is_input=True) for key, pin in self._keys())

    def _keys(self) -> Iterator[tuple[str, int]]:
        for control, pin in self.pins.items():
            group = "slots" if control.hole is not None else "colours" if control.colour else None
            yield f"buttons.{group} ({control})" if group else f"buttons.{control}", pin
        for contact, pin in zip("AB", self.encoder or (), strict=False):
            yield f"buttons.encoder ({contact})", pin
