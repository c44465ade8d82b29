"""Flags and messages that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pegboard.errors import InputError

if TYPE_CHECKING:
    from pegboard.config import Settings
    from pegboard.config.presets import Preset

POWERED_OFF = "The board was powered off from its menu."

ConfigOption = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="The settings file.", show_default=False),
]
DataDirOption = Annotated[
    Path | None,
    typer.Option("--data-dir", metavar="DIR", help="Where games are kept.", show_default=False),
]
HostOption = Annotated[
    str | None, typer.Option("--host", help="The address to listen on.", show_default=False)
]
PortOption = Annotated[
    int | None,
    typer.Option("--port", min=0, max=65535, help="The web port.", show_default="8080"),
]
PresetOption = Annotated[
    str | None,
    typer.Option(
        "--preset",
        metavar="NAME",
        help="A ready-made build: kit, sense-hat, wled, breadboard, knob or classic.",
    ),
]
WledOption = Annotated[
    str | None, typer.Option("--wled", metavar="HOST", help="The wled preset's matrix.")
]


def read_preset(name: str | None, wled: str | None, config: Path | None = None) -> "Preset | None":
    """Gives the preset that the flags ask for. `--wled` alone asks for its own."""
    if name is None and wled is None:
        return None
    from pegboard.config.presets import WLED, find_preset

    preset = find_preset(WLED if name is None else name, wled)
    if config:
        raise InputError(
            f"--config and {'--wled' if name is None else '--preset'} each give all the settings. "
            "Leave one out. For a file that starts from the preset, run "
            f"pegboard config init --preset {preset.name}."
        )
    return preset


def read_settings(path: Path | None) -> "Settings":
    from pegboard.config import load_settings

    return load_settings(path)
