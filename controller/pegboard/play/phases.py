"""The phases of a game: one value for each, holding all that lies on the board.

A field with `compare=False` is a passing matter, and is not saved.
"""

from dataclasses import dataclass, field, replace
from typing import assert_never

from pegboard.engine import EMPTY, Code, Game, Keys, Level, ReverseGame, Row
from pegboard.play.actions import BLACK_KEY, WHITE_KEY
from pegboard.play.draft import Draft
from pegboard.play.game_info import AnyGame
from pegboard.play.standings import Record


@dataclass(frozen=True, slots=True)
class AwaitingCode:
    """The board is about to draw a code."""


@dataclass(frozen=True, slots=True)
class Hiding:
    """A codemaker types the code. `placed_at` pairs each hole with the time of its last peg."""

    draft: Draft
    placed_at: tuple[tuple[int, int], ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Guessing:
    """A player types the next guess at a hidden code.

    `waiting` is the game with one more row, which has been played but whose keys wait for the disk.
    """

    game: Game
    draft: Draft
    waiting: Game | None = field(default=None, compare=False)
    wants_hint: bool = field(default=False, compare=False)

    @classmethod
    def start(cls, level: Level, secret: Code) -> "Guessing":
        return cls(Game.start(level, secret), Draft.blank(level.pegs))

    @property
    def guesses(self) -> tuple[Code, ...]:
        """Every row played, with any that is waiting."""
        return tuple(row.guess for row in (self.waiting or self.game).rows)


@dataclass(frozen=True, slots=True)
class Solving:
    """A player types the one code that fits a puzzle's rows. The board does not hold that code.

    `shown` has the pegs that hints have given. `marked` lists the rows, from 0, that the latest
    answer does not fit or that settle the latest hint, whose hole is `hinted_hole`.
    """

    rows: tuple[Row, ...]
    draft: Draft
    shown: Code
    marked: tuple[int, ...] = field(default=(), compare=False)
    hinted_hole: int | None = field(default=None, compare=False)
    wants_hint: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class Marking:
    """The player gives keys to the board's guess, which is None while the solver looks for it.

    `refused` holds keys that were given to this guess, and that no code fits. Where the keys are
    set hole by hole, as pegs are, `holes` is that row, and `marks` counts them.
    """

    game: ReverseGame
    guess: Code | None = None
    marks: Keys = Keys()
    refused: Keys | None = None
    checking: bool = field(default=False, compare=False)
    holes: Draft | None = field(default=None, compare=False)

    @property
    def row(self) -> Draft:
        """The keys as a row of pegs. Those that were only counted are laid out as on the panel."""
        black, white = self.marks
        gap = [EMPTY] * (self.game.level.pegs - black - white)
        return self.holes or Draft(Code([*[BLACK_KEY] * black, *gap, *[WHITE_KEY] * white]))


@dataclass(frozen=True, slots=True)
class Revealing:
    """The player types the code that the board failed to break.

    With `reopens`, going back returns to the game's last row, as play cannot go on from it.
    """

    game: ReverseGame
    draft: Draft
    reopens: bool = False


@dataclass(frozen=True, slots=True)
class Ended:
    """The game is over, and stays on the board until the next begins."""

    game: AnyGame
    puzzle_stars: int | None = None
    at_ms: int | None = field(default=None, compare=False)
    records: tuple[Record, ...] = field(default=(), compare=False)


Phase = AwaitingCode | Hiding | Guessing | Solving | Marking | Revealing | Ended


def game_in(phase: Phase) -> AnyGame | None:
    match phase:
        case Guessing() | Marking() | Revealing() | Ended():
            return phase.game
        case AwaitingCode() | Hiding() | Solving():
            return None
    assert_never(phase)


def waiting_in(phase: Phase) -> Game | None:
    return phase.waiting if isinstance(phase, Guessing) else None


def rows_in(phase: Phase) -> tuple[Row, ...]:
    """The rows on the board that have their keys."""
    if isinstance(phase, Solving):
        return phase.rows
    game = game_in(phase)
    return game.rows if game else ()


def draft_in(phase: Phase) -> Draft | None:
    match phase:
        case Guessing() | Hiding() | Solving() | Revealing():
            return phase.draft
        case AwaitingCode() | Marking() | Ended():
            return None
    assert_never(phase)


def row_in(phase: Phase) -> Draft | None:
    """The row that is being made, of pegs or of keys."""
    return phase.row if isinstance(phase, Marking) else draft_in(phase)


def with_row(phase: Phase, row: Draft) -> Phase:
    match phase:
        case Guessing() | Hiding() | Solving() | Revealing():
            return replace(phase, draft=row)
        case Marking():
            marks = Keys(row.pegs.count(BLACK_KEY), row.pegs.count(WHITE_KEY))
            return replace(phase, marks=marks, holes=row)
        case AwaitingCode() | Ended():
            return phase
    assert_never(phase)


def wrong_rows_of(game: AnyGame | None) -> tuple[int, ...]:
    """The rows, from 0, that a player marked wrongly."""
    return game.wrong_rows if isinstance(game, ReverseGame) else ()
