"""The API's views of ended games and matches."""

import datetime
import logging
from dataclasses import dataclass, fields
from typing import Any

from pegboard.engine import Level, MatchLength, Outcome, number_of, stars
from pegboard.history.games import StoredGame, StoredMatch
from pegboard.play.choices import GUEST as GUEST  # These are for the web, which gets views only.
from pegboard.play.choices import Mode as Mode
from pegboard.play.choices import Player as Player
from pegboard.play.game_info import Finished, Origin
from pegboard.view.status import AnyRowView, MatchPlayer, Names, RowView, hinted_numbers

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class GameRecord:
    """An ended game.

    `secret` is null only for a reverse game whose code was never told. `player` broke the code, and
    is null for the guest. `match` is the id of a duel round's match.
    """

    id: int
    level: str
    mode: Mode
    outcome: Outcome
    secret: str | None
    rows: tuple[AnyRowView, ...]
    hinted_rows: tuple[int, ...]
    ended_at: datetime.datetime
    player: Player | None
    codemaker: Player | None
    playing_ms: int | None
    aided: bool
    stars: int | None
    date: datetime.date | None
    puzzle: int | None
    given_rows: int
    origin: Origin
    match: int | None


@dataclass(frozen=True, slots=True)
class GameView(GameRecord):
    """An ended game, as the pages list it.

    `number` starts a solo game's code again. `today` marks a daily whose day is not yet past.
    """

    number: int | None
    today: bool

    @classmethod
    def of(cls, stored: StoredGame, today: datetime.date = datetime.date.max) -> "GameView":
        info, secret = stored.finished.info, stored.finished.game.secret
        return cls(
            **fields_of(record_of(stored)),
            number=number_of(info.level, secret) if secret and info.is_numbered else None,
            today=info.date is not None and info.date >= today,
        )


@dataclass(frozen=True, slots=True)
class EndedMatch:
    """The first of `players` hid first, and `winner` indexes them. `rounds` is the match's length.

    `scores` holds what the codemaker earned in each round, and `games` the rounds' ids. A match
    that is not `finished` has no winner.
    """

    id: int
    level: str
    rounds: MatchLength
    players: tuple[MatchPlayer, ...]
    scores: tuple[int, ...]
    winner: int | None
    games: tuple[int, ...]
    ended_at: datetime.datetime
    finished: bool

    @classmethod
    def of(cls, stored: StoredMatch, names: Names, seat_names: tuple[str, str]) -> "EndedMatch":
        match, last = stored.match, stored.last_round
        seats = tuple(
            MatchPlayer.of(seat, colour, match.points[seat], names, seat_names[seat])
            for seat, colour in enumerate(stored.seats)
        )
        return cls(
            stored.id,
            last.finished.info.level.id,
            match.length,
            seats,
            match.scores,
            match.winner if stored.is_finished else None,
            stored.game_ids,
            last.ended_at,
            stored.is_finished,
        )


def record_of(stored: StoredGame) -> GameRecord:
    finished, info, game = stored.finished, stored.finished.info, stored.finished.game
    return GameRecord(
        stored.id,
        info.level.id,
        info.mode,
        stored.outcome,
        str(game.secret) if game.secret else None,
        tuple(map(RowView.of, game.rows)),
        hinted_numbers(game.rows),
        stored.ended_at,
        info.player,
        info.codemaker,
        finished.playing_ms,
        finished.is_aided,
        _stars_of(finished),
        info.date,
        info.puzzle,
        info.given_rows,
        info.origin,
        stored.match_id,
    )


def fields_of(view: Any) -> dict[str, Any]:
    """Returns a dataclass's fields by name. Unlike `asdict`, it does not recurse."""
    return {field.name: getattr(view, field.name) for field in fields(view)}


def solver_mean(level: Level) -> float | None:
    """The solver's mean rows on the level, or None if the solver fails."""
    try:
        from pegboard.solver import mean_rows

        return mean_rows(level)
    except Exception:
        log.exception("The solver could not give its mean")
        return None


def _stars_of(finished: Finished) -> int | None:
    info, game = finished.info, finished.game
    if info.puzzle:
        return finished.puzzle_stars
    if not game.is_won or info.origin is Origin.IMAGINED:
        return None
    mean = solver_mean(info.level)
    return None if mean is None else stars(len(game.rows), mean, finished.is_aided)
