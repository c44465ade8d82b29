"""Backups: reading a directory while its board may be running, and restoring one.

A backup is text, and each line is JSON behind a checksum. There is a line for each game, between
two copies of a line that holds all else. Games never change once they are stored, so a backup is
whole as of the save that it began with, whatever is played meanwhile.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from pegboard import disk
from pegboard.errors import InputError
from pegboard.store import contents, files, format_1, state_files
from pegboard.store.contents import Contents, Recount, merge
from pegboard.store.rows import GameRow
from pegboard.store.state_files import seal, unseal

_KIND = "pegboard backup"
_HEAD_FIELDS = ("last_id", "snapshot", "parked", "settings")
_LONGEST_LINE = 4_000_000
# Where two lines meet, if damage has changed the line end between them.
_JOINT = re.compile(rb'(?<=[]}]).(?=[0-9a-f]{8} (?:\[\d+,|\{"kind"))')


@contextmanager
def reading_directory(directory: Path) -> Iterator[Contents]:
    """Gives what a data directory holds. It takes no lock, and changes nothing."""
    contents.refuse_newer_format(directory)
    if state_files.read_both(directory):
        yield contents.read_directory(directory)
        return
    with format_1.reading(directory / files.GAME_NAMES[0]) as old:
        found = old or contents.read_directory(directory)
        if not (found.last_id or found.snapshot):
            raise InputError(f"{directory} holds no games. Name the right one with --data-dir.")
        yield found


@contextmanager
def reading_backup(path: Path) -> Iterator[Contents]:
    """Gives what a backup holds. A copy of a data directory, or a format 1 file, will also do."""
    if path.is_file() and is_backup(path):
        yield _read_backup(path)
        return
    with reading_directory(path) if path.is_dir() else format_1.reading(path) as found:
        if found is None:
            raise InputError(f"{path} is not a backup. Give a backup, or a data directory.")
        yield found


def is_backup(path: Path) -> bool:
    """Whether a sound line near its start is a backup's. The first may be damaged."""
    return any(isinstance(value, list) or _is_head(value) for value in islice(_values(path), 20))


def write_backup(path: Path, found: Contents) -> tuple[int, Path | None]:
    """Writes a backup. Gives its number of games, and where an older one has been kept.

    An older backup is replaced only once the new one is whole, and is kept if it has other games.
    """
    head = {"kind": _KIND, "format": files.FORMAT}
    head |= {name: getattr(found, name) for name in _HEAD_FIELDS}
    games, kept = 0, None
    with disk.replacing(path) as new:
        with disk.writing(new) as file:
            file.write(seal(head))
            for game_id, row in enumerate(found.rows, 1):
                file.write(seal(row or GameRow(game_id)))
                games += bool(row and row.record)
            file.write(seal(head))
        pairs = (
            zip_longest(_read_backup(path).rows, _read_backup(new).rows) if path.exists() else ()
        )
        if any(old and old.record and old != now for old, now in pairs):
            disk.copy(path, kept := disk.free_name(path.parent, f"{path.name}."), mode="xb")
    return games, kept


def restore(directory: Path, found: Contents) -> tuple[int, Path | None, Path | None]:
    """Replaces a directory's contents, once all the new files have been written.

    Gives the number of games, the folder that keeps what was replaced, and the settings' file.
    """
    contents.refuse_newer_format(directory)
    recount, settings = Recount(found), None
    with files.lock(directory):
        disk.chown(directory / files.LOCK_NAME)
        contents.finish_replacing(directory)
        with contents.replacing_files(directory, recount) as folder:
            if found.settings:
                settings = disk.free_name(directory, "restored-", ".toml")
                with disk.writing(folder / settings.name) as file:
                    file.write(found.settings.encode())
            kept = _keep(directory)
    return recount.games, kept, settings


def _keep(directory: Path) -> Path | None:
    names = [name + ending for name in files.GAME_NAMES for ending in ("", *files.SIDE_ENDINGS)]
    if present := [name for name in (*names, *files.STATE_NAMES) if (directory / name).exists()]:
        with disk.new_folder(kept := disk.free_name(directory, "replaced-")) as folder:
            for name in present:
                disk.copy(directory / name, folder / name)
        return kept
    return None


def _read_backup(path: Path) -> Contents:
    if (head := next(filter(_is_head, _values(path)), None)) is None:
        last_id = max((row.id for row in _rows(path)), default=0)
        return Contents(last_id, merge([_rows(path)], last_id), has_lost_game_in_play=True)
    if head["format"] > files.FORMAT:
        raise files.NewerRelease(path, head["format"])
    found = Contents(**{name: head[name] for name in _HEAD_FIELDS if name in head})
    return replace(found, rows=merge([_rows(path)], found.last_id), parked=tuple(found.parked))


def _rows(path: Path) -> Iterator[GameRow]:
    last_id = 0
    for value in _values(path):
        if isinstance(value, list) and value[0] > last_id:
            last_id = value[0]
            yield GameRow(*value)


def _values(path: Path) -> Iterator[Any]:
    """Yields what each line holds, or None for a damaged one."""
    with path.open("rb") as file:
        for line in iter(partial(file.readline, _LONGEST_LINE), b""):
            yield from [value] if (value := unseal(line)) else map(unseal, _JOINT.split(line))


def _is_head(value: object) -> bool:
    return isinstance(value, dict) and value.get("kind") == _KIND
