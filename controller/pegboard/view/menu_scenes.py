"""Puts the menu into words for the LEDs. Each item says which button to press next."""

from collections.abc import Callable

from pegboard.display.scene import ButtonTestScene, Ink, MenuScene, Scene, Span
from pegboard.display.text import TWO_LINES
from pegboard.engine import Code
from pegboard.play.choices import CHOICES, MenuItem
from pegboard.play.menu import applied_value, can_give_up, items, needs_hold
from pegboard.play.state import Menu, State
from pegboard.words import Words

_DIGIT_WIDTH = 4


def menu_scene(
    state: State,
    menu: Menu,
    now_ms: int,
    words: Words,
    address: Callable[[], str | None],
    refused_ms: int | None,
) -> Scene:
    age_ms = now_ms - menu.since_ms
    if menu.tested is not None:
        return ButtonTestScene(age_ms, state.config.keypad.buttons, menu.tested, menu.turned)
    choice, offered = CHOICES.get(menu.item), items(state)
    title: tuple[Span, ...] = (Span(words.say(f"led.{menu.item}")),)
    picture = choice.picture if choice else None
    lower = _lower_line(state, menu, words, address)
    if state.refused and state.refused.notice.asks_for_hold:
        # This must be read at once, so it comes first, even where both lines run together.
        title, lower = (Span(words.say("led.hold"), Ink.PENDING),), title
        picture, age_ms = None, now_ms - state.refused.at_ms
    elif menu.item is MenuItem.NUMBER and menu.value and state.config.height < TWO_LINES:
        title = ()
    seats = {MenuItem.PLAYER: 0, MenuItem.OPPONENT: 1} if state.match else {}
    return MenuScene(
        title,
        lower,
        age_ms,
        place=(offered.index(menu.item), len(offered)),
        picture=picture,
        value=menu.value,
        pegs=Code.parse(str(menu.value)) if menu.item is MenuItem.NUMBER else (),
        soft=menu.item is MenuItem.BRIGHTNESS,
        seat=seats.get(menu.item),
        refused_ms=refused_ms,
    )


def _lower_line(
    state: State, menu: Menu, words: Words, address: Callable[[], str | None]
) -> tuple[Span, ...]:
    item, value = menu.item, menu.value
    is_applied = value == applied_value(state, item)
    ink = Ink.APPLIED if is_applied else Ink.PENDING
    if item in CHOICES:
        advice = "hold" if needs_hold(state, menu) else "next" if is_applied else "apply"
        label = Span(CHOICES[item].label(value, words), ink)
        return label, Span("  " + words.say(f"led.{advice}"), Ink.FAINT)
    if item is MenuItem.ADDRESS:
        return (Span(address() or words.say("led.no_network"), Ink.APPLIED),)
    if item is MenuItem.PUZZLE and isinstance(value, int):
        stars = state.standings.of(state.info.player).puzzle_stars.get(value, 0)
        return (Span(str(value), ink), Span("*" * stars, Ink.PENDING))
    if item is MenuItem.NUMBER:
        # The digits stand still, so a long number shows its end.
        digits = str(value)[-((state.config.width + 1) // _DIGIT_WIDTH) :]
        return (
            Span(digits, ink) if digits else Span(f"1-{state.choices.level.code_count}", Ink.FAINT),
        )
    is_idle = item is MenuItem.GIVE_UP and not can_give_up(state)
    advice = "hold" if needs_hold(state, menu) else "leave" if is_idle else "start"
    return (Span(words.say(f"led.{advice}"), Ink.PENDING),)
