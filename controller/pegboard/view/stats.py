"""The statistics, the players and a day's table, as programs see them."""

import datetime
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from pegboard.engine import Level, Outcome
from pegboard.history.games import StoredGame, Who
from pegboard.history.summary import Block, LevelTallies, Summary, Tally
from pegboard.play.choices import GUEST, Player
from pegboard.view.history import fields_of, solver_mean
from pegboard.view.status import LevelView, Names

Par = Callable[[Level], float | None]


@dataclass(frozen=True, slots=True)
class Overall:
    """Solo games, first dailies and duel rounds. Only an unaided win lengthens a streak."""

    played: int
    won: int
    streak: int
    best_streak: int


@dataclass(frozen=True, slots=True)
class TallyView:
    """The totals of some games.

    `rows_needed` counts the won games by their number of rows, and `mean_rows` is its mean.
    """

    played: int
    won: int
    streak: int
    best_streak: int
    rows_needed: dict[int, int]
    mean_rows: float | None


@dataclass(frozen=True, slots=True)
class PlayerStreaks:
    """One player's streaks on a level. `player` is null for the guest."""

    player: Player | None
    streak: int
    best_streak: int


@dataclass(frozen=True, slots=True)
class LevelStats(TallyView):
    """The figures at the top are for people's unaided games. `par` is the solver's mean rows."""

    level: str
    definition: LevelView
    par: float | None
    hinted: TallyView
    reverse: TallyView
    streaks: tuple[PlayerStreaks, ...]


@dataclass(frozen=True, slots=True)
class Progress:
    """A run of games, and how many rows its unaided wins took beyond the solver's mean."""

    games: int
    won: int
    mean_rows_over_par: float | None
    until: datetime.datetime


@dataclass(frozen=True, slots=True)
class Stats:
    """A level that was edited appears once for each definition. `progress` is oldest first."""

    levels: tuple[LevelStats, ...]
    overall: Overall
    progress: tuple[Progress, ...]


@dataclass(frozen=True, slots=True)
class PlayerStats(Overall):
    """One player's totals. `player` is null for the guest. `stars` is the sum of `puzzle_stars`."""

    player: Player | None
    name: str | None
    puzzles_solved: int
    stars: int
    puzzle_stars: dict[int, int]


@dataclass(frozen=True, slots=True)
class DailyPlace:
    """A player's first game of the day. `id` is the game's, and `rows` how many were played."""

    rank: int
    player: Player | None
    name: str | None
    id: int
    outcome: Outcome
    aided: bool
    rows: int
    playing_ms: int | None


@dataclass(frozen=True, slots=True)
class DailyLevel:
    level: str
    games: tuple[DailyPlace, ...]


@dataclass(frozen=True, slots=True)
class Daily:
    """A day's table, which holds no codes. `today` is by the board's clock."""

    date: datetime.date
    today: bool
    levels: tuple[DailyLevel, ...]


def stats_of(summary: Summary, who: Who | None, par: Par) -> Stats:
    """One player's statistics, or everyone's."""
    figures = summary.of(who)
    levels = tuple(
        _level_stats(tallies, par, _streaks(summary, who, level))
        for level, tallies in figures.levels.items()
    )
    won_on = {level for block in figures.progress for level in block.wins}
    means = {level: mean for level in won_on if (mean := solver_mean(level))}
    progress = tuple(_progress(block, means) for block in figures.progress)
    return Stats(levels, _overall(figures.overall), progress)


def players_of(summary: Summary, names: Names) -> tuple[PlayerStats, ...]:
    """Those who have played or have a name, in the colours' order, and then the guest."""
    return tuple(
        _player_stats(summary, player, names)
        for player in (*Player, None)
        if (player or GUEST) in summary.players or player in names
    )


def daily_levels(games: Iterable[StoredGame], names: Names) -> tuple[DailyLevel, ...]:
    """Ranks unaided wins and then aided wins, each by rows and time. Losses share the last rank."""
    firsts: dict[str, dict[Player | None, StoredGame]] = {}
    for stored in games:
        info = stored.finished.info
        firsts.setdefault(info.level.id, {}).setdefault(info.player, stored)
    return tuple(
        DailyLevel(level, _ranked(by_player.values(), names)) for level, by_player in firsts.items()
    )


def _overall(tally: Tally) -> Overall:
    return Overall(tally.played, tally.won, tally.streak, tally.best_streak)


def _streaks(summary: Summary, who: Who | None, level: Level) -> tuple[PlayerStreaks, ...]:
    return tuple(
        PlayerStreaks(player, own.unaided.streak, own.unaided.best_streak)
        for player in (*Player, None)
        if who in (None, player or GUEST) and (own := summary.of(player or GUEST).levels.get(level))
    )


def _level_stats(tallies: LevelTallies, par: Par, streaks: tuple[PlayerStreaks, ...]) -> LevelStats:
    return LevelStats(
        **fields_of(_tally_view(tallies.unaided)),
        level=tallies.level.id,
        definition=LevelView.of(tallies.level),
        par=par(tallies.level),
        hinted=_tally_view(tallies.hinted),
        reverse=_tally_view(tallies.reverse),
        streaks=streaks,
    )


def _tally_view(tally: Tally) -> TallyView:
    needed = dict(tally.rows_needed)
    total = sum(rows * games for rows, games in needed.items())
    mean = round(total / tally.won, 3) if tally.won else None
    return TallyView(tally.played, tally.won, tally.streak, tally.best_streak, needed, mean)


def _progress(block: Block, means: Mapping[Level, float]) -> Progress:
    over_par = None
    if block.wins and block.wins.keys() <= means.keys():
        par_rows = sum(means[level] * wins for level, wins in block.wins.items())
        over_par = round((block.rows - par_rows) / sum(block.wins.values()), 3)
    return Progress(block.games, block.won, over_par, block.until)


def _player_stats(summary: Summary, player: Player | None, names: Names) -> PlayerStats:
    puzzle_stars = dict(sorted(summary.standings.of(player).puzzle_stars.items()))
    return PlayerStats(
        **fields_of(_overall(summary.of(player or GUEST).overall)),
        player=player,
        name=names.get(player) if player else None,
        puzzles_solved=len(puzzle_stars),
        stars=sum(puzzle_stars.values()),
        puzzle_stars=puzzle_stars,
    )


def _ranked(games: Collection[StoredGame], names: Names) -> tuple[DailyPlace, ...]:
    wins = sorted((stored for stored in games if stored.finished.game.is_won), key=_win_order)
    losses = ((len(wins) + 1, stored) for stored in games if not stored.finished.game.is_won)
    return tuple(_daily_place(*place, names) for place in (*enumerate(wins, 1), *losses))


def _win_order(stored: StoredGame) -> tuple[bool, int, int]:
    finished = stored.finished
    return finished.is_aided, len(finished.game.rows), finished.playing_ms or 0


def _daily_place(rank: int, stored: StoredGame, names: Names) -> DailyPlace:
    finished, player = stored.finished, stored.finished.info.player
    return DailyPlace(
        rank,
        player,
        names.get(player) if player else None,
        stored.id,
        stored.outcome,
        finished.is_aided,
        len(finished.game.rows),
        finished.playing_ms,
    )
