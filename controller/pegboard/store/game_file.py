"""One SQLite file of ended games. Its rows have checksums, and are never changed.

No connection outlives a call, so a file that was removed or emptied is noticed at once. The journal
is the rollback kind: a write-ahead log would be one more file that alone holds the newest games.
"""

import errno
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from pegboard.store import files
from pegboard.store.files import Damaged

FILTERS = ("player", "level", "mode")
HEADER_BYTES = 100
PAGE_BYTES = 4096
# The magic, 4 kB pages, a rollback journal, and the fields that SQLite never varies.
HEADER_START = b"SQLite format 3\0\x10\0\1\1\0\x40\x20\x20"

# From byte 44: the schema's format, no auto-vacuum, UTF-8, and our own format.
_HEADER_MIDDLE = b"".join(field.to_bytes(4) for field in (4, 0, 0, 1, files.FORMAT, 0, 0))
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
_SIGNS_OF_DAMAGE = (
    "SQLITE_CORRUPT",
    "SQLITE_NOTADB",
    "SQLITE_ERROR",
    "SQLITE_TOOBIG",
    "SQLITE_IOERR_READ",
    "SQLITE_IOERR_CORRUPTFS",
)


class Entry(NamedTuple):
    """A row: a game as JSON, and what it is looked up by. One with no record marks a lost game."""

    id: int
    record: str | None = None
    player: str | None = None
    level: str | None = None
    mode: str | None = None
    daily: str | None = None
    match_id: int | None = None
    ends_match: int = 0


@dataclass(frozen=True, slots=True)
class GameFile:
    """Reads and extends one file of games.

    Each method raises `Damaged`, or one of `files.IO_ERRORS` if the disk is at fault.
    """

    path: Path
    may_write: bool = False

    def select(self, clauses: str, values: Sequence[object] = ()) -> list[Entry]:
        with self._opened() as db:
            return list(map(_entry_in, db.execute(f"SELECT * FROM games {clauses}", values)))

    def last_id(self) -> int:
        return max((entry.id for entry in self.select("ORDER BY id DESC LIMIT 1")), default=0)

    def extend(self, last_id: int, entries: Sequence[Entry]) -> None:
        """Appends, durably, the entries that follow `last_id`, unless it has them."""
        held = self.last_id()
        if held < last_id:
            raise Damaged
        if held < last_id + len(entries):
            with self._opened() as db, db:
                db.executescript("PRAGMA synchronous = EXTRA; BEGIN IMMEDIATE")
                db.executemany(_INSERT, map(_row_of, entries))

    def check(self, last_id: int) -> None:
        """Reads the whole file, which must hold every id up to the given one."""
        with self._opened() as db:
            schema = [sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")]
            verdict = db.execute("PRAGMA integrity_check(1)").fetchall()
            if (schema, verdict) != (list(_SCHEMA), [("ok",)]):
                raise Damaged
            count = 0
            for count, row in enumerate(db.execute("SELECT * FROM games ORDER BY id"), 1):
                if _entry_in(row).id != count:
                    raise Damaged
            if count < last_id:
                raise Damaged

    def salvage(self, ids: range) -> dict[int, Entry]:
        """The sound entries among these. Damage on the way to one of them can hide them all."""
        try:
            with self._opened(any_header=True) as db:
                query = "SELECT * FROM games WHERE id BETWEEN ? AND ?"
                rows = db.execute(query, [ids[0], ids[-1]]).fetchall()
        except Damaged:
            return {}
        return {row[0]: Entry(*row[:-1]) for row in rows if _is_sound(row) and row[0] in ids}

    @property
    def is_present(self) -> bool:
        return self.path.exists() and self.path.stat().st_size > 0

    @contextmanager
    def _opened(self, any_header: bool = False) -> Iterator[sqlite3.Connection]:
        if not self.is_present:
            raise Damaged
        try:
            if self.may_write and _journal_would_lengthen(self.path):
                raise Damaged
            with closing(
                files.connect(self.path, "mode=rw" if self.may_write else "mode=ro")
            ) as db:
                # The first read rolls back a write that was cut short.
                db.execute("PRAGMA schema_version").fetchall()
                if not (any_header or _is_ours(self.path)):
                    raise Damaged
                yield db
        except (UnicodeDecodeError, MemoryError):
            # SQLite's message quotes a damaged name, or a damaged length asks for gigabytes.
            raise Damaged from None
        except files.IO_ERRORS as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(_SIGNS_OF_DAMAGE) or getattr(error, "errno", 0) == errno.EIO:
                raise Damaged from None
            raise


def build(path: Path, entries: Iterable[Entry]) -> None:
    """Makes a new file, and syncs it."""
    with files.writing(path), closing(files.connect(path, "mode=rw")) as db:
        db.executescript(
            f"PRAGMA page_size = {PAGE_BYTES}; PRAGMA auto_vacuum = NONE;"
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
            f"BEGIN; PRAGMA user_version = {files.FORMAT}"
        )
        for statement in _SCHEMA:
            db.execute(statement)
        db.executemany(_INSERT, map(_row_of, entries))
        db.commit()


def header_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEADER_BYTES)


def version_of(path: Path) -> int:
    """The format that a file's header claims; 0 for one that is missing, or no database."""
    header = header_of(path) if path.is_file() else b""
    return int.from_bytes(header[60:64], signed=True) if header[:16] == HEADER_START[:16] else 0


def _is_ours(path: Path) -> bool:
    header = header_of(path)
    has_its_length = int.from_bytes(header[28:32]) * PAGE_BYTES == path.stat().st_size
    return header.startswith(HEADER_START) and header[44:72] == _HEADER_MIDDLE and has_its_length


def _journal_would_lengthen(path: Path) -> bool:
    """Files only grow, so no rollback does. SQLite would obey, and could make one of terabytes."""
    try:
        header = header_of(files.beside(path, "-journal"))
    except FileNotFoundError:
        return False
    pages, page_bytes = int.from_bytes(header[16:20]), int.from_bytes(header[24:28])
    return pages * page_bytes > path.stat().st_size


def _checksum(values: Iterable[object]) -> int:
    return crc32(ascii(tuple(values)).encode())


def _row_of(entry: Entry) -> tuple[object, ...]:
    return (*entry, _checksum(entry))


def _is_sound(row: Sequence[object]) -> bool:
    return row[-1] == _checksum(row[:-1])


def _entry_in(row: Sequence[Any]) -> Entry:
    if not _is_sound(row):
        raise Damaged
    return Entry(*row[:-1])
