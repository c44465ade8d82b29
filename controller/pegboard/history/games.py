"""Ended games and matches, as they are stored."""

from dataclasses import dataclass
from datetime import datetime
from typing import Final, NamedTuple

from pegboard.engine import Match, Outcome
from pegboard.play.choices import Guest, Mode, Player
from pegboard.play.game_info import Finished

Who = Player | Guest


class Ending(NamedTuple):
    """A game that has just ended, and has no id yet."""

    finished: Finished
    ended_at: datetime


@dataclass(frozen=True, slots=True)
class StoredGame:
    """Ids give the order. `ended_at` is only what the wall clock said, which a Pi may not know.

    A match's id is that of its first round.
    """

    id: int
    finished: Finished
    ended_at: datetime
    match_id: int | None = None

    @property
    def outcome(self) -> Outcome:
        """Says how the game ended.

        Raises `ValueError` if the game has not ended, as a stored one must have.
        """
        if self.finished.game.outcome is None:
            raise ValueError("the game has not ended")
        return self.finished.game.outcome


@dataclass(frozen=True, slots=True)
class StoredMatch:
    """A match that was played to its end."""

    id: int
    match: Match
    last_round: StoredGame
    game_ids: tuple[int, ...]

    @property
    def seats(self) -> tuple[Player | None, Player | None]:
        """Who hid first, and who second. The rounds are even, so the first broke the last code."""
        info = self.last_round.finished.info
        return info.player, info.codemaker


@dataclass(frozen=True, slots=True)
class GameFilter:
    """Which games to list. None lets any through; `level` is an id."""

    player: Who | None = None
    level: str | None = None
    mode: Mode | None = None


ANY_GAME: Final = GameFilter()
