"""What players choose in the menu, and what the owner fixes in the settings.

Each menu choice is declared once, in `Choices`: its values, its words and how it is stored.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, Generic, Literal, Protocol, Self, TypeVar, overload

from pegboard.engine import DEFAULT_LEVEL, LEVELS, TRACK, Level, Match, MatchLength
from pegboard.play.controls import Keypad
from pegboard.words import Words

T = TypeVar("T")

BRIGHTNESS_STEPS = (5, 10, 20, 30, 50, 75, 100)
MATCH_ROUNDS = (2, 4, 6, 8, 10)
HOLD_MS = 600


class Mode(StrEnum):
    """A way to play. Its rules are in the module of the same name in `pegboard.play.modes`."""

    SOLO = auto()
    DUEL = auto()
    REVERSE = auto()
    PUZZLE = auto()
    DAILY = auto()


class Player(StrEnum):
    """A player, who is known by a colour. Where a player is expected, None is the guest."""

    RED = auto()
    YELLOW = auto()
    BLUE = auto()
    ORANGE = auto()
    PURPLE = auto()
    GREEN = auto()
    BROWN = auto()
    BLACK = auto()
    GREY = auto()
    PINK = auto()

    @property
    def colour(self) -> int:
        return _PLAYER_COLOURS[self]


# The guest's name, where None would mean that nobody was named.
Guest = Literal["guest"]
GUEST: Guest = "guest"

_PLAYER_COLOURS = {player: colour for colour, player in enumerate(Player, start=1)}


class ThemeName(StrEnum):
    DEFAULT = "default"
    COLOUR_BLIND = "colour-blind"


class KeyStyle(StrEnum):
    RED_WHITE = "red-white"
    BLACK_WHITE = "black-white"


class Switch(StrEnum):
    OFF = auto()
    ON = auto()


class MenuItem(StrEnum):
    """The menu's items, in order. A choice is stored under its item's name."""

    HINT = auto()
    LOOK_BACK = auto()
    PEEK = auto()
    UNDO_KEYS = auto()
    LEVEL = auto()
    MODE = auto()
    ROUNDS = auto()
    BRIGHTNESS = auto()
    THEME = auto()
    KEY_STYLE = auto()
    GIVE_UP = auto()
    TEST = auto()
    ADDRESS = auto()
    POWER_OFF = auto()
    COACH = auto()
    SOUND = auto()
    NUMBER = auto()
    PUZZLE = auto()
    OPPONENT = auto()
    PLAYER = auto()


PERSONAL = (MenuItem.LEVEL, MenuItem.MODE, MenuItem.COACH, MenuItem.OPPONENT)
"""The choices that each player has for themselves."""


def _value_word(value: object, words: Words) -> str:
    return words.say(f"led.value.{value}")


@dataclass(frozen=True)
class Choice(Generic[T]):
    """Declares a menu choice. On a `Choices` value, the attribute gives what is chosen.

    With `is_previewed`, the LEDs try out the value on show.

    `write` gives a value as JSON stores it. `read` turns that back, and is needed only where a
    value outlasts the list that offered it.
    """

    item: MenuItem
    default: T
    values: Callable[["PlayConfig"], Sequence[T]]
    label: Callable[[T, Words], str] = _value_word
    is_previewed: bool = False
    write: Callable[[T], object] = lambda value: value
    read: Callable[[Any], T] | None = None

    @overload
    def __get__(self, choices: None, owner: type) -> Self: ...
    @overload
    def __get__(self, choices: "Choices", owner: type) -> T: ...
    def __get__(self, choices: "Choices | None", owner: type) -> Self | T:
        if choices is None:
            return self
        value: T = choices.values.get(self.item, self.default)
        # As with `cached_property`, the next read finds the value without this call.
        vars(choices)[self.item.value] = value
        return value

    def of(self, choices: "Choices") -> T:
        return self.__get__(choices, Choices)

    def restore(self, choices: "Choices", stored: object, config: "PlayConfig") -> "Choices":
        """Makes a stored choice again, unless the settings no longer offer its value."""
        if self.read:
            return choices.put(self, self.read(stored))
        offered = [value for value in self.values(config) if self.write(value) == stored]
        return choices.put(self, offered[0]) if offered else choices


def _match_lengths(config: "PlayConfig") -> Sequence[MatchLength]:
    own = config.defaults.rounds
    return (*sorted({*MATCH_ROUNDS} if own == TRACK else {*MATCH_ROUNDS, own}), TRACK)


def _match_length_label(length: MatchLength, words: Words) -> str:
    return (
        _value_word(length, words)
        if length == TRACK
        else words.say("led.value.rounds", count=length)
    )


def _brightness_steps(config: "PlayConfig") -> Sequence[int]:
    return sorted({*BRIGHTNESS_STEPS, config.defaults.brightness})


def _player_choice(item: MenuItem) -> Choice[Player | None]:
    return Choice(
        item,
        default=None,
        values=lambda config: (*Player, None),
        label=lambda player, words: (
            words.colour(player.colour) if player else _value_word(GUEST, words)
        ),
    )


@dataclass(frozen=True)
class Choices:
    """Every choice as it stands. Those in `chosen` were made by players, and outrank the settings.

    `places` holds the puzzle that each player has come to. `star_limits` holds the most that they
    can still earn for one that they have missed or had hinted, until they solve it. `own` holds
    each player's `PERSONAL` choices as they are stored, so that one outlasts settings that lack it.
    """

    values: Mapping[MenuItem, Any] = field(default_factory=dict)
    chosen: frozenset[MenuItem] = frozenset()
    places: Mapping[Player | None, int] = field(default_factory=dict)
    star_limits: Mapping[tuple[Player | None, int], int] = field(default_factory=dict)
    own: Mapping[Player | None, Mapping[MenuItem, object]] = field(default_factory=dict)

    level = Choice[Level](
        MenuItem.LEVEL,
        default=DEFAULT_LEVEL,
        values=lambda config: config.levels,
        label=lambda level, words: level.id,
        # By name, so that an edit to the level reaches the next game.
        write=lambda level: level.id,
    )
    mode = Choice[Mode](MenuItem.MODE, default=Mode.SOLO, values=lambda config: config.modes)
    rounds = Choice[MatchLength](
        MenuItem.ROUNDS,
        default=2,
        values=_match_lengths,
        label=_match_length_label,
        read=lambda length: Match(length).length,
    )
    brightness = Choice[int](
        MenuItem.BRIGHTNESS,
        default=30,
        values=_brightness_steps,
        label=lambda percent, words: f"{percent}%",
        is_previewed=True,
        read=lambda percent: min(max(int(percent), BRIGHTNESS_STEPS[0]), 100),
    )
    theme = Choice[ThemeName](
        MenuItem.THEME,
        default=ThemeName.DEFAULT,
        values=lambda config: tuple(ThemeName),
        is_previewed=True,
    )
    key_style = Choice[KeyStyle](
        MenuItem.KEY_STYLE,
        default=KeyStyle.RED_WHITE,
        values=lambda config: tuple(KeyStyle),
        is_previewed=True,
    )
    coach = Choice[Switch](MenuItem.COACH, default=Switch.OFF, values=lambda config: tuple(Switch))
    sound = Choice[Switch](MenuItem.SOUND, default=Switch.ON, values=lambda config: tuple(Switch))
    opponent = _player_choice(MenuItem.OPPONENT)
    player = _player_choice(MenuItem.PLAYER)

    def preset(self, choice: Choice[T], value: T) -> Self:
        """Sets a value that no player has chosen, and that is therefore not stored."""
        return replace(self, values={**self.values, choice.item: value})

    def put(self, choice: Choice[T], value: T) -> Self:
        """Sets a value that is stored, but does not become the chosen player's own."""
        return replace(self.preset(choice, value), chosen=self.chosen | {choice.item})

    def choose(self, choice: Choice[T], value: T) -> Self:
        chosen = self.put(choice, value)
        if choice.item not in PERSONAL:
            return chosen
        own = {**self._own_of(self.player, PERSONAL), choice.item: choice.write(value)}
        return replace(chosen, own={**self.own, self.player: own})

    def seat(self, player: Player | None) -> Self:
        """Changes a duel's player. The level, mode and opponent stay, but not the coach."""
        seated = self._with_player(player)
        for choice in (CHOICES[item] for item in PERSONAL):
            seated = seated.put(choice, choice.of(seated))
        coach = seated.own.get(player, {}).get(MenuItem.COACH, Switch.OFF)
        return seated.put(Choices.coach, Switch(str(coach)))

    def for_player(
        self, player: Player | None, config: "PlayConfig", inherits_mode: bool
    ) -> "Choices":
        """Changes to a player's own choices. A new player starts on the level and mode in use."""
        inherited = (MenuItem.LEVEL, MenuItem.MODE) if inherits_mode else (MenuItem.LEVEL,)
        seated = self._with_player(player)
        own = {**seated.own, player: seated._own_of(player, inherited)}
        shared = {item: value for item, value in seated.values.items() if item not in PERSONAL}
        values, chosen = {**config.defaults.values, **shared}, seated.chosen.difference(PERSONAL)
        return replace(seated, values=values, chosen=chosen, own=own).restore(own[player], config)

    def restore(self, stored: Mapping[MenuItem, object], config: "PlayConfig") -> "Choices":
        """Puts stored choices in force, but for any that the settings no longer offer."""
        choices: Choices = self
        for item, value in stored.items():
            choices = CHOICES[item].restore(choices, value, config)
        return choices

    def stored(self, items: Iterable[MenuItem]) -> dict[MenuItem, object]:
        """Those of the items that players have chosen, as JSON holds them."""
        chosen = sorted(self.chosen.intersection(items))
        return {item: CHOICES[item].write(self.values[item]) for item in chosen}

    def with_place(self, puzzle: int) -> Self:
        """Moves the chosen player to a puzzle."""
        return replace(self, places={**self.places, self.player: puzzle})

    def _with_player(self, player: Player | None) -> Self:
        """Changes the player, and no other choice. One colour cannot be in both seats."""
        own = {**self.own, self.player: self._own_of(self.player, PERSONAL)}
        seated = replace(self.put(Choices.player, player), own=own)
        is_twice = player is not None and player is self.opponent
        return seated.put(Choices.opponent, self.player) if is_twice else seated

    def _own_of(
        self, player: Player | None, otherwise: Iterable[MenuItem]
    ) -> Mapping[MenuItem, object]:
        return self.own[player] if player in self.own else self.stored(otherwise)


CHOICES: Mapping[MenuItem, Choice[Any]] = {
    choice.item: choice for choice in vars(Choices).values() if isinstance(choice, Choice)
}


class Limits(Protocol):
    """What play needs to know of the LEDs' layout."""

    @property
    def has_pictures(self) -> bool: ...

    def why_not(self, level: Level, mode: Mode) -> str | None: ...


@dataclass(frozen=True, slots=True)
class PlayConfig:
    """What the settings say about play. `levels` and `modes` hold those that the menu offers."""

    levels: tuple[Level, ...] = tuple(LEVELS.values())
    modes: tuple[Mode, ...] = tuple(Mode)
    keypad: Keypad = Keypad()
    layout: Limits | None = None
    has_buzzer: bool = False
    seat_names: tuple[str, str] = ("Player 1", "Player 2")
    names: Mapping[str, str] = field(default_factory=dict)
    hints: bool = True
    confirm_incomplete: bool = False
    hold_ms: int = HOLD_MS
    sleep_ms: int = 600_000
    defaults: Choices = field(default_factory=Choices)

    @property
    def shows_menu_in_pegs(self) -> bool:
        return self.layout is not None and not self.layout.has_pictures

    def why_not(self, level: Level, mode: Mode = Mode.SOLO) -> str | None:
        """Says why this build cannot play a game, if it cannot. Nothing else decides that."""
        of_layout = self.layout.why_not(level, mode) if self.layout else None
        return self.keypad.why_not(level) or of_layout
