"""Flags and messages that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from pegboard.config import Settings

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


def read_settings(path: Path | None) -> "Settings":
    from pegboard.config import load_settings

    return load_settings(path)
