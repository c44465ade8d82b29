"""What the game asks of the world. The answers come back as events."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pegboard.engine import Code, Level, Match, Row
from pegboard.play.choices import Choices
from pegboard.play.game_info import Finished, GameInfo
from pegboard.play.phases import Phase
from pegboard.play.sounds import Tone


class Position(NamedTuple):
    """All that the solver is told. It holds no secret."""

    level: Level
    rows: tuple[Row, ...] = ()


@dataclass(frozen=True, slots=True)
class Parked:
    """A game in play that waits off the board, for its player or for a build that can play it."""

    info: GameInfo
    phase: Phase
    match: Match | None
    playing_ms: int


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All that a restart brings back. Time passing is no reason to save one."""

    choices: Choices
    info: GameInfo
    phase: Phase
    match: Match | None = None
    playing_ms: int = field(default=0, compare=False)
    parked: tuple[Parked, ...] = ()


@dataclass(frozen=True, slots=True)
class DrawCode:
    level: Level


@dataclass(frozen=True, slots=True)
class Save:
    """Stores the game. A later snapshot replaces an earlier one, but a finished game comes once."""

    snapshot: Snapshot
    finished: tuple[Finished, ...] = ()


@dataclass(frozen=True, slots=True)
class Count:
    position: Position


@dataclass(frozen=True, slots=True)
class Suggest:
    position: Position


@dataclass(frozen=True, slots=True)
class FindStep:
    """Asks for the next step of a puzzle, given the pegs that hints have shown."""

    position: Position
    shown: Code


@dataclass(frozen=True, slots=True)
class FindMean:
    """Asks how many rows the solver takes on a level, which stars are measured by."""

    level: Level


@dataclass(frozen=True, slots=True)
class Sound:
    tones: tuple[Tone, ...]


@dataclass(frozen=True, slots=True)
class PowerOff:
    pass


Question = Count | Suggest | FindStep | FindMean
Effect = DrawCode | Save | Question | Sound | PowerOff
