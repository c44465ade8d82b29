"""An ended game as a row of the game files and a line of a backup."""

import json
import logging
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from pegboard.history.games import StoredGame
from pegboard.play import codec
from pegboard.play.choices import GUEST
from pegboard.play.game_info import Origin

log = logging.getLogger(__name__)


class GameRow(NamedTuple):
    """A game as JSON, and what it is looked up by. A row with no record marks a lost game."""

    id: int
    record: str | None = None
    player: str | None = None
    level: str | None = None
    mode: str | None = None
    daily: str | None = None
    match_id: int | None = None
    ends_match: int = 0


def row_of(stored: StoredGame) -> GameRow:
    finished, info = stored.finished, stored.finished.info
    record = codec.write_finished(finished) | {"ended_at": int(stored.ended_at.timestamp())}
    return GameRow(
        stored.id,
        json.dumps(record, separators=(",", ":")),
        str(info.player or GUEST),
        info.level.id,
        info.mode.value,
        info.date.isoformat() if info.date and info.origin is Origin.DAILY else None,
        stored.match_id,
        int(finished.ends_match),
    )


def games_in(rows: Iterable[GameRow | None]) -> Iterator[StoredGame]:
    """Replays each game. Passes over a lost one, and any that breaks the rules."""
    for row in rows:
        if row and row.record:
            try:
                with codec.checked():
                    record = json.loads(row.record)
                    finished = codec.read_finished(record)
                    ended_at = datetime.fromtimestamp(record["ended_at"], UTC)
            except codec.Malformed:
                log.warning("Stored game %d breaks the rules, and is left out", row.id)
            else:
                yield StoredGame(row.id, finished, ended_at, row.match_id)
