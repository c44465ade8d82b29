"""The two state files. Each is one line of JSON behind its checksum, and is replaced whole."""

import errno
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from pegboard import disk
from pegboard.play.codec import Json
from pegboard.store import files
from pegboard.store.rows import GameRow

# A kill or a failed save leaves a state file this many saves behind its twin, at most.
_MOST_SAVES_BEHIND = 2


class Checkpoint(NamedTuple):
    """All that a save commits. `sequence` counts the saves.

    `summary` covers the games up to `last_id`, of which the `pending` ones may not be in the game
    files yet. `last_filed` is the newest game before those: a file that disagrees with it is
    another board's. `parked` holds snapshots that could not be read when the board started.
    """

    summary: Json
    last_id: int = 0
    pending: tuple[GameRow, ...] = ()
    snapshot: str | None = None
    parked: tuple[str, ...] = ()
    last_filed: GameRow | None = None
    sequence: int = 0

    @property
    def newest_games(self) -> tuple[GameRow, ...]:
        return (self.last_filed, *self.pending) if self.last_filed else self.pending


def read_both(directory: Path) -> list[Checkpoint]:
    """The sound copies. Raises `OSError` if there is none, and one could not be read."""
    found: list[Checkpoint] = []
    trouble = None
    for name in files.STATE_NAMES:
        try:
            found += filter(None, [_read(directory / name)])
        except OSError as error:
            trouble = error
    if trouble and not found:
        raise trouble
    return found


def write_both(directory: Path, checkpoint: Checkpoint) -> list[str]:
    """Makes both copies hold this, durably. Gives the names of those that had to be set aside.

    Each is read back first, so damage is noticed while the board runs, and not written over.
    """
    if not os.access(directory, os.W_OK):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))
    line, set_aside = encode(checkpoint), []
    held = {directory / name: _read_or_none(directory / name) for name in files.STATE_NAMES}
    stale = {path: old for path, old in held.items() if not old or encode(old) != line}
    for path in stale:
        with disk.writing(disk.beside(path, ".new")) as file:
            file.write(line)
    for path, old in stale.items():
        if not (old and 0 <= checkpoint.sequence - old.sequence <= _MOST_SAVES_BEHIND):
            set_aside.append(files.set_aside(path))
        disk.rename(disk.beside(path, ".new"), path)
    if stale:
        disk.sync(directory)
    return set_aside


def encode(checkpoint: Checkpoint) -> bytes:
    return seal({"format": files.FORMAT} | checkpoint._asdict())


def seal(value: object) -> bytes:
    """Writes a value as a line of JSON, behind its checksum."""
    text = json.dumps(value, separators=(",", ":")).encode()
    return b"%08x %b\n" % (crc32(text), text)


def unseal(line: bytes) -> Any:
    """Reads a line that `seal` wrote, whatever its line end. Gives None if it is damaged."""
    text = line[9:].rstrip(b"\r\n")
    with suppress(ValueError, RecursionError):
        return json.loads(text) if line.startswith(b"%08x " % crc32(text)) else None
    return None


def _read_or_none(path: Path) -> Checkpoint | None:
    with suppress(OSError):
        return _read(path)
    return None


def _read(path: Path) -> Checkpoint | None:
    fields = unseal(path.read_bytes()) if path.exists() else None
    if not isinstance(fields, dict):
        return None
    if (version := fields.pop("format")) > files.FORMAT:
        raise files.NewerRelease(path, version)
    found = Checkpoint(**fields)
    return found._replace(
        pending=tuple(map(GameRow._make, found.pending)),
        parked=tuple(found.parked),
        last_filed=found.last_filed and GameRow._make(found.last_filed),
    )
