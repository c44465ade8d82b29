"""Breaking a hidden code, in any mode, and looking over the board when a game has ended."""

from dataclasses import replace

from pegboard.engine import EMPTY, Code
from pegboard.play import lifecycle
from pegboard.play.actions import Action, Verb
from pegboard.play.draft import Draft
from pegboard.play.editing import edit_or_copy, require_colour, require_hole, require_intent
from pegboard.play.notices import Notice, Refused
from pegboard.play.phases import Guessing
from pegboard.play.state import State


def guess(state: State, phase: Guessing, action: Action) -> State:
    """Takes a codebreaker's action."""
    if state.is_coaching and phase.game.rows and not state.info.coached:
        state = state._replace(info=replace(state.info, coached=True))
    match action.verb:
        case Verb.PLAY:
            return _play_row(state, phase, action)
        case Verb.HINT:
            return _ask_for_hint(state, phase, action)
        case Verb.KEEP:
            return state.with_phase(replace(phase, draft=_keep(state, phase.draft, action)))
    rows = (phase.waiting or phase.game).rows
    draft = edit_or_copy(state, phase.draft, rows, action, is_guess=True)
    # A hint that is still on its way must not overwrite pegs typed since it was asked for.
    wants_hint = phase.wants_hint and draft.pegs == phase.draft.pegs
    edited = Guessing(phase.game, draft, phase.waiting, wants_hint)
    return state._replace(phase=edited, highlight=None)


def look_over(state: State, action: Action) -> State:
    """Takes an action after the end. Only a daily's pegs are covered then, and can be peeked at."""
    match action.verb:
        case Verb.NEXT_GAME:
            return lifecycle.carry_on(state)
        case Verb.SPOTLIGHT:
            require_colour(state.level, action.number)
            return state
        case Verb.PEEK if state.info.date:
            return state
    raise Refused(Notice.GAME_OVER)


def show_keys(state: State, now_ms: int) -> State:
    """Ends a played row's wait for the disk, if there is one."""
    phase = state.phase
    if not isinstance(phase, Guessing) or phase.waiting is None:
        return state
    if phase.waiting.is_over:
        return lifecycle.end(state, phase.waiting, now_ms)
    return state.with_phase(replace(phase, game=phase.waiting, waiting=None))


def take_hint(state: State, phase: Guessing, hint: Code) -> State:
    hinted = replace(phase, draft=phase.draft.fill_with_hint(hint), wants_hint=False)
    return state._replace(phase=hinted, highlight=None)


def _play_row(state: State, phase: Guessing, action: Action) -> State:
    if phase.waiting:
        raise Refused(Notice.TOO_SOON)
    draft = phase.draft
    played = phase.game.play(draft.pegs, hinted=draft.hinted)
    require_intent(state, draft, action)
    return state.next_turn(Guessing(phase.game, draft.next_row(), waiting=played))


def _ask_for_hint(state: State, phase: Guessing, action: Action) -> State:
    if not state.info.hints:
        raise Refused(Notice.NOT_IN_A_MATCH if state.match else Notice.HINTS_OFF)
    typed = tuple(hole for hole, peg in enumerate(phase.draft.pegs) if peg)
    if typed and not action.is_confirmed:
        raise Refused(Notice.HOLD_FOR_HINT, typed)
    return state._replace(phase=replace(phase, wants_hint=True), highlight=None)


def _keep(state: State, draft: Draft, hold: Action) -> Draft:
    """Keeps a peg or lets it go. It undoes its press, which selected or even emptied the hole."""
    hole, before = require_hole(state.level, hold.number), hold.before
    if before and draft in (before.select(hole), before.select(hole).put(EMPTY)):
        draft = before
    if draft.pegs[hole] == EMPTY:
        raise Refused(Notice.NOTHING_TO_KEEP, (hole,))
    return draft.toggle_keep(hole)
