"""Paints what follows a game: the animation of a win or a loss, stars, records and the score."""

from collections.abc import Sequence, Set
from colorsys import hsv_to_rgb
from itertools import product
from typing import assert_never

from pegboard.display import font, motion, text
from pegboard.display.canvas import Canvas
from pegboard.display.look import DARK, Glow, Look, dim, steady
from pegboard.display.pictures import SMALL_STAR, STAR
from pegboard.display.places import Line, Patch
from pegboard.display.scene import Ink, RecordScene, ScoreScene, Span, StarsScene
from pegboard.display.theme import AIDED, GOLD, WARNING, WHITE
from pegboard.engine import Outcome
from pegboard.play.standings import Record

ENDING_MS = 2400
_LAST_KEYS_MS = 720
_STRENGTH = 0.35
_RAINBOW = tuple(dim(Look(*hsv_to_rgb(step / 24, 1, 1)), _STRENGTH) for step in range(24))
_EMBER = dim(Look(1, 0, 0), _STRENGTH)

# The least side of a panel that has room for the pictures.
_ROOMY = 15
# The room that three stars need as an arch, a line or a stack, and where each then lies.
_STAR_PLACES = {
    (15, 15): ((0, 8), (4, 0), (8, 8)),
    (23, 7): ((0, 0), (8, 0), (16, 0)),
    (7, 23): ((0, 16), (0, 8), (0, 0)),
}
_STAR_MS = 6 * motion.FRAME_MS
_CUP = "######### #.#####.# #.#####.# .#######. ...###... ....#.... ....#.... ..#####.."
_FLAME = "....+.... ...++.... ...+++.+. ..++++++. .+++#+++. .++###++. .++###++. ..++#++.."


def paint_ending(
    canvas: Canvas, outcome: Outcome, age_ms: int, stage: Sequence[Patch], in_use: Set[Line | None]
) -> None:
    """Paints a win or a loss around the lines in use. If all are, it covers them for a moment."""
    if age_ms >= ENDING_MS:
        return
    age_ms, depth = motion.frame_time(age_ms), 1 + max(patch.y for patch in stage)
    free = [patch for patch in stage if patch.spot and patch.line not in in_use]
    if not free and age_ms >= _LAST_KEYS_MS:
        free, age_ms = list(stage), age_ms - _LAST_KEYS_MS
    for spot, x, y, _ in free:
        light = _rainbow(x, y, age_ms) if outcome is Outcome.WON else _dusk(y / depth, age_ms)
        canvas.fill(spot, light)


def star_lights(scene: StarsScene) -> list[Glow]:
    """Three stars, which light one after another. Those that help has cost are violet."""
    lit = min(scene.stars, 1 + scene.age_ms // _STAR_MS)
    unlit = dim(AIDED, 0.15) if scene.is_aided else dim(WHITE, 0.03)
    return [Glow(GOLD if star < lit else unlit, GOLD) for star in range(3)]


def record_look(record: Record) -> Look:
    return _picture_of(record)[1]


def paint_stars(canvas: Canvas, scene: StarsScene) -> None:
    """Paints three stars. A small panel has one, over a light for each."""
    lights = star_lights(scene)
    fitting = (
        (places, (canvas.width - width) // 2, (canvas.height - height) // 2)
        for (width, height), places in _STAR_PLACES.items()
        if width <= canvas.width and height <= canvas.height
    )
    places, x, y = next(fitting, ((), 0, 0))
    for light, (across, down) in zip(lights, places, strict=False):
        canvas.stamp(x + across, y + down, STAR, {"#": light})
    if not places:
        x, y = (canvas.width - 7) // 2, max(0, (canvas.height - 8) // 2)
        canvas.stamp(x, y, SMALL_STAR, {"#": GOLD})
        for star, light in enumerate(lights):
            canvas.put(x + 3 * star, min(y + 7, canvas.height - 1), light)


def paint_record(canvas: Canvas, scene: RecordScene) -> None:
    """Paints a cup over the fewest rows, or a flame over the longest streak.

    A small panel has only the number, in the gold of the one or the orange of the other.
    """
    count = str(scene.count)
    picture, look = _picture_of(scene.record)
    if min(canvas.width, canvas.height) < _ROOMY:
        _paint_alone(canvas, count, look)
        return
    lights = {"#": motion.pulse(GOLD, scene.age_ms, low=0.5), "+": steady(WARNING)}
    top = (canvas.height - _ROOMY + 1) // 2
    canvas.stamp((canvas.width - 9) // 2, top, picture, lights)
    text.paint_line(canvas, top + 9, (Span(count),), scene.age_ms)


def paint_score(canvas: Canvas, scene: ScoreScene) -> None:
    """Paints both players' points. After the match, the winners' colours run round the edge."""
    upper, lower = (
        (Span(f"{seat.index + 1}:", Ink.FAINT), Span(str(points), seat))
        for seat, points in zip(scene.seats, scene.points, strict=True)
    )
    lines = text.lay_out(canvas, upper, lower)
    for seat, (y, line) in zip(scene.seats, lines.items(), strict=False):
        has_lost = len(lines) > 1 and scene.winners and seat not in scene.winners
        text.paint_line(canvas, y, line, scene.age_ms, strength=0.15 if has_lost else 1)
    if scene.winners:
        _paint_edge(canvas, [canvas.theme.seat(seat) for seat in scene.winners], scene.age_ms)


def _paint_edge(canvas: Canvas, looks: list[Look], age_ms: int) -> None:
    """Frames the panel, with the first look above and the last below. A short one gets a bar."""
    width, height = canvas.width, canvas.height
    has_sides = height >= text.TWO_LINES and width >= _ROOMY
    for x, y in product(range(width), range(height)):
        if y in (0, height - 1) or (has_sides and x in (0, width - 1)):
            look = dim(looks[0 if y < height // 2 else -1], 0.6)
            canvas.put(x, y, motion.pulse(look, age_ms + (x + y) * motion.SLOW_FRAME_MS))


def _picture_of(record: Record) -> tuple[str, Look]:
    match record:
        case Record.FEWEST_ROWS:
            return _CUP, GOLD
        case Record.LONGEST_STREAK:
            return _FLAME, WARNING
    assert_never(record)


def _paint_alone(canvas: Canvas, sign: str, look: Look) -> None:
    x = max(0, (canvas.width - len(font.columns(sign)) + 1) // 2)
    font.write(canvas, x, (canvas.height - font.HEIGHT + 1) // 2, sign, look)


def _rainbow(x: int, y: int, age_ms: int) -> Glow:
    """Bands of colour that rise across the board."""
    band = _RAINBOW[(y - x + age_ms // motion.FRAME_MS) % len(_RAINBOW)]
    return Glow(band, dim(WHITE, _STRENGTH))


def _dusk(depth: float, age_ms: int) -> Glow:
    """A red light that drains from the top down."""
    return motion.fade(_EMBER, DARK, min(1.0, max(0.0, 2 * age_ms / ENDING_MS - depth)))
