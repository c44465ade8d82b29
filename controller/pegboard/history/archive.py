"""The questions that can be asked of the history."""

from collections.abc import Sequence
from datetime import date
from typing import Protocol

from pegboard.history.games import ANY_GAME, GameFilter, StoredGame, StoredMatch
from pegboard.history.summary import Summary


class ArchiveUnavailable(Exception):
    """The stored games cannot be read just now."""


class Archive(Protocol):
    """Ended games only. Any thread may call; each call may block, or raise `ArchiveUnavailable`.

    No call costs more as games are added.
    """

    def games(
        self, limit: int, before: int | None = None, only: GameFilter = ANY_GAME
    ) -> Sequence[StoredGame]:
        """Gives ended games, newest first."""

    def games_after(self, game_id: int, limit: int) -> Sequence[StoredGame]:
        """Oldest first."""

    def game(self, game_id: int) -> StoredGame | None: ...

    def matches(
        self, limit: int, before: int | None = None, unfinished: bool = False
    ) -> Sequence[StoredMatch]:
        """Gives finished matches, and the unfinished too if asked, newest first."""

    def dailies(self, day: date) -> Sequence[StoredGame]:
        """Each player's first game of the day's code on each level, oldest first."""

    def summary(self) -> Summary: ...
