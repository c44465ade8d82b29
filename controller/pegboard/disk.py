"""Writes files so that a power cut leaves the old or the new, and a failure leaves nothing over."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import mkstemp
from typing import IO

_RENAME_TRIES, _RENAME_PAUSE_SECONDS = 20, 0.05


@contextmanager
def writing(path: Path, mode: str = "wb") -> Iterator[IO[bytes]]:
    """Opens a file that only its owner may read. It is synced at the end, or removed on failure."""
    file = open(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
    try:
        with file:
            yield file
            file.flush()
            _fsync(file.fileno())
    except BaseException:
        with suppress(OSError):
            path.unlink()
        raise
    chown(path)


def copy(source: Path, target: Path, mode: str = "wb") -> None:
    with source.open("rb") as original, writing(target, mode) as file:
        shutil.copyfileobj(original, file)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a new file of a unique name, to fill and sync. It then takes the path's place."""
    descriptor, name = mkstemp(dir=path.parent, prefix=f".{path.name}.")
    os.close(descriptor)
    try:
        yield Path(name)
        rename(Path(name), path)
    finally:
        Path(name).unlink(missing_ok=True)
    # On FAT the old file's clusters stay in the directory entry until the new one is synced again.
    sync(path)
    sync(path.parent)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Gives a folder to fill with synced files. It gets its name only once it is whole."""
    draft = path.with_name(f"pegboard-unfinished-{path.name}")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    try:
        chown(draft)
        yield draft
        sync(draft)
        rename(draft, path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    sync(path.parent)


def rename(source: Path, target: Path) -> None:
    """Renames, over any file of that name.

    Windows refuses while a program, such as a virus scanner, has either file open. That is waited
    out for a second.
    """
    for _ in range(_RENAME_TRIES):
        try:
            source.replace(target)
            return
        except PermissionError:
            if sys.platform != "win32":
                raise
        time.sleep(_RENAME_PAUSE_SECONDS)
    raise OSError(errno.EBUSY, f"{target.name} is open in another program, or is read-only")


def sync(path: Path) -> None:
    """Makes a file, or a directory's list of names, outlast a power cut. Not every system can."""
    if sys.platform != "win32":
        try:
            with opened(path) as descriptor:
                _fsync(descriptor)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                raise


def _fsync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There `fsync` stops at the drive's cache. A network share has nothing stronger.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


@contextmanager
def opened(path: Path) -> Iterator[int]:
    """Gives a descriptor for reading. Unlike `open`, it takes a directory too."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def chown(path: Path) -> None:
    """Gives what root has made to its directory's owner, who could not read it otherwise."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = path.parent.stat()
        # FAT, and a disk that is read-only, refuse.
        with suppress(OSError):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def require_room(directory: Path, size: int) -> None:
    """Raises the error of a full disk, unless this many bytes are free."""
    if shutil.disk_usage(directory).free < size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def size_of(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def free_name(directory: Path, before: str, after: str = "") -> Path:
    """The first unused name that has a number between these two parts."""
    names = (directory / f"{before}{number}{after}" for number in count(1))
    return next(name for name in names if not name.exists())
