"""The files of a data directory: their names, the lock, the reserve, and the disk's errors."""

import errno
import os
import sqlite3
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from urllib.parse import quote

from pegboard import disk
from pegboard.disk import beside, size_of
from pegboard.errors import Failure, InputError
from pegboard.faults import Fault, FaultCode

FORMAT = 3
GAME_NAMES = ("pegboard.db", "pegboard-copy.db")
STATE_NAMES = ("pegboard.state", "pegboard-copy.state")
LOCK_NAME = "pegboard.lock"
RESERVE_NAME, RESERVE_BYTES = "pegboard.reserve", 512 * 1024
# SQLite applies these to whatever database has the name, so they must move with theirs.
SIDE_ENDINGS = ("-journal", "-wal", "-shm")
IO_ERRORS = (sqlite3.Error, OSError)

_BUSY_SECONDS = 1.0
_FAULTS = {
    FaultCode.STORAGE_FULL: ("SQLITE_FULL", "ENOSPC", "EDQUOT"),
    FaultCode.STORAGE_READ_ONLY: ("SQLITE_READONLY", "SQLITE_CANTOPEN", "EROFS", "EACCES", "EPERM"),
    FaultCode.STORAGE_STALLED: ("SQLITE_BUSY",),
}


class Damaged(Exception):
    """A file is missing, or holds something that this program did not write."""


class NewerRelease(Failure):
    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            f"{path} is from a newer release of pegboard (format {version}), and has "
            "been left untouched. Upgrade pegboard to open it."
        )


class InUse(Failure):
    def __init__(self, directory: Path) -> None:
        super().__init__(
            f"{directory} is in use by another pegboard. "
            "Stop that one, or give this one its own --data-dir."
        )


def connect(path: Path, options: str) -> sqlite3.Connection:
    # `as_uri` would make a host of a UNC path's server, which SQLite refuses.
    uri = f"file:{quote(os.fsencode(path.absolute()), safe='')}?{options}"
    db = sqlite3.connect(
        uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    # Damaged text must fail its checksum, and not raise an error that quotes it.
    db.text_factory = lambda text: text.decode(errors="replace")
    return db


def lock(directory: Path) -> ExitStack:
    """Makes and locks the directory, until the result is closed or the process ends in any way.

    An open transaction on an empty database is a lock on every platform. Where an open file can be
    deleted, the directory itself is locked too.
    """
    try:
        if not directory.is_dir():
            directory.mkdir(mode=0o700, parents=True)
            disk.sync(directory.parent)
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"{directory} is not a directory. Choose another --data-dir.") from None
    with ExitStack() as held:
        try:
            if sys.platform != "win32":
                from fcntl import LOCK_EX, LOCK_NB, flock

                flock(held.enter_context(disk.opened(directory)), LOCK_EX | LOCK_NB)
            (directory / LOCK_NAME).write_bytes(b"")
            db = held.enter_context(closing(connect(directory / LOCK_NAME, "mode=rw")))
            db.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except IO_ERRORS as error:
            if isinstance(error, BlockingIOError) or name_of(error) == "SQLITE_BUSY":
                raise InUse(directory) from None
            raise
        return held.pop_all()


def refill_reserve(directory: Path) -> None:
    """Makes the reserve whole. Raises `OSError` while that would leave the disk nearly full."""
    if size_of(directory / RESERVE_NAME) < RESERVE_BYTES:
        disk.require_room(directory, 2 * RESERVE_BYTES)
        (directory / RESERVE_NAME).write_bytes(bytes(RESERVE_BYTES))


def use_reserve(directory: Path) -> bool:
    """Frees only a little room, lest another program take it all. Says whether there was any."""
    if size := size_of(directory / RESERVE_NAME):
        os.truncate(directory / RESERVE_NAME, max(0, size - RESERVE_BYTES // 64))
    return size > 0


def set_aside(path: Path, label: str = "damaged") -> str:
    """Renames a file as `pegboard-damaged-1.db` is named. Gives that name, or its own if gone."""
    aside = disk.free_name(path.parent, f"{path.stem}-{label}-", path.suffix)
    for ending in (*SIDE_ENDINGS, ""):
        with suppress(FileNotFoundError):
            disk.rename(beside(path, ending), beside(aside, ending))
    return (aside if aside.exists() else path).name


def diagnose(error: Exception) -> Fault:
    known = (Fault(code) for code, names in _FAULTS.items() if name_of(error) in names)
    return next(known, Fault(FaultCode.STORAGE_FAILED, str(error)))


def name_of(error: Exception) -> str:
    """The system's or SQLite's name for an error, such as ENOSPC or SQLITE_BUSY."""
    if isinstance(error, OSError):
        return errno.errorcode.get(error.errno or 0, "")
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
