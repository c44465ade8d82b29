"""`pegboard config`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pegboard.cli.options import PresetOption, WledOption, read_preset, read_settings
from pegboard.errors import printable

if TYPE_CHECKING:
    from pegboard.config import Settings

app = typer.Typer(help="Write and check the settings file.", rich_markup_mode=None)


@app.command()
def init(preset: PresetOption = None, wled: WledOption = None) -> None:
    """Print a commented settings file."""
    from pegboard.config.files import template

    chosen = read_preset(preset, wled)
    print(chosen.text if chosen else template(), end="")


@app.command()
def check(file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Check a settings file."""
    from pegboard.view.unplayable import unplayable

    settings = read_settings(file)
    leds, playable = settings.leds, len(settings.play_config.levels)
    print(
        f"{printable(str(file))} is good: {_parts(settings)}, "
        f"and {playable} of {len(settings.all_levels)} levels playable."
    )
    for name, reason in unplayable(settings.play_config, settings.all_levels):
        print(f"It cannot play {printable(name)}: {reason}.")
    if warning := leds.current_warning:
        typer.echo(f"Warning: {warning}", err=True)
    if settings.mqtt.host:
        from pegboard.mqtt.device import base_topic

        print(f"It publishes under {base_topic(settings.board.name)}/ at {settings.mqtt.address}.")


def _parts(settings: "Settings") -> str:
    keypad, leds = settings.buttons.keypad, settings.leds
    buttons = _counted(len(keypad.buttons), "button") + " and a knob" * keypad.has_encoder
    holes = f"{_counted(len(leds.rows), 'row')} of holes"
    display = holes if leds.rows else f"{leds.width}x{leds.height} LEDs"
    return f"{buttons} in the {keypad.scheme} scheme, {display}"


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
