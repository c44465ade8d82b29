"""Everything that can happen to the game. An answer names its question."""

from dataclasses import dataclass, field
from datetime import date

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


@dataclass(frozen=True, slots=True)
class NewDay:
    """The local date has changed, in either direction."""

    today: date


@dataclass(frozen=True, slots=True)
class Flush:
    """Asks for whatever is unsaved to be saved now, as before a shutdown."""


@dataclass(frozen=True, slots=True)
class CodeDrawn:
    level: Level
    secret: Code = field(repr=False)


@dataclass(frozen=True, slots=True)
class SaveSettled:
    """A save is on the disk; or else the disk has failed or stalled, and nothing is to wait."""

    snapshot: Snapshot


@dataclass(frozen=True, slots=True)
class Counted:
    question: Count
    remaining: int | None


@dataclass(frozen=True, slots=True)
class Suggested:
    question: Suggest
    guess: Code | None


@dataclass(frozen=True, slots=True)
class StepFound:
    question: FindStep
    step: Step | None


@dataclass(frozen=True, slots=True)
class MeanFound:
    question: FindMean
    mean_rows: float | None


Answer = Counted | Suggested | StepFound | MeanFound
"""What the solver says. Its result is None if it failed."""

Event = Input | Tick | NewGame | NewDay | Flush | CodeDrawn | SaveSettled | Answer
