"""What the pages must know of a build, to say only what is true of it."""

from dataclasses import dataclass

from pegboard.display.layouts import LayoutName
from pegboard.play.choices import Mode


@dataclass(frozen=True, slots=True)
class BuildView:
    """How the game is laid out on the LEDs, and the modes that the menu offers."""

    layout: LayoutName
    modes: tuple[Mode, ...]
