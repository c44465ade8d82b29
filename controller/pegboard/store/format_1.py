"""Reads format 1, which was `pegboard.db` alone, with a write-ahead log and no checksums.

Its release refuses a `pegboard.db` of a higher version, so every format must keep that file.
"""

import filecmp
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from pegboard import disk
from pegboard.engine import Match
from pegboard.history.games import StoredGame
from pegboard.play import codec, lifecycle
from pegboard.play.choices import Mode, PlayConfig
from pegboard.store import files
from pegboard.store.contents import Contents
from pegboard.store.rows import GameRow, row_of

_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError, codec.Malformed)
_TABLES = {("levels",), ("games",), ("tallies",), ("current",)}
_MOST_GAMES_A_PAGE = 256


@contextmanager
def reading(path: Path) -> Iterator[Contents | None]:
    """Gives a file's contents, or None if it is not of format 1.

    SQLite is shown only a scratch copy, as it may drop or merge the log of a file that it opens.
    """
    endings = [ending for ending in ("", "-wal") if disk.size_of(disk.beside(path, ending))]
    if not endings:
        yield None
        return
    with TemporaryDirectory() as scratch:
        copy = Path(scratch, "pegboard.db")
        # SQLite drops the log of an empty file, so one that has nothing else gets a first page.
        with closing(sqlite3.connect(copy)) as db:
            db.execute("PRAGMA journal_mode = WAL")
        for ending in endings:
            copyfile(disk.beside(path, ending), disk.beside(copy, ending))
        with closing(files.connect(copy, "mode=rw")) as db:
            yield _contents(db)


def keep(path: Path) -> Path:
    """Copies the file and its log as they are, unless an earlier try did. Gives the copy."""
    kept = path.with_name(f"{path.stem}-format-1{path.suffix}")
    endings = [ending for ending in ("-wal", "") if disk.beside(path, ending).exists()]
    with suppress(FileNotFoundError):
        if not all(filecmp.cmp(f"{path}{each}", f"{kept}{each}", False) for each in endings[::-1]):
            kept = disk.free_name(path.parent, f"{kept.stem}-", path.suffix)
    for ending in endings:
        disk.copy(disk.beside(path, ending), new := disk.beside(path, ".new"))
        disk.rename(new, disk.beside(kept, ending))
    return kept


def _contents(db: sqlite3.Connection) -> Contents | None:
    try:
        db.execute("PRAGMA writable_schema = ON")
        if not _TABLES.issubset(db.execute("SELECT name FROM sqlite_master")):
            return None
    except _UNREADABLE:
        return None
    last_id, snapshot, match = _count_games(db), None, None
    try:
        for (snapshot,) in db.execute("SELECT snapshot FROM current"):
            with codec.checked():
                match = codec.read_snapshot(snapshot, PlayConfig()).match
    except _UNREADABLE:
        return Contents(last_id, _rows(db, last_id, None), has_lost_game_in_play=True)
    return Contents(last_id, _rows(db, last_id, match), snapshot)


def _rows(db: sqlite3.Connection, last_id: int, match: Match | None) -> Iterator[GameRow | None]:
    """Reads the games. Only the match on the board was stored, and its rounds are the last ones."""
    first_round = last_id - len(match.scores if match else ()) + 1
    for game_id in range(1, last_id + 1):
        try:
            stored = _game(db, game_id)
        except _UNREADABLE:
            yield None
            continue
        if match and game_id >= first_round and stored.finished.info.mode is Mode.DUEL:
            so_far = replace(match, scores=match.scores[: game_id - first_round + 1])
            finished = replace(stored.finished, match=so_far)
            stored = replace(stored, finished=finished, match_id=first_round)
        yield row_of(stored)


def _game(db: sqlite3.Connection, game_id: int) -> StoredGame:
    row = db.execute(
        "SELECT definition, mode, secret, moves, gave_up, ended_at"
        " FROM games JOIN levels ON levels.id = level WHERE games.id = ?",
        [game_id],
    ).fetchone()
    with codec.checked():
        definition, mode, secret, moves, gave_up, ended_at = row
        info = codec.info_in_format_1(Mode(mode), codec.read_level(definition))
        game = codec.read_game(info, secret, moves, bool(gave_up))
        if not game.is_over:
            raise ValueError("the game has not ended")
        ended = datetime.fromtimestamp(ended_at, UTC)
        return StoredGame(game_id, lifecycle.finished(info, game), ended)


def _count_games(db: sqlite3.Connection) -> int:
    """Counts the games, whose ids had no gaps. If a page is damaged, gives the most that fit."""
    with suppress(*_UNREADABLE):
        return int(db.execute("SELECT count(*) FROM games").fetchone()[0])
    (pages,) = db.execute("PRAGMA page_count").fetchone()
    for game_id in range(pages * _MOST_GAMES_A_PAGE, 0, -1):
        with suppress(*_UNREADABLE):
            return _game(db, game_id).id
    return 0
