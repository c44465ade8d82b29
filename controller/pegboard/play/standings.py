"""What play needs to know of the history: each player's puzzles, dailies and records."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum, auto
from typing import Self

from pegboard.engine import Level
from pegboard.play.choices import Player
from pegboard.play.game_info import Finished, Statistic


class Record(StrEnum):
    """A personal best that a win can set."""

    FEWEST_ROWS = auto()
    LONGEST_STREAK = auto()


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's achievements. The streaks run over all levels, and an edited one is another.

    `dailies` has a bit for each day of a level's year, so that years of play stay small.
    """

    puzzle_stars: Mapping[int, int] = field(default_factory=dict)
    dailies: Mapping[tuple[str, int], int] = field(default_factory=dict)
    best_rows: Mapping[Level, int] = field(default_factory=dict)
    streak: int = 0
    best_streak: int = 0

    def add(self, finished: Finished) -> Self:
        info, added = finished.info, self
        if info.puzzle and finished.puzzle_stars:
            best = max(finished.puzzle_stars, self.puzzle_stars.get(info.puzzle, 0))
            added = replace(added, puzzle_stars={**self.puzzle_stars, info.puzzle: best})
        if info.date:
            year = (info.level.id, info.date.year)
            days = self.dailies.get(year, 0) | _bit_of(info.date)
            added = replace(added, dailies={**self.dailies, year: days})
        if finished.statistic is Statistic.UNAIDED and finished.game.is_won:
            return added._with_win(info.level, len(finished.game.rows))
        ends_streak = finished.statistic in (Statistic.UNAIDED, Statistic.AIDED)
        return replace(added, streak=0) if ends_streak else added

    def has_had_daily(self, level: str, day: date) -> bool:
        return bool(self.dailies.get((level, day.year), 0) & _bit_of(day))

    def records_over(self, before: Self) -> tuple[Record, ...]:
        """The records broken since `before`. A first win has none to break."""
        broken = {
            Record.FEWEST_ROWS: any(
                self.best_rows[level] < rows for level, rows in before.best_rows.items()
            ),
            Record.LONGEST_STREAK: self.best_streak > before.best_streak > 0,
        }
        return tuple(record for record in Record if broken[record])

    def _with_win(self, level: Level, rows: int) -> Self:
        best_rows = {**self.best_rows, level: min(rows, self.best_rows.get(level, rows))}
        streak = self.streak + 1
        return replace(
            self, best_rows=best_rows, streak=streak, best_streak=max(streak, self.best_streak)
        )


@dataclass(frozen=True, slots=True)
class Standings:
    """Every player's standing. Adding each ended game in turn rebuilds it."""

    players: Mapping[Player | None, Standing] = field(default_factory=dict)

    def of(self, player: Player | None) -> Standing:
        return self.players.get(player) or Standing()

    def add(self, finished: Finished) -> Self:
        player = finished.info.player
        return type(self)({**self.players, player: self.of(player).add(finished)})


def _bit_of(day: date) -> int:
    return 1 << day.timetuple().tm_yday
