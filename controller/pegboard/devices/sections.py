"""The keys of [buttons], [leds] and [buzzer] that all devices share.

A device extends a section with its own keys and defaults, and checks them in `__post_init__`,
where a `ValueError` holds the whole message, without its last full stop.
"""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StringConstraints,
    field_validator,
    model_validator,
)
from pydantic.dataclasses import dataclass

from pegboard.display.hand_wiring import map_of_holes
from pegboard.display.layouts import LayoutName
from pegboard.display.limiter import WS2812, LedType
from pegboard.display.panel_map import GAP, Corner, Order, PanelMap, Tile
from pegboard.engine import MAX_COLOURS, MAX_PEGS
from pegboard.engine.level import MAX_ROWS
from pegboard.play.choices import BRIGHTNESS_STEPS, KeyStyle, ThemeName
from pegboard.play.controls import ARROWS, COLOURS, SLOTS, Control, Keypad, Scheme
from pegboard.words import plain_word

MAX_LEDS = 4096
MIN_SIDE = 6
SINGLE_BUTTONS = tuple(control for control in Control if control not in SLOTS + COLOURS)
NEEDED_BUTTONS = {
    Scheme.FULL: (*SLOTS[:2], Control.OK, Control.COPY, Control.HINT, Control.MENU),
    Scheme.CYCLE: (*SLOTS[:4], Control.OK),
    Scheme.KNOB: (Control.OK,),
    Scheme.COLOURS: COLOURS[:6],
    Scheme.ARROWS: (*ARROWS, Control.OK),
}


def as_word(value: Any) -> Any:
    return plain_word(value) if isinstance(value, str) else value


_T = TypeVar("_T")
Word = Annotated[_T, BeforeValidator(as_word)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Side = Annotated[StrictInt, Field(ge=1, le=128)]
Count = Annotated[StrictInt, Field(ge=1)]
Led = Annotated[StrictInt, Field(ge=GAP, lt=MAX_LEDS)]
Milliamps = Annotated[StrictInt, Field(ge=1, le=250_000)]
Source = Any
"""Where a control's presses come from: a pin's number, or whatever its device has in its place."""

# Dataclasses, because `buttons.copy` would hide a method of pydantic's models. A section's
# validator is built when it is first used, so a device that is not chosen costs a start little.
NO_EXTRA_KEYS = ConfigDict(extra="forbid", defer_build=True)


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class ButtonsSection:
    """Where each control's presses come from. A control with no source is not fitted."""

    driver: str = ""
    scheme: Word[Scheme] = Scheme.FULL
    slots: Annotated[tuple[Source, ...], Field(max_length=MAX_PEGS)] = ()
    colours: Annotated[tuple[Source, ...], Field(max_length=MAX_COLOURS)] = ()
    ok: Source = None
    copy: Source = None
    menu: Source = None
    hint: Source = None
    left: Source = None
    right: Source = None
    up: Source = None
    down: Source = None
    back: Source = None
    power_off: Source = None
    encoder: tuple[Source, Source] | None = None

    @classmethod
    def defaults_for(cls, table: Mapping[str, Any], has_i2c: bool = False) -> dict[str, Any]:
        """The defaults that depend on other keys. `table` is as typed, and not yet checked."""
        return {}

    @classmethod
    def read_source(cls, typed: Any) -> Source:
        """Checks what was typed for one control. Raises `ValueError`, as in "must be a key"."""
        raise NotImplementedError

    def source_name(self, source: Source) -> str:
        return str(source)

    @property
    def pins(self) -> dict[Control, Source]:
        """Each button that the settings give a source."""
        singles = {control: getattr(self, control) for control in SINGLE_BUTTONS}
        return {
            **dict(zip(SLOTS, self.slots, strict=False)),
            **dict(zip(COLOURS, self.colours, strict=False)),
            **{control: source for control, source in singles.items() if source is not None},
        }

    @property
    def keypad(self) -> Keypad:
        """The controls that the device offers at the start."""
        return Keypad(self.scheme, tuple(self.pins), self.encoder is not None)

    @field_validator("slots", "colours", "encoder")
    @classmethod
    def _read_each(cls, typed: tuple[Any, ...] | None) -> tuple[Source, ...] | None:
        return typed and tuple(map(cls.read_source, typed))

    @field_validator(*map(str, SINGLE_BUTTONS))
    @classmethod
    def _read_one(cls, typed: Any) -> Source:
        return None if typed is None else cls.read_source(typed)


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class RowOfHoles:
    pegs: Annotated[tuple[StrictInt, ...], Field(min_length=2, max_length=MAX_PEGS)]
    keys: tuple[StrictInt, ...] = ()


def _is_row(typed: Any) -> bool:
    if isinstance(typed, dict):
        return typed.keys() - {"keys"} == {"pegs"}
    return isinstance(typed, RowOfHoles)


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class LedsSection:
    """A display whose LEDs are numbered line by line from the top left, unless it says otherwise.

    The size and the wiring are the panel's own, before `rotate`. On a hand-wired board `rows`,
    `code` and `entry` name each hole's LED, and the size and `map` are worked out from them.
    """

    led_type: ClassVar[LedType] = WS2812
    uses_i2c: ClassVar[bool] = False

    driver: str = ""
    width: Side = 16
    height: Side = 16
    tiles: tuple[Count, Count] = (1, 1)
    start: Word[Corner] = Corner.TOP_LEFT
    order: Word[Order] = Order.ROWS
    snake: StrictBool = False
    map: tuple[tuple[Led, ...], ...] | None = None
    rotate: Literal[0, 90, 180, 270] = 0
    brightness: Annotated[StrictInt, Field(ge=BRIGHTNESS_STEPS[0], le=100)] = 30
    max_milliamps: Milliamps = 2000
    theme: Word[ThemeName] = ThemeName.DEFAULT
    key_style: Word[KeyStyle] = KeyStyle.RED_WHITE
    layout: Word[LayoutName] | None = None
    rows: Annotated[tuple[RowOfHoles, ...], Field(max_length=MAX_ROWS)] = ()
    code: tuple[StrictInt, ...] | None = None
    entry: tuple[StrictInt, ...] | None = None
    count: Annotated[StrictInt, Field(ge=1, le=MAX_LEDS)] = MAX_LEDS

    @field_validator("rows", mode="before")
    @classmethod
    def _check_form(cls, typed: Any) -> Any:
        if isinstance(typed, list | tuple) and all(map(_is_row, typed)):
            return typed
        raise ValueError("must be written as [{ pegs = [0, 1, 2, 3], keys = [4, 5, 6, 7] }, ...]")

    @model_validator(mode="after")
    def _map_holes(self) -> Self:
        if not self.rows:
            if self.layout is LayoutName.HOLES or self.code or self.entry:
                raise ValueError("leds.rows is missing. It names the LED of each peg and key")
            return self
        if self.layout not in (None, LayoutName.HOLES):
            raise ValueError('leds.rows is for a hand-wired board. Set leds.layout = "holes"')
        rows = [(row.pegs, row.keys) for row in self.rows]
        lines = map_of_holes(rows, self.code, self.entry, self.count)
        if self.map not in (None, lines) or self.rotate or self.tiles != (1, 1):
            raise ValueError("leds.rows places every LED. Remove leds.map, tiles and rotate")
        for key, value in ("map", lines), ("width", len(lines[0])), ("height", len(lines)):
            object.__setattr__(self, key, value)
        return self

    @property
    def picture_size(self) -> tuple[int, int]:
        """The width and the height that a player sees."""
        return (self.height, self.width) if self.rotate % 180 else (self.width, self.height)

    @property
    def panel_map(self) -> PanelMap:
        if self.map is not None:
            leds = tuple(led for line in self.map for led in line)
            return PanelMap(self.width, self.height, leds).rotated(self.rotate)
        across, down = self.tiles
        tile = Tile(self.width // across, self.height // down, self.start, self.order, self.snake)
        return PanelMap.tiled(tile, across, down).rotated(self.rotate)

    @property
    def current_warning(self) -> str | None:
        """Says why `max_milliamps` may be unsafe, if it may."""
        return None


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class BuzzerSection:
    driver: str = ""
    pin: StrictInt | None = None


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class SerialSection:
    port: Text = "auto"
