"""Backups: reading a directory while its board may be running, and restoring one.

A backup is text. Each line is JSON behind a checksum: first the game in play and the number of
games, then one line for each game. Games never change once they are stored, so a backup is whole
as of the save that it began with, whatever is played meanwhile.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from pegboard.errors import InputError
from pegboard.store import files, formats
from pegboard.store.contents import Contents, write_files
from pegboard.store.files import Damaged, NewerRelease
from pegboard.store.game_file import Entry, version_of
from pegboard.store.mirror import copies_in, last_id_in, surviving
from pegboard.store.state_files import Saved, seal, unseal

_KIND = "pegboard backup"
_LONGEST_LINE = 1_000_000


@contextmanager
def reading_directory(directory: Path) -> Iterator[Contents]:
    """Gives what a data directory holds. It takes no lock, and changes nothing."""
    saved, copies = formats.read_state(directory), copies_in(directory)
    if saved or formats.has_format_2_games(directory):
        saved = saved or Saved({}, last_id_in(copies))
        yield Contents(saved.last_id, surviving(copies, saved), saved.snapshot, saved.parked)
    elif formats.has_format_1(copies[0].path):
        with _reading_format_1(copies[0].path) as contents:
            yield contents
    else:
        raise InputError(f"{directory} holds no games. Name the right directory with --data-dir.")


@contextmanager
def reading_backup(path: Path) -> Iterator[Contents]:
    """Gives what a backup holds. A copy of a data directory, or a format 1 file, will also do."""
    if path.is_dir():
        with reading_directory(path) as contents:
            yield contents
    elif _is_format_1(path):
        with _reading_format_1(path) as contents:
            yield contents
    else:
        with path.open("rb") as file:
            lines = iter(partial(file.readline, _LONGEST_LINE), b"")
            head = _read_head(path, next(lines, b""))
            entries = _read_entries(path, lines, head["last_id"])
            yield Contents(head["last_id"], entries, head["snapshot"], tuple(head["parked"]))


def write_backup(path: Path, contents: Contents) -> int:
    """Writes a backup, and only then puts it in an older one's place. Gives its number of games."""
    new, games = files.beside(path, ".new"), 0
    head = {"last_id": contents.last_id, "snapshot": contents.snapshot, "parked": contents.parked}
    with files.writing(new) as file:
        file.write(seal({"kind": _KIND, "format": files.FORMAT} | head))
        for game_id, entry in enumerate(contents.entries, 1):
            file.write(seal(entry or Entry(game_id)))
            games += bool(entry and entry.record)
    files.chown(new, path.parent)
    new.replace(path)
    files.sync_directory(path.parent)
    return games


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return _KIND.encode() in file.read(len(_KIND) * 3)


def restore(directory: Path, contents: Contents) -> tuple[int, Path | None]:
    """Replaces a directory's contents, once all the new ones have been read and found sound.

    Gives the number of games, and the folder that keeps what was replaced, if anything was.
    """
    formats.read_state(directory)
    with closing(files.claim(directory)):
        files.chown(directory / files.LOCK_NAME, directory)
        files.finish_replacing(directory)
        with files.replacing_all(directory) as folder:
            return write_files(folder, contents), _keep(directory)


def _keep(directory: Path) -> Path | None:
    names = [name + ending for name in files.GAME_NAMES for ending in ("", *files.SIDE_ENDINGS)]
    present = [name for name in (*names, *files.STATE_NAMES) if (directory / name).exists()]
    if not present:
        return None
    kept = files.free_name(directory, "replaced-{}")
    kept.mkdir(mode=0o700)
    for name in present:
        files.copy(directory / name, kept / name)
    for path in (kept, *kept.iterdir()):
        files.chown(path, directory)
    files.sync_directory(kept)
    files.sync_directory(directory)
    return kept


@contextmanager
def _reading_format_1(path: Path) -> Iterator[Contents]:
    with formats.reading_format_1(path) as (contents, has_game_in_play):
        if not (contents.last_id or has_game_in_play):
            raise InputError(f"{path} holds no games that can be read.")
        yield contents


def _is_format_1(path: Path) -> bool:
    """Its header can still say 0, while all that it holds is in its log."""
    version = version_of(path)
    return version == 1 or (version == 0 and files.beside(path, "-wal").exists())


def _read_head(path: Path, line: bytes) -> Any:
    if not is_backup(path):
        raise InputError(f"{path} is not a backup. Give a backup, or a data directory.")
    head = _unsealed(path, line, 1)
    if head["format"] > files.FORMAT:
        raise NewerRelease(path, head["format"])
    return head


def _read_entries(path: Path, lines: Iterator[bytes], last_id: int) -> Iterator[Entry]:
    for game_id in range(1, last_id + 1):
        entry = Entry(*_unsealed(path, next(lines, b""), game_id + 1))
        if entry.id != game_id:
            raise _damaged(path, game_id + 1)
        yield entry
    if next(lines, None):
        raise _damaged(path, last_id + 2)


def _unsealed(path: Path, line: bytes, number: int) -> Any:
    try:
        return unseal(line)
    except Damaged:
        raise _damaged(path, number) from None


def _damaged(path: Path, line: int) -> InputError:
    return InputError(
        f"{path} is damaged or cut short at line {line:,}, so nothing was restored. "
        "Try another backup."
    )
