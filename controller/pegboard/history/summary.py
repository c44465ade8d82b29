"""The running totals of the history, so that neither start-up nor statistics reads the games.

Adding each ended game in turn to an empty `Summary` rebuilds it. Its size depends on the players
and the levels, and not on the number of games.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import NamedTuple, Self, assert_never

from pegboard.engine import Level, Match
from pegboard.history.games import Ending, Seats, StoredGame, Who, seats_of
from pegboard.play.choices import GUEST, Mode
from pegboard.play.game_info import AnyGame, Finished, Statistic
from pegboard.play.standings import Standings

FIRST_BLOCK_GAMES = 5
MOST_BLOCKS = 20
# Far more than can be waiting at once, since a match left between rounds stays open too.
MOST_OPEN_MATCHES = 32


@dataclass(frozen=True, slots=True)
class Tally:
    """The totals of some games. `rows_needed` counts the won games by their number of rows."""

    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    rows_needed: Mapping[int, int] = field(default_factory=dict)

    def add(self, game: AnyGame, ends_streak: bool = False) -> Self:
        """Counts a game. A loss always ends the streak."""
        if not game.is_won:
            return type(self)(self.played + 1, self.won, 0, self.best_streak, self.rows_needed)
        streak, rows = 0 if ends_streak else self.streak + 1, len(game.rows)
        needed = {**self.rows_needed, rows: self.rows_needed.get(rows, 0) + 1}
        best = max(self.best_streak, streak)
        return type(self)(self.played + 1, self.won + 1, streak, best, dict(sorted(needed.items())))


@dataclass(frozen=True, slots=True)
class LevelTallies:
    """People's unaided games, their aided ones, and the board's own in reverse."""

    level: Level
    unaided: Tally = Tally()
    hinted: Tally = Tally()
    reverse: Tally = Tally()

    def add(self, game: AnyGame, statistic: Statistic) -> Self:
        match statistic:
            case Statistic.UNAIDED:
                return replace(self, unaided=self.unaided.add(game))
            case Statistic.AIDED:
                unaided = replace(self.unaided, streak=0)
                return replace(self, unaided=unaided, hinted=self.hinted.add(game))
            case Statistic.REVERSE:
                return replace(self, reverse=self.reverse.add(game))
            case _:
                assert_never(statistic)


class Block(NamedTuple):
    """A run of counted games. `wins` counts the unaided wins by level, and `rows` sums theirs."""

    games: int
    won: int
    wins: Mapping[Level, int]
    rows: int
    until: datetime

    def joined(self, later: "Block") -> "Block":
        wins = Counter(self.wins) + Counter(later.wins)
        games, won, rows = self.games + later.games, self.won + later.won, self.rows + later.rows
        return Block(games, won, dict(wins), rows, later.until)


@dataclass(frozen=True, slots=True)
class Figures:
    """The statistics of one player, or of everyone. An edited level counts as another.

    `overall` and `progress` cover unaided and aided games. When `progress` is full its blocks are
    joined in pairs, so all but the last are of one size.
    """

    levels: Mapping[Level, LevelTallies] = field(default_factory=dict)
    overall: Tally = Tally()
    progress: tuple[Block, ...] = ()

    def add(self, finished: Finished, ended_at: datetime) -> Self:
        game, statistic, level = finished.game, finished.statistic, finished.info.level
        if statistic is None:
            return self
        tallies = (self.levels.get(level) or LevelTallies(level)).add(game, statistic)
        levels = {**self.levels, level: tallies}
        if statistic is Statistic.REVERSE:
            return replace(self, levels=levels)
        is_aided = statistic is Statistic.AIDED
        wins = {level: 1} if game.is_won and not is_aided else {}
        block = Block(1, int(game.is_won), wins, len(game.rows) if wins else 0, ended_at)
        overall = self.overall.add(game, ends_streak=is_aided)
        return type(self)(levels, overall, _extended(self.progress, block))


class OpenMatch(NamedTuple):
    """A match with rounds to come. `key` is its seats and its level's id, which format 2 lacks."""

    id: int
    match: Match
    key: tuple[Seats, str] | None = None


@dataclass(frozen=True, slots=True)
class Summary:
    """The totals of the whole history.

    `level_ids` and `modes` are those of any ended game, in the order of their first. `open_matches`
    has one match for each key, the latest played first.
    """

    everyone: Figures = Figures()
    players: Mapping[Who, Figures] = field(default_factory=dict)
    standings: Standings = field(default_factory=Standings)
    level_ids: tuple[str, ...] = ()
    modes: tuple[Mode, ...] = ()
    open_matches: tuple[OpenMatch, ...] = ()

    def of(self, who: Who | None) -> Figures:
        """One player's figures, or everyone's."""
        return self.everyone if who is None else self.players.get(who) or Figures()

    def numbered(self, game_id: int, ending: Ending) -> StoredGame:
        """Gives the next game its id, and a duel round that of its match."""
        match, match_id = ending.finished.match, None
        if match:
            before = replace(match, scores=match.scores[:-1])
            keys = (_match_key(ending.finished), None)
            ids = (m.id for m in self.open_matches if m.key in keys and m.match == before)
            match_id = next(ids, game_id)
        ended_at = ending.ended_at.astimezone(UTC).replace(microsecond=0)
        return StoredGame(game_id, ending.finished, ended_at, match_id)

    def add(self, stored: StoredGame) -> Self:
        finished, info = stored.finished, stored.finished.info
        who: Who = info.player or GUEST
        return type(self)(
            self.everyone.add(finished, stored.ended_at),
            {**self.players, who: self.of(who).add(finished, stored.ended_at)},
            self.standings.add(finished),
            tuple(dict.fromkeys((*self.level_ids, info.level.id))),
            tuple(dict.fromkeys((*self.modes, info.mode))),
            self._open_after(stored),
        )

    def _open_after(self, stored: StoredGame) -> tuple[OpenMatch, ...]:
        finished, match = stored.finished, stored.finished.match
        if not (match and stored.match_id):
            return self.open_matches
        played = OpenMatch(stored.match_id, match, _match_key(finished))
        others = tuple(m for m in self.open_matches if m.key != played.key and m.id != played.id)
        if match.is_over or finished.left_match:
            return others
        return (played, *others)[:MOST_OPEN_MATCHES]


def _match_key(duel_round: Finished) -> tuple[Seats, str]:
    return seats_of(duel_round), duel_round.info.level.id


def _extended(blocks: tuple[Block, ...], game: Block) -> tuple[Block, ...]:
    if blocks and blocks[-1].games < max(blocks[0].games, FIRST_BLOCK_GAMES):
        return (*blocks[:-1], blocks[-1].joined(game))
    if len(blocks) == MOST_BLOCKS:
        blocks = tuple(map(Block.joined, blocks[0::2], blocks[1::2]))
    return (*blocks, game)
