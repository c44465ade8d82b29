"""Turns a scene into the values for one panel, within its limit on current."""

from dataclasses import dataclass
from typing import assert_never

from pegboard.display import motion
from pegboard.display.board import paint_board
from pegboard.display.button_test import paint_button_test
from pegboard.display.canvas import Canvas
from pegboard.display.endings import ENDING_MS, paint_record, paint_score, paint_stars
from pegboard.display.layout import Layout
from pegboard.display.light import light
from pegboard.display.limiter import WS2812, LedType
from pegboard.display.menu import paint_menu
from pegboard.display.panel_map import PanelMap
from pegboard.display.scene import (
    BoardScene,
    ButtonTestScene,
    MenuScene,
    Place,
    RecordScene,
    Scene,
    ScoreScene,
    StarsScene,
)
from pegboard.display.theme import THEMES, WARNING
from pegboard.play.choices import Choices

Frame = tuple[int, ...]
"""The value sent to each pixel, as 0xRRGGBB, top left first."""


@dataclass(frozen=True, slots=True)
class Screen:
    """One panel, with its wiring and its limit on current."""

    panel: PanelMap
    max_milliamps: int
    led_type: LedType = WS2812

    def frame(self, scene: Scene, choices: Choices, has_trouble: bool = False) -> Frame:
        layout = Layout(self.panel.width, self.panel.height)
        canvas = Canvas(layout, THEMES[choices.theme], choices.key_style)
        _paint(canvas, scene)
        if has_trouble and scene:
            _paint_trouble(canvas, scene.age_ms)
        return light(canvas, choices.brightness, self.panel, self.max_milliamps, self.led_type)


def frame_ms(scene: Scene) -> int:
    """How long a frame of this scene lasts. A board that only waits needs few."""
    if not isinstance(scene, BoardScene) or scene.banner or scene.refused_ms is not None:
        return motion.FRAME_MS
    is_ending = scene.ended_ms is not None and scene.ended_ms < ENDING_MS
    is_hiding = scene.entry is not None and scene.entry.place is Place.BOTTOM_LINE
    return motion.FRAME_MS if is_ending or is_hiding else motion.SLOW_FRAME_MS


def _paint(canvas: Canvas, scene: Scene) -> None:
    match scene:
        case BoardScene():
            paint_board(canvas, scene)
        case MenuScene():
            paint_menu(canvas, scene)
        case ScoreScene():
            paint_score(canvas, scene)
        case StarsScene():
            paint_stars(canvas, scene)
        case RecordScene():
            paint_record(canvas, scene)
        case ButtonTestScene():
            paint_button_test(canvas, scene)
        case None:
            pass
        case _:
            assert_never(scene)


def _paint_trouble(canvas: Canvas, age_ms: int) -> None:
    """Flashes two LEDs at the top right in turn, like a level crossing, over all else."""
    lights = (motion.alternate(WARNING, age_ms, turn) for turn in (0, 1))
    canvas.line(canvas.layout.gauge_column - 1, canvas.layout.code_row, lights)
