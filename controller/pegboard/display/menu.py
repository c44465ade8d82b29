"""Paints the menu: an item's words, and its choice's picture."""

from collections.abc import Sequence
from typing import assert_never

from pegboard.display import font, motion, text
from pegboard.display.backdrop import PAWN
from pegboard.display.canvas import Canvas
from pegboard.display.keys import key_looks
from pegboard.display.look import Glow, Look, dim
from pegboard.display.scene import MenuScene
from pegboard.display.theme import COVER, EMPTY_HOLE, HIGHLIGHT, MARKER, WARNING, WHITE
from pegboard.engine import EMPTY, Keys, Level
from pegboard.play.choices import Picture, Player

PICTURE_MS = 2400
GUEST_SLOT = 2
_SOFT = 0.25
_GUEST = dim(WHITE, 0.12)
_BIG_PAWN = "..#.. .###. ..#.. ##### ..#.. .#.#. .#.#."


def paint_menu(canvas: Canvas, scene: MenuScene) -> None:
    lines, age_ms = text.lay_out(canvas, scene.upper, scene.lower), scene.age_ms
    if scene.picture in (Picture.LEVEL, Picture.PLAYERS):
        # The picture and the words take turns, for as long as each needs.
        age_ms = age_ms % (PICTURE_MS + max(map(text.reading_ms, lines.values()))) - PICTURE_MS
    if age_ms >= 0:
        for y, line in lines.items():
            text.paint_line(canvas, y, line, age_ms, _SOFT if scene.soft else 1)
        _paint_footer(canvas, scene)
    elif isinstance(scene.value, Level):
        _paint_level(canvas, scene.value, text.look_of(canvas, scene.lower[0].ink))
    else:
        _paint_players(canvas, scene)
    _paint_place(canvas, *scene.place)
    if scene.refused_ms is not None:
        warning = motion.blink(WARNING, dim(WARNING, 0.2), scene.refused_ms)
        canvas.line(0, canvas.layout.height - 1, [warning] * canvas.layout.width)


def _paint_level(canvas: Canvas, level: Level, ink: Look) -> None:
    """Paints the level's holes under a sample code, with its number of rows and its colours.

    The sample repeats colours as far as a code may, and has an empty hole if a code can.
    """
    layout, pegs = canvas.layout, canvas.theme.pegs
    top = layout.height - min(level.rows, layout.height - 4)
    for y in range(top, layout.height):
        canvas.line(0, y, [dim(COVER, 0.4)] * level.pegs)
    sample = [pegs[min(level.colours, 1 + hole // level.max_repeats)] for hole in range(level.pegs)]
    if EMPTY in level.symbols:
        sample[level.pegs // 2] = EMPTY_HOLE
    canvas.line(0, top - 2, sample)
    x = layout.key_columns[0]
    font.write(canvas, x, min(3, layout.height - font.HEIGHT), str(level.rows), ink)
    if layout.height >= text.TWO_LINES:
        looks = [*pegs[1 : level.colours + 1], *[EMPTY_HOLE] * (EMPTY in level.symbols)]
        _paint_grid(canvas, x, layout.height - 5, looks, across=4)


def _paint_players(canvas: Canvas, scene: MenuScene) -> None:
    """Paints a pawn in the player's colour, over the colours that can be pressed."""
    layout, pegs = canvas.layout, canvas.theme.pegs
    look = pegs[scene.value.colour] if isinstance(scene.value, Player) else _GUEST
    is_roomy = layout.height >= text.TWO_LINES
    pawn, top = (
        (_BIG_PAWN, layout.height // 2 - 6) if is_roomy else (PAWN, (layout.height - 3) // 2)
    )
    pawn_width = len(pawn.split()[0])
    x = (layout.width - pawn_width) // 2
    canvas.stamp(x, top, pawn, {"#": look})
    if scene.seat is not None:
        font.write(canvas, x + pawn_width + 2, top + 1, str(scene.seat + 1), MARKER)
    if is_roomy:
        colours = [motion.pulse(colour, scene.age_ms, low=0.4) for colour in pegs[1:]]
        _paint_grid(canvas, max(0, (layout.width - 9) // 2), top + 9, colours, across=5)
        _paint_footer(canvas, scene)


def _paint_grid(canvas: Canvas, x: int, y: int, lights: Sequence[Look | Glow], across: int) -> None:
    """Paints lights in lines of so many, with gaps between them where the panel is wide enough."""
    room = canvas.layout.width - x
    pitch = 2 if 2 * across - 1 <= room else 1
    across = min(across, room)
    for index, light in enumerate(lights):
        canvas.put(x + index % across * pitch, y + index // across * pitch, light)


def _paint_footer(canvas: Canvas, scene: MenuScene) -> None:
    """Paints a light above each slot button that acts, and a sample of the choice."""
    layout = canvas.layout
    if layout.height < font.HEIGHT + 3:
        return
    y, lags = layout.height - 1, (0, motion.PULSE_MS // 2)
    canvas.line(0, y, [motion.pulse(HIGHLIGHT, scene.age_ms + lag) for lag in lags])
    canvas.line(4, y, [canvas.theme.pegs[peg] for peg in scene.pegs])
    match scene.picture:
        case Picture.PEGS:
            canvas.line(4, y, canvas.theme.pegs[1:])
        case Picture.KEYS:
            canvas.line(layout.key_columns[0], y, key_looks(canvas, Keys(2, 2), 6))
        case Picture.PLAYERS:
            canvas.put(GUEST_SLOT, y, _GUEST)
        case Picture.LEVEL | None:
            pass
        case _:
            assert_never(scene.picture)


def _paint_place(canvas: Canvas, index: int, items: int) -> None:
    """Paints a dot for each item. On a narrow panel they slide, to keep this item's in sight."""
    width = canvas.layout.width
    dots = [MARKER if item == index else EMPTY_HOLE for item in range(items)]
    canvas.line(min(max(0, (width - items) // 2), width - 1 - index), 0, dots)
