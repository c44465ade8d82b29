"""`pegboard sim`."""

import gc
from datetime import date
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pegboard.cli.options import (
    POWERED_OFF,
    ConfigOption,
    DataDirOption,
    HostOption,
    PortOption,
    PresetOption,
    WledOption,
    read_preset,
    read_settings,
)
from pegboard.engine import IllegalMove
from pegboard.errors import InputError
from pegboard.places import default_data_dir
from pegboard.play.choices import Mode

if TYPE_CHECKING:
    import socket

    from pegboard.config import Settings
    from pegboard.config.presets import Preset
    from pegboard.play.events import NewGame
    from pegboard_sim.real_leds import RealLeds

# Far enough from the calendar's ends that no time zone can push a date past them.
_YEARS = range(1970, 9000)


class Link(StrEnum):
    GPIO = auto()
    SERIAL = auto()


def sim(
    config: ConfigOption = None,
    preset: PresetOption = None,
    wled: WledOption = None,
    data_dir: DataDirOption = None,
    host: HostOption = None,
    port: PortOption = None,
    level: Annotated[
        str | None, typer.Option(metavar="ID", help="Start a new game on this level.")
    ] = None,
    mode: Annotated[
        Mode | None, typer.Option(case_sensitive=False, help="Start a new game in this mode.")
    ] = None,
    secret: Annotated[
        str | None, typer.Option(metavar="CODE", help="Start a new game with this code.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="COLOUR", help="Choose the player, as the menu does.")
    ] = None,
    opponent: Annotated[
        str | None, typer.Option(metavar="COLOUR", help="Choose the second player of a duel.")
    ] = None,
    puzzle: Annotated[int | None, typer.Option(metavar="N", help="Start this puzzle.")] = None,
    number: Annotated[
        int | None, typer.Option(metavar="N", help="Start the solo game with this number.")
    ] = None,
    today: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="Make this the board's date.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Make codes and bounce repeatable.")] = None,
    link: Annotated[
        Link | None,
        typer.Option(case_sensitive=False, help="Wire it to the Pi's pins, or to a Pico."),
    ] = None,
    real_leds: Annotated[
        bool, typer.Option("--real-leds", help="Light the display in the settings too.")
    ] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open nothing.")] = False,
    script: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Run a script (- is standard input), then exit."),
    ] = None,
) -> None:
    """Play on a simulated board, in a browser."""
    from pegboard_sim.game_request import read_request
    from pegboard_sim.links import simulated_build

    chosen = read_preset(preset, wled, config)
    if chosen and real_leds:
        chosen.require_host()
    own = chosen.settings if chosen else read_settings(config)
    settings = simulated_build(own, link is Link.SERIAL if link else None)
    first = read_request(
        settings, level, mode, secret, player, puzzle, number, opponent, dashes="--"
    )
    day = None if today is None else _read_date(today)
    real = _open_real_leds(own) if real_leds else None
    try:
        if script is not None:
            _run_script(script, settings, data_dir, first, seed, day, real)
            return
        with _listen(settings, host, port) as listener:
            _serve(
                listener,
                settings,
                data_dir or _usual_data_dir(chosen),
                first,
                seed,
                day,
                real,
                not no_browser,
            )
    except IllegalMove as illegal:
        # The code is checked this late because the stored game may be what names the level.
        flag, what = (
            ("--secret", "code, --level or --mode")
            if number is None
            else ("--number", "number or --level")
        )
        raise InputError(f"{flag}: {illegal}. Choose another {what}.") from None
    finally:
        if real:
            real.close()
            for fault in real.faults:
                typer.echo(f"--real-leds: {fault}", err=True)


def _usual_data_dir(preset: "Preset | None") -> Path:
    """A preset keeps its games apart, since it would give up a game in play that it cannot show."""
    return default_data_dir() / "presets" / preset.name if preset else default_data_dir()


def _open_real_leds(settings: "Settings") -> "RealLeds":
    from pegboard.errors import Failure
    from pegboard_sim.real_leds import RealLeds

    try:
        return RealLeds(settings)
    except Failure as failure:
        raise Failure(f"--real-leds: {failure}") from None


def _read_date(typed: str) -> date:
    from pegboard.words import normalise

    try:
        day = date.fromisoformat(normalise(typed))
    except ValueError:
        raise InputError(f"--today: {typed[:40]!r} is no date. Write it like 2030-01-31.") from None
    if day.year not in _YEARS:
        raise InputError(f"--today: choose a year from {_YEARS[0]} to {_YEARS[-1]}.")
    return day


def _run_script(
    name: str,
    settings: "Settings",
    data_dir: Path | None,
    first: "NewGame | None",
    seed: int | None,
    today: date | None,
    real: "RealLeds | None",
) -> None:
    from contextlib import closing
    from itertools import chain, islice

    from pegboard.config.files import open_file
    from pegboard.store.database import Database
    from pegboard_sim.script import read_steps
    from pegboard_sim.simulation import SCRIPT_CHECKS_UP_TO_GAMES, Simulation

    with open(0, "rb", closefd=False) if name == "-" else open_file(Path(name)) as file:
        steps = read_steps(file, "standard input" if name == "-" else name, settings.buttons.keypad)
        # Reading comes first, so that a bad script leaves the stored game alone.
        steps = chain(list(islice(steps, 1)), steps)
        storage = Database(data_dir, SCRIPT_CHECKS_UP_TO_GAMES) if data_dir else None
        with closing(
            Simulation(settings, storage=storage, first=first, seed=seed, today=today)
        ) as simulation:
            if real:
                real.follow(simulation.board)
            gc.enable()
            for step in steps:
                printed = step(simulation)
                if real:
                    real.flush()
                if printed is not None:
                    print(printed, flush=True)
        simulation.board.require_saved()


def _listen(settings: "Settings", host: str | None, port: int | None) -> "socket.socket":
    from pegboard.config.sections import WebSection
    from pegboard.daemon.listener import listen

    host = host or settings.web.host or "127.0.0.1"
    if port is not None:
        return listen(host, port)
    return listen(host, settings.web.port, or_next=settings.web.port == WebSection().port)


def _serve(
    listener: "socket.socket",
    settings: "Settings",
    data_dir: Path,
    first: "NewGame | None",
    seed: int | None,
    today: date | None,
    real: "RealLeds | None",
    opens_browser: bool,
) -> None:
    from pegboard.daemon.listener import address_of
    from pegboard_sim.live import LiveSimulator, open_browser

    simulator, address = LiveSimulator(settings, data_dir, first, seed, today), address_of(listener)
    if real:
        real.follow(simulator.daemon.board)
    with simulator.loop.stopped_by_signals():
        print(f"Play at {address}/sim\nWatch at {address}/\nCtrl-C stops it.", flush=True)
        if opens_browser:
            open_browser(f"{address}/sim")
        gc.enable()
        simulator.serve(listener)
    if simulator.rig.host.powered_off:
        print(POWERED_OFF)
