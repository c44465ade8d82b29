"""Chooses which rows of a game are in sight, and on which of a layout's lines."""

from functools import lru_cache
from typing import NamedTuple

from pegboard.display.places import Line, Places
from pegboard.display.scene import BoardScene, Place
from pegboard.engine import Outcome

_TURN_MS = 2400


class Window(NamedTuple):
    """`rows` are those in sight, one for each of the first lines. `current` is the row in play.

    `code` and `entry` are the lines of those two, if they are in sight.
    """

    places: Places
    rows: tuple[int, ...]
    current: int
    code: Line | None
    entry: Line | None

    def line_of(self, row: int | None) -> Line | None:
        return self.places.lines[self.rows.index(row)] if row in self.rows else None


def window_on(scene: BoardScene, places: Places) -> Window:
    entry, room, last_row = scene.entry, len(places.lines), scene.level.rows - 1
    played = len(scene.rows) + (scene.waiting is not None)
    current = max(0, played - 1) if scene.outcome else min(played, last_row)
    must_show = scene.highlight
    if must_show is None and scene.outcome and scene.marked_rows:
        must_show = scene.marked_rows[0]

    own_line = _own_line(scene, places)
    borrows = _needs_code_line(scene) and not (places.code or places.entry)
    if borrows and room == 1:
        # The code and the last row take turns on the only line.
        is_rows_turn = scene.outcome and scene.age_ms // _TURN_MS % 2 == 0
        borrows = not is_rows_turn and scene.highlight is None
    # With nowhere else to type, the last row and its keys stay until the next is begun.
    lingers = room == 1 and not (entry and entry.is_begun)
    newest = max(0, played - 1) if lingers or (own_line and not places.has_markers) else current
    # Beside markers, one row ahead stays in sight, for kept pegs to show in.
    rows = _visible_rows(room - borrows, last_row + 1, newest, must_show, places.has_markers)

    code = places.code or (places.entry if _needs_code_line(scene) else None)
    window = Window(places, rows, current, places.lines[-1] if borrows else code, own_line)
    if entry and entry.place is Place.CODE_LINE:
        return window._replace(entry=window.code)
    return window._replace(entry=own_line or window.line_of(current)) if entry else window


def _own_line(scene: BoardScene, places: Places) -> Line | None:
    """The line that a layout keeps for typing. A guess to be marked needs one with keys."""
    if scene.entry is None or scene.entry.marks is not None:
        return None
    return (scene.entry.place is Place.BOTTOM_LINE and places.hiding) or places.entry


def _needs_code_line(scene: BoardScene) -> bool:
    """Whether there is a code to show that no row shows."""
    if scene.entry:
        return scene.entry.place is Place.CODE_LINE
    return scene.code is not None and scene.outcome not in (None, Outcome.WON)


@lru_cache(maxsize=8)
def _visible_rows(
    room: int, rows: int, newest: int, must_show: int | None, ahead: int
) -> tuple[int, ...]:
    shown = min(room, rows)
    first = max(0, min(newest + 1 + ahead, rows) - shown)
    first = first if must_show is None else min(first, must_show)
    visible = list(range(first, first + shown))
    if shown > 1:
        visible[-1] = max(visible[-1], newest)
    return tuple(visible)
