"""Paints the board: what moves, such as the row being typed, over a backdrop that stands still."""

from collections.abc import Iterator
from math import ceil

from pegboard.display import font, motion, text
from pegboard.display.backdrop import PAWN_LINES, Backdrop, painted, peg_glows
from pegboard.display.canvas import Canvas
from pegboard.display.endings import paint_ending
from pegboard.display.keys import hole_key_looks, key_looks
from pegboard.display.look import DARK, Glow, dim, steady
from pegboard.display.places import Line, Places
from pegboard.display.scene import COVERED, Banner, BoardScene, Entry, Place, Span
from pegboard.display.signals import paint_pointers, paint_turn
from pegboard.display.theme import HIGHLIGHT, WARNING, WHITE
from pegboard.display.window import Window, window_on
from pegboard.engine import EMPTY, Keys
from pegboard.engine.scoring import BLACK
from pegboard.engine.scoring import WHITE as WHITE_KEY

_CURSOR = dim(WHITE, 0.45)
_ASKING = dim(WHITE, 0.2)
_GHOST = 0.1
_ROWS_TURN_MS = 12_000


def paint_board(canvas: Canvas, scene: BoardScene) -> None:
    window = window_on(scene, canvas.layout.places(scene.level))
    banner = _banner_place(canvas, scene.banner, window) if scene.banner else None
    backdrop = _backdrop(scene, window, is_top_free=not banner or banner[0] > PAWN_LINES)
    canvas.backdrop = painted(backdrop, canvas.layout, canvas.theme, canvas.key_style)
    _paint_earned(canvas, scene, window)
    if scene.outcome and scene.code and window.code and window.code is not window.places.code:
        # On a line that is not its own, the code pulses, so that it is not taken for a row.
        looks = (canvas.theme.pegs[peg] for peg in scene.code)
        canvas.fill_each(window.code.pegs, (motion.pulse(look, scene.age_ms) for look in looks))
    paint_turn(canvas, scene, window)
    if scene.entry and window.entry:
        _paint_entry(canvas, scene, scene.entry, window, window.entry)
    if scene.outcome and scene.ended_ms is not None and scene.is_animated:
        in_use = {window.code, *map(window.line_of, range(len(scene.rows)))} - {None}
        paint_ending(canvas, scene.outcome, scene.ended_ms, window.places.stage, in_use)
    if scene.banner and banner:
        _paint_banner(canvas, scene.banner, *banner, window, backdrop.figure)
    paint_pointers(canvas, scene, window)


def _backdrop(scene: BoardScene, window: Window, is_top_free: bool) -> Backdrop:
    return Backdrop(
        window.places,
        scene.level,
        window.rows,
        scene.rows,
        scene.earned,
        scene.waiting,
        scene.code,
        scene.spotlight,
        scene.owner,
        scene.chosen,
        scene.turn,
        scene.is_puzzle,
        scene.stars,
        scene.is_covered,
        shows_colours=scene.is_puzzle or (is_top_free and not scene.outcome),
    )


def _paint_earned(canvas: Canvas, scene: BoardScene, window: Window) -> None:
    """Makes each peg that earned a white key sparkle white. The backdrop dims those with none."""
    for row, keys in enumerate(scene.earned if scene.spotlight is None else ()):
        line = window.line_of(row)
        for hole, key in enumerate(keys):
            if line and key == WHITE_KEY:
                look = canvas.theme.pegs[scene.rows[row].guess[hole]]
                canvas.fill(line.pegs[hole], motion.sparkle(look, WHITE, scene.age_ms))


def _paint_entry(
    canvas: Canvas, scene: BoardScene, entry: Entry, window: Window, line: Line
) -> None:
    places, pegs = window.places, canvas.theme.pegs
    canvas.fill_each(line.pegs, _entry_glows(canvas, scene, entry, places))
    if entry.marks is not None:
        canvas.fill_each(line.keys, _mark_glows(canvas, scene, entry, entry.marks, places))
    elif entry.countdown is not None:
        lit = ceil(entry.countdown * len(line.keys))
        canvas.fill_each(line.keys, [dim(HIGHLIGHT, 0.5)] * lit + [DARK] * len(line.keys))
    if entry.kept and (ahead := window.line_of(window.current + 1)):
        # A kept peg shows faintly in the row that it will come back in.
        for hole in entry.kept:
            canvas.fill(ahead.pegs[hole], dim(pegs[entry.pegs[hole]], _GHOST))
    if scene.code and scene.hinted_hole is not None and places.code:
        hinted = motion.pulse(pegs[scene.code[scene.hinted_hole]], scene.age_ms)
        canvas.fill(places.code.pegs[scene.hinted_hole], hinted)
    if entry.place is Place.BOTTOM_LINE and scene.turn and places.seat_number:
        light = motion.pulse(canvas.theme.seat(scene.turn), scene.age_ms, low=0.5)
        font.write(canvas, *places.seat_number, str(scene.turn.index + 1), light)


def _entry_glows(canvas: Canvas, scene: BoardScene, entry: Entry, places: Places) -> list[Glow]:
    glows = peg_glows(canvas, entry.pegs, scene.spotlight)
    # With no line for the code, the pegs that a puzzle's hints have given wink in the row.
    given = scene.code if scene.code and not places.code else None
    for hole, peg in enumerate(entry.pegs):
        if scene.refused_ms is not None and hole in scene.refused_holes:
            glows[hole] = motion.blink(WARNING, glows[hole].peak, scene.refused_ms)
        elif scene.spotlight is not None:
            continue
        elif hole == entry.slot or entry.is_ready:
            glows[hole] = motion.pulse(_CURSOR if peg == EMPTY else glows[hole].peak, scene.age_ms)
        elif hole in entry.kept or (given and given[hole] == peg != COVERED):
            glows[hole] = motion.wink(glows[hole].peak, scene.age_ms)
    return glows


def _mark_glows(
    canvas: Canvas, scene: BoardScene, entry: Entry, marks: Keys, places: Places
) -> Iterator[Glow]:
    """The keys given so far. The selected hole pulses, or else each free one, to ask for more."""
    if entry.stepped_keys is None:
        looks = key_looks(canvas, places, marks, scene.level.pegs)
    else:
        looks = hole_key_looks(canvas, places, entry.stepped_keys)
    given = hole_key_looks(canvas, places, BLACK + WHITE_KEY)
    for hole, look in enumerate(looks):
        is_free = look not in given
        if scene.refused_ms is not None:
            yield motion.blink(WARNING, look, scene.refused_ms)
        elif is_free if entry.stepped_keys is None else entry.key_slot in (hole, None):
            yield motion.pulse(_ASKING if is_free else look, scene.age_ms)
        else:
            yield steady(look)


def _current_top(window: Window) -> int:
    return (window.line_of(window.current) or window.places.lines[0]).top


def _banner_place(canvas: Canvas, banner: Banner, window: Window) -> tuple[int, int] | None:
    """The top and the age of a line of text above the rows. With no room, it takes turns."""
    if not canvas.layout.has_pictures:
        return None
    current_y = _current_top(window)
    roomy = [top for top in (PAWN_LINES + 1, 1) if top + font.HEIGHT + (top > 1) <= current_y]
    if roomy and (banner.may_cover_rows or roomy[0] > 1):
        return roomy[0], banner.age_ms
    reading_ms = text.reading_ms((Span(banner.text),))
    age_ms = banner.age_ms % (reading_ms + _ROWS_TURN_MS)
    if banner.may_cover_rows and age_ms < reading_ms:
        return 1 if current_y >= canvas.height // 2 else canvas.height - font.HEIGHT, age_ms
    return None


def _paint_banner(
    canvas: Canvas,
    banner: Banner,
    top: int,
    age_ms: int,
    window: Window,
    figure: tuple[int, int] | None,
) -> None:
    if figure and top < PAWN_LINES:
        canvas = canvas.cropped(figure[0] - 1)
    for y in range(top, top + font.HEIGHT + 1):
        canvas.line(0, y, [DARK] * canvas.width * (y != _current_top(window)))
    text.paint_line(canvas, top, (Span(banner.text),), age_ms, strength=0.4)
