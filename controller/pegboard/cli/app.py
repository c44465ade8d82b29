"""The commands, in the order that `--help` lists them."""

from typing import Annotated

import typer

from pegboard import __version__
from pegboard.cli import (
    bench,
    blank,
    books,
    config,
    controls,
    doctor,
    flash,
    hint,
    install,
    levels,
    puzzles,
    run,
    selftest,
    sim,
    transfer,
)
from pegboard.places import default_data_dir, default_settings_file

PLACES = f"\b\nSettings: {default_settings_file()}\nData: {default_data_dir()}"

app = typer.Typer(
    add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None, epilog=PLACES
)
app.command(epilog=PLACES)(sim.sim)
app.command(epilog=PLACES)(run.run)
app.command()(levels.levels)
app.command()(controls.controls)
app.command()(hint.hint)
app.command()(puzzles.puzzles)
app.command()(transfer.backup)
app.command()(transfer.restore)
app.command()(transfer.export)
app.command()(doctor.doctor)
app.command()(selftest.selftest)
app.command()(install.install)
app.command()(flash.flash)
app.command()(bench.bench)
app.command()(books.books)
app.command(hidden=True)(blank.blank)
app.add_typer(config.app, name="config", epilog=PLACES)


@app.callback(invoke_without_command=True)
def pegboard(
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A Mastermind board for the Raspberry Pi, and its simulator."""
    if version:
        print(f"pegboard {__version__}")
        raise typer.Exit
