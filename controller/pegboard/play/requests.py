"""Reads the effects off the state: what it lacks is asked for, and what has changed is saved.

So no gesture can forget to save, and a resumed game asks its open questions again.
"""

from collections.abc import Iterator
from dataclasses import replace

from pegboard.play import lifecycle
from pegboard.play.effects import (
    Count,
    DrawCode,
    Effect,
    FindMean,
    FindStep,
    PowerOff,
    Save,
    Snapshot,
    Suggest,
)
from pegboard.play.game_info import Finished
from pegboard.play.guessing import show_keys
from pegboard.play.modes.reverse import position_to_check
from pegboard.play.phases import AwaitingCode, Ended, Guessing, Hiding, Marking, Solving, game_in
from pegboard.play.state import Requested, State

# Typing is saved this long after it began, which spares the card a write for every peg.
TYPING_SAVED_AFTER_MS = 1000


def request(state: State, now_ms: int, hurry: bool) -> tuple[State, tuple[Effect, ...]]:
    """Gives the effects that are newly due, and the state that remembers having asked for them."""
    requested, saves = _save(state, now_ms, hurry or state.powering_off)
    wanted = tuple(questions(state))
    fresh = [question for question in wanted if question not in requested.asked]
    if wanted != requested.asked:
        requested = requested._replace(asked=wanted)
    if requested is not state.requested:
        state = state._replace(requested=requested)
    return state, (*saves, *fresh)


def questions(state: State) -> Iterator[Effect]:
    """What the state is waiting for. An answer to anything else is stale."""
    position = state.position
    if state.powering_off:
        yield PowerOff()
    match state.phase:
        case AwaitingCode():
            yield DrawCode(state.level)
        case Hiding() if state.awaits_code:
            # Each hole starts at a colour of its own, so that counting the presses tells nothing.
            yield DrawCode(replace(state.level, max_repeats=state.level.pegs))
        case Guessing(wants_hint=True, waiting=None) | Marking(guess=None):
            yield Suggest(position)
        case Solving(wants_hint=True, shown=shown):
            yield FindStep(position, shown)
        case Marking() as phase if to_check := position_to_check(state, phase):
            yield Count(to_check)
            return
    is_counted = state.counted is not None and state.counted.question.position == position
    # Given rows leave one code, as everyone knows.
    if position.rows and not is_counted and not state.info.given_rows:
        yield Count(position)
    # This can take seconds on an owner's own level, so it is asked for well before the win.
    may_be_won = state.is_rated or (isinstance(state.phase, Guessing) and position.rows)
    if may_be_won and state.lacks_mean:
        yield FindMean(state.level)


def _save(state: State, now_ms: int, hurry: bool) -> tuple[Requested, tuple[Save, ...]]:
    # The disk goes ahead of the panel: it gets a waiting row, and any ending, before they show.
    requested, snapshot = state.requested, show_keys(state, now_ms).snapshot
    is_saved = snapshot == requested.saved and not requested.abandoned
    if is_saved or isinstance(state.phase, AwaitingCode):
        return _saving_at(requested, None), ()
    save_at_ms = requested.save_at_ms or now_ms + TYPING_SAVED_AFTER_MS
    can_wait = not (hurry or requested.abandoned) and _only_typing_differs(
        snapshot, requested.saved
    )
    if can_wait and now_ms < save_at_ms:
        return _saving_at(requested, save_at_ms), ()
    finished = (*requested.abandoned, *_just_ended(snapshot, requested.saved))
    return Requested(requested.asked, snapshot), (Save(snapshot, finished),)


def _saving_at(requested: Requested, at_ms: int | None) -> Requested:
    return requested if requested.save_at_ms == at_ms else requested._replace(save_at_ms=at_ms)


def _only_typing_differs(new: Snapshot, old: Snapshot | None) -> bool:
    return old is not None and _apart_from_typing(new) == _apart_from_typing(old)


def _apart_from_typing(snapshot: Snapshot) -> tuple[object, ...]:
    """All that is saved at once. A hint is part of it, or pulling the plug would undo one."""
    phase = snapshot.phase
    is_hinted = isinstance(phase, Guessing) and phase.draft.hinted
    played = (type(phase), game_in(phase), is_hinted)
    return snapshot.choices, snapshot.parked, snapshot.info, snapshot.match, played


def _just_ended(new: Snapshot, old: Snapshot | None) -> Iterator[Finished]:
    phase = new.phase
    if isinstance(phase, Ended) and not (old and isinstance(old.phase, Ended)):
        yield lifecycle.finished(
            new.info, phase.game, new.playing_ms, new.match, phase.puzzle_stars
        )
