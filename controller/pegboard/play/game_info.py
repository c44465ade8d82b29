"""What a game is, apart from its moves. It travels with the game: state, snapshot and history."""

import datetime
from dataclasses import dataclass
from enum import StrEnum, auto

from pegboard.engine import Game, Level, Match, ReverseGame
from pegboard.play.choices import Mode, Player

AnyGame = Game | ReverseGame


class Origin(StrEnum):
    """Where a game's code came from."""

    DRAWN = auto()
    HIDDEN = auto()
    IMAGINED = auto()
    NUMBER = auto()
    DAILY = auto()
    REPEATED_DAILY = auto()
    PUZZLE = auto()


class Statistic(StrEnum):
    """The figures that an ended game counts in."""

    UNAIDED = auto()
    AIDED = auto()
    REVERSE = auto()


@dataclass(frozen=True, slots=True)
class GameInfo:
    """Says whose game this is, and of what kind. `player` breaks the code.

    `hints` is whether the game allows help, and `coached` whether the coach, or a puzzle's hint,
    has given any.
    """

    mode: Mode
    level: Level
    origin: Origin = Origin.DRAWN
    player: Player | None = None
    codemaker: Player | None = None
    date: datetime.date | None = None
    puzzle: int | None = None
    given_rows: int = 0
    hints: bool = True
    coached: bool = False

    @property
    def players(self) -> tuple[Player | None, ...]:
        """Whose game this is. A match belongs to both seats."""
        return (self.codemaker, self.player) if self.origin is Origin.HIDDEN else (self.player,)

    @property
    def is_numbered(self) -> bool:
        """Whether the game's number is given at its end, for others to play the same code."""
        return self.origin in (Origin.DRAWN, Origin.NUMBER)

    def is_aided(self, game: AnyGame) -> bool:
        return self.coached or game.has_hinted_row


@dataclass(frozen=True, slots=True)
class Finished:
    """An ended game, for the history. `match` has this round's points in it.

    `left_match` says that the players left the match in this round, so it has no result.
    """

    info: GameInfo
    game: AnyGame
    statistic: Statistic | None
    playing_ms: int | None = None
    match: Match | None = None
    puzzle_stars: int | None = None
    left_match: bool = False

    @property
    def is_aided(self) -> bool:
        return self.info.is_aided(self.game)

    @property
    def ends_match(self) -> bool:
        """Whether this is the last round of a match that was played to its end."""
        return self.match is not None and self.match.is_over and not self.left_match
