"""The whole settings file, with the checks that span its tables."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import cached_property, partial
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, model_validator

from pegboard.config.devices import read_section, with_drivers
from pegboard.config.display import PaletteSection, check_keys, painter_of
from pegboard.config.sections import (
    BoardSection,
    GameSection,
    LevelSection,
    MqttSection,
    Name,
    PlayersSection,
    WebSection,
)
from pegboard.config.wiring import check_controls, check_panel, check_pins
from pegboard.devices.base import Device, Roles
from pegboard.devices.needs import Needs
from pegboard.devices.registry import DEVICES
from pegboard.devices.sections import ButtonsSection, BuzzerSection, LedsSection, SerialSection
from pegboard.display.painter import Painter
from pegboard.engine import DEFAULT_LEVEL, LEVELS, Level
from pegboard.errors import InputError, did_you_mean, error_prefix
from pegboard.play.choices import Choices, Mode, PlayConfig
from pegboard.play.modes import rules_of
from pegboard.words import normalise

MAX_OWN_LEVELS = 100

# These come after the owner's levels, and a level of the owner's may replace one by name.
_AFTER_OWN_LEVELS = ("junior-easy", "junior-medium")

# `with_drivers` gives these tables their defaults, which depend on each other.
_FILLED_IN: Any = None
# An instance as the default would build a validator of its own, and slow the start.
_EMPTY_TABLE: Any = Field({}, validate_default=True)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    board: BoardSection = _EMPTY_TABLE
    game: GameSection = _EMPTY_TABLE
    players: PlayersSection = _EMPTY_TABLE
    levels: Annotated[dict[Name, LevelSection], Field(max_length=MAX_OWN_LEVELS)] = {}
    buttons: Annotated[ButtonsSection, PlainValidator(partial(read_section, "buttons"))] = (
        _FILLED_IN
    )
    leds: Annotated[LedsSection, PlainValidator(partial(read_section, "leds"))] = _FILLED_IN
    buzzer: Annotated[BuzzerSection, PlainValidator(partial(read_section, "buzzer"))] = _FILLED_IN
    palette: PaletteSection = _EMPTY_TABLE
    serial: SerialSection = _EMPTY_TABLE
    web: WebSection = _EMPTY_TABLE
    mqtt: MqttSection = _EMPTY_TABLE

    @property
    def devices(self) -> tuple[Device, ...]:
        """The chosen devices, the buttons' first. One that has several roles is listed once."""
        sections: dict[str, Any] = {"buttons": self.buttons, "leds": self.leds}
        if self.buzzer.pin is not None:
            sections["buzzer"] = self.buzzer
        roles: dict[str, dict[str, Any]] = {}
        for role, section in sections.items():
            roles.setdefault(section.driver, {})[role] = section
        return tuple(
            DEVICES[name](Roles(**given, serial=self.serial, hold_ms=self.game.hold_ms))
            for name, given in roles.items()
        )

    @property
    def needs(self) -> Needs:
        return Needs.combined(device.needs for device in self.devices)

    @property
    def painter(self) -> Painter:
        return painter_of(self.leds, self.palette)

    @cached_property
    def all_levels(self) -> tuple[Level, ...]:
        """The built-in levels and the owner's, in the menu's order."""
        levels = {name: level for name, level in LEVELS.items() if name not in _AFTER_OWN_LEVELS}
        for name, section in self.levels.items():
            if _level_key(name) in levels:
                raise ValueError(f"levels.{name} has the name of another level. Rename it.")
            with error_prefix(f"levels.{name}"):
                levels[_level_key(name)] = section.level(name)
        for name in _AFTER_OWN_LEVELS:
            levels.setdefault(name, LEVELS[name])
        return tuple(levels.values())

    def find_level(self, name: str) -> Level:
        levels = {_level_key(level.id): level for level in self.all_levels}
        if level := levels.get(_level_key(name)):
            return level
        raise InputError(f"there is no level {name[:80]!r}. {did_you_mean(name[:80], levels)}")

    def playable_level(self, name: str) -> Level:
        """Finds a level, and raises `InputError` if this build lacks the buttons or LEDs for it."""
        level, build = self.find_level(name), self._build
        if reason := build.why_not(level):
            raise InputError(f"this build cannot play {level.id}: {reason}. {self._level_advice}")
        return level

    @property
    def play_config(self) -> PlayConfig:
        game, leds, levels, modes = self.game, self.leds, self._menu_levels, self._menu_modes
        level = self.find_level(game.level or DEFAULT_LEVEL.id)
        defaults = (
            Choices()
            .preset(Choices.level, level if level in levels else levels[0])
            .preset(Choices.mode, game.mode if game.mode in modes else modes[0])
            .preset(Choices.rounds, game.rounds)
            .preset(Choices.brightness, leds.brightness)
            .preset(Choices.theme, leds.theme)
            .preset(Choices.key_style, leds.key_style)
        )
        return replace(
            self._build,
            levels=levels,
            modes=modes,
            has_buzzer=self.buzzer.pin is not None,
            seat_names=game.players,
            names={colour: name for colour, name in asdict(self.players).items() if name},
            hints=game.hints,
            confirm_incomplete=game.confirm_incomplete,
            hold_ms=game.hold_ms,
            sleep_ms=game.sleep_minutes * 60_000,
            defaults=defaults,
        )

    @property
    def _build(self) -> PlayConfig:
        return PlayConfig(keypad=self.buttons.keypad, layout=self.painter.layout)

    @property
    def _level_advice(self) -> str:
        if fitting := self._playable(self.all_levels):
            return f'Choose one that fits, such as "{fitting[0].id}".'
        return "No level fits: add a smaller one under [levels]."

    def _playable(self, levels: Iterable[Level]) -> tuple[Level, ...]:
        build = self._build
        return tuple(level for level in levels if not build.why_not(level))

    @property
    def _menu_levels(self) -> tuple[Level, ...]:
        names = self.game.levels
        listed = self.all_levels if names is None else map(self.find_level, names)
        return self._playable(dict.fromkeys(listed))

    @property
    def _menu_modes(self) -> tuple[Mode, ...]:
        listed = dict.fromkeys(Mode if self.game.modes is None else self.game.modes)
        return tuple(mode for mode in listed if rules_of(mode).suits(self._build))

    @model_validator(mode="before")
    @classmethod
    def _choose_drivers(cls, tables: Any) -> Any:
        return with_drivers(tables)

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        check_controls(self.buttons.keypad)
        check_panel(self.leds)
        check_keys(self.painter.layout)
        check_pins(self.needs, self.buttons)
        self._check_game()
        return self

    def _check_game(self) -> None:
        """Checks that there is something to play. `game.levels` overrides `game.level`."""
        game = self.game
        with error_prefix("game.level"):
            if game.level is not None:
                (self.playable_level if game.levels is None else self.find_level)(game.level)
            elif game.levels is None and not self._menu_levels:
                self.playable_level(DEFAULT_LEVEL.id)
        with error_prefix("game.levels"):
            if not self._menu_levels:
                raise InputError(
                    f"the list has no level that this build can play. {self._level_advice}"
                )
        if game.modes is not None and not self._menu_modes:
            raise ValueError('game.modes has no mode that this build can play. Add "solo".')


def _level_key(name: str) -> str:
    return normalise(name).strip("\"'").casefold()
