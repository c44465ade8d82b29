"""A game whose code only the player knows. The keys cannot be checked until it is revealed."""

from dataclasses import dataclass, field, replace
from typing import Self

from pegboard.engine.code import Code, CodeLike
from pegboard.engine.game import Progress
from pegboard.engine.illegal import IllegalMove, Reason
from pegboard.engine.scoring import Keys, Row


@dataclass(frozen=True, slots=True)
class ReverseGame(Progress):
    """A game that the player marks. Its keys are grouped, whatever the level's `keys`."""

    secret: Code | None = field(default=None, repr=False)

    def mark(self, guess: CodeLike, keys: Keys) -> Self:
        """Adds a row with the keys that the player gave it. All black reveals the code."""
        row = Row(self.check_guess(guess), *keys)
        if min(keys) < 0 or sum(keys) > self.level.pegs:
            raise IllegalMove(Reason.TOO_MANY_KEYS, f"a row earns 0 to {self.level.pegs} keys")
        return replace(self, rows=(*self.rows, row), secret=row.guess if row.wins else None)

    def reopen(self) -> Self:
        """Takes the latest row back."""
        self._require_open()
        return replace(self, rows=self.rows[:-1])

    def reveal(self, secret: CodeLike) -> Self:
        """Reveals the code. If the game is not over, it is given up."""
        ended = self if self.is_over else self.give_up()
        return replace(ended, secret=self.level.check_code(secret))

    @property
    def wrong_rows(self) -> tuple[int, ...]:
        """The rows, counted from 0, whose keys the revealed code would not have given."""
        if self.secret is None:
            return ()
        return tuple(index for index, row in enumerate(self.rows) if not row.admits(self.secret))
