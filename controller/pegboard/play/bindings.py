"""What each gesture means on each keypad. The game, the help and the manual all read this table.

A row binds a gesture to a verb in a context, such as typing or the menu. Several contexts can hold
at once, and the most specific one that mentions a control decides all that it does.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from pegboard.play.actions import BLACK_KEY, NO_KEY, WHITE_KEY, Verb
from pegboard.play.controls import ARROWS, COLOURS, SLOTS, Control, Keypad, Scheme


class Context(StrEnum):
    """What the player is doing, in the order of the help."""

    TYPING = auto()
    GUESSING = auto()
    AT_END = auto()
    MOVING = auto()
    FULL_ROW = auto()
    LOOKING_BACK = auto()
    ENDED = auto()
    HIDING = auto()
    MARKING = auto()
    REVEALING = auto()
    MENU = auto()
    MENU_VALUE = auto()
    PLAYERS = auto()
    NUMBER = auto()
    QUESTION = auto()
    ALWAYS = auto()


class How(StrEnum):
    """A kind of gesture. A `HOLD` follows its press; a `LONG_PRESS` takes its place.

    So a button that has a long press acts as it comes up, and any other as it goes down.
    """

    PRESS = auto()
    TWICE = auto()
    HOLD = auto()
    LONG_PRESS = auto()
    TURN = auto()


class Binding(NamedTuple):
    """One row of the table. `numbers` has the action's number for each of the `controls`."""

    context: Context
    how: How
    controls: tuple[Control, ...]
    verb: Verb
    numbers: tuple[int, ...]
    is_confirmed: bool = False


def _bind(
    context: Context,
    how: How,
    controls: Control | Sequence[Control],
    verb: Verb,
    *numbers: int,
    confirms: bool = False,
) -> Binding:
    """Makes a row. Unless numbers are given, each control stands for its own colour or hole."""
    each = (controls,) if isinstance(controls, Control) else tuple(controls)
    own = tuple(control.colour or control.hole or 0 for control in each)
    return Binding(context, how, each, verb, numbers or own, confirms)


def _confirmable(context: Context, control: Control, verb: Verb) -> tuple[Binding, Binding]:
    return _bind(context, PRESS, control, verb), _bind(context, HOLD, control, verb, confirms=True)


def _menu_keys(items: Sequence[Control], values: Sequence[Control] = ()) -> tuple[Binding, ...]:
    """Binds a pair of controls to the menu's items, and another to their values."""
    return (
        _bind(In.MENU, PRESS, items, Verb.CHANGE_ITEM, -1, 1),
        _bind(In.MENU, PRESS, values, Verb.CHANGE_VALUE, -1, 1),
        _bind(In.NUMBER, PRESS, items, Verb.EDIT_NUMBER, -1, 1),
    )


In = Context
PRESS, TWICE, HOLD, LONG_PRESS, TURN = How
OK, COPY, HINT, MENU = Control.OK, Control.COPY, Control.HINT, Control.MENU
LEFT, RIGHT, UP, DOWN = ARROWS
BACK, KNOB, GREEN = Control.BACK, (), Control.COLOUR6

_KIT_COLOURS = (
    _bind(In.TYPING, PRESS, COLOURS, Verb.PLACE),
    _bind(In.TYPING, HOLD, COLOURS, Verb.SPOTLIGHT),
    _bind(In.MARKING, HOLD, COLOURS, Verb.SPOTLIGHT),
    _bind(In.ENDED, HOLD, COLOURS, Verb.SPOTLIGHT),
)
_COLOURS_THAT_PICK = (
    _bind(In.MENU, PRESS, COLOURS, Verb.PICK),
    _bind(In.PLAYERS, PRESS, COLOURS, Verb.PICK_PLAYER),
    _bind(In.NUMBER, PRESS, COLOURS, Verb.TYPE_DIGIT),
)
_KIT_SLOTS = (
    _bind(In.TYPING, PRESS, SLOTS, Verb.SELECT),
    _bind(In.TYPING, TWICE, SLOTS, Verb.CLEAR),
    _bind(In.TYPING, HOLD, SLOTS, Verb.KEEP),
    _bind(In.LOOKING_BACK, PRESS, SLOTS, Verb.COPY_PEG),
    _bind(In.MARKING, PRESS, SLOTS[:2], Verb.ADD_KEY, BLACK_KEY, WHITE_KEY),
    *_menu_keys(SLOTS[:2]),
    _bind(In.PLAYERS, PRESS, Control.SLOT3, Verb.PICK_GUEST),
)
_KIT_KNOB = (
    _bind(In.TYPING, TURN, KNOB, Verb.STEP_COLOUR),
    _bind(In.MENU, TURN, KNOB, Verb.CHANGE_VALUE),
)
_KIT_OK = (
    *_confirmable(In.TYPING, OK, Verb.PLAY),
    *_confirmable(In.MARKING, OK, Verb.GIVE_KEYS),
    *_confirmable(In.MENU, OK, Verb.CHOOSE),
)
# These do the same in every scheme, wherever they are fitted.
_ANY_SCHEME = (
    _bind(In.TYPING, PRESS, (LEFT, RIGHT), Verb.MOVE, -1, 1),
    _bind(In.TYPING, PRESS, (DOWN, UP), Verb.STEP, -1, 1),
    _bind(In.MARKING, PRESS, (LEFT, RIGHT), Verb.MOVE, -1, 1),
    _bind(In.MARKING, PRESS, (DOWN, UP), Verb.STEP_KEY, -1, 1),
    _bind(In.LOOKING_BACK, PRESS, (DOWN, UP), Verb.BROWSE, -1, 1),
    _bind(In.LOOKING_BACK, PRESS, RIGHT, Verb.COPY_ROW),
    _bind(In.LOOKING_BACK, PRESS, (LEFT, BACK), Verb.STOP_LOOKING),
    *_menu_keys((LEFT, RIGHT), (DOWN, UP)),
    _bind(In.QUESTION, PRESS, ARROWS, Verb.SWITCH_ANSWER, 1, 1, 1, 1),
    _bind(In.TYPING, PRESS, BACK, Verb.TAKE_BACK),
    _bind(In.MARKING, PRESS, BACK, Verb.TAKE_BACK),
    _bind(In.GUESSING, PRESS, COPY, Verb.LOOK_BACK),
    _bind(In.GUESSING, LONG_PRESS, COPY, Verb.COPY_ROW),
    _bind(In.ENDED, PRESS, OK, Verb.NEXT_GAME),
    _bind(In.ENDED, PRESS, COPY, Verb.LOOK_BACK),
    _bind(In.ENDED, LONG_PRESS, COPY, Verb.PEEK),
    _bind(In.HIDING, LONG_PRESS, COPY, Verb.PEEK),
    _bind(In.MARKING, PRESS, COPY, Verb.CLEAR_KEYS),
    _bind(In.MARKING, LONG_PRESS, COPY, Verb.UNDO_KEYS),
    _bind(In.REVEALING, PRESS, COPY, Verb.UNDO_KEYS),
    *_confirmable(In.TYPING, HINT, Verb.HINT),
    _bind(In.MARKING, HOLD, HINT, Verb.GIVE_UP, confirms=True),
    _bind(In.MENU, PRESS, (HINT, COPY), Verb.CHANGE_VALUE, -1, 1),
    _bind(In.MENU, PRESS, (MENU, BACK), Verb.MENU),
    _bind(In.QUESTION, PRESS, OK, Verb.ANSWER),
    _bind(In.ALWAYS, PRESS, MENU, Verb.MENU),
    _bind(In.ALWAYS, HOLD, MENU, Verb.CHOOSE_MODE),
    _bind(In.ALWAYS, HOLD, Control.POWER_OFF, Verb.POWER_OFF, confirms=True),
)

_CYCLING_SLOTS = (
    _bind(In.TYPING, PRESS, SLOTS, Verb.STEP_HOLE),
    _bind(In.MARKING, PRESS, SLOTS, Verb.STEP_HOLE_KEY),
    _bind(In.LOOKING_BACK, PRESS, SLOTS[:2], Verb.BROWSE, -1, 1),
    _bind(In.LOOKING_BACK, PRESS, SLOTS[2:], Verb.COPY_ROW),
    *_menu_keys(SLOTS[:2], SLOTS[2:4]),
    _bind(In.QUESTION, PRESS, SLOTS, Verb.SWITCH_ANSWER, *[1] * len(SLOTS)),
)
_ONE_KNOB = (
    _bind(In.TYPING, TURN, KNOB, Verb.STEP),
    _bind(In.TYPING, PRESS, OK, Verb.ADVANCE),
    _bind(In.MARKING, TURN, KNOB, Verb.STEP_KEY),
    _bind(In.MARKING, PRESS, OK, Verb.ADVANCE),
    *_confirmable(In.AT_END, OK, Verb.PLAY),
    _bind(In.AT_END, TURN, KNOB, Verb.MOVE),
    _bind(In.MOVING, TURN, KNOB, Verb.MOVE),
    _bind(In.LOOKING_BACK, TURN, KNOB, Verb.BROWSE),
    _bind(In.MENU, TURN, KNOB, Verb.CHANGE_ITEM),
    *_confirmable(In.MENU, OK, Verb.ENTER),
    _bind(In.MENU_VALUE, TURN, KNOB, Verb.CHANGE_VALUE),
    _bind(In.QUESTION, TURN, KNOB, Verb.SWITCH_ANSWER),
)
_FILLING_COLOURS = (
    _bind(In.TYPING, PRESS, COLOURS, Verb.PLACE),
    _bind(In.MARKING, PRESS, COLOURS[:3], Verb.PLACE_KEY, BLACK_KEY, WHITE_KEY, NO_KEY),
)
_COLOURS_THAT_TAKE_BACK = (
    _bind(In.TYPING, HOLD, COLOURS, Verb.TAKE_BACK),
    _bind(In.MARKING, HOLD, COLOURS, Verb.TAKE_BACK),
)
_COLOURS_THAT_STEER = (
    _bind(In.LOOKING_BACK, PRESS, COLOURS[:2], Verb.BROWSE, -1, 1),
    _bind(In.LOOKING_BACK, PRESS, COLOURS[2:], Verb.STOP_LOOKING),
    *_menu_keys(COLOURS[:2], COLOURS[2:4]),
    _bind(In.QUESTION, PRESS, COLOURS[:4], Verb.SWITCH_ANSWER, 1, 1, 1, 1),
)
_COLOURS_FOR_OK = (
    _bind(In.FULL_ROW, PRESS, COLOURS, Verb.TAKE_BACK),
    _bind(In.ENDED, PRESS, COLOURS, Verb.NEXT_GAME),
    _bind(In.MENU, PRESS, GREEN, Verb.CHOOSE),
    _bind(In.QUESTION, PRESS, GREEN, Verb.ANSWER),
)


def menu_key(keypad: Keypad) -> Control | None:
    """The button whose hold opens and leaves the menu, on a keypad that has no `menu`."""
    if MENU in keypad.buttons:
        return None
    return OK if OK in keypad.buttons else Control.COLOUR1


@cache
def bindings_of(keypad: Keypad) -> tuple[Binding, ...]:
    """The keypad's own table, with only the controls that it has."""
    key = menu_key(keypad)
    rows = [_fitted(row, keypad, held_for_menu=key) for row in _rows_for(keypad)]
    rows += [_bind(In.ALWAYS, LONG_PRESS, key, Verb.MENU)] if key else []
    return tuple(row for row in rows if row.controls or (row.how is TURN and keypad.has_encoder))


def _rows_for(keypad: Keypad) -> Iterator[Binding]:
    scheme, buttons = keypad.scheme, keypad.buttons
    if scheme is Scheme.COLOURS:
        yield from _FILLING_COLOURS
        yield from () if BACK in buttons else _COLOURS_THAT_TAKE_BACK
        yield from () if OK in buttons else _COLOURS_FOR_OK
        can_steer = OK in buttons and {LEFT, RIGHT}.issubset(buttons)
        yield from _COLOURS_THAT_PICK if can_steer else _COLOURS_THAT_STEER
    else:
        yield from (*_KIT_COLOURS, *_COLOURS_THAT_PICK)
    yield from _CYCLING_SLOTS if scheme is Scheme.CYCLE else _KIT_SLOTS
    yield from _ONE_KNOB if scheme is Scheme.KNOB else (*_KIT_KNOB, *_KIT_OK)
    if scheme is not Scheme.FULL:
        yield _bind(In.LOOKING_BACK, PRESS, OK, Verb.STOP_LOOKING)
    yield from _ANY_SCHEME


def _fitted(row: Binding, keypad: Keypad, held_for_menu: Control | None) -> Binding:
    """Leaves out the controls that the keypad lacks, and a hold that the menu has taken."""
    taken = held_for_menu if row.how is HOLD else None
    kept = [
        (control, number)
        for control, number in zip(row.controls, row.numbers, strict=False)
        if control in keypad.buttons and control is not taken
    ]
    controls, numbers = tuple(pair[0] for pair in kept), tuple(pair[1] for pair in kept)
    return row._replace(controls=controls, numbers=numbers)
