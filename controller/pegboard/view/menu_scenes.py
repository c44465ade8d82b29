"""Says what the menu has on show, in words and in pegs. The words say which button to press."""

from collections.abc import Callable, Sequence

from pegboard.display.scene import ButtonTestScene, Ink, MenuScene, Scene, Span
from pegboard.engine import MAX_COLOURS, TRACK, Code, Level
from pegboard.play.choices import CHOICES, GUEST, MenuItem, Player
from pegboard.play.controls import Control, Scheme
from pegboard.play.menu import applied_value, can_give_up, items, needs_hold
from pegboard.play.state import Menu, State
from pegboard.words import Words

# Those that every build has come first, so that an item has the same pegs on all.
_SHORTCUTS = (MenuItem.HINT, MenuItem.LOOK_BACK, MenuItem.PEEK, MenuItem.UNDO_KEYS)
_IN_PEG_ORDER = sorted(MenuItem, key=lambda item: item in _SHORTCUTS)
_TRACK_HOLES = "71"


def menu_scene(
    state: State,
    menu: Menu,
    now_ms: int,
    words: Words,
    address: Callable[[], str | None],
    refused_ms: int | None,
) -> Scene:
    item, value, buttons = menu.item, menu.value, state.config.keypad.buttons
    age_ms = now_ms - menu.since_ms
    if menu.tested is not None:
        return ButtonTestScene(age_ms, buttons, menu.tested, menu.turned)
    offered, values = items(state), _values(state, item)
    is_applied = value == applied_value(state, item)
    upper: tuple[Span, ...] = (Span(words.say(f"led.{item}")),)
    lower = _lower_line(state, menu, words, address)
    brief = _brief(menu, lower)
    words_first = bool(brief) and (menu.entered or not is_applied)
    if state.refused and state.refused.notice.asks_for_hold:
        # This must be read at once, so it comes first, even where both lines run together.
        upper, lower = (Span(words.say("led.hold"), Ink.PENDING),), upper
        brief, words_first, age_ms = upper, True, now_ms - state.refused.at_ms
    return MenuScene(
        item,
        value,
        age_ms,
        place=(offered.index(item), len(offered)),
        value_place=(values.index(value), len(values)) if value in values else None,
        is_applied=is_applied,
        upper=upper,
        lower=lower,
        brief=brief,
        item_pegs=item_pegs(item),
        value_pegs=_value_pegs(menu, values),
        words_first=words_first,
        is_browsing=state.config.keypad.scheme is Scheme.KNOB and not menu.entered,
        has_slots=Control.SLOT2 in buttons,
        refused_ms=refused_ms,
    )


def item_pegs(item: MenuItem) -> Code:
    """The pegs that stand for an item on a board with no pictures."""
    return _in_pegs(_IN_PEG_ORDER.index(item))


def value_name(menu: Menu) -> str | None:
    """The value on show, as the settings would name it."""
    value = menu.value
    if value is None:
        return GUEST if menu.item in CHOICES else None
    return value.id if isinstance(value, Level) else str(value)


def _values(state: State, item: MenuItem) -> Sequence[object]:
    return CHOICES[item].values(state.config) if item in CHOICES else ()


def _in_pegs(index: int) -> Code:
    """A peg of each colour in turn for the first ten, then two of each, and so on."""
    tens, colour = divmod(index, MAX_COLOURS)
    return Code([1 + colour] * (1 + tens))


def _value_pegs(menu: Menu, values: Sequence[object]) -> tuple[int, ...]:
    value = menu.value
    if menu.item in (MenuItem.PLAYER, MenuItem.OPPONENT):
        return (value.colour if isinstance(value, Player) else 0,)
    if menu.item in (MenuItem.NUMBER, MenuItem.PUZZLE):
        return Code.parse(str(value or ""))
    return _in_pegs(values.index(value)) if value in values else ()


def _brief(menu: Menu, lower: tuple[Span, ...]) -> tuple[Span, ...]:
    """What the item's picture cannot say."""
    if menu.item is MenuItem.ROUNDS:
        return (Span(_TRACK_HOLES if menu.value == TRACK else str(menu.value), lower[0].ink),)
    is_typed = menu.item is MenuItem.NUMBER and menu.value
    return lower if is_typed or menu.item in (MenuItem.ADDRESS, MenuItem.PUZZLE) else ()


def _lower_line(
    state: State, menu: Menu, words: Words, address: Callable[[], str | None]
) -> tuple[Span, ...]:
    item, value = menu.item, menu.value
    is_applied = value == applied_value(state, item)
    ink = Ink.APPLIED if is_applied else Ink.PENDING
    if item in CHOICES:
        advice = "hold" if needs_hold(state, menu) else "next" if is_applied else "apply"
        label, said = Span(CHOICES[item].label(value, words), ink), _advice(state, advice, words)
        return (label, Span("  " + said, Ink.FAINT)) if said else (label,)
    if item is MenuItem.ADDRESS:
        return (Span(address() or words.say("led.no_network"), Ink.APPLIED),)
    if item is MenuItem.PUZZLE and isinstance(value, int):
        stars = state.standings.of(state.info.player).puzzle_stars.get(value, 0)
        return (Span(str(value), ink), Span("*" * stars, Ink.PENDING))
    if item is MenuItem.NUMBER:
        whole_range = Span(f"1-{state.choices.level.code_count}", Ink.FAINT)
        return (Span(str(value), ink) if value else whole_range,)
    is_idle = item is MenuItem.GIVE_UP and not can_give_up(state)
    advice = "hold" if needs_hold(state, menu) else "leave" if is_idle else "start"
    return (Span(_advice(state, advice, words), Ink.PENDING),)


def _advice(state: State, advice: str, words: Words) -> str:
    """Says which button to press, unless the build lacks it."""
    buttons = state.config.keypad.buttons
    if advice == "hold" and Control.MENU not in buttons:
        # There, holding `ok` leaves the menu, and a press asks No or Yes.
        advice = "start"
    named = {"next": Control.COPY, "leave": Control.MENU}.get(advice, Control.OK)
    return words.say(f"led.{advice}") if named in buttons else ""
