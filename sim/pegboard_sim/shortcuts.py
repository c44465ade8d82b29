"""The presses that stand for the page's shortcuts: Backspace, and a tap on a played peg or row.

The board has no such buttons. Each shortcut is planned from the board's own state, since what a
page shows may be behind. A plan is empty where the shortcut means nothing.
"""

from typing import NamedTuple

from pegboard.engine import Code, Row
from pegboard.play.choices import MenuItem
from pegboard.play.controls import COLOURS, SLOTS, Control
from pegboard.play.phases import Guessing, Solving, draft_in, rows_in
from pegboard.play.state import State


class Push(NamedTuple):
    control: Control
    is_hold: bool = False


_COPY = Push(Control.COPY)


class TypingOrder:
    """Remembers the order in which the row's pegs were typed, which the board has no need of."""

    def __init__(self) -> None:
        self.holes: list[int] = []
        self._pegs = Code()

    def follow(self, state: State) -> None:
        draft = draft_in(state.phase)
        before, self._pegs = self._pegs, draft.pegs if draft else Code()
        if not (draft and draft.edited) or len(before) != len(draft.pegs):
            self.holes = []
        elif before != draft.pegs:
            changed = [hole for hole, peg in enumerate(draft.pegs) if peg != before[hole]]
            self.holes = [hole for hole in self.holes if hole not in changed] + changed


def take_back(state: State, order: TypingOrder) -> list[Push]:
    """Takes out the peg that was just selected, or the last one typed, or else the last."""
    if state.asleep:
        return [_COPY]
    if state.menu:
        has_digits = state.menu.item is MenuItem.NUMBER and state.menu.value
        return [Push(Control.SLOT1)] if has_digits else []
    draft, latest = draft_in(state.phase), state.buttons.latest
    if draft is None or draft.pegs.is_blank:
        return []
    selected = [draft.slot] if latest and latest.control.hole == draft.slot else []
    holes = [*range(len(draft.pegs)), *order.holes, *selected]
    slot = Push(SLOTS[next(hole for hole in reversed(holes) if draft.pegs[hole])])
    return [*_highlight(state, None), slot, slot]


def copy(state: State, row: int, hole: int | None) -> list[Push]:
    """Copies a played row, or one of its pegs into the selected hole. Both count from 0."""
    if state.asleep:
        return [_COPY]
    rows = _rows(state)
    if state.menu or not isinstance(state.phase, Guessing | Solving) or row >= len(rows):
        return []
    if hole is None:
        is_implied = state.highlight is None and row == len(rows) - 1
        return [*([] if is_implied else _highlight(state, row)), Push(Control.COPY, is_hold=True)]
    if hole >= state.level.pegs:
        return []
    if (peg := rows[row].guess[hole]) and COLOURS[peg - 1] in state.config.keypad.buttons:
        return [Push(COLOURS[peg - 1])]
    return [*_highlight(state, row), Push(SLOTS[hole])]


def _highlight(state: State, row: int | None) -> list[Push]:
    """Steps the highlight to a row. It goes from the latest row to the first, and then to none."""
    none = len(_rows(state))
    start, end = (none if place is None else place for place in (state.highlight, row))
    return [_COPY] * ((start - end) % (none + 1))


def _rows(state: State) -> tuple[Row, ...]:
    """The rows that `copy` steps through, with any that is still waiting for its keys."""
    phase = state.phase
    return phase.waiting.rows if isinstance(phase, Guessing) and phase.waiting else rows_in(phase)
