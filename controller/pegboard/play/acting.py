"""Hands an action to the question, the menu or the phase in play. Any may raise `Refused`."""

from dataclasses import replace
from typing import assert_never

from pegboard.play import guessing, menu
from pegboard.play.actions import Action, Verb
from pegboard.play.choices import MenuItem
from pegboard.play.modes import duel, puzzle, reverse
from pegboard.play.notices import Notice, Refused
from pegboard.play.phases import (
    AwaitingCode,
    Ended,
    Guessing,
    Hiding,
    Marking,
    Revealing,
    Solving,
    rows_in,
    waiting_in,
)
from pegboard.play.state import Menu, Question, State

# These items stand in for buttons that a keypad lacks.
_ITEM_VERBS = {
    MenuItem.HINT: Verb.HINT,
    MenuItem.LOOK_BACK: Verb.LOOK_BACK,
    MenuItem.PEEK: Verb.PEEK,
    MenuItem.UNDO_KEYS: Verb.UNDO_KEYS,
}


def act(state: State, action: Action, now_ms: int) -> State:
    if action.verb is Verb.POWER_OFF:
        return menu.power_off(state)
    if state.question:
        return _answer(state, state.question, action, now_ms)
    if action.verb is Verb.MENU:
        return menu.toggle(state, now_ms)
    if state.menu:
        return _in_menu(state, state.menu, action, now_ms)
    if now_ms < state.wary_until_ms and not action.is_confirmed:
        _refuse_what_was_meant_for_the_menu(action)
    if action.verb in (Verb.LOOK_BACK, Verb.BROWSE, Verb.STOP_LOOKING):
        return state._replace(highlight=_highlight(state, action))
    return _in_phase(state, action, now_ms)


def _in_phase(state: State, action: Action, now_ms: int) -> State:
    match phase := state.phase:
        case Guessing():
            return guessing.guess(state, phase, action)
        case Ended():
            return guessing.look_over(state, action)
        case Hiding():
            return duel.hide(state, phase, action, now_ms)
        case Solving():
            return puzzle.solve(state, phase, action, now_ms)
        case Marking():
            return reverse.mark(state, phase, action)
        case Revealing():
            return reverse.reveal(state, phase, action, now_ms)
        case AwaitingCode():
            raise Refused(Notice.THINKING)
    assert_never(phase)


def _in_menu(state: State, shown: Menu, action: Action, now_ms: int) -> State:
    if waiting_in(state.phase):
        # The disk has been told how a waiting row ends, so the menu must not act as if unplayed.
        raise Refused(Notice.TOO_SOON)
    verb = _ITEM_VERBS.get(shown.item)
    if verb is None or action.verb not in (Verb.CHOOSE, Verb.ENTER):
        return menu.act(state, shown, action, now_ms)
    menu.require_confirmed(state, shown, action)
    closed = menu.close(state)._replace(highlight=None, has_chosen_peek=verb is Verb.PEEK)
    return act(closed, Action(verb, is_confirmed=True), now_ms)


def _answer(state: State, question: Question, action: Action, now_ms: int) -> State:
    if action.verb is Verb.SWITCH_ANSWER:
        return state._replace(
            question=question._replace(yes=question.yes ^ bool(action.number % 2))
        )
    state = state._replace(question=None)
    if action.verb is Verb.ANSWER and question.yes:
        return act(state, replace(question.action, is_confirmed=True), now_ms)
    return state


def _refuse_what_was_meant_for_the_menu(action: Action) -> None:
    if action.verb is Verb.HINT:
        raise Refused(Notice.HOLD_FOR_HINT)
    if action.verb is Verb.PLAY:
        raise Refused(Notice.HOLD_TO_PLAY)


def _highlight(state: State, action: Action) -> int | None:
    """Gives the row to highlight. Looking back goes from the latest to the first, then to none."""
    waiting = waiting_in(state.phase)
    rows = len(waiting.rows if waiting else rows_in(state.phase))
    if not rows:
        raise Refused(Notice.NOTHING_TO_COPY)
    now = rows if state.highlight is None else state.highlight
    if action.verb is Verb.BROWSE:
        return min(max(now + action.number, 0), rows - 1)
    return now - 1 if action.verb is Verb.LOOK_BACK and now else None
