"""Paints what the board says about its rows: whose turn it is, and which rows to look at.

Markers and the gauge say it where a layout has them. Elsewhere the key holes do, by one rule: keys
stand still, so whatever moves there is a signal. The chief one is the runner, a light that runs
through the key holes of the row in play.
"""

from typing import assert_never

from pegboard.display import motion
from pegboard.display.backdrop import FEW_ROWS, peg_glows, shown_pegs
from pegboard.display.canvas import Canvas, Light
from pegboard.display.keys import row_key_looks
from pegboard.display.look import DARK, Glow, Look, dim
from pegboard.display.places import Line
from pegboard.display.scene import BoardScene, Mark
from pegboard.display.theme import AIDED, COVER, GOOD, HIGHLIGHT, MARKER, WARNING
from pegboard.display.window import Window
from pegboard.engine import Outcome

_RUNNER_STEP_MS = 2 * motion.SLOW_FRAME_MS
# Over keys, the runner passes only once in so many laps.
_LAPS_OVER_KEYS = 4
_RUNNER, _TRAIL = 0.4, 0.05
# Red and blue are equal, so that both stay lit on LEDs that have few levels.
_AIDED_TRAIL = dim(Look(1, 0, 1), _TRAIL)


def paint_turn(canvas: Canvas, scene: BoardScene, window: Window) -> None:
    """Paints the marker of the row in play, and the runner if signals lack a place."""
    places = window.places
    if line := _line_in_play(window):
        canvas.fill(line.marker, _marker(canvas, scene))
    if not (places.has_markers and (places.colours if scene.is_puzzle else places.gauge)):
        _paint_runner(canvas, scene, window)


def paint_pointers(canvas: Canvas, scene: BoardScene, window: Window) -> None:
    """Points at rows. It is painted last, so that no animation hides it."""
    for row in scene.marked_rows:
        if line := window.line_of(row):
            _mark_row(canvas, scene, window, row, line)
    if scene.highlight is not None and (line := window.line_of(scene.highlight)):
        canvas.fill(line.flanks, HIGHLIGHT)
        # The latest row may still be waiting for its keys.
        if not line.marker and scene.highlight < len(scene.rows):
            pegs = peg_glows(
                canvas, shown_pegs(scene.rows[scene.highlight], scene.is_covered), None
            )
            canvas.fill_each(line.pegs, (motion.pulse(g.peak, scene.age_ms) for g in pegs))
    if scene.refused_ms is not None and not (scene.marked_rows and not scene.refused_holes):
        line = _line_in_play(window) or window.places.lines[0]
        canvas.fill(line.flanks, WARNING)
        if not line.marker and motion.is_blink_on(scene.refused_ms):
            canvas.fill_each(line.keys or line.pegs, [WARNING] * len(line.pegs))


def _line_in_play(window: Window) -> Line | None:
    return window.entry or window.line_of(window.current)


def _marker(canvas: Canvas, scene: BoardScene) -> Light:
    if scene.entry and scene.entry.is_ready:
        return motion.pulse(GOOD, scene.age_ms)
    if scene.turn and not scene.outcome:
        return canvas.theme.seat(scene.turn)
    if scene.is_discounted:
        return AIDED
    return GOOD if scene.outcome is Outcome.WON else MARKER


def _paint_runner(canvas: Canvas, scene: BoardScene, window: Window) -> None:
    """Runs through as many holes as there are rows left. In a puzzle it shows each colour."""
    level, entry = scene.level, scene.entry
    if entry and entry.marks is not None:
        return
    free = window.line_of(len(scene.rows))
    if window.code and window.code is not window.places.code and window.code.keys:
        free = window.code
    line = free or window.line_of(len(scene.rows) - 1)
    step, left = scene.age_ms // _RUNNER_STEP_MS, level.rows - len(scene.rows)
    if line is None or not (free or step // level.pegs % _LAPS_OVER_KEYS == _LAPS_OVER_KEYS - 1):
        return
    lights: list[Light] = [_AIDED_TRAIL if scene.is_discounted else DARK] * level.pegs
    if scene.is_puzzle and not scene.outcome:
        look = canvas.theme.pegs[1 + step // 2 % level.colours]
        lights[-min(level.max_repeats, 2) :] = [dim(look, _RUNNER)] * min(level.max_repeats, 2)
    else:
        lap = level.pegs if scene.outcome else min(level.pegs, left)
        # On the last row it has nowhere to run, and blinks.
        if (hole := step % max(2, lap)) < lap:
            lights[level.pegs - lap + hole] = dim(_runner_look(canvas, scene, left), _RUNNER)
    canvas.fill_each(line.keys, lights)


def _runner_look(canvas: Canvas, scene: BoardScene, left: int) -> Look:
    if scene.turn:
        return canvas.theme.seat(scene.turn)
    if left <= FEW_ROWS and not scene.outcome:
        return WARNING
    return canvas.theme.pegs[scene.chosen] if scene.chosen else COVER


def _mark_row(canvas: Canvas, scene: BoardScene, window: Window, row: int, line: Line) -> None:
    light = _mark_light(scene)
    keys = row_key_looks(canvas, window.places, scene.rows[row])
    canvas.fill(line.flanks, light)
    if not line.marker:
        canvas.fill_each(line.keys, (motion.sparkle(k, light.peak, scene.age_ms) for k in keys))
    if scene.mark is Mark.WRONG and scene.is_puzzle and scene.refused_ms is not None:
        looks = [*(canvas.theme.pegs[peg] for peg in scene.rows[row].guess), *keys]
        blinking = [motion.blink(look, DARK, scene.refused_ms) for look in looks]
        canvas.fill_each(line.pegs + line.keys, blinking)


def _mark_light(scene: BoardScene) -> Glow:
    match scene.mark:
        case Mark.CONTRADICTED:
            return motion.pulse(WARNING, scene.age_ms)
        case Mark.SETTLING:
            return motion.pulse(HIGHLIGHT, scene.age_ms)
        case Mark.WRONG:
            return motion.blink(WARNING, DARK, scene.age_ms)
    assert_never(scene.mark)
