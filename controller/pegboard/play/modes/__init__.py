"""The ways to play. Each is one module, whose `RULES` answers the questions of `ModeRules`."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import NamedTuple

from pegboard.engine import Match
from pegboard.play.choices import Mode, PlayConfig
from pegboard.play.events import NewGame
from pegboard.play.game_info import AnyGame, GameInfo, Origin, Statistic
from pegboard.play.phases import Ended, Guessing, Phase, rows_in
from pegboard.play.state import State


class Opening(NamedTuple):
    """A game as it begins."""

    info: GameInfo
    phase: Phase
    match: Match | None = None


class ModeRules(ABC):
    """What sets one mode apart from the others."""

    has_own_level = False
    """Whether the mode pays no heed to the chosen level."""

    secret_refusal: str | None = None
    """Why a game cannot start with a given code, if it cannot."""

    @property
    @abstractmethod
    def allows_hints(self) -> bool:
        """Whether a player may have hints and the coach, where the settings let them."""

    @abstractmethod
    def opening(self, state: State, asked: NewGame) -> Opening:
        """Gives the game that begins now, by the state's choices and by what was asked for."""

    @abstractmethod
    def statistic(self, info: GameInfo, game: AnyGame) -> Statistic | None:
        """Says which statistics an ended game counts in, if any."""

    def after_ending(self, state: State) -> Opening | None:
        """Gives what `ok` starts once a game has ended. None is a new game, as chosen."""
        return None

    def for_new_player(self, state: State) -> GameInfo | None:
        """Hands a game with no row played to the player now chosen. None starts one afresh."""
        return replace(state.info, player=state.choices.player)

    def suits(self, config: PlayConfig) -> bool:
        """Whether a build can play this mode."""
        return True

    def new_info(self, state: State, mode: Mode, origin: Origin) -> GameInfo:
        """Describes a game on the chosen level, for the chosen player."""
        choices, hints = state.choices, self.allows_hints and state.config.hints
        return GameInfo(mode, choices.level, origin, choices.player, hints=hints)


@cache
def rules_of(mode: Mode) -> ModeRules:
    rules: ModeRules = import_module(f"{__name__}.{mode}").RULES
    return rules


def is_owned(state: State) -> bool:
    """Whether the game's player is settled, as it is from the first row on."""
    phase = state.phase
    if isinstance(phase, Guessing):
        return bool(phase.guesses)
    return isinstance(phase, Ended) or len(rows_in(phase)) > state.info.given_rows


def breakers_statistic(info: GameInfo, game: AnyGame) -> Statistic:
    """Gives the statistics for a code that a player set out to break."""
    return Statistic.AIDED if info.is_aided(game) else Statistic.UNAIDED
