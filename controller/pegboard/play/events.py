"""Everything that can happen to the game. An answer names its question."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from pegboard.engine import Code, Level
from pegboard.play.choices import Guest, Mode, Player
from pegboard.play.controls import Input
from pegboard.play.effects import Count, FindMean, FindStep, Snapshot, Suggest
from pegboard.puzzles import Step


@dataclass(frozen=True, slots=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True, slots=True)
class NewGame:
    """Asks for a game, as the simulator's flags do. What is None stays as it was chosen.

    Naming only players starts no game. `number` is a game number, and as secret as its code.
    """

    level: Level | None = None
    mode: Mode | None = None
    secret: Code | None = field(default=None, repr=False)
    player: Player | Guest | None = None
    puzzle: int | None = None
    number: int | None = field(default=None, repr=False)
    opponent: Player | Guest | None = None


class NewDay(NamedTuple):
    """The local date has changed, in either direction."""

    today: date


@dataclass(frozen=True, slots=True)
class Flush:
    """Asks for whatever is unsaved to be saved now, as before a shutdown."""


@dataclass(frozen=True, slots=True)
class CodeDrawn:
    level: Level
    secret: Code = field(repr=False)


class SaveSettled(NamedTuple):
    """A save is on the disk; or else the disk has failed or stalled, and nothing is to wait."""

    snapshot: Snapshot


class Counted(NamedTuple):
    question: Count
    remaining: int | None


class Suggested(NamedTuple):
    question: Suggest
    guess: Code | None


class StepFound(NamedTuple):
    question: FindStep
    step: Step | None


class MeanFound(NamedTuple):
    question: FindMean
    mean_rows: float | None


Answer = Counted | Suggested | StepFound | MeanFound
"""What the solver says. Its result is None if it failed."""

Event = Input | Tick | NewGame | NewDay | Flush | CodeDrawn | SaveSettled | Answer
