"""One game: a hidden code and the rows played against it. Every move returns a new game."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from pegboard.engine.code import Code, CodeLike
from pegboard.engine.illegal import IllegalMove, Reason
from pegboard.engine.level import KeyRule, Level
from pegboard.engine.scoring import Row, score, score_holes


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Progress:
    """How far the codebreaker has come, whoever holds the code."""

    level: Level
    rows: tuple[Row, ...] = field(default=(), kw_only=True)
    gave_up: bool = field(default=False, kw_only=True)

    @property
    def outcome(self) -> Outcome | None:
        if self.gave_up:
            return Outcome.ABANDONED
        if self.rows and self.rows[-1].wins:
            return Outcome.WON
        return None if self.rows_left else Outcome.LOST

    @property
    def rows_left(self) -> int:
        return self.level.rows - len(self.rows)

    @cached_property
    def has_hinted_row(self) -> bool:
        return any(row.hinted for row in self.rows)

    @property
    def is_won(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def is_over(self) -> bool:
        return self.outcome is not None

    def give_up(self) -> Self:
        self._require_open()
        return replace(self, gave_up=True)

    def check_guess(self, guess: CodeLike) -> Code:
        """Returns the guess, or raises `IllegalMove` if it may not be the next row."""
        self._require_open()
        return self.level.check_guess(guess, len(self.rows))

    def _require_open(self) -> None:
        if self.is_over:
            raise IllegalMove(Reason.GAME_OVER, "the game is over")


@dataclass(frozen=True, slots=True)
class Game(Progress):
    """A game that holds its code, and gives each row its keys."""

    # Kept out of repr, so that no log line or traceback can show it.
    secret: Code = field(repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "secret", Code.parse(self.secret))

    @classmethod
    def start(cls, level: Level, secret: CodeLike | None = None) -> Self:
        return cls(level, level.draw_code() if secret is None else level.check_code(secret))

    def play(self, guess: CodeLike, *, hinted: bool = False) -> Self:
        guess = self.check_guess(guess)
        black, white = score(self.secret, guess)
        holes = score_holes(self.secret, guess) if self.level.keys is KeyRule.PER_HOLE else None
        return replace(self, rows=(*self.rows, Row(guess, black, white, hinted, holes)))
