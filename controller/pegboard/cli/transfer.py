"""`pegboard backup`, `restore` and `export`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from pegboard import disk
from pegboard.cli.options import ConfigOption, DataDirOption
from pegboard.errors import Failure, InputError, did_you_mean
from pegboard.places import default_settings_file

if TYPE_CHECKING:
    from pegboard.setup.service import Places
    from pegboard.store.contents import Contents

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]


def backup(file: FileArgument, config: ConfigOption = None, data_dir: DataDirOption = None) -> None:
    """Copy the games, the menu's choices and the settings to a file. The board may be running.

    Once the service is installed, it is the service's that are copied. The MQTT password is not.
    """
    from pegboard.store.backups import is_backup, reading_directory, write_backup

    places = _find_places(config, data_dir)
    with _explained(places, f"back up {places.data_dir} to {file}"):
        target = _writable(file)
        if disk.size_of(target) and not is_backup(target):
            raise InputError(f"{file} exists, and is not a backup. Give the name of a new file.")
        with reading_directory(places.data_dir) as contents, _followed(contents) as followed:
            games, kept = write_backup(target, replace(followed, settings=_settings_in(places)))
    print(f"Backed up {_count(games)} from {places.data_dir} to {file}.")
    if kept:
        print(f"The older backup has games that this one lacks, so it is kept as {kept}.")


def restore(file: FileArgument, data_dir: DataDirOption = None) -> None:
    """Replace the stored games with a backup's. The board must be stopped.

    What it replaces is kept. The backup's settings are written to a file of their own, and replace
    none. FILE may also be a copy of a data directory.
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
            games, kept, settings = backups.restore(places.data_dir, followed)
    except InUse:
        stop = "Run sudo systemctl stop pegboard" if places.is_service else "Stop it"
        raise Failure(f"A board is running on {places.data_dir}. {stop}, then restore.") from None
    print(f"Restored {_count(games)} to {places.data_dir}.")
    if kept:
        print(f"What was there is kept in {kept}. Restoring that folder would undo this.")
    if settings:
        print(f"The backup's settings, without any MQTT password, are in {settings}")
        print(f"To use them, copy that file over {places.settings_file}")


def export(
    kind: Annotated[str, typer.Option("--format", metavar="csv|json")] = "csv",
    separator: Annotated[
        str, typer.Option(metavar=",|;", help="What separates the columns of a CSV.")
    ] = ",",
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write to this file, and print nothing.")
    ] = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Print the ended games, oldest first, for a spreadsheet or a program.

    Once the service is installed, it is the service's games and players' names that are printed.
    """
    from pegboard.setup.machine import Machine
    from pegboard.store.backups import reading_directory
    from pegboard.store.rows import games_in
    from pegboard.view.export import SEPARATORS, ExportFormat, start_export

    if kind.lower() not in list(ExportFormat):
        raise InputError(
            f"--format: there is no format {kind!r}. {did_you_mean(kind, ExportFormat)}"
        )
    if separator not in SEPARATORS:
        raise InputError('--separator: give "," or ";", with the quotes.')
    places = _find_places(config, data_dir)
    names = places.load(Machine()).play_config.names
    writer = start_export(ExportFormat(kind.lower()), names, separator)
    with (
        _explained(places, f"export {places.data_dir}"),
        reading_directory(places.data_dir) as contents,
        _exporting_to(output, places) as out,
        _followed(contents, show=not out.isatty()) as followed,
    ):
        out.write(writer.opening.encode())
        for stored in games_in(followed.rows):
            out.write(writer.piece(stored).encode())
        out.write(writer.closing.encode())


def _writable(file: Path) -> Path:
    """Follows any link, to a place where an ordinary file is or can be made."""
    target = Path(os.path.realpath(file))
    if not target.parent.is_dir():
        raise InputError(f"{target.parent} is not a directory. Make it, or choose another.")
    if os.path.lexists(target) and not target.is_file():
        raise InputError(f"{file} exists, and is not a backup or any ordinary file. Name another.")
    return target


@contextmanager
def _exporting_to(file: Path | None, places: "Places") -> Iterator[IO[bytes]]:
    """Gives a stream of bytes, so that neither the locale nor the platform changes the file."""
    from pegboard.store.backups import is_backup

    if file is None:
        yield sys.stdout.buffer
        return
    target = _writable(file)
    if target.exists() and (target.parent.samefile(places.data_dir) or is_backup(target)):
        raise InputError(f"--output: {file} may hold stored games. Give the name of a new file.")
    with disk.replacing(target) as new, disk.writing(new) as out:
        yield out


def _settings_in(places: "Places") -> str | None:
    """The settings to back up. A slip in them must not stop the games from being backed up."""
    from pegboard.config.reading import without_password
    from pegboard.setup.machine import Machine

    file = Machine().locate(places.settings_file)
    try:
        return (
            None
            if file == default_settings_file() and not file.exists()
            else without_password(file)
        )
    except InputError as error:
        print(f"The settings are left out. {error}", file=sys.stderr)
        return None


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

    from pegboard.store.rows import GameRow

    unreadable = 0

    def counted() -> Iterator[GameRow | None]:
        nonlocal unreadable
        for row in contents.rows:
            unreadable += row is None
            yield row

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not (show and sys.stderr.isatty()),
    ) as progress:
        rows = progress.track(counted(), contents.last_id, description="Games")
        yield replace(contents, rows=rows)
    if unreadable:
        print(f"Damage has left out {_count(unreadable)}.", file=sys.stderr)
    if contents.has_lost_game_in_play:
        print("Damage has left out the game in play and the menu's choices.", file=sys.stderr)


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
