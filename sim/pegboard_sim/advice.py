"""Says what to do next on this build, or why the latest press did nothing.

A gesture is named only by looking it up in the game's own table, so it is one that works now.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pegboard.engine import EmptyHoles
from pegboard.play.actions import Verb
from pegboard.play.bindings import Context
from pegboard.play.choices import MenuItem
from pegboard.play.controls import Control, Scheme
from pegboard.play.notices import Notice
from pegboard.play.phases import Ended, Guessing, Hiding, Marking, Revealing, Solving
from pegboard.play.state import State
from pegboard.view.gestures import GestureView, gestures_in
from pegboard.words.language import Message

# Each entry is one tip: the first of its verbs that has a gesture.
_Tips = Sequence[Sequence[Verb]]
_PEGS = (Verb.PLACE, Verb.STEP_HOLE, Verb.STEP, Verb.STEP_COLOUR)
_KEYS = (Verb.ADD_KEY, Verb.PLACE_KEY, Verb.STEP_HOLE_KEY, Verb.STEP_KEY)
_HOLES = (Verb.ADVANCE, Verb.MOVE)
_MAKING: _Tips = (_PEGS, _HOLES, [Verb.TAKE_BACK], [Verb.PLAY])
_MARKING: _Tips = (_KEYS, _HOLES, [Verb.CLEAR_KEYS, Verb.TAKE_BACK], [Verb.GIVE_KEYS, Verb.PLAY])
_LOOKING: _Tips = ([Verb.BROWSE], [Verb.COPY_PEG], [Verb.COPY_ROW], [Verb.STOP_LOOKING])
_IN_MENU: _Tips = (
    [Verb.CHANGE_ITEM, Verb.EDIT_NUMBER],
    [Verb.TYPE_DIGIT, Verb.PICK_PLAYER, Verb.CHANGE_VALUE],
    [Verb.PICK_GUEST, Verb.CHOOSE, Verb.ENTER],
    [Verb.MENU],
)


@dataclass(frozen=True, slots=True)
class Advice:
    """Sentences, and then tips: gestures with what they do in a word or two."""

    sentences: tuple[Message, ...] = ()
    tips: tuple[GestureView, ...] = ()
    is_refusal: bool = False


def advice_for(
    state: State, contexts: tuple[Context, ...], is_covered: bool = False, is_blind: bool = False
) -> Advice:
    """What stops a press from acting comes before any refusal.

    `is_covered` is for a finished daily, and `is_blind` for a page that cannot see the typing.
    """
    if state.powering_off or state.asleep:
        return Advice(_said(["advice.off" if state.powering_off else "advice.asleep"]))
    if state.refused and not _is_testing(state):
        return Advice(_said([_refusal(state, state.refused.notice)]), is_refusal=True)
    sentences, tips = _next_step(state, contexts, is_covered)
    if is_blind:
        sentences = ["advice.blind"]
    return Advice(_said(sentences), _tips(state, contexts, tips))


def _next_step(
    state: State, contexts: tuple[Context, ...], is_covered: bool
) -> tuple[list[str], _Tips]:
    if state.question:
        return [], ([Verb.SWITCH_ANSWER], [Verb.ANSWER])
    if _is_testing(state):
        return ["advice.test"], [[Verb.MENU]]
    if state.menu:
        return ["advice.number"] if state.menu.item is MenuItem.NUMBER else [], _IN_MENU
    if isinstance(state.phase, Ended):
        return _after_game(state, is_covered)
    if Context.LOOKING_BACK in contexts:
        return [], _LOOKING
    if Context.FULL_ROW in contexts and Control.OK not in state.config.keypad.buttons:
        return ["gesture.plays_itself"], [[Verb.TAKE_BACK]]
    blanks = _on_empty_holes(state)
    match state.phase:
        case Marking():
            return ["advice.marking"], _MARKING
        case Hiding():
            return ["advice.setting", *blanks], (*_MAKING, [Verb.PEEK])
        case Revealing():
            return ["advice.revealing", *blanks], _MAKING
        case Solving():
            return ["advice.puzzle"], _MAKING
        case Guessing(draft=draft) if draft.hinted:
            return ["advice.hinted"], (_HOLES[:1], [Verb.PLAY])
    if Context.AT_END in contexts:
        return ["advice.at_end"], ()
    return (blanks, _MAKING) if blanks else _making_a_row(state)


def _making_a_row(state: State) -> tuple[list[str], _Tips]:
    keypad = state.config.keypad
    if Control.OK not in keypad.buttons:
        return ["advice.row.colours", "gesture.plays_itself"], ()
    if keypad.scheme.steps_pegs:
        return [f"advice.row.{keypad.scheme}"], ()
    if Control.COLOUR1 in keypad.buttons:
        return ["advice.row.full"], ()
    return [], ([Verb.SELECT], *_MAKING)


def _on_empty_holes(state: State) -> list[str]:
    if state.level.empty_holes is not EmptyHoles.COLOUR:
        return []
    is_skipped = state.config.keypad.scheme is Scheme.FULL
    return ["advice.skip_a_hole" if is_skipped else "advice.step_to_empty"]


def _after_game(state: State, is_covered: bool) -> tuple[list[str], _Tips]:
    if is_covered:
        return ["advice.covered"], ([Verb.PEEK, Verb.MENU], [Verb.NEXT_GAME])
    if Control.OK not in state.config.keypad.buttons:
        return [], [[Verb.NEXT_GAME]]
    goes_on = state.match is not None and not state.match.is_over
    return ["advice.next_round" if goes_on else "advice.ended"], ()


def _refusal(state: State, notice: Notice) -> str:
    is_guess = isinstance(state.phase, Guessing)
    may_have_gaps = is_guess and state.level.empty_holes is EmptyHoles.IGNORED
    is_last_row = notice is Notice.ROW_INCOMPLETE and may_have_gaps
    return "advice.last_row" if is_last_row else f"notice.{notice}"


def _is_testing(state: State) -> bool:
    return state.menu is not None and state.menu.tested is not None


def _said(keys: Iterable[str]) -> tuple[Message, ...]:
    return tuple(Message(key, {}) for key in keys)


def _tips(state: State, contexts: tuple[Context, ...], tips: _Tips) -> tuple[GestureView, ...]:
    working = {each.action: each for each in reversed(gestures_in(state.config.keypad, contexts))}
    found = (next((working[verb] for verb in verbs if verb in working), None) for verbs in tips)
    return tuple(replace(each, effect=_label(state, each.action)) for each in found if each)


def _label(state: State, verb: Verb) -> Message:
    if verb is Verb.MENU and state.menu:
        return Message("tip.leave", {})
    is_opened = verb is Verb.ENTER and state.menu and state.menu.entered
    return Message(f"tip.{Verb.CHOOSE if is_opened else verb}", {})
