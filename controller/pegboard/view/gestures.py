"""A keypad's table of gestures, in words for any language: for the command and the pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from pegboard.play.actions import Verb
from pegboard.play.bindings import Binding, Context, How, bindings_of, menu_key
from pegboard.play.choices import MenuItem, Player
from pegboard.play.controls import ARROWS, COLOURS, SLOTS, Control, Keypad, Scheme
from pegboard.play.menu import stand_ins
from pegboard.words.language import Message

_GIVING_KEYS = (
    Verb.ADD_KEY,
    Verb.PLACE_KEY,
    Verb.STEP_KEY,
    Verb.STEP_HOLE_KEY,
    Verb.ADVANCE,
    Verb.GIVE_KEYS,
)
_TYPING_NUMBER = (Verb.TYPE_DIGIT, Verb.EDIT_NUMBER, Verb.CHANGE_VALUE, Verb.ENTER, Verb.CHOOSE)


@dataclass(frozen=True, slots=True)
class GestureView:
    """One line of the help: what to do with which `controls`, and what that does."""

    gesture: Message
    effect: Message
    how: How
    controls: tuple[Control, ...]
    action: Verb


@dataclass(frozen=True, slots=True)
class GestureGroup:
    context: Context
    title: Message
    gestures: tuple[GestureView, ...]


@dataclass(frozen=True, slots=True)
class Gestures:
    """How a build is played. `notes` say what no single gesture does.

    `giving_keys` are the gestures that a turn in reverse needs, each as a sentence.
    `typing_number` are those that enter a game's number.
    """

    scheme: Scheme
    groups: tuple[GestureGroup, ...]
    notes: tuple[Message, ...]
    menu_items: tuple[MenuItem, ...]
    giving_keys: tuple[Message, ...]
    typing_number: tuple[GestureView, ...]


def gestures_of(keypad: Keypad) -> Gestures:
    rows = sorted(_listed(keypad), key=_place_in_help)
    groups = (
        GestureGroup(
            context, Message(f"context.{context}", {}), tuple(_view(row, keypad) for row in group)
        )
        for context, group in groupby(rows, key=lambda row: row.context)
    )
    left_out = set(stand_ins(Keypad(buttons=()))) - set(stand_ins(keypad))
    items = tuple(item for item in MenuItem if item not in left_out)
    notes = tuple(Message(f"gesture.{note}", {}) for note in _notes(keypad))
    giving_keys = tuple(
        Message("gesture.does", {"gesture": each.gesture, "effect": each.effect})
        for each in gestures_in(keypad, (Context.MARKING,))
        if each.action in _GIVING_KEYS
    )
    in_number = gestures_in(keypad, (Context.NUMBER, Context.MENU_VALUE, Context.MENU))
    typing_number = tuple(each for each in in_number if each.action in _TYPING_NUMBER)
    return Gestures(keypad.scheme, tuple(groups), notes, items, giving_keys, typing_number)


@lru_cache(maxsize=64)
def gestures_in(keypad: Keypad, contexts: tuple[Context, ...]) -> tuple[GestureView, ...]:
    """The gestures that work while these contexts hold, given with the most specific first."""
    working: list[Binding] = []
    taken: set[Control | None] = set()
    for context in contexts:
        rows = [row for row in _listed(keypad) if row.context is context]
        if context is Context.ALWAYS and (key := menu_key(keypad)):
            # No context takes this key's hold away.
            taken.discard(key)
        for row in rows:
            free = tuple(control for control in row.controls if control not in taken)
            if free or (row.how is How.TURN and None not in taken):
                working.append(row._replace(controls=free))
        taken.update(control for row in rows for control in row.controls or [None])
    return tuple(_view(row, keypad) for row in sorted(working, key=_place_in_help))


def _place_in_help(row: Binding) -> int:
    return list(Context).index(row.context)


def _listed(keypad: Keypad) -> Iterator[Binding]:
    """Leaves out a hold that only confirms its own press, and contexts that cannot arise."""
    rows = bindings_of(keypad)
    pressed = {(row.context, row.verb) for row in rows if row.how is How.PRESS}
    for row in rows:
        only_confirms = row.is_confirmed and (row.context, row.verb) in pressed
        is_never_asked = row.context is Context.QUESTION and not _asks(keypad)
        if not (only_confirms or is_never_asked or row.context is Context.MOVING):
            yield row


def _asks(keypad: Keypad) -> bool:
    return not {Control.OK, Control.MENU}.issubset(keypad.buttons)


def _notes(keypad: Keypad) -> Iterator[str]:
    if Control.OK not in keypad.buttons:
        yield "plays_itself"
    yield "asks" if _asks(keypad) else "confirms"
    if stand_ins(keypad):
        yield "stand_ins"


def _view(row: Binding, keypad: Keypad) -> GestureView:
    how = How.HOLD if row.how is How.LONG_PRESS else row.how
    named = {"control": _name_all(row.controls, keypad)} if row.controls else {}
    gesture, effect = Message(f"gesture.{how}", {**named}), Message(f"action.{row.verb}", {})
    return GestureView(gesture, effect, how, row.controls, row.verb)


def _name_all(controls: Sequence[Control], keypad: Keypad) -> Message:
    first, *others = controls
    for name, kind in ("slots", SLOTS), ("colours", COLOURS), ("arrows", ARROWS):
        if len(others) > 1 and list(controls) == [each for each in kind if each in keypad.buttons]:
            return Message(f"control.{name}", {})
        if len(others) > 2 and first in kind:
            return Message("gesture.range", {"first": name_of(first), "last": name_of(others[-1])})
    if not others:
        return name_of(first)
    return Message("gesture.either", {"first": name_of(first), "second": _name_all(others, keypad)})


def name_of(control: Control) -> Message:
    if control.colour:
        return Message(f"player.{list(Player)[control.colour - 1]}", {})
    if control.hole is not None:
        return Message("control.slot", {"number": control.hole + 1})
    return Message(f"control.{control}", {})
