"""Opening books: guesses worked out ahead of time, and how well they play."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

from pegboard.engine import Code, EmptyHoles, KeyRule, Level, Row
from pegboard.errors import Failure

BOOKS_FOLDER = Path(__file__).with_name("books")
_INDEX = "index.json"

Entry = tuple[Sequence[Row], Code]


@dataclass(frozen=True, slots=True)
class Book:
    """A line for each known position, with the keys so far and the next guess, as `[10,21] 1344`.

    Per-hole keys are written as they are, so neither kind of row finds the other's entries.
    The text is searched as it is, since a dictionary of it would take ten times the memory.
    """

    text: str = ""

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> Self:
        return cls("".join(sorted(f"{_position(rows)}{guess}\n" for rows, guess in entries)))

    def look_up(self, rows: Sequence[Row]) -> Code | None:
        """The next guess, if the book has one and every row so far was the book's."""
        followed = all(self._guess_after(rows[:n]) == row.guess for n, row in enumerate(rows))
        return self._guess_after(rows) if followed else None

    def _guess_after(self, rows: Sequence[Row]) -> Code | None:
        position = _position(rows)
        if (line := self.text.find(position)) < 0:
            return None
        return Code.parse(self.text[line + len(position) : self.text.index("\n", line)])


@dataclass(frozen=True, slots=True)
class ReplayStats:
    """The result of a replay: the number of games, their total rows, and the longest game."""

    games: int
    total: int
    worst: int

    @property
    def mean(self) -> float:
        return self.total / self.games


def par(level: Level) -> float | None:
    """The solver's mean rows on the level, or None if no book was made for one like it."""
    stats = stats_of(level)
    return stats.mean if stats else None


def book_name(level: Level) -> str:
    """The name of the level's book, which levels with the same codes and keys share."""
    repeats = min(level.max_repeats, level.pegs)
    blank = "-blank" if level.empty_holes is EmptyHoles.COLOUR else ""
    keys = "" if level.keys is KeyRule.GROUPED else f"-{level.keys}"
    return f"p{level.pegs}-c{level.colours}-r{repeats}{blank}{keys}"


def stats_of(level: Level, folder: Path = BOOKS_FOLDER) -> ReplayStats | None:
    """The stats of the level's book. None if it has no book, or too few rows to follow it."""
    stats = _read_index(folder).get(book_name(level))
    return stats if stats and stats.worst <= level.rows else None


def book_of(level: Level, folder: Path = BOOKS_FOLDER) -> Book:
    return _read_book(_file_of(level, folder)) if stats_of(level, folder) else Book()


def save_book(level: Level, book: Book, stats: ReplayStats, folder: Path) -> None:
    index = _read_index(folder) | {book_name(level): stats}
    entries = {name: asdict(index[name]) for name in sorted(index)}
    folder.mkdir(parents=True, exist_ok=True)
    _file_of(level, folder).write_bytes(gzip.compress(book.text.encode(), mtime=0))
    (folder / _INDEX).write_text(json.dumps(entries, indent=2) + "\n", encoding="utf-8")
    _read_index.cache_clear()
    _read_book.cache_clear()


def _position(rows: Sequence[Row]) -> str:
    keys = ",".join(row.holes or f"{row.black}{row.white}" for row in rows)
    return f"[{keys}] "


def _file_of(level: Level, folder: Path) -> Path:
    return folder / f"{book_name(level)}.txt.gz"


@cache
def _read_index(folder: Path) -> dict[str, ReplayStats]:
    file = folder / _INDEX
    with _reading(file):
        entries = json.loads(file.read_bytes()) if file.exists() else {}
        return {name: ReplayStats(**entry) for name, entry in entries.items()}


@lru_cache(maxsize=4)
def _read_book(file: Path) -> Book:
    with _reading(file):
        return Book(gzip.decompress(file.read_bytes()).decode())


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, ValueError, TypeError, zlib.error) as error:
        raise Failure(f"{file} is missing or damaged. Install Pegboard again.") from error
