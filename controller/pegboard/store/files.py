"""The files of a data directory: their names, the lock, durable writes, and their troubles."""

import errno
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from pegboard.errors import Failure, InputError
from pegboard.faults import Fault, FaultCode

FORMAT = 2
GAME_NAMES = ("pegboard.db", "pegboard-copy.db")
STATE_NAMES = ("pegboard.state", "pegboard-copy.state")
LOCK_NAME = "pegboard.lock"
# SQLite applies these to whatever database has the name, so they must move with theirs.
SIDE_ENDINGS = ("-journal", "-wal", "-shm")
IO_ERRORS = (sqlite3.Error, OSError)

_INCOMING = "incoming"
_BUSY_SECONDS = 1.0
_BLOCK_BYTES = 64 * 1024
_NEARLY_FULL_BYTES = 64 * 1024
_WORDS = {
    "SQLITE_FULL": FaultCode.STORAGE_FULL,
    "SQLITE_READONLY": FaultCode.STORAGE_READ_ONLY,
    "SQLITE_CANTOPEN": FaultCode.STORAGE_READ_ONLY,
    "SQLITE_PERM": FaultCode.STORAGE_READ_ONLY,
    "SQLITE_BUSY": FaultCode.STORAGE_STALLED,
    "ENOSPC": FaultCode.STORAGE_FULL,
    "EDQUOT": FaultCode.STORAGE_FULL,
    "EROFS": FaultCode.STORAGE_READ_ONLY,
    "EACCES": FaultCode.STORAGE_READ_ONLY,
    "EPERM": FaultCode.STORAGE_READ_ONLY,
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
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?{options}",
        uri=True,
        timeout=_BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    # Damaged text must fail its checksum, and not raise an error that quotes it.
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def claim(directory: Path) -> sqlite3.Connection:
    """Holds the directory until the connection is closed, or the process ends in any way.

    An open transaction on an empty database is a lock that works alike on every platform.
    """
    try:
        _make_directory(directory)
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"{directory} is not a directory. Choose another --data-dir.") from None
    lock = connect(directory / LOCK_NAME, "mode=rwc")
    try:
        lock.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if name_of(error) == "SQLITE_BUSY":
            raise InUse(directory) from None
        if name_of(error) == "SQLITE_NOTADB":
            (directory / LOCK_NAME).write_bytes(b"")
            return claim(directory)
        raise
    return lock


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Opens a file that only its owner may read. It is synced at the end, or removed on failure."""
    try:
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        with suppress(OSError):
            path.unlink()
        raise


def copy(source: Path, target: Path) -> None:
    with source.open("rb") as original, writing(target) as file:
        shutil.copyfileobj(original, file)


def are_alike(first: Path, second: Path) -> bool:
    """Whether both can be read, and hold the same bytes."""
    try:
        with first.open("rb") as one, second.open("rb") as other:
            while (block := one.read(_BLOCK_BYTES)) == other.read(_BLOCK_BYTES):
                if not block:
                    return True
    except OSError:
        pass
    return False


def sync_directory(directory: Path) -> None:
    """Makes its renames, removals and new names outlast a power cut. Not every system can."""
    if sys.platform != "win32":
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                raise
        finally:
            os.close(descriptor)


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def free_name(directory: Path, pattern: str) -> Path:
    """The first of the pattern's numbered names that nothing has."""
    names = (directory / pattern.format(number) for number in count(1))
    return next(name for name in names if not name.exists())


def set_aside(path: Path) -> Fault:
    """Renames a damaged file, and gives the fault that names it. A missing one keeps its name."""
    aside = free_name(path.parent, f"{path.stem}-damaged-{{}}{path.suffix}")
    for ending in (*SIDE_ENDINGS, ""):
        with suppress(FileNotFoundError):
            beside(path, ending).rename(beside(aside, ending))
    return Fault(FaultCode.STORAGE_DAMAGED, (aside if aside.exists() else path).name)


def replace_database(new: Path, path: Path) -> None:
    """Renames a file over a database, whose journal or log must never meet it."""
    stale = [side for ending in SIDE_ENDINGS if (side := beside(path, ending)).exists()]
    for side in stale:
        side.unlink()
    if stale:
        sync_directory(path.parent)
    new.replace(path)


@contextmanager
def replacing_all(directory: Path) -> Iterator[Path]:
    """Gives a folder to fill with synced files, which then replace the directory's as one step.

    The step is the folder's renaming. After it, `finish_replacing` can always complete the rest.
    """
    staged = directory / f"{_INCOMING}.new"
    shutil.rmtree(staged, ignore_errors=True)
    staged.mkdir(mode=0o700)
    try:
        yield staged
        for path in (*staged.iterdir(), staged):
            chown(path, directory)
        sync_directory(staged)
        staged.rename(directory / _INCOMING)
    finally:
        shutil.rmtree(staged, ignore_errors=True)
    finish_replacing(directory)


def finish_replacing(directory: Path) -> None:
    incoming = directory / _INCOMING
    if incoming.is_dir():
        sync_directory(directory)
        for path in sorted(incoming.iterdir()):
            replace_database(path, directory / path.name)
        sync_directory(directory)
        incoming.rmdir()
        sync_directory(directory)


def locate(directory: Path, name: str) -> Path:
    """Where a file now is, even if a replacement was cut short."""
    incoming = directory / _INCOMING / name
    return incoming if incoming.exists() else directory / name


def chown(path: Path, directory: Path) -> None:
    """Gives what root has made to the directory's owner, who could not read it otherwise."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = directory.stat()
        # FAT, and a disk that is read-only, refuse.
        with suppress(OSError):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def diagnose(error: Exception, directory: Path) -> Fault:
    name = name_of(error)
    # A full disk can also show as a file that will not open or grow.
    if name in ("SQLITE_IOERR", "SQLITE_CANTOPEN") and _is_full(directory):
        return Fault(FaultCode.STORAGE_FULL)
    return Fault(_WORDS[name]) if name in _WORDS else Fault(FaultCode.STORAGE_FAILED, str(error))


def name_of(error: Exception) -> str:
    """The system's or SQLite's name for an error, such as ENOSPC or SQLITE_BUSY."""
    if isinstance(error, OSError):
        return errno.errorcode.get(error.errno or 0, "")
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def _make_directory(directory: Path) -> None:
    new = [folder for folder in (directory, *directory.parents) if not folder.exists()]
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    for folder in new:
        sync_directory(folder.parent)


def _is_full(directory: Path) -> bool:
    try:
        return shutil.disk_usage(directory).free < _NEARLY_FULL_BYTES
    except OSError:
        return False
