"""The presses that stand for the page's shortcuts, such as Backspace or a click in the menu.

The board has no such buttons. Each shortcut is planned from the board's own state, since what a
page shows may be behind, and from the game's table of gestures, so that it suits the build. A plan
is empty where the shortcut means nothing.
"""

from typing import NamedTuple

from pegboard.engine import Code, Row
from pegboard.play import menu
from pegboard.play.actions import Verb
from pegboard.play.bindings import menu_key
from pegboard.play.choices import MenuItem
from pegboard.play.controls import Control, Turn
from pegboard.play.phases import Guessing, Solving, draft_in, rows_in
from pegboard.play.schemes import meaning_of
from pegboard.play.state import State


class Push(NamedTuple):
    control: Control
    is_hold: bool = False


Plan = list[Push | Turn]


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


def wake(state: State) -> Plan:
    """A sleeping board takes any press as a call to wake, and as nothing more."""
    return [Push(state.config.keypad.buttons[0])]


def take_back(state: State, order: TypingOrder) -> Plan:
    """Takes out the peg that was just selected, or the last one typed, or else the last.

    A row that this leaves with none but kept pegs starts again at its first free hole.
    """
    if state.menu:
        return _gesture(state, Verb.EDIT_NUMBER, -1) if _has_digits(state) else []
    draft, latest = draft_in(state.phase), state.buttons.latest
    if draft is None or draft.pegs.is_blank:
        return []
    selected = [draft.slot] if latest and latest.control.hole == draft.slot else []
    filled = [hole for hole, peg in enumerate(draft.pegs) if peg]
    hole = next(hole for hole in reversed([*filled, *order.holes, *selected]) if hole in filled)
    plan = _in_row(state, Verb.CLEAR, hole)
    left = set(filled) - {hole}
    first_free = min(set(range(len(draft.pegs))) - left)
    if plan and left <= draft.kept and first_free != hole:
        plan += _gesture(state._replace(highlight=None), Verb.SELECT, first_free)
    return plan or _in_row(state, Verb.TAKE_BACK)


def place(state: State, hole: int, colour: int | None) -> Plan:
    """Selects a hole of the row being typed, counted from 0, and puts any colour in it."""
    draft = draft_in(state.phase)
    if draft is None or hole >= len(draft.pegs):
        return []
    plan = _in_row(state, Verb.SELECT, hole) or _walk(state, hole)
    is_there = plan or (draft.slot == hole and not draft.at_end)
    if colour and is_there:
        plan += _gesture(state._replace(highlight=None), Verb.PLACE, colour)
    return plan


def copy(state: State, row: int, hole: int | None) -> Plan:
    """Copies a played row, or one of its pegs into the selected hole. Both count from 0."""
    rows = _rows(state)
    is_busy = state.menu or state.question
    if is_busy or not isinstance(state.phase, Guessing | Solving) or row >= len(rows):
        return []
    if hole is None:
        is_latest = state.highlight is None and row == len(rows) - 1
        return _looking_at(state, None if is_latest else row, Verb.COPY_ROW)
    if hole >= state.level.pegs:
        return []
    placed = _gesture(state, Verb.PLACE, rows[row].guess[hole])
    return placed or _looking_at(state, row, Verb.COPY_PEG, hole)


def toggle_menu(state: State) -> Plan:
    key = menu_key(state.config.keypad)
    return [Push(key, is_hold=True) if key else Push(Control.MENU)]


def go_to_item(state: State, item: MenuItem) -> Plan:
    """Steps the open menu to an item, by the shorter way round."""
    shown = state.menu
    if shown is None or state.question or item is shown.item or item not in menu.items(state):
        return []
    if shown.entered or shown.tested is not None or _has_digits(state):
        # The buttons are busy with this item, so the way out is to open the menu afresh.
        reopened = menu.toggle(menu.close(state), 0)
        return toggle_menu(state) * 2 + go_to_item(reopened, item)
    items = menu.items(state)
    ahead = (items.index(item) - items.index(shown.item)) % len(items)
    steps = min(ahead, ahead - len(items), key=abs)
    return _steps(state, Verb.CHANGE_ITEM, steps) or _steps(state, Verb.EDIT_NUMBER, steps)


def _has_digits(state: State) -> bool:
    return bool(state.menu and state.menu.item is MenuItem.NUMBER and state.menu.value)


def _walk(state: State, hole: int) -> Plan:
    """Moves the selection with arrows, or with a lone knob, which turns back only from the end."""
    draft = draft_in(state.phase)
    if draft is None or state.highlight is not None:
        return []
    holes, advance = len(draft.pegs), _gesture(state, Verb.ADVANCE)
    if not advance:
        return _steps(state, Verb.MOVE, hole - (holes if draft.at_end else draft.slot))
    if hole >= draft.slot:
        return advance * (hole - draft.slot)
    return [*advance * (holes - draft.slot), Turn(hole - holes)]


def _in_row(state: State, verb: Verb, number: int | None = None) -> Plan:
    return _looking_at(state, None, verb, number)


def _looking_at(state: State, row: int | None, verb: Verb, number: int | None = None) -> Plan:
    """Steps the highlight to a row, and then acts. It goes from the latest row back, then off."""
    none = len(_rows(state))
    start, end = (none if place is None else place for place in (state.highlight, row))
    looks = _gesture(state, Verb.LOOK_BACK) * ((start - end) % (none + 1))
    gesture = _gesture(state._replace(highlight=row), verb, number)
    return looks + gesture if gesture and (looks or start == end) else []


def _steps(state: State, verb: Verb, count: int) -> Plan:
    """So many steps forwards or backwards, by a pair of buttons or by the knob."""
    turned = meaning_of(state, None, state.moving_until_ms).press
    if count and turned and turned.verb is verb:
        return [Turn(count)]
    return _gesture(state, verb, 1 if count > 0 else -1) * abs(count)


def _gesture(state: State, verb: Verb, number: int | None = None) -> Plan:
    """The presses that mean an action now. There are none if no button has it."""
    for control in state.config.keypad.buttons:
        meaning, push = meaning_of(state, control, state.moving_until_ms), Push(control)
        ways = (
            (meaning.press, [push]),
            (meaning.twice, [push, push]),
            (meaning.hold, [Push(control, is_hold=True)]),
        )
        for action, pushes in ways:
            if action and action.verb is verb and number in (None, action.number):
                return [*pushes]
    return []


def _rows(state: State) -> tuple[Row, ...]:
    """The rows that `copy` steps through, with any that is still waiting for its keys."""
    phase = state.phase
    return phase.waiting.rows if isinstance(phase, Guessing) and phase.waiting else rows_in(phase)
