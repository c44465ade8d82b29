"""Ended games and matches, as they are stored."""

from dataclasses import dataclass
from datetime import datetime
from typing import Final, NamedTuple

from pegboard.engine import Match, Outcome
from pegboard.play.choices import Guest, Mode, Player
from pegboard.play.game_info import Finished

Who = Player | Guest
Seats = tuple[Player | None, Player | None]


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


class StoredMatch(NamedTuple):
    """A match, as far as it was played."""

    id: int
    match: Match
    last_round: StoredGame
    game_ids: tuple[int, ...]

    @property
    def seats(self) -> Seats:
        return seats_of(self.last_round.finished)

    @property
    def is_finished(self) -> bool:
        return self.last_round.finished.ends_match


class GameFilter(NamedTuple):
    """Which games to list. None lets any through; `level` is an id."""

    player: Who | None = None
    level: str | None = None
    mode: Mode | None = None


ANY_GAME: Final = GameFilter()


def seats_of(duel_round: Finished) -> Seats:
    """Who hid first in the round's match, and who second."""
    info, match = duel_round.info, duel_round.match
    is_odd = match is not None and len(match.scores) % 2 == 1
    return (info.codemaker, info.player) if is_odd else (info.player, info.codemaker)
