"""A legend of what each colour looks like on the LEDs."""

from collections.abc import Mapping
from dataclasses import dataclass

from pegboard.display.keys import key_palette
from pegboard.display.theme import THEMES, TRUE_COLOURS, Theme
from pegboard.play.choices import KeyStyle, ThemeName


@dataclass(frozen=True, slots=True)
class KeyLooks:
    black: str
    white: str
    unearned: str


@dataclass(frozen=True, slots=True)
class ThemeLegend:
    """Looks are #rrggbb, as the eye sees them. `pegs` starts with the empty hole."""

    pegs: tuple[str, ...]
    keys: dict[KeyStyle, KeyLooks]


@dataclass(frozen=True, slots=True)
class Legend:
    """Each colour's true look, and its look in each theme.

    `colours` holds the true colours, from 1 to 10.
    """

    colours: tuple[str, ...]
    themes: dict[ThemeName, ThemeLegend]


def legend(themes: Mapping[ThemeName, Theme] = THEMES) -> Legend:
    legends = {name: _theme_legend(theme) for name, theme in themes.items()}
    return Legend(tuple(TRUE_COLOURS.values()), legends)


def _theme_legend(theme: Theme) -> ThemeLegend:
    keys = {style: KeyLooks(*map(str, key_palette(theme, style))) for style in KeyStyle}
    return ThemeLegend(tuple(map(str, theme.pegs)), keys)
