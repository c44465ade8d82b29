"""The on-board menu: which items it offers, and what each action does there."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from pegboard.engine import MAX_COLOURS, Code, Match, code_numbered
from pegboard.play import lifecycle, turns
from pegboard.play.actions import Action, Verb
from pegboard.play.choices import CHOICES, Choices, MenuItem, Mode, Player
from pegboard.play.controls import Control, Keypad, Turn
from pegboard.play.events import NewGame
from pegboard.play.modes import puzzle, reverse, rules_of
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
)
from pegboard.play.state import Menu, State

IDLE_MS = 60_000

_STAND_INS = {
    MenuItem.HINT: Control.HINT,
    MenuItem.LOOK_BACK: Control.COPY,
    MenuItem.PEEK: Control.COPY,
    MenuItem.UNDO_KEYS: Control.COPY,
}


def toggle(state: State, now_ms: int) -> State:
    return close(state) if state.menu else _show(_without_gestures(state), items(state)[0], now_ms)


def close(state: State) -> State:
    """Leaves the menu, and takes its refusal along."""
    return _without_gestures(state)._replace(menu=None, question=None, refused=None)


def power_off(state: State) -> State:
    return close(state)._replace(asleep=True, powering_off=True)


def stand_ins(keypad: Keypad) -> list[MenuItem]:
    """The items that do the work of buttons which the keypad lacks. With no `menu`, that is all."""
    fitted = keypad.buttons if Control.MENU in keypad.buttons else ()
    return [item for item, control in _STAND_INS.items() if control not in fitted]


def items(state: State) -> list[MenuItem]:
    """The items on offer. One that could do nothing on this build, or in this mode, is left out."""
    config, phase = state.config, state.phase
    is_covered = isinstance(phase, Hiding) or (isinstance(phase, Ended) and bool(state.info.date))
    needs = {
        MenuItem.HINT: state.info.hints and isinstance(phase, Guessing | Solving),
        MenuItem.LOOK_BACK: not isinstance(phase, Hiding),
        MenuItem.PEEK: is_covered,
        MenuItem.UNDO_KEYS: isinstance(phase, Marking | Revealing),
        MenuItem.COACH: config.hints,
        MenuItem.SOUND: config.has_buzzer,
        MenuItem.NUMBER: Mode.SOLO in config.modes,
        MenuItem.PUZZLE: state.info.puzzle is not None,
        MenuItem.OPPONENT: state.match is not None,
    }
    needs |= dict.fromkeys(_STAND_INS.keys() - stand_ins(config.keypad), False)
    # A game can change under the open menu, as at midnight.
    return [i for i in MenuItem if needs.get(i, True) or (state.menu and state.menu.item is i)]


def act(state: State, menu: Menu, action: Action, now_ms: int) -> State:
    """Takes an action in the open menu."""
    if menu.item is MenuItem.NUMBER and (typed := _type_number(state, menu, action)) is not None:
        entered = menu.entered or action.verb is Verb.ENTER
        return state._replace(menu=Menu(menu.item, typed, now_ms, entered=entered))
    match action.verb:
        case Verb.CHOOSE_MODE:
            return _show(state, MenuItem.MODE, now_ms)
        case Verb.CHANGE_ITEM | Verb.EDIT_NUMBER:
            offered = items(state)
            place = offered.index(menu.item) + action.number
            return _show(state, offered[place % len(offered)], now_ms)
        case Verb.CHANGE_VALUE:
            values, steps = _require_values(state, menu.item), action.number
            start = values.index(menu.value) if menu.value in values else -1 if steps > 0 else 0
            value = values[(start + steps) % len(values)]
            return state._replace(menu=replace(menu, value=value, since_ms=now_ms))
        case Verb.PICK:
            return _pick(state, menu, action.number, now_ms)
        case Verb.PICK_PLAYER:
            return _seat(state, menu.item, list(Player)[action.number - 1], now_ms)
        case Verb.PICK_GUEST:
            return _seat(state, menu.item, None, now_ms)
        case Verb.ENTER if not menu.entered and menu.item in (*CHOICES, MenuItem.PUZZLE):
            return state._replace(menu=replace(menu, entered=True, since_ms=now_ms))
        case Verb.ENTER | Verb.CHOOSE:
            require_confirmed(state, menu, action)
            return _apply(state, menu, now_ms)
    raise Refused(Notice.NOT_NOW)


def require_confirmed(state: State, menu: Menu, action: Action) -> None:
    if needs_hold(state, menu) and not action.is_confirmed:
        raise Refused(Notice.HOLD_TO_CONFIRM)


def note_test(state: State, pressed: Control | Turn, now_ms: int) -> State:
    """Ticks a button off in the button test, where a press does nothing else."""
    if (menu := state.menu) is None:
        return state
    if isinstance(pressed, Turn):
        menu = replace(menu, turned=menu.turned + pressed.clicks)
    else:
        earlier = (control for control in menu.tested or () if control is not pressed)
        menu = replace(menu, tested=(*earlier, pressed))
    return state._replace(menu=replace(menu, since_ms=now_ms))


def applied_value(state: State, item: MenuItem) -> object:
    """The value in force, which for a level or a mode is that of the game on the board."""
    of_the_game = {
        MenuItem.LEVEL: state.level,
        MenuItem.MODE: state.mode,
        MenuItem.PUZZLE: state.info.puzzle,
        MenuItem.NUMBER: "",
    }
    if item in of_the_game or item not in CHOICES:
        return of_the_game.get(item)
    return CHOICES[item].of(state.choices)


def can_give_up(state: State) -> bool:
    return not isinstance(state.phase, AwaitingCode | Hiding | Ended)


def needs_hold(state: State, menu: Menu) -> bool:
    """Whether choosing this would cost something, and so must be confirmed."""
    if menu.item is MenuItem.HINT:
        # With no `ok`, a slow first peg opens the menu here, and the hint would play itself.
        is_typed = isinstance(state.phase, Guessing) and not state.phase.draft.pegs.is_blank
        return is_typed or Control.OK not in state.config.keypad.buttons
    if menu.item is MenuItem.GIVE_UP:
        return can_give_up(state)
    would_cost = _starts_afresh(state, menu) and lifecycle.is_mid_game(state.snapshot)
    return would_cost or menu.item is MenuItem.POWER_OFF


def previewed(state: State) -> Choices:
    """The choices with the menu's value tried out, so that its effect on the LEDs can be seen."""
    choice = CHOICES.get(state.menu.item) if state.menu else None
    if state.menu and choice and choice.is_previewed:
        return state.choices.preset(choice, state.menu.value)
    return state.choices


def _show(state: State, item: MenuItem, now_ms: int) -> State:
    value = applied_value(state, item)
    # The game on the board may be of a kind that the settings have changed, or do not offer.
    if item is MenuItem.LEVEL:
        same = (level for level in state.config.levels if level.id == state.level.id)
        value = state.choices.level if state.info.puzzle else next(same, state.choices.level)
    elif item is MenuItem.MODE:
        value = state.mode if state.mode in state.config.modes else state.choices.mode
    return state._replace(menu=Menu(item, value, now_ms))


def _require_values(state: State, item: MenuItem) -> Sequence[object]:
    if item is MenuItem.PUZZLE:
        return [playable.number for playable in puzzle.playable_puzzles(state.config)]
    if item not in CHOICES:
        raise Refused(Notice.NOTHING_TO_CHANGE)
    return CHOICES[item].values(state.config)


def _pick(state: State, menu: Menu, colour: int, now_ms: int) -> State:
    """Shows the value in the colour's place in the list. The same colour again goes ten further."""
    reached = _require_values(state, menu.item)[colour - 1 :: MAX_COLOURS]
    if not reached:
        raise Refused(Notice.NOT_NOW)
    place = reached.index(menu.value) + 1 if menu.value in reached else 0
    return state._replace(menu=Menu(menu.item, reached[place % len(reached)], now_ms))


def _type_number(state: State, menu: Menu, action: Action) -> str | None:
    """Gives a game number's digits after an action, or None if the action does not edit them.

    A colour is its digit. With too few colour buttons, the last digit is stepped as any value is.
    """
    digits, level = str(menu.value), state.choices.level
    most_digits = len(str(level.code_count))
    match action.verb:
        case Verb.TYPE_DIGIT:
            typed = digits + str(Code([action.number]))
        case Verb.EDIT_NUMBER if digits:
            typed = digits + "0" if action.number > 0 else digits[:-1]
        case Verb.CHANGE_VALUE:
            return digits[:-1] + str((int(digits[-1:] or 0) + action.number) % 10)
        case Verb.ENTER if len(digits) < most_digits:
            return digits + "0"
        case Verb.ENTER | Verb.CHOOSE:
            # A number that is out of range is refused before any confirmation is asked for.
            code_numbered(level, int(digits or 0))
            return None
        case _:
            return None
    if len(typed) > most_digits:
        raise Refused(Notice.NO_SUCH_NUMBER)
    return typed


def _apply(state: State, menu: Menu, now_ms: int) -> State:
    match menu.item, menu.value:
        case MenuItem.GIVE_UP, _:
            return close(_give_up(state, now_ms))
        case MenuItem.TEST, _:
            return state._replace(menu=replace(menu, tested=(), since_ms=now_ms))
        case MenuItem.POWER_OFF, _:
            return power_off(state)
        case MenuItem.NUMBER, str(digits):
            return close(turns.begin_as_asked(state, NewGame(number=int(digits))))
        case MenuItem.PUZZLE, int(number):
            is_open = number == state.info.puzzle and isinstance(state.phase, Solving)
            return close(state if is_open else turns.begin_as_asked(state, NewGame(puzzle=number)))
        case ((MenuItem.PLAYER | MenuItem.OPPONENT), (Player() | None as player)):
            return _seat(state, menu.item, player, now_ms)
        case item, _ if item not in CHOICES:
            raise Refused(Notice.NOTHING_TO_CHANGE)
    chosen = state._replace(choices=state.choices.choose(CHOICES[menu.item], menu.value))
    if _starts_afresh(state, menu):
        return close(turns.begin_as_asked(chosen, _request(chosen, menu.item)))
    if menu.item in (MenuItem.LEVEL, MenuItem.MODE):
        return close(chosen)
    if menu.item is MenuItem.ROUNDS:
        chosen = _with_match_length(chosen)
    return _show(_with_coach_noted(chosen), menu.item, now_ms)


def _request(state: State, item: MenuItem) -> NewGame:
    """Asks for the chosen mode, or for the chosen level in an offered mode that heeds levels."""
    if item is MenuItem.MODE:
        return NewGame(mode=state.choices.mode)
    if not rules_of(state.choices.mode).has_own_level:
        return NewGame(state.choices.level)
    for mode in state.config.modes:
        if not rules_of(mode).has_own_level:
            return NewGame(state.choices.level, mode)
    raise Refused(Notice.NOT_NOW)


def _starts_afresh(state: State, menu: Menu) -> bool:
    starts_games = menu.item in (MenuItem.LEVEL, MenuItem.MODE, MenuItem.NUMBER)
    return starts_games and menu.value != applied_value(state, menu.item)


def _seat(state: State, item: MenuItem, player: Player | None, now_ms: int) -> State:
    """Chooses a player at once. A new duel goes on to ask for the opponent."""
    if item is MenuItem.OPPONENT and player and player is state.choices.player:
        raise Refused(Notice.COLOUR_TAKEN)
    is_first = item is MenuItem.PLAYER
    seated = (turns.choose_player if is_first else turns.choose_opponent)(state, player)
    if is_first and turns.is_seating(seated):
        return _show(_without_gestures(seated), MenuItem.OPPONENT, now_ms)
    return close(seated)


def _give_up(state: State, now_ms: int) -> State:
    match phase := state.phase:
        case Guessing() | Revealing():
            return lifecycle.end(state, lifecycle.given_up(phase.game), now_ms)
        case Marking():
            return reverse.ask_for_code(state, phase)
        case Solving():
            # A puzzle is never lost, only skipped.
            return lifecycle.carry_on(state)
        case AwaitingCode() | Hiding() | Ended():
            raise Refused(Notice.NOTHING_TO_GIVE_UP)
    assert_never(phase)


def _with_match_length(state: State) -> State:
    """Gives an open match the chosen length, unless that would end it. Then the next one has it."""
    if state.match is None or state.match.is_over:
        return state
    resized = Match(state.choices.rounds, state.match.scores)
    return state if resized.is_over else state._replace(match=resized)


def _with_coach_noted(state: State) -> State:
    """Counts the game as aided, if the coach has been switched on over pegs already typed."""
    draft = draft_in(state.phase)
    if state.is_coaching and draft and not draft.pegs.is_blank and state.position.rows:
        return state._replace(info=replace(state.info, coached=True))
    return state


def _without_gestures(state: State) -> State:
    return state._replace(buttons=state.buttons.spend_all())
