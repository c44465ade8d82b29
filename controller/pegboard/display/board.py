"""Paints the board: what moves, such as the row being typed, over a backdrop that stands still."""

from collections.abc import Iterator
from functools import lru_cache
from typing import assert_never

from pegboard.display import font, motion, text
from pegboard.display.backdrop import PAWN_LINES, Backdrop, painted, peg_glows, row_key_looks
from pegboard.display.canvas import Canvas
from pegboard.display.endings import paint_ending
from pegboard.display.keys import key_looks
from pegboard.display.look import DARK, Glow, Look, dim, steady
from pegboard.display.scene import Banner, BoardScene, Entry, Mark, Place, Seat, Span
from pegboard.display.theme import GOOD, HIGHLIGHT, MARKER, WARNING, WHITE
from pegboard.engine import EMPTY, Keys, Outcome, Row
from pegboard.engine.scoring import WHITE as WHITE_KEY

_CURSOR = dim(WHITE, 0.45)
_GHOST = 0.1
_ROWS_TURN_MS = 12_000


def paint_board(canvas: Canvas, scene: BoardScene) -> None:
    layout, current = canvas.layout, _current_row(scene)
    must_show = scene.highlight
    if must_show is None and scene.outcome and scene.marked_rows:
        must_show = scene.marked_rows[0]
    visible = _visible_rows(layout.height, scene.level.rows, current, must_show)
    lines = dict(visible)
    is_on_top = scene.entry is not None and scene.entry.place is Place.CODE_LINE
    y = layout.code_row if is_on_top else lines[current]

    canvas.backdrop = painted(_backdrop(scene, visible), layout, canvas.theme, canvas.key_style)
    _paint_earned(canvas, scene, lines)
    if scene.entry:
        _paint_entry(canvas, scene, scene.entry, y, lines.get(current + 1))
    canvas.put(layout.row_marker_column, y, _marker(canvas, scene))
    if scene.outcome and scene.ended_ms is not None and scene.is_animated:
        played = {y for row, y in visible if row < len(scene.rows)}
        paint_ending(canvas, scene.outcome, scene.ended_ms, played)
    if scene.banner:
        _paint_banner(canvas, scene.banner, lines[current])
    _paint_pointers(canvas, scene, lines, y)


def _backdrop(scene: BoardScene, lines: tuple[tuple[int, int], ...]) -> Backdrop:
    return Backdrop(
        scene.level,
        lines,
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
    )


def _current_row(scene: BoardScene) -> int:
    played = len(scene.rows) + (scene.waiting is not None)
    return max(0, played - 1) if scene.outcome else min(played, scene.level.rows - 1)


@lru_cache(maxsize=8)
def _visible_rows(
    height: int, rows: int, current: int, must_show: int | None
) -> tuple[tuple[int, int], ...]:
    """Pairs each visible row with its line on the panel. The current row is always visible."""
    shown = min(height - 1, rows)
    # One row ahead stays in sight, for kept pegs to show in.
    first = max(0, min(current + 2, rows) - shown)
    first = first if must_show is None else min(first, must_show)
    visible = list(range(first, first + shown))
    visible[-1] = max(visible[-1], current)
    return tuple((row, height - 1 - line) for line, row in enumerate(visible))


def _paint_earned(canvas: Canvas, scene: BoardScene, lines: dict[int, int]) -> None:
    """Makes each peg that earned a white key sparkle white. The backdrop dims those with none."""
    for row, keys in enumerate(scene.earned if scene.spotlight is None else ()):
        for hole, key in enumerate(keys if row in lines else ""):
            if key == WHITE_KEY:
                look = canvas.theme.pegs[scene.rows[row].guess[hole]]
                canvas.put(hole, lines[row], motion.sparkle(look, WHITE, scene.age_ms))


def _paint_entry(
    canvas: Canvas, scene: BoardScene, entry: Entry, y: int, next_y: int | None
) -> None:
    canvas.line(0, y, _entry_glows(canvas, scene, entry))
    if entry.marks is not None:
        canvas.line(canvas.layout.key_columns[0], y, _mark_glows(canvas, scene, entry.marks))
    if next_y is not None:
        # A kept peg shows faintly in the row that it will come back in.
        for hole in entry.kept:
            canvas.put(hole, next_y, dim(canvas.theme.pegs[entry.pegs[hole]], _GHOST))
    if scene.code and scene.hinted_hole is not None:
        hinted = motion.pulse(canvas.theme.pegs[scene.code[scene.hinted_hole]], scene.age_ms)
        canvas.put(scene.hinted_hole, canvas.layout.code_row, hinted)
    if entry.place is Place.BOTTOM_LINE and scene.turn:
        _paint_seat_number(canvas, scene.turn, scene.age_ms)


def _entry_glows(canvas: Canvas, scene: BoardScene, entry: Entry) -> Iterator[Glow]:
    for hole, glow in enumerate(peg_glows(canvas, entry.pegs, scene.spotlight)):
        if scene.refused_ms is not None and hole in scene.refused_holes:
            yield motion.blink(WARNING, glow.peak, scene.refused_ms)
        elif scene.spotlight is not None:
            yield glow
        elif hole == entry.slot:
            is_empty = entry.pegs[hole] == EMPTY
            yield motion.pulse(_CURSOR if is_empty else glow.peak, scene.age_ms)
        else:
            yield motion.wink(glow.peak, scene.age_ms) if hole in entry.kept else glow


def _mark_glows(canvas: Canvas, scene: BoardScene, marks: Keys) -> Iterator[Glow]:
    """The keys given so far. The holes still free pulse, to ask for more."""
    free = range(marks.black, scene.level.pegs - marks.white)
    for hole, look in enumerate(key_looks(canvas, marks, scene.level.pegs)):
        if scene.refused_ms is not None:
            yield motion.blink(WARNING, look, scene.refused_ms)
        else:
            yield motion.pulse(dim(WHITE, 0.2), scene.age_ms) if hole in free else steady(look)


def _paint_banner(canvas: Canvas, banner: Banner, current_y: int) -> None:
    """Paints a line of text above the rows in use. With no room, it takes turns with them."""
    layout, line = canvas.layout, (Span(banner.text),)
    age_ms = banner.age_ms
    roomy = [top for top in (PAWN_LINES + 1, 1) if top + font.HEIGHT + (top > 1) <= current_y]
    if roomy and (banner.may_cover_rows or roomy[0] > 1):
        top = roomy[0]
    elif banner.may_cover_rows and age_ms % (
        text.reading_ms(line) + _ROWS_TURN_MS
    ) < text.reading_ms(line):
        age_ms %= text.reading_ms(line) + _ROWS_TURN_MS
        top = 1 if current_y >= layout.height // 2 else layout.height - font.HEIGHT
    else:
        return
    for y in range(top, top + font.HEIGHT + 1):
        canvas.line(0, y, [DARK] * layout.width * (y != current_y))
    text.paint_line(canvas, top, line, age_ms, strength=0.4)


def _paint_pointers(canvas: Canvas, scene: BoardScene, lines: dict[int, int], y: int) -> None:
    """Marks rows on both sides. It is painted last, so that no animation hides it."""
    for row in lines.keys() & scene.marked_rows:
        _mark_row(canvas, scene, row, lines[row])
    if scene.highlight is not None and scene.highlight in lines:
        _flank(canvas, lines[scene.highlight], HIGHLIGHT)
    if scene.refused_ms is not None and not (scene.marked_rows and not scene.refused_holes):
        _flank(canvas, y, WARNING)


def _mark_row(canvas: Canvas, scene: BoardScene, row: int, y: int) -> None:
    match scene.mark:
        case Mark.CONTRADICTED:
            _flank(canvas, y, motion.pulse(WARNING, scene.age_ms))
        case Mark.SETTLING:
            _flank(canvas, y, motion.pulse(HIGHLIGHT, scene.age_ms))
        case Mark.WRONG:
            _flank(canvas, y, motion.blink(WARNING, DARK, scene.age_ms))
            if scene.is_puzzle and scene.refused_ms is not None:
                _blink_row(canvas, scene.rows[row], y, scene.refused_ms)
        case _:
            assert_never(scene.mark)


def _blink_row(canvas: Canvas, row: Row, y: int, age_ms: int) -> None:
    pegs = [canvas.theme.pegs[peg] for peg in row.guess]
    for x, looks in (0, pegs), (canvas.layout.key_columns[0], row_key_looks(canvas, row)):
        canvas.line(x, y, [motion.blink(look, DARK, age_ms) for look in looks])


def _marker(canvas: Canvas, scene: BoardScene) -> Look:
    if scene.turn and not scene.outcome:
        return canvas.theme.seat(scene.turn)
    return GOOD if scene.outcome is Outcome.WON else MARKER


def _flank(canvas: Canvas, y: int, light: Look | Glow) -> None:
    canvas.put(canvas.layout.row_marker_column, y, light)
    canvas.put(canvas.layout.gauge_column, y, light)


def _paint_seat_number(canvas: Canvas, seat: Seat, age_ms: int) -> None:
    """Paints the codemaker's number, where the keys will be."""
    keys, layout = canvas.layout.key_columns, canvas.layout
    x, y = keys[0] + (len(keys) - 3) // 2, (layout.height - font.HEIGHT + 1) // 2
    light = motion.pulse(canvas.theme.seat(seat), age_ms, low=0.5)
    font.write(canvas, x, y, str(seat.index + 1), light)
