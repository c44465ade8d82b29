"""Turns a scene into the values for one panel, within its limit on current."""

from collections.abc import Sequence
from typing import NamedTuple

from pegboard.display import motion
from pegboard.display.endings import ENDING_MS
from pegboard.display.light import light
from pegboard.display.limiter import WS2812, LedType
from pegboard.display.painter import Painter
from pegboard.display.panel_map import PanelMap
from pegboard.display.scene import BoardScene, Place, Scene
from pegboard.play.choices import Choices

Frame = Sequence[int]
"""The value sent to each LED, as 0xRRGGBB, first LED first."""


class Screen(NamedTuple):
    """One panel, with its wiring and its limit on current."""

    painter: Painter
    panel: PanelMap
    max_milliamps: int
    led_type: LedType = WS2812

    def frame(self, scene: Scene, choices: Choices, has_trouble: bool = False) -> Frame:
        canvas = self.painter.paint(scene, choices, has_trouble)
        return light(canvas, choices.brightness, self.panel, self.max_milliamps, self.led_type)


def frame_ms(scene: Scene) -> int:
    """How long a frame of this scene lasts. A board that only waits needs few."""
    if not isinstance(scene, BoardScene) or scene.banner or scene.refused_ms is not None:
        return motion.FRAME_MS
    is_ending = scene.ended_ms is not None and scene.ended_ms < ENDING_MS
    is_hiding = scene.entry is not None and scene.entry.place is Place.BOTTOM_LINE
    return motion.FRAME_MS if is_ending or is_hiding else motion.SLOW_FRAME_MS
