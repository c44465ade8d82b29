"""Reads all that a data directory holds, from whichever files have it; and writes a new set."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from pegboard import disk
from pegboard.history.summary import Summary
from pegboard.store import files, game_file, state_files
from pegboard.store.game_file import GameFile
from pegboard.store.rows import GameRow, games_in
from pegboard.store.state_files import Checkpoint
from pegboard.store.summaries import write_summary

LAST_ID = "SELECT max(id) FROM games"

_INCOMING = "pegboard-incoming"
_ID = attrgetter("id")


@dataclass(frozen=True, slots=True)
class Contents:
    """All that a data directory or a backup holds.

    `rows` has one item for each id up to `last_id`, and None where a game is unreadable. It can be
    gone through only once.
    """

    last_id: int = 0
    rows: Iterable[GameRow | None] = ()
    snapshot: str | None = None
    parked: tuple[str, ...] = ()
    settings: str | None = None
    has_lost_game_in_play: bool = False


def game_files(directory: Path) -> list[GameFile]:
    return [GameFile(directory / name) for name in files.GAME_NAMES]


def refuse_newer_format(directory: Path) -> None:
    """Raises `NewerRelease` if that is what wrote the directory.

    A database's version has no checksum, so it does not count if one flipped bit explains it.
    """
    state_files.read_both(directory)
    for twin in game_files(directory):
        version = twin.number("PRAGMA user_version")
        if version > files.FORMAT and (version ^ game_file.VERSION).bit_count() > 1:
            raise files.NewerRelease(twin.path, version)


def read_checkpoint(directory: Path) -> Checkpoint | None:
    """Gives the newest save that a game file bears out, as a state file may be another board's."""
    twins = game_files(directory)

    def rank(checkpoint: Checkpoint) -> tuple[bool, int, int]:
        row = checkpoint.last_filed
        is_ours = row is None or any(twin.row(row.id) == row for twin in twins)
        return is_ours, checkpoint.last_id, checkpoint.sequence

    latest = max(state_files.read_both(directory), key=rank, default=None)
    if latest and not latest.newest_games:
        # Format 2 kept no `last_filed`. Of the two files, the copy is less often swapped by hand.
        row = twins[1].row(latest.last_id) or twins[0].row(latest.last_id)
        return latest._replace(last_filed=row if row and row.record else None)
    return latest


def read_directory(directory: Path) -> Contents:
    """Reads a directory of format 2 or later, whose board may be running."""
    # A game is saved before it is filed, so only an old state file can be behind these.
    last_ids = {twin: twin.number(LAST_ID) for twin in game_files(directory)}
    checkpoint = read_checkpoint(directory)
    saved = checkpoint or Checkpoint({})
    sources, last_id = sources_in(directory, saved), saved.last_id
    for twin, claimed in last_ids.items():
        if twin in sources and (checkpoint is None or claimed > saved.last_id):
            # The count includes damaged rows, which only a checkpoint could otherwise tell of.
            counted = 0 if checkpoint else twin.number("SELECT count(*) FROM games")
            last_id = max(last_id, counted, max(map(_ID, twin), default=0))
    rows, is_lost = merge(sources, last_id), checkpoint is None
    return Contents(last_id, rows, saved.snapshot, saved.parked, has_lost_game_in_play=is_lost)


def sources_in(directory: Path, checkpoint: Checkpoint) -> list[Iterable[GameRow]]:
    """Lists all that holds this board's games, with the files that were set aside as damaged.

    A file is another board's if it disagrees about a game with the first sources. A short file
    has less to disagree with, so the longer twin comes first.
    """
    twins = sorted(game_files(directory), key=lambda twin: -twin.number(LAST_ID))
    sources: list[Iterable[GameRow]] = [checkpoint.newest_games]
    for file in (*twins, *map(GameFile, sorted(directory.glob("pegboard*-damaged-*.db")))):
        versions = _by_id([*sources[: 1 + len(twins)], file])
        if all(sum(bool(row.record) for row in rows) < 2 for rows in versions):
            sources.append(file)
    return sources


def merge(sources: Sequence[Iterable[GameRow]], last_id: int) -> Iterator[GameRow | None]:
    """Yields each game in order, from any source that has it; and None for one that none has."""
    best = (max(rows, key=lambda row: bool(row.record)) for rows in _by_id(sources))
    row = next(best, None)
    for game_id in range(1, last_id + 1):
        if row and row.id == game_id:
            yield row
            row = next(best, None)
        else:
            yield None


class Recount:
    """Passes on a history's rows, with a mark for each unreadable one, and adds them up.

    `on_progress` is called for each, as replaying a long history takes minutes on a Pi.
    """

    def __init__(self, contents: Contents, on_progress: Callable[[], None] = lambda: None) -> None:
        self.summary, self.games, self.lost = Summary(), 0, 0
        self._contents, self._on_progress = contents, on_progress
        self._newest: GameRow | None = None

    def __iter__(self) -> Iterator[GameRow]:
        for game_id, row in enumerate(self._contents.rows, 1):
            for stored in games_in([row]):
                self.summary, self._newest = self.summary.add(stored), row
                self.games += 1
            self.lost += row is None
            self._on_progress()
            yield row or GameRow(game_id)

    @property
    def checkpoint(self) -> Checkpoint:
        contents, summary = self._contents, write_summary(self.summary)
        return Checkpoint(
            summary, contents.last_id, (), contents.snapshot, contents.parked, self._newest
        )


@contextmanager
def replacing_files(directory: Path, recount: Recount) -> Iterator[Path]:
    """Writes a whole set of files in a folder, and gives it. They then replace the directory's.

    The one step that counts is the folder's renaming. `finish_replacing` can always do the rest.
    """
    with disk.new_folder(directory / _INCOMING) as folder:
        first, second = (folder / name for name in files.GAME_NAMES)
        game_file.build(first, recount)
        disk.copy(first, second)
        for name in files.STATE_NAMES:
            with disk.writing(folder / name) as file:
                file.write(state_files.encode(recount.checkpoint))
        yield folder
    finish_replacing(directory)


def finish_replacing(directory: Path) -> None:
    if (incoming := directory / _INCOMING).is_dir():
        for path in sorted(incoming.iterdir()):
            for ending in files.SIDE_ENDINGS:
                disk.beside(directory / path.name, ending).unlink(missing_ok=True)
        disk.sync(directory)
        for path in sorted(incoming.iterdir()):
            disk.rename(path, directory / path.name)
        disk.sync(directory)
        incoming.rmdir()


def _by_id(sources: Sequence[Iterable[GameRow]]) -> Iterator[set[GameRow]]:
    return (set(rows) for _, rows in groupby(heapq.merge(*sources, key=_ID), key=_ID))
