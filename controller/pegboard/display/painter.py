"""Paints any scene on one build's layout, in its colours."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import assert_never

from pegboard.display import motion, pictures
from pegboard.display.board import paint_board
from pegboard.display.button_test import paint_button_test
from pegboard.display.canvas import Canvas
from pegboard.display.endings import paint_record, paint_score, paint_stars
from pegboard.display.in_pegs import paint_in_pegs
from pegboard.display.layouts import Grid, Holes, Layout
from pegboard.display.menu import paint_menu, paint_picture, paint_question
from pegboard.display.scene import (
    BoardScene,
    ButtonTestScene,
    MenuScene,
    PowerOffScene,
    QuestionScene,
    RecordScene,
    Scene,
    ScoreScene,
    StarsScene,
)
from pegboard.display.theme import THEMES, WARNING, Theme
from pegboard.play.choices import Choices, MenuItem, ThemeName


@dataclass(frozen=True, slots=True)
class Painter:
    layout: Layout
    themes: Mapping[ThemeName, Theme] = field(default_factory=lambda: THEMES)

    def paint(self, scene: Scene, choices: Choices, has_trouble: bool = False) -> Canvas:
        canvas = Canvas(self.layout, self.themes[choices.theme], choices.key_style)
        if isinstance(self.layout, Holes):
            paint_in_pegs(canvas, self.layout, scene)
        else:
            _paint_on_panel(canvas, scene)
        if has_trouble and scene:
            _paint_trouble(canvas, scene.age_ms)
        return canvas


def _paint_on_panel(canvas: Canvas, scene: Scene) -> None:
    match scene:
        case BoardScene():
            paint_board(canvas, scene)
        case MenuScene():
            paint_menu(canvas, scene)
        case QuestionScene():
            paint_question(canvas, scene)
        case ScoreScene():
            paint_score(canvas, scene)
        case StarsScene():
            paint_stars(canvas, scene)
        case RecordScene():
            paint_record(canvas, scene)
        case ButtonTestScene():
            paint_button_test(canvas, scene)
        case PowerOffScene():
            paint_picture(canvas, pictures.ITEMS[MenuItem.POWER_OFF], strength=0.1)
        case None:
            pass
        case _:
            assert_never(scene)


def _paint_trouble(canvas: Canvas, age_ms: int) -> None:
    """Flashes two lights in turn, like a level crossing, over all else.

    Only the grid has room for them. Elsewhere they pause, so that the keys beneath can be read.
    """
    if isinstance(canvas.layout, Grid) or age_ms // motion.PULSE_MS % 2 == 0:
        lights = (motion.alternate(WARNING, age_ms, turn) for turn in (0, 1))
        canvas.fill_each(canvas.layout.trouble, lights)
