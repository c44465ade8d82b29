"""The commands, in the order that `--help` lists them."""

from importlib import import_module
from typing import Annotated

import typer

from pegboard import __version__
from pegboard.places import default_data_dir, default_settings_file

COMMANDS = (
    *("sim", "run", "levels", "controls", "hint", "puzzles", "backup", "restore", "export"),
    *("doctor", "selftest", "install", "flash", "bench", "books", "blank", "config"),
)
# Every other command has a module of its own name.
_MODULES = dict.fromkeys(("backup", "restore", "export"), "transfer")


def app_for(arguments: list[str]) -> typer.Typer:
    """Builds the command line. If the first argument names a command, no other is imported."""
    places = _places() if "--help" in arguments else None
    app = typer.Typer(
        add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None, epilog=places
    )
    app.callback(invoke_without_command=True)(pegboard)
    for name in arguments[:1] if arguments[0] in COMMANDS else COMMANDS:
        module = import_module(f"pegboard.cli.{_MODULES.get(name, name)}")
        if name == "config":
            app.add_typer(module.app, name=name, epilog=places)
        else:
            epilog = places if name in ("sim", "run") else None
            app.command(epilog=epilog, hidden=name == "blank")(getattr(module, name))
    return app


def _places() -> str:
    return f"\b\nSettings: {default_settings_file()}\nData: {default_data_dir()}"


def pegboard(
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A Mastermind board for the Raspberry Pi, and its simulator."""
    if version:
        print(f"pegboard {__version__}")
        raise typer.Exit
