"""Routes for ended games. The disk and the solver each have a queue."""

import datetime
import logging
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, HTTPException, Path, Query
from fastapi.responses import StreamingResponse
from pydantic import BeforeValidator
from pydantic_core import PydanticCustomError

from pegboard.engine import Level
from pegboard.history.archive import Archive, ArchiveUnavailable
from pegboard.history.games import GameFilter, StoredGame, Who
from pegboard.view.export import CsvExport, ExportFormat, JsonExport, Separator, start_export
from pegboard.view.history import GUEST, EndedMatch, GameView, Mode, Player
from pegboard.view.review import Review, ReviewedGame, review_of, reviewed
from pegboard.view.stats import Daily, PlayerStats, Stats, daily_levels, players_of, stats_of
from pegboard.web.errors import ServiceUnavailable, error_responses
from pegboard.web.job_queue import JobQueue
from pegboard.web.source import Source
from pegboard.words.typed import plain_word

log = logging.getLogger(__name__)

T = TypeVar("T")

DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE = 20, 100
DISK_SECONDS = 10
SOLVER_SECONDS = 120

_INVALID = {422: "A parameter is out of range."}
_UNAVAILABLE = {503: "The stored games cannot be read just now."}
_DOWNLOAD: dict[int | str, dict[str, Any]] = {
    200: {
        "content": {
            "text/csv": {"schema": {"type": "string"}},
            "application/json": {"schema": {"type": "object", "required": ["games"]}},
        }
    }
}


def _one_of(*words: str) -> BeforeValidator:
    """Takes a word in any letter case, and lists the words if it is none of them."""

    def read(typed: str) -> str:
        if (word := plain_word(typed)) not in words:
            raise PydanticCustomError("enum", f"must be one of {', '.join(words)}")
        return word

    return BeforeValidator(read)


Limit = Annotated[int, Query(ge=1, le=MAX_PAGE_SIZE, description="The most to give.")]
Before = Annotated[int | None, Query(ge=0, description="Only those with a lower id.")]
PlayerFilter = Annotated[
    Who | None, _one_of(*Player, GUEST), Query(description="Only this player's games.")
]
LevelFilter = Annotated[str | None, Query(description="Only games on this level.")]
ModeFilter = Annotated[Mode | None, _one_of(*Mode), Query(description="Only games in this mode.")]
Day = Annotated[datetime.date | None, Query(description="YYYY-MM-DD; today if left out.")]
Unfinished = Annotated[bool, Query(description="Also those that were left, or are still open.")]
Format = Annotated[ExportFormat, _one_of(*ExportFormat), Query(alias="format")]


@dataclass(frozen=True, slots=True)
class Played:
    """The levels and modes that the whole history holds, whatever the filters."""

    levels: tuple[str, ...]
    modes: tuple[Mode, ...]


@dataclass(frozen=True, slots=True)
class Games:
    games: tuple[GameView, ...]
    played: Played


@dataclass(frozen=True, slots=True)
class Matches:
    matches: tuple[EndedMatch, ...]


@dataclass(frozen=True, slots=True)
class Players:
    players: tuple[PlayerStats, ...]


def history_routes(source: Source) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["history"], responses=error_responses(_UNAVAILABLE))
    archive, names = source.archive, source.player_names
    disk, solver = JobQueue("disk", DISK_SECONDS), JobQueue("solver", SOLVER_SECONDS)

    @router.get("/games", responses=error_responses(_INVALID))
    async def games(
        limit: Limit = DEFAULT_PAGE_SIZE,
        before: Before = None,
        player: PlayerFilter = None,
        level: LevelFilter = None,
        mode: ModeFilter = None,
    ) -> Games:
        """Ended games, newest first."""
        only = GameFilter(player, level, mode)
        return await read(disk, lambda: _games(source, limit, before, only))

    @router.get(
        "/games/{id}", responses=error_responses({404: "No such game has ended.", **_INVALID})
    )
    async def game(game_id: Annotated[int, Path(alias="id")]) -> ReviewedGame:
        """One ended game, with its review row by row."""
        stored = await read(disk, lambda: archive.game(game_id))
        if stored is None:
            raise HTTPException(404, "No game with that id has ended.")
        return await solver.run(lambda: reviewed(stored, _review(stored), source.today()))

    @router.get("/stats", responses=error_responses(_INVALID))
    async def stats(player: PlayerFilter = None) -> Stats:
        """Games, wins, streaks and rows needed: for each level, over all, and over time."""
        return await read(disk, lambda: stats_of(archive.summary(), player, _par))

    @router.get("/matches", responses=error_responses(_INVALID))
    async def matches(
        limit: Limit = DEFAULT_PAGE_SIZE, before: Before = None, unfinished: Unfinished = False
    ) -> Matches:
        """Matches that were played to their end, newest first."""
        found = await read(disk, lambda: archive.matches(limit, before, unfinished))
        return Matches(tuple(EndedMatch.of(match, names, source.seat_names) for match in found))

    @router.get("/players")
    async def players() -> Players:
        """Each player who has played or has a name, with their streaks, puzzles and stars."""
        return Players(players_of(await read(disk, archive.summary), names))

    @router.get("/daily", responses=error_responses(_INVALID))
    async def daily(date: Day = None) -> Daily:
        """A day's players, ranked on each level."""
        today = source.today()
        day = date or today
        found = await read(disk, lambda: archive.dailies(day))
        return Daily(day, day == today, daily_levels(found, names))

    @router.get(
        "/export", response_class=StreamingResponse, responses=_DOWNLOAD | error_responses(_INVALID)
    )
    async def export(
        kind: Format = ExportFormat.CSV, separator: Separator = ","
    ) -> StreamingResponse:
        """Every ended game, oldest first, as a file to download."""
        writer = start_export(kind, names, separator)
        # Once the reply has begun, it is too late for a 503.
        await read(disk, lambda: archive.games_after(0, 1))
        disposition = f'attachment; filename="pegboard-{source.today()}.{kind}"'
        return StreamingResponse(
            _export_chunks(archive, disk, writer),
            media_type=writer.media_type,
            headers={"Content-Disposition": disposition},
        )

    return router


async def read(disk: JobQueue, query: Callable[[], T]) -> T:
    try:
        return await disk.run(query)
    except ArchiveUnavailable as reason:
        raise ServiceUnavailable(str(reason)) from None


def _games(source: Source, limit: int, before: int | None, only: GameFilter) -> Games:
    found, summary = source.archive.games(limit, before, only), source.archive.summary()
    views = tuple(GameView.of(stored, source.today()) for stored in found)
    return Games(views, Played(summary.level_ids, summary.modes))


async def _export_chunks(
    archive: Archive, disk: JobQueue, writer: CsvExport | JsonExport
) -> AsyncIterator[str]:
    """Reads a page at a time, so that other requests get their turn at the disk."""

    def page_after(game_id: int) -> tuple[int, str]:
        found = archive.games_after(game_id, MAX_PAGE_SIZE)
        return found[-1].id if found else game_id, "".join(map(writer.piece, found))

    last_id, text = 0, writer.opening
    while text:
        yield text
        last_id, text = await read(disk, partial(page_after, last_id))
    yield writer.closing


def _review(stored: StoredGame) -> Review | None:
    try:
        return review_of(stored)
    except Exception:
        log.exception("The solver could not review game %d", stored.id)
        return None


def _par(level: Level) -> float | None:
    try:
        from pegboard.solver import par

        return par(level)
    except Exception:
        log.exception("The solver could not give its par")
        return None
