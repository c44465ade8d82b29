"""Hands each gesture to the menu or to the phase in play, and keeps any refusal in the state.

`at_ms` is when an edge happened, and times the gestures. `now_ms` is when it is acted on, and times
what follows from it, such as an animation.
"""

from dataclasses import replace
from typing import assert_never

from pegboard.engine import IllegalMove
from pegboard.play import guessing, lifecycle, menu
from pegboard.play.controls import Control, Down, FoundDown, Input, KeypadChanged, Turn, Up
from pegboard.play.game_info import Origin
from pegboard.play.gestures import (
    SLOWER_COLOUR_MS,
    Gesture,
    Hold,
    Press,
    PressedButton,
    PressTracker,
    Slot,
)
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
    draft_in,
    waiting_in,
)
from pegboard.play.state import State

DOUBLE_OK_MS = 400


def take(state: State, event: Input, at_ms: int, now_ms: int) -> State:
    """Acts on one input."""
    match event:
        case Down(control):
            return state if state.buttons.is_down(control) else _down(state, control, at_ms, now_ms)
        case Up(control):
            buttons, gesture = state.buttons.release(control)
            return _attempt(replace(state, buttons=buttons), gesture, at_ms, now_ms)
        case Turn():
            return _turn(state, event, at_ms, now_ms)
        case FoundDown(controls):
            # Nobody saw these pressed, so it may have been while this game's code was typed.
            private = state.is_private or state.info.origin in (Origin.HIDDEN, Origin.NUMBER)
            return replace(state, buttons=PressTracker.found_down(controls, now_ms, private))
        case KeypadChanged(keypad):
            return replace(state, config=replace(state.config, keypad=keypad))
    assert_never(event)


def fire_holds(state: State, until_ms: int, now_ms: int) -> State:
    """Acts on each button that has been down long enough by `until_ms`."""
    while (deadline := state.buttons.deadline) is not None and deadline <= until_ms:
        buttons, pressed = state.buttons.pass_deadline()
        state = replace(state, buttons=buttons)
        if pressed:
            state = _hold(state, pressed, deadline, now_ms)
    return state


def _down(state: State, control: Control, at_ms: int, now_ms: int) -> State:
    hold_at_ms = at_ms + state.config.hold_ms + (SLOWER_COLOUR_MS if control.colour else 0)
    pressed = PressedButton(control, at_ms, hold_at_ms, draft_in(state.phase), state.is_private)
    buttons, gesture = state.buttons.press(pressed)
    awake = _awake(state, buttons, now_ms)
    if state.asleep:
        return _spend(awake, control)
    if state.menu and state.menu.tested is not None and control is not Control.MENU:
        return menu.note_test(awake, state.menu, control, now_ms)
    after = _attempt(awake, gesture, at_ms, now_ms)
    return after if _may_become_hold(state, after, control, gesture) else _spend(after, control)


def _may_become_hold(
    before: State, after: State, control: Control, gesture: Gesture | None
) -> bool:
    if control in (Control.OK, Control.HINT):
        return after.refused is not None and after.refused.notice.asks_for_hold
    if isinstance(gesture, Slot):
        # With a row highlighted, the press has copied a peg.
        return before.highlight is None
    # A codemaker's slow finger must always place its peg, which is covered too soon to check.
    return not (control.colour and before.is_hiding)


def _turn(state: State, turn: Turn, at_ms: int, now_ms: int) -> State:
    turned = _awake(state, state.buttons.interrupt(by_colour=True), now_ms)
    if state.asleep:
        return turned
    if state.menu and state.menu.tested is not None:
        return menu.note_test(turned, state.menu, turn, now_ms)
    return _attempt(turned, turn, at_ms, now_ms)


def _hold(state: State, pressed: PressedButton, at_ms: int, now_ms: int) -> State:
    control = pressed.control
    if control is Control.OK and draft_in(state.phase) != pressed.before:
        # The row is no longer the one that this hold began on.
        return _spend(state, control)
    chord_spent = replace(state, buttons=state.buttons.spend_chord(pressed))
    after = _attempt(chord_spent, state.buttons.hold_of(pressed), at_ms, now_ms)
    if after.refused is None:
        return after
    # Where a hold means nothing, it was only a slow press, and that has had its answer.
    was_slow = after.refused.notice is Notice.NOT_NOW and control is not Control.COPY
    return _spend(state if was_slow else after, control)


def _attempt(state: State, gesture: Gesture | None, at_ms: int, now_ms: int) -> State:
    """Acts on a gesture, or else notes why not. A double tap of `ok` counts as one.

    An `ok` that comes as soon, but after some other press, is refused as too soon.
    """
    is_ok = isinstance(gesture, Press | Hold) and gesture.control is Control.OK
    is_repeat = is_ok and state.ok_at_ms is not None and at_ms - state.ok_at_ms < DOUBLE_OK_MS
    if gesture is None or is_repeat:
        return state
    try:
        if is_ok and at_ms < state.ignore_ok_until_ms:
            raise Refused(Notice.TOO_SOON)
        heard = state
        if is_ok:
            heard = replace(
                state, refused=None, ok_at_ms=at_ms, ignore_ok_until_ms=at_ms + DOUBLE_OK_MS
            )
        elif state.refused or state.ok_at_ms is not None:
            heard = replace(state, refused=None, ok_at_ms=None)
        return _act(heard, gesture, now_ms)
    except Refused as refused:
        return replace(state, refused=Refused(refused.notice, refused.holes, now_ms))
    except IllegalMove as illegal:
        return replace(state, refused=Refused(Notice(illegal.reason), illegal.holes, now_ms))


def _act(state: State, gesture: Gesture, now_ms: int) -> State:
    if isinstance(gesture, Press) and gesture.control is Control.MENU:
        return menu.toggle(state, now_ms)
    if state.menu:
        # The disk has been told how a waiting row ends, so the menu must not act as if unplayed.
        if waiting_in(state.phase):
            raise Refused(Notice.TOO_SOON)
        return menu.act(state, state.menu, gesture, now_ms)
    match phase := state.phase:
        case Guessing():
            return guessing.guess(state, phase, gesture)
        case Ended():
            return guessing.look_over(state, phase, gesture)
        case Hiding():
            return duel.hide(state, phase, gesture, now_ms)
        case Solving():
            return puzzle.solve(state, phase, gesture, now_ms)
        case Marking():
            return reverse.mark(state, phase, gesture)
        case Revealing():
            return reverse.reveal(state, phase, gesture, now_ms)
        case AwaitingCode():
            raise Refused(Notice.THINKING)
    assert_never(phase)


def _awake(state: State, buttons: PressTracker, now_ms: int) -> State:
    """Notes a press: it wakes the panel, and the time since the last one was playing time."""
    waited_ms = 0 if state.powering_off else min(now_ms - state.active_at_ms, state.config.sleep_ms)
    return replace(
        state,
        buttons=buttons,
        playing_ms=state.playing_ms + (waited_ms if _is_timed(state) else 0),
        active_at_ms=now_ms,
        asleep=False,
        powering_off=False,
    )


def _is_timed(state: State) -> bool:
    """Whether a game's clock runs: from its first peg or row, but not for its codemaker."""
    phase = state.phase
    if isinstance(phase, Guessing):
        return phase.draft.edited or bool(phase.game.rows or phase.waiting)
    return not isinstance(phase, Hiding | Ended) and lifecycle.has_begun(state.snapshot)


def _spend(state: State, control: Control) -> State:
    return replace(state, buttons=state.buttons.spend(control))
