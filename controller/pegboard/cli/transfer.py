"""`pegboard backup`, `restore` and `export`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pegboard.cli.options import ConfigOption, DataDirOption
from pegboard.errors import Failure, InputError, did_you_mean

if TYPE_CHECKING:
    from pegboard.setup.service import Places
    from pegboard.store.contents import Contents

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]


def backup(file: FileArgument, data_dir: DataDirOption = None) -> None:
    """Copy the games, the game in play and the menu's choices to a file. The board may be running.

    Once the service is installed, it is the service's games that are copied.
    """
    from pegboard.store.backups import is_backup, reading_directory, write_backup

    places = _find_places(None, data_dir)
    with _explained(places, f"back up {places.data_dir} to {file}"):
        if not file.parent.is_dir():
            raise InputError(f"{file.parent} is not a directory. Make it, or choose another.")
        if file.exists() and not (file.is_file() and (not file.stat().st_size or is_backup(file))):
            raise InputError(f"{file} exists, and is not a backup. Give the name of a new file.")
        with reading_directory(places.data_dir) as contents, _followed(contents) as followed:
            games = write_backup(file, followed)
    print(f"Backed up {_count(games)} from {places.data_dir} to {file}.")


def restore(file: FileArgument, data_dir: DataDirOption = None) -> None:
    """Replace the stored games with a backup's. The board must be stopped.

    The backup is checked first, and what it replaces is kept. FILE may also be a copy of a data
    directory.
    """
    from pegboard.store import backups
    from pegboard.store.files import InUse

    places = _find_places(None, data_dir)
    if not file.exists():
        raise InputError(f"There is no {file}. Give a file that pegboard backup made.")
    try:
        with (
            _explained(places, f"restore {file} to {places.data_dir}"),
            backups.reading_backup(file) as contents,
            _followed(contents) as followed,
        ):
            games, kept = backups.restore(places.data_dir, followed)
    except InUse:
        stop = "Run sudo systemctl stop pegboard" if places.is_service else "Stop it"
        raise Failure(f"A board is running on {places.data_dir}. {stop}, then restore.") from None
    print(f"Restored {_count(games)} to {places.data_dir}.")
    if kept:
        print(f"What was there is kept in {kept}. Restoring that folder would undo this.")


def export(
    kind: Annotated[str, typer.Option("--format", metavar="csv|json")] = "csv",
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Print the ended games, oldest first, for a spreadsheet or a program.

    Once the service is installed, it is the service's games and players' names that are printed.
    """
    from pegboard.setup.machine import Machine
    from pegboard.store.backups import reading_directory
    from pegboard.store.entries import games_in
    from pegboard.view.export import ExportFormat, start_export

    if kind.lower() not in list(ExportFormat):
        raise InputError(
            f"--format: there is no format {kind!r}. {did_you_mean(kind, ExportFormat)}"
        )
    places = _find_places(config, data_dir)
    writer = start_export(ExportFormat(kind.lower()), places.load(Machine()).play_config.names)
    # Bytes, so that neither the locale nor the platform's line ends change the file.
    out = sys.stdout.buffer
    with (
        _explained(places, f"export {places.data_dir}"),
        reading_directory(places.data_dir) as contents,
        _followed(contents, show=not sys.stdout.isatty()) as followed,
    ):
        out.write(writer.opening.encode())
        for stored in games_in(followed.entries):
            out.write(writer.piece(stored).encode())
        out.write(writer.closing.encode())


def _find_places(config: Path | None, data_dir: Path | None) -> "Places":
    from pegboard.setup.machine import Machine
    from pegboard.setup.service import find_places

    machine = Machine()
    places = find_places(machine, config, data_dir)
    return replace(places, data_dir=machine.locate(places.data_dir))


@contextmanager
def _followed(contents: "Contents", show: bool = True) -> Iterator["Contents"]:
    """Shows progress through the games on a terminal, then warns of any that were unreadable."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from pegboard.store.game_file import Entry

    unreadable = 0

    def counted() -> Iterator[Entry | None]:
        nonlocal unreadable
        for entry in contents.entries:
            unreadable += entry is None
            yield entry

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not (show and sys.stderr.isatty()),
    ) as progress:
        entries = progress.track(counted(), contents.last_id, description="Games")
        yield replace(contents, entries=entries)
    if unreadable:
        print(f"Damage has left out {_count(unreadable)}.", file=sys.stderr)


@contextmanager
def _explained(places: "Places", job: str) -> Iterator[None]:
    """Turns the disk's errors into a line that says what failed, and the fix."""
    from pegboard.store.files import IO_ERRORS, name_of

    try:
        yield
    except BrokenPipeError:
        raise
    except IO_ERRORS as error:
        fix = "Check the disks."
        if name_of(error) in ("EACCES", "EPERM", "SQLITE_CANTOPEN"):
            fix = "Run it with sudo." if places.is_service else "Check the permissions."
        reason = getattr(error, "strerror", None) or error
        raise Failure(f"Could not {job}: {reason}. {fix}") from None


def _count(games: int) -> str:
    return f"{games:,} ended game{'' if games == 1 else 's'}"
