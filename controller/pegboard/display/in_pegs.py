"""The renderer for hand-wired holes, which says in pegs what a panel says in text and pictures."""

from math import ceil
from typing import assert_never

from pegboard.display import motion
from pegboard.display.board import paint_board
from pegboard.display.button_test import button_lights, wash
from pegboard.display.canvas import Canvas, Light
from pegboard.display.endings import record_look, star_lights
from pegboard.display.layouts import Holes
from pegboard.display.look import dim
from pegboard.display.menu import GUEST
from pegboard.display.pictures import INKS
from pegboard.display.places import Line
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
from pegboard.display.theme import GOOD, WARNING


def paint_in_pegs(canvas: Canvas, layout: Holes, scene: Scene) -> None:
    lines = layout.lines(layout.holes)
    first = lines[0]
    match scene:
        case BoardScene():
            paint_board(canvas, scene)
        case MenuScene():
            _paint_menu(canvas, scene, first)
        case QuestionScene():
            answer = motion.pulse(GOOD if scene.yes else INKS["r"], scene.age_ms)
            canvas.fill(sum(first.pegs + first.keys, ()), answer)
        case ScoreScene():
            _paint_score(canvas, scene, lines)
        case StarsScene():
            canvas.fill_each(first.pegs + first.keys, star_lights(scene))
        case RecordScene():
            light = motion.pulse(record_look(scene.record), scene.age_ms)
            canvas.fill_each(sum((line.pegs for line in lines), ()), [light] * scene.count)
        case ButtonTestScene():
            if not wash(canvas, scene):
                holes = sum((line.pegs + line.keys for line in lines), ())
                # With more buttons than holes, those that have yet to work come first.
                lights = button_lights(scene, scene.fitted)
                lights = sorted(lights, key=GOOD.__eq__) if len(lights) > len(holes) else lights
                canvas.fill_each(holes, lights)
        case PowerOffScene():
            canvas.fill(first.pegs[0] + first.keys[-1], dim(INKS["r"], 0.3))
        case None:
            pass
        case _:
            assert_never(scene)


def _paint_menu(canvas: Canvas, scene: MenuScene, line: Line) -> None:
    """The pegs stand for the item, and the keys for its value. What a turn would change pulses."""
    pegs = canvas.theme.pegs
    item: list[Light] = [pegs[peg] for peg in scene.item_pegs]
    value: list[Light] = [pegs[peg] if peg else GUEST for peg in scene.value_pegs]
    if scene.is_browsing:
        item = [motion.pulse(pegs[peg], scene.age_ms) for peg in scene.item_pegs]
    elif not scene.is_applied:
        value = [motion.pulse(pegs[p] if p else GUEST, scene.age_ms) for p in scene.value_pegs]
    canvas.fill_each(line.pegs, item)
    canvas.fill_each(line.keys, value[-len(line.keys) :])
    if scene.refused_ms is not None and motion.is_blink_on(scene.refused_ms):
        canvas.fill(sum(line.keys, ()), WARNING)


def _paint_score(canvas: Canvas, scene: ScoreScene, lines: tuple[Line, ...]) -> None:
    """A light for each point: the first seat's in the pegs, and the second's in the keys.

    With too few holes both shrink in proportion, and the leader still has more. A winner pulses.
    """
    sides = sum((line.pegs for line in lines), ()), sum((line.keys for line in lines), ())
    most, room = max(*scene.points, 1), len(sides[0])
    for seat, points, side in zip(scene.seats, scene.points, sides, strict=True):
        look = canvas.theme.seat(seat)
        light = motion.pulse(look, scene.age_ms) if seat in scene.winners else look
        lit = min(points, ceil(points * room / most), room - (points < most))
        canvas.fill_each(side, [light] * lit + [dim(look, 0.02)] * room)
