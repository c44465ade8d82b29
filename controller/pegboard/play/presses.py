"""Turns edges into actions, by the keypad's scheme, and keeps any refusal in the state.

`at_ms` is when an edge happened, and times the gestures. `now_ms` is when it is acted on, and times
what follows from it, such as an animation.
"""

from dataclasses import replace
from typing import assert_never

from pegboard.engine import IllegalMove
from pegboard.play import lifecycle, menu
from pegboard.play.acting import act
from pegboard.play.actions import COMMITS, Action, Verb
from pegboard.play.controls import Control, Down, FoundDown, Input, KeypadChanged, Turn, Up
from pegboard.play.game_info import Origin
from pegboard.play.gestures import SLOWER_COLOUR_MS, PressedButton, PressTracker
from pegboard.play.notices import Notice, Refused
from pegboard.play.phases import Ended, Guessing, Hiding, row_in, with_row
from pegboard.play.schemes import Meaning, meaning_of, plays_itself_at
from pegboard.play.state import Question, State

DOUBLE_OK_MS = 400
# A twist of the knob that leaves the end of the row goes on moving, until it rests for this long.
TWIST_MS = 500

_LASTING_HOLDS = (Verb.SPOTLIGHT, Verb.PEEK)
_HOLDS_THAT_UNDO = (Verb.TAKE_BACK, Verb.MENU)
_ONLY_BY_HOLD = {
    Verb.PEEK: Notice.HOLD_TO_PEEK,
    Verb.GIVE_UP: Notice.HOLD_TO_GIVE_UP,
    Verb.POWER_OFF: Notice.HOLD_TO_POWER_OFF,
}


def take(state: State, event: Input, at_ms: int, now_ms: int) -> State:
    """Acts on one input."""
    match event:
        case Down() if state.buttons.is_down(event.control):
            return state
        case Down():
            return _down(state, event.control, at_ms, now_ms)
        case Up(control):
            buttons, is_due = state.buttons.release(control, at_ms)
            state = state._replace(buttons=buttons)
            if not is_due:
                return state
            meaning = meaning_of(state, control, at_ms)
            return _press(state, meaning.press, meaning, at_ms, now_ms)
        case Turn():
            return _turn(state, event, at_ms, now_ms)
        case FoundDown(controls):
            # Nobody saw these pressed, so it may have been while this game's code was typed.
            private = state.is_private or state.info.origin in (Origin.HIDDEN, Origin.NUMBER)
            return state._replace(buttons=PressTracker.found_down(controls, now_ms, private))
        case KeypadChanged(keypad):
            return state._replace(config=replace(state.config, keypad=keypad), question=None)
    assert_never(event)


def pass_time(state: State, until_ms: int, now_ms: int) -> State:
    """Fires each hold that is due by `until_ms`, and plays a row that has waited its moment."""
    while (due_ms := state.buttons.deadline) is not None and due_ms <= until_ms:
        buttons, pressed = state.buttons.pass_deadline()
        state = state._replace(buttons=buttons)
        if pressed and pressed.hold:
            state = _hold(state, pressed, pressed.hold, due_ms, now_ms)
    if (due_ms := plays_itself_at(state)) is not None and due_ms <= until_ms:
        state = _attempt(state, Action(Verb.PLAY, is_confirmed=True), now_ms)
    return state


def _down(state: State, control: Control, at_ms: int, now_ms: int) -> State:
    meaning = meaning_of(state, control, at_ms)
    is_tested = _is_testing(state) and control is not Control.MENU
    pressed = PressedButton(
        control,
        at_ms,
        at_ms + state.config.hold_ms + (SLOWER_COLOUR_MS if control.colour else 0),
        meaning.hold,
        row_in(state.phase),
        meaning.acts_on_release and not is_tested,
        state.is_private,
        spent=meaning.hold is None,
    )
    awake = _awake(state, state.buttons.press(pressed), now_ms)
    if state.asleep:
        return _spend(awake, control)
    if is_tested:
        noted = menu.note_test(awake, control, now_ms)
        return noted if pressed.will(Verb.MENU) else _spend(noted, control)
    if meaning.acts_on_release:
        return awake
    twice = meaning.twice if state.buttons.is_second(control, at_ms) else None
    after = _press(awake, twice or meaning.press, meaning, at_ms, now_ms)
    # A hold that confirms is heard only if its press has just asked for that.
    is_asked_for = after.refused is not None and after.refused.notice.asks_for_hold
    is_needless = meaning.hold and meaning.hold.is_confirmed and not is_asked_for
    return _spend(after, control) if is_needless else after


def _turn(state: State, turn: Turn, at_ms: int, now_ms: int) -> State:
    turned = _awake(state, state.buttons.interrupt(by_colour=True), now_ms)
    if state.asleep:
        return turned
    if _is_testing(state):
        return menu.note_test(turned, turn, now_ms)
    meaning = meaning_of(state, None, at_ms)
    action = meaning.press and Action(meaning.press.verb, turn.clicks)
    after = _press(turned, action, meaning, at_ms, now_ms)
    is_moving = action and action.verb is Verb.MOVE
    return after._replace(moving_until_ms=at_ms + TWIST_MS) if is_moving else after


def _press(state: State, action: Action | None, meaning: Meaning, at_ms: int, now_ms: int) -> State:
    """Acts on a press. Where that wants a hold which this control lacks, it asks No or Yes."""
    if action is None:
        idle = Notice.GAME_OVER if _is_over(state) else Notice.NOT_NOW
        notice = _ONLY_BY_HOLD.get(meaning.hold.verb, idle) if meaning.hold else idle
        return state._replace(refused=Refused(notice, at_ms=now_ms), ok_at_ms=None)
    after = _unless_hasty(state, action, at_ms, now_ms)
    refused, can_confirm = after.refused, meaning.hold and meaning.hold.is_confirmed
    if after is state or can_confirm or not (refused and refused.notice.asks_for_hold):
        return after
    question = Question(refused.notice, action, now_ms)
    return after._replace(refused=None, question=question, buttons=after.buttons.spend_all())


def _hold(state: State, pressed: PressedButton, hold: Action, at_ms: int, now_ms: int) -> State:
    if hold.verb in COMMITS and row_in(state.phase) != pressed.before:
        # The row is no longer the one that this hold began on.
        return _spend(state, pressed.control)
    buttons, chord = state.buttons.take_chord(pressed)
    held = state._replace(buttons=buttons)
    if hold.verb in _HOLDS_THAT_UNDO and pressed.before and not pressed.acts_on_release:
        held = held.with_phase(with_row(held.phase, pressed.before))
    after = _unless_hasty(held, replace(hold, before=pressed.before, chord=chord), at_ms, now_ms)
    if after.refused is None and hold.verb in _LASTING_HOLDS:
        return after
    # Where a hold means nothing, it was only a slow press, and that has had its answer.
    was_slow = after.refused and after.refused.notice is Notice.NOT_NOW
    return _spend(state if was_slow and not pressed.acts_on_release else after, pressed.control)


def _unless_hasty(state: State, action: Action, at_ms: int, now_ms: int) -> State:
    """Acts, unless the action commits and comes hard on another's heels.

    A double tap then counts as one. If some other press came between, it is refused as too soon.
    """
    if action.verb in COMMITS:
        if state.ok_at_ms is not None and at_ms - state.ok_at_ms < DOUBLE_OK_MS:
            return state
        if at_ms < state.ignore_ok_until_ms:
            return state._replace(refused=Refused(Notice.TOO_SOON, at_ms=now_ms))
    elif action.verb is not Verb.ADVANCE:
        is_noted = state.ok_at_ms is not None
        return _attempt(state, action, now_ms, state._replace(ok_at_ms=None) if is_noted else None)
    until_ms = max(state.ignore_ok_until_ms, at_ms + DOUBLE_OK_MS)
    heard = state._replace(ok_at_ms=at_ms, ignore_ok_until_ms=until_ms, moving_until_ms=0)
    return _attempt(state, action, now_ms, heard)


def _attempt(state: State, action: Action, now_ms: int, heard: State | None = None) -> State:
    """Acts on `heard`, which has the press's time in it. A refusal is noted in `state` instead."""
    heard = heard or state
    try:
        return act(heard._replace(refused=None) if heard.refused else heard, action, now_ms)
    except Refused as refused:
        notice, holes = refused.notice, refused.holes
    except IllegalMove as illegal:
        notice, holes = Notice(illegal.reason), illegal.holes
    return state._replace(refused=Refused(notice, holes, now_ms), question=None)


def _awake(state: State, buttons: PressTracker, now_ms: int) -> State:
    """Notes a press: it wakes the panel, and the time since the last one was playing time."""
    waited_ms = 0 if state.powering_off else min(now_ms - state.active_at_ms, state.config.sleep_ms)
    return state._replace(
        buttons=buttons,
        playing_ms=state.playing_ms + (waited_ms if _is_timed(state) else 0),
        active_at_ms=now_ms,
        asleep=False,
        powering_off=False,
        has_chosen_peek=False,
    )


def _is_timed(state: State) -> bool:
    """Whether a game's clock runs: from its first peg or row, but not for its codemaker."""
    phase = state.phase
    if isinstance(phase, Guessing):
        return phase.draft.edited or bool(phase.game.rows or phase.waiting)
    return not isinstance(phase, Hiding | Ended) and lifecycle.has_begun(state.snapshot)


def _is_testing(state: State) -> bool:
    return state.menu is not None and state.menu.tested is not None


def _is_over(state: State) -> bool:
    return isinstance(state.phase, Ended) and not (state.menu or state.question)


def _spend(state: State, control: Control) -> State:
    return state._replace(buttons=state.buttons.spend(control))
