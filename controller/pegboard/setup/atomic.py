"""Replaces a file in one step, so that a power cut leaves either the old one or the new."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from pegboard import disk

_NEW_FILE, _NEW_DIRECTORY = 0o644, 0o755


def replace_file(path: Path, content: bytes, mode: int | None = None) -> None:
    """Writes a file, following a link.

    It keeps its owner and, unless `mode` is given, its mode. A new file is world-readable.
    """
    path = path.resolve()
    _make_directory(path.parent)
    with disk.replacing(path) as temporary:
        with disk.writing(temporary) as file:
            file.write(content)
        _copy_permissions(path, temporary, mode)


def can_replace(path: Path) -> bool:
    path = path.resolve()
    existing = nearest_existing(path)
    folder = path.parent if existing == path else existing
    return folder.is_dir() and all(os.access(each, os.W_OK) for each in (existing, folder))


def nearest_existing(path: Path) -> Path:
    path = path.absolute()
    return next((each for each in (path, *path.parents) if os.access(each, os.F_OK)), path)


def _make_directory(path: Path) -> None:
    if not path.is_dir():
        path.mkdir(parents=True)
        # A strict umask would hide the settings from the service.
        path.chmod(_NEW_DIRECTORY)


def _copy_permissions(old: Path, new: Path, mode: int | None) -> None:
    before = old.stat() if old.exists() else None
    # The boot partition is FAT, which refuses both of these.
    with suppress(PermissionError):
        new.chmod(mode or (before.st_mode if before else _NEW_FILE))
        if before and sys.platform != "win32":
            os.chown(new, before.st_uid, before.st_gid)
