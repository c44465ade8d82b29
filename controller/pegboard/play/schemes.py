"""Looks up what a control means now, by the keypad's table and the state's contexts."""

from functools import lru_cache
from typing import NamedTuple

from pegboard.play.actions import Action, Verb
from pegboard.play.bindings import Context, How, bindings_of, menu_key
from pegboard.play.choices import MenuItem
from pegboard.play.controls import Control, Keypad, Scheme
from pegboard.play.phases import (
    Ended,
    Guessing,
    Hiding,
    Marking,
    Revealing,
    Solving,
    row_in,
    waiting_in,
)
from pegboard.play.state import State

# With no `ok`, a full row plays itself after this long.
PLAYS_ITSELF_MS = 1500

_PHASES: dict[type, tuple[Context, ...]] = {
    Guessing: (Context.GUESSING, Context.TYPING),
    Solving: (Context.GUESSING, Context.TYPING),
    Hiding: (Context.HIDING, Context.TYPING),
    Revealing: (Context.REVEALING, Context.TYPING),
    Marking: (Context.MARKING,),
    Ended: (Context.ENDED,),
}
_ITEMS = {
    MenuItem.PLAYER: (Context.PLAYERS,),
    MenuItem.OPPONENT: (Context.PLAYERS,),
    MenuItem.NUMBER: (Context.NUMBER,),
}


class Meaning(NamedTuple):
    """What one control's gestures mean. The knob's turn is its `press`."""

    press: Action | None = None
    twice: Action | None = None
    hold: Action | None = None
    acts_on_release: bool = False


def meaning_of(state: State, control: Control | None, at_ms: int) -> Meaning:
    """Gives a button's meaning, or for None the knob's."""
    return _meaning(state.config.keypad, contexts_of(state, at_ms), control)


def contexts_of(state: State, at_ms: int) -> tuple[Context, ...]:
    """The contexts that hold, most specific first."""
    if state.question:
        return Context.QUESTION, Context.ALWAYS
    if menu := state.menu:
        entered = (Context.MENU_VALUE,) if menu.entered else ()
        return *_ITEMS.get(menu.item, ()), *entered, Context.MENU, Context.ALWAYS
    row = row_in(state.phase)
    contexts = (*_PHASES.get(type(state.phase), ()), Context.ALWAYS)
    if row and row.edited and all(row.pegs):
        contexts = Context.FULL_ROW, *contexts
    if row and at_ms < state.moving_until_ms:
        contexts = Context.MOVING, *contexts
    if row and row.at_end:
        contexts = Context.AT_END, *contexts
    return contexts if state.highlight is None else (Context.LOOKING_BACK, *contexts)


def plays_itself_at(state: State) -> int | None:
    """When a keypad with no `ok` will play its full row. A finger on a button holds that off."""
    keypad = state.config.keypad
    if keypad.scheme is not Scheme.COLOURS or Control.OK in keypad.buttons:
        return None
    phase, buttons = state.phase, state.buttons
    is_busy = waiting_in(phase) or (isinstance(phase, Marking) and phase.checking)
    is_touched = any(not pressed.stuck for pressed in buttons.down)
    if is_busy or is_touched or state.refused or state.asleep:
        return None
    since_ms = max(state.active_at_ms, buttons.released_at_ms)
    is_full = contexts_of(state, since_ms)[0] is Context.FULL_ROW
    return since_ms + PLAYS_ITSELF_MS if is_full else None


@lru_cache(maxsize=1024)
def _meaning(keypad: Keypad, contexts: tuple[Context, ...], control: Control | None) -> Meaning:
    found = next(filter(None, (_actions(keypad, each, control) for each in contexts)), {})
    press = found.get(How.PRESS) or found.get(How.TURN)
    if control is not None and control is menu_key(keypad):
        # A hold can undo the press of a colour in a row, which may therefore show at once.
        is_undone = press is not None and press.verb in (Verb.PLACE, Verb.PLACE_KEY, Verb.TAKE_BACK)
        return Meaning(press, hold=Action(Verb.MENU), acts_on_release=not is_undone)
    meaning = Meaning(press, found.get(How.TWICE), found.get(How.HOLD))
    if long_press := found.get(How.LONG_PRESS):
        return meaning._replace(hold=long_press, acts_on_release=True)
    return meaning


def _actions(keypad: Keypad, context: Context, control: Control | None) -> dict[How, Action]:
    found: dict[How, Action] = {}
    for row in (row for row in bindings_of(keypad) if row.context is context):
        if control is None and row.how is How.TURN:
            found[row.how] = Action(row.verb)
        elif control is not None and control in row.controls:
            number = row.numbers[row.controls.index(control)]
            found[row.how] = Action(row.verb, number, row.is_confirmed)
    return found
