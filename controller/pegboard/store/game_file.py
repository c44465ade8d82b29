"""One SQLite file of ended games. Its rows have checksums, and are never changed.

No connection outlives a call, so a file that was removed or emptied is noticed at once. The journal
is the rollback kind: a write-ahead log would be one more file that alone holds the newest games.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import combinations, count
from pathlib import Path
from typing import Any
from zlib import crc32

from pegboard import disk
from pegboard.store import files
from pegboard.store.files import Damaged
from pegboard.store.rows import GameRow

FILTERS = ("player", "level", "mode")
# The table is as format 2 made it, and the file's `user_version` says so.
VERSION = 2

_SCHEMA = (
    "CREATE TABLE games (id INTEGER PRIMARY KEY, record TEXT, player TEXT, level TEXT, mode TEXT,"
    " daily TEXT, match_id INTEGER, ends_match INTEGER, checksum INTEGER)",
    # An index for each set of filters, so that no page of history passes over other games.
    *(
        f"CREATE INDEX by_{'_'.join(columns)} ON games ({', '.join(columns)})"
        for size in range(1, len(FILTERS) + 1)
        for columns in combinations(FILTERS, size)
    ),
    "CREATE INDEX by_daily ON games (daily) WHERE daily IS NOT NULL",
    "CREATE INDEX by_match ON games (match_id) WHERE match_id IS NOT NULL",
    "CREATE INDEX by_ended_match ON games (match_id) WHERE ends_match",
)
_INSERT = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
# The statements are fixed, so even a plain SQLITE_ERROR means that the file is not as it was made.
_SIGNS_OF_DAMAGE = ("CORRUPT", "NOTADB", "ERROR", "TOOBIG", "IOERR_READ", "IOERR_CORRUPTFS")
_BATCH, _MOST_GAMES_A_PAGE = 500, 16


@dataclass(frozen=True, slots=True)
class GameFile:
    """Reads and extends one file. Methods raise `Damaged`, or `files.IO_ERRORS` for a bad disk."""

    path: Path

    def select(self, clauses: str, values: Sequence[object] = ()) -> list[GameRow]:
        with self._opened() as db:
            return list(map(_checked, db.execute(f"SELECT * FROM games {clauses}", values)))

    def append(self, rows: Iterable[GameRow]) -> None:
        """Adds rows durably. One whose id is there already is passed over."""
        with self._opened() as db, db:
            db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; BEGIN IMMEDIATE")
            db.executemany(_INSERT, map(_with_checksum, rows))

    def check(self) -> None:
        """Reads the whole file, whose ids must run from 1 with no gap."""
        with self._opened() as db:
            schema = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}
            length = _value(db, "PRAGMA page_count") * _value(db, "PRAGMA page_size")
            if not (
                schema.issuperset(_SCHEMA)
                and length == self.path.stat().st_size
                and _value(db, "PRAGMA user_version") == VERSION
                and _value(db, "PRAGMA integrity_check(1)") == "ok"
            ):
                raise Damaged
            rows = map(_checked, db.execute("SELECT * FROM games ORDER BY id"))
            if any(row.id != place for place, row in enumerate(rows, 1)):
                raise Damaged

    def number(self, query: str) -> int:
        """Answers a query for one number, with no checksum to vouch for it; or else gives 0."""
        with suppress(Damaged, TypeError, *files.IO_ERRORS), self._salvaging() as db:
            return int(_value(db, query))
        return 0

    def row(self, game_id: int) -> GameRow | None:
        """Gives a game's row, if it can be read and is sound."""
        with suppress(Damaged, *files.IO_ERRORS), self._salvaging() as db:
            return next(iter(_sound_rows(db, range(game_id, game_id + 1))), None)
        return None

    def __iter__(self) -> Iterator[GameRow]:
        """Yields every sound row in order, however damaged the file is."""
        with suppress(Damaged), self._salvaging() as db:
            most_games = _value(db, "PRAGMA page_count") * _MOST_GAMES_A_PAGE
            for start in count(1, _BATCH):
                rows = _sound_rows(db, range(start, start + _BATCH))
                if not rows and start > most_games:
                    return
                yield from rows

    @contextmanager
    def _salvaging(self) -> Iterator[sqlite3.Connection]:
        """Opens the file as it lies, with no lock or journal. Checksums catch a torn read."""
        with self._opened("mode=ro&immutable=1") as db:
            # With this, SQLite reads a file that has been cut short.
            db.execute("PRAGMA writable_schema = ON")
            yield db

    @contextmanager
    def _opened(self, options: str = "mode=rw") -> Iterator[sqlite3.Connection]:
        if not self.path.is_file():
            raise Damaged
        with _noticing_damage(self.path), closing(files.connect(self.path, options)) as db:
            yield db


def build(path: Path, rows: Iterable[GameRow]) -> None:
    """Makes a new file, and syncs it."""
    with disk.writing(path), closing(files.connect(path, "mode=rw")) as db:
        db.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"
            f"PRAGMA user_version = {VERSION}; {'; '.join(_SCHEMA)}"
        )
        db.executemany(_INSERT, map(_with_checksum, rows))
        db.commit()


@contextmanager
def _noticing_damage(path: Path | None = None) -> Iterator[None]:
    """Raises `Damaged` in place of the errors that blame the file, and not the disk."""
    try:
        yield
    except (UnicodeDecodeError, MemoryError):
        # SQLite's message quotes a damaged name, or a damaged length asks for gigabytes.
        raise Damaged from None
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
        # A damaged header can mark a file as read-only.
        if name.startswith(_SIGNS_OF_DAMAGE) or (
            name == "READONLY" and path and os.access(path, os.W_OK)
        ):
            raise Damaged from None
        raise


def _sound_rows(db: sqlite3.Connection, ids: range) -> list[GameRow]:
    """The sound rows among these. A damaged page fails a whole query, so its range is halved."""
    query = "SELECT * FROM games WHERE id >= ? ORDER BY id LIMIT ?"
    try:
        with _noticing_damage():
            found = db.execute(query, (ids.start, len(ids))).fetchall()
    except Damaged:
        half = len(ids) // 2
        return _sound_rows(db, ids[:half]) + _sound_rows(db, ids[half:]) if half else []
    return sorted({GameRow(*row[:-1]) for row in found if _is_sound(row) and row[0] in ids})


def _value(db: sqlite3.Connection, query: str) -> Any:
    return db.execute(query).fetchone()[0]


def _with_checksum(values: Sequence[object]) -> tuple[object, ...]:
    return (*values, crc32(ascii(tuple(values)).encode()))


def _is_sound(row: tuple[Any, ...]) -> bool:
    return row == _with_checksum(row[:-1])


def _checked(row: tuple[Any, ...]) -> GameRow:
    if not _is_sound(row):
        raise Damaged
    return GameRow(*row[:-1])
