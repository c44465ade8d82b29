"""The one way in: every change to the game is a `step`, and `effects` says what it calls for.

They are apart so that a press can be shown before its effects are worked out.
"""

from dataclasses import replace
from typing import assert_never

from pegboard.play import guessing, lifecycle, menu, presses, turns
from pegboard.play.controls import Down, Edge, FoundDown, KeypadChanged, Turn, Up
from pegboard.play.draft import Draft
from pegboard.play.effects import DrawCode, Effect
from pegboard.play.events import (
    Answer,
    CodeDrawn,
    Counted,
    Event,
    Flush,
    MeanFound,
    NewDay,
    NewGame,
    SaveSettled,
    StepFound,
    Suggested,
    Tick,
)
from pegboard.play.modes import puzzle, reverse
from pegboard.play.notices import Notice, Refused
from pegboard.play.phases import Ended, Guessing, Hiding, Marking, Solving, game_in, waiting_in
from pegboard.play.requests import questions, request
from pegboard.play.schemes import plays_itself_at
from pegboard.play.state import State
from pegboard.play.tunes import sounds

# How long the menu's Peek lasts.
PEEK_MS = 4000
# For this long after the menu has timed out, a hint or a played row must be confirmed.
WARY_MS = 5000


def step(state: State, event: Event, now_ms: int) -> State:
    """Gives the state after an event."""
    at_ms = now_ms
    if isinstance(event, Edge) and event.at_ms is not None:
        at_ms = event.at_ms
    # The buttons that `FoundDown` replaces may have been let go unheard, so no hold may fire first.
    after = state if isinstance(event, FoundDown) else _pass_time(state, at_ms, now_ms)
    return _take(after, event, at_ms, now_ms)


def effects(
    before: State, after: State, event: Event, now_ms: int
) -> tuple[State, tuple[Effect, ...]]:
    """Gives what the world must do about a step, and the state that remembers having asked."""
    after, requests = request(after, now_ms, hurry=isinstance(event, Flush))
    return after, (*sounds(before, after, event), *requests)


def deadline(state: State) -> int | None:
    """When a `Tick` would next change something."""
    times = (
        state.buttons.deadline,
        state.requested.save_at_ms,
        plays_itself_at(state),
        state.active_at_ms + PEEK_MS if state.has_chosen_peek else None,
        state.active_at_ms + menu.IDLE_MS if state.menu or state.question else None,
        None if state.asleep else state.active_at_ms + state.config.sleep_ms,
    )
    return min([time for time in times if time is not None], default=None)


def _pass_time(state: State, until_ms: int, now_ms: int) -> State:
    state = presses.pass_time(state, until_ms, now_ms)
    idle_ms = until_ms - state.active_at_ms
    if state.has_chosen_peek and idle_ms >= PEEK_MS:
        state = state._replace(has_chosen_peek=False)
    if (state.menu or state.question) and idle_ms >= menu.IDLE_MS:
        state = menu.close(state)._replace(wary_until_ms=now_ms + WARY_MS)
    if not state.asleep and idle_ms >= state.config.sleep_ms:
        state = state._replace(asleep=True, refused=None)
        if isinstance(state.phase, Ended):
            state = state.with_phase(replace(state.phase, at_ms=None))
    return state


def _take(state: State, event: Event, at_ms: int, now_ms: int) -> State:
    match event:
        case Down() | Up() | Turn() | FoundDown() | KeypadChanged():
            return presses.take(state, event, at_ms, now_ms)
        case Tick() | Flush():
            return state
        case NewGame():
            woken = state._replace(
                menu=None, question=None, refused=None, asleep=False, active_at_ms=now_ms
            )
            begun = turns.begin_as_asked(guessing.show_keys(woken, now_ms), event)
            return begun._replace(ignore_ok_until_ms=now_ms, ok_at_ms=None)
        case NewDay(today):
            return lifecycle.follow_choices(guessing.show_keys(state, now_ms)._replace(today=today))
        case CodeDrawn(level, _) if DrawCode(level) not in questions(state):
            return state
        case CodeDrawn(level, code):
            return state.with_phase(
                Hiding(Draft(code)) if state.is_hiding else Guessing.start(level, code)
            )
        case SaveSettled(snapshot):
            is_awaited = waiting_in(state.phase) == game_in(snapshot.phase)
            return guessing.show_keys(state, now_ms) if is_awaited else state
        case Counted() | Suggested() | StepFound() | MeanFound():
            return _answered(state, event, now_ms) if event.question in questions(state) else state
    assert_never(event)


def _answered(state: State, answer: Answer, now_ms: int) -> State:
    match answer, state.phase:
        case Counted(question, remaining), phase:
            if isinstance(phase, Marking) and phase.checking:
                state = reverse.take_count(state, phase, remaining, now_ms)
            return state._replace(counted=answer) if question.position == state.position else state
        case MeanFound() as mean, _:
            return state._replace(mean=mean)
        case Suggested(guess=guess), Marking() as phase:
            return reverse.take_guess(state, phase, guess)
        case Suggested(guess=guess), Guessing() as phase if guess:
            return guessing.take_hint(state, phase, guess)
        case StepFound(step=found), Solving() as phase if found:
            return puzzle.take_step(state, phase, found)
        case _, (Guessing() | Solving()) as phase:
            failed = Refused(Notice.SOLVER_FAILED, at_ms=now_ms)
            return state._replace(phase=replace(phase, wants_hint=False), refused=failed)
    return state
