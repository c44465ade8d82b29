"""Tells which format a data directory is in, and reads format 1.

Format 1 was `pegboard.db` alone, with a write-ahead log and no checksums. Its release refuses a
`pegboard.db` whose header gives a higher format, so every format must keep that file.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from pegboard.engine import Match
from pegboard.history.games import StoredGame
from pegboard.play import lifecycle
from pegboard.play.choices import Mode, PlayConfig
from pegboard.store import files, records
from pegboard.store.contents import Contents
from pegboard.store.entries import write_entry
from pegboard.store.files import NewerRelease
from pegboard.store.game_file import HEADER_BYTES, HEADER_START, PAGE_BYTES, Entry, version_of
from pegboard.store.records import BadRecord
from pegboard.store.state_files import Saved, StateFiles

_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError, BadRecord)
_MOST_GAMES_A_PAGE = 256
_LOG_MODE = b"\2\2"


def read_state(directory: Path) -> Saved | None:
    """The directory's last save, if it has a sound one. Raises `NewerRelease`, and writes nothing.

    A header's version has no checksum, so a higher one is not believed if one flipped bit explains
    it, and the other files agree with that explanation.
    """
    saved = StateFiles(directory).read()
    first, second = (files.locate(directory, name) for name in files.GAME_NAMES)
    with suppress(OSError):
        if (version := version_of(first)) > files.FORMAT:
            witnessed = files.FORMAT if saved else version_of(second) or _version_by_tables(first)
            is_flipped = witnessed and (version ^ witnessed).bit_count() == 1
            if not is_flipped or version == version_of(second):
                raise NewerRelease(first, version)
    return saved


def has_format_2_games(directory: Path) -> bool:
    first, second = (files.locate(directory, name) for name in files.GAME_NAMES)
    return second.exists() or version_of(first) == files.FORMAT


def has_format_1(path: Path) -> bool:
    return any(part.exists() and part.stat().st_size for part in (path, files.beside(path, "-wal")))


def keep_format_1(path: Path) -> Path:
    """Copies the file and its log as they are, unless an earlier try did. Gives the copy."""
    kept = path.with_name(f"{path.stem}-format-1{path.suffix}")
    if kept.exists() and not all(_is_copied(path, kept, ending) for ending in ("", "-wal")):
        kept = files.free_name(path.parent, f"{kept.stem}-{{}}{path.suffix}")
    new = files.beside(path, ".new")
    for ending in ("-wal", ""):
        if (part := files.beside(path, ending)).exists():
            files.copy(part, new)
            new.replace(files.beside(kept, ending))
    files.sync_directory(path.parent)
    return kept


@contextmanager
def reading_format_1(path: Path) -> Iterator[tuple[Contents, bool]]:
    """Gives a format 1 file's contents, and whether its game in play could be read.

    SQLite is shown only a scratch copy, as it may drop or merge the log of a file that it opens.
    """
    with TemporaryDirectory() as scratch:
        copy = _scratch_copy(path, Path(scratch, path.name))
        with closing(files.connect(copy, "mode=rw")) as db:
            last_id = _count_games(db)
            snapshot, match, is_whole = None, None, True
            try:
                snapshot, match = _current(db)
            except _UNREADABLE:
                is_whole = False
            yield Contents(last_id, _entries(db, last_id, match), snapshot), is_whole


def _version_by_tables(path: Path) -> int:
    """1 if the first page defines a table that only format 1 has; else 0."""
    with path.open("rb") as file:
        return int(b"CREATE TABLE tallies" in file.read(PAGE_BYTES))


def _scratch_copy(path: Path, copy: Path) -> Path:
    """Fixes what is known of the header. An empty file gets a page, so its log still counts."""
    if path.exists() and path.stat().st_size >= HEADER_BYTES:
        copyfile(path, copy)
    else:
        with closing(sqlite3.connect(copy)) as db:
            db.execute("PRAGMA journal_mode = WAL")
    with copy.open("r+b") as file:
        file.write(HEADER_START[:18] + _LOG_MODE + HEADER_START[20:])
    with suppress(FileNotFoundError):
        copyfile(files.beside(path, "-wal"), files.beside(copy, "-wal"))
    return copy


def _current(db: sqlite3.Connection) -> tuple[str | None, Match | None]:
    for (text,) in db.execute("SELECT snapshot FROM current"):
        with records.checked():
            return text, records.read_snapshot(text, PlayConfig()).match
    return None, None


def _entries(db: sqlite3.Connection, last_id: int, match: Match | None) -> Iterator[Entry | None]:
    """Reads format 1's games.

    Only the match on the board was stored. Its rounds are the last games.
    """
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
        yield write_entry(stored)


def _game(db: sqlite3.Connection, game_id: int) -> StoredGame:
    row = db.execute(
        "SELECT definition, mode, secret, moves, gave_up, ended_at"
        " FROM games JOIN levels ON levels.id = level WHERE games.id = ?",
        [game_id],
    ).fetchone()
    with records.checked():
        definition, mode, secret, moves, gave_up, ended_at = row
        info = records.info_in_format_1(Mode(mode), records.read_level(definition))
        game = records.read_game(info, secret, moves, bool(gave_up))
        if not game.is_over:
            raise ValueError("the game has not ended")
        ended = datetime.fromtimestamp(ended_at, UTC)
        return StoredGame(game_id, lifecycle.finished(info, game), ended)


def _count_games(db: sqlite3.Connection) -> int:
    """Ids had no gaps. Counting reads every page, so where that fails the last id must do."""
    with suppress(*_UNREADABLE):
        return int(db.execute("SELECT count(*) FROM games").fetchone()[0])
    with suppress(*_UNREADABLE):
        (last_id,) = db.execute("SELECT max(id) FROM games").fetchone()
        (pages,) = db.execute("PRAGMA page_count").fetchone()
        return int(min(last_id or 0, pages * _MOST_GAMES_A_PAGE))
    return 0


def _is_copied(path: Path, kept: Path, ending: str) -> bool:
    original, copy = files.beside(path, ending), files.beside(kept, ending)
    return files.are_alike(original, copy) or not (original.exists() or copy.exists())
