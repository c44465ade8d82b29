"""The settings that say how the game looks on the LEDs: the layout, and [palette]."""

import re
from dataclasses import asdict
from functools import lru_cache
from itertools import takewhile
from typing import Annotated

from pydantic import AfterValidator
from pydantic.dataclasses import dataclass

from pegboard.devices.sections import NO_EXTRA_KEYS, LedsSection, Text
from pegboard.display.layouts import Grid, Holes, Large, Layout, LayoutName, Narrow
from pegboard.display.look import Look
from pegboard.display.painter import Painter
from pegboard.display.theme import THEMES

# An empty hole is #282828, and a peg or a key must outshine it.
_LEAST_LIGHT = 0x50


def _light(colour: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        raise ValueError('must be red, green and blue in hex, as in "#00ff00"')
    if max(bytes.fromhex(colour[1:])) < _LEAST_LIGHT:
        raise ValueError(
            f"must be brighter than an empty hole: {_LEAST_LIGHT:x} or more in one part"
        )
    return colour


Light = Annotated[Text, AfterValidator(_light)] | None


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class PaletteSection:
    """[palette]: looks that replace the theme's."""

    red: Light = None
    yellow: Light = None
    blue: Light = None
    orange: Light = None
    purple: Light = None
    green: Light = None
    brown: Light = None
    black: Light = None
    grey: Light = None
    pink: Light = None
    black_key: Light = None
    white_key: Light = None


def painter_of(leds: LedsSection, palette: PaletteSection) -> Painter:
    looks = {name: Look.parse(colour) for name, colour in asdict(palette).items() if colour}
    return Painter(layout_of(leds), {name: t.overridden(looks) for name, t in THEMES.items()})


@lru_cache(maxsize=4)
def layout_of(leds: LedsSection) -> Layout:
    width, height = leds.picture_size
    gaps = frozenset(leds.panel_map.gaps if leds.map else ())
    match layout_name(leds):
        case LayoutName.HOLES:
            return Holes(width, height, gaps, bool(leds.code), bool(leds.entry))
        case LayoutName.NARROW:
            return Narrow(width, height, gaps)
        case LayoutName.LARGE:
            return Large(width, height, gaps)
        case LayoutName.GRID:
            return Grid(width, height, gaps)


def check_keys(layout: Layout) -> None:
    """Raises `ValueError` if a line of a grid's map has LEDs for more pegs than keys."""
    if not isinstance(layout, Grid):
        return
    for y in range(1, layout.height):
        pegs, keys = (
            len(list(takewhile(layout.has_leds, layout.dots(columns, y))))
            for columns in (layout.peg_columns, layout.key_columns)
        )
        if keys < pegs:
            raise ValueError(
                f"leds.map has LEDs for {pegs} pegs in line {y + 1}, but a key has none: keys "
                f"start in column {layout.key_columns[0] + 1}. Move them there, or name each "
                'hole\'s LED in leds.rows, with leds.layout = "holes".'
            )


def layout_name(leds: LedsSection) -> LayoutName:
    """The layout that the settings name, or else the one that suits the size."""
    width, height = leds.picture_size
    if leds.layout:
        return leds.layout
    if leds.map is not None:
        return LayoutName.HOLES if leds.rows else LayoutName.GRID
    if width in (8, 9):
        return LayoutName.NARROW
    return LayoutName.LARGE if width >= 32 and height >= 16 else LayoutName.GRID
