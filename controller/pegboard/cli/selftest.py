"""`pegboard selftest`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pegboard.cli.options import ConfigOption, PortOption, read_settings
from pegboard.errors import Failure, InputError
from pegboard.places import default_settings_file

if TYPE_CHECKING:
    from pegboard.config import Settings
    from pegboard.setup.selftest.dialogue import Findings

_INTERRUPTED = 130


def selftest(
    config: ConfigOption = None,
    write: Annotated[
        bool, typer.Option("--write", help="Save what is found to the settings.")
    ] = False,
    sim: Annotated[bool, typer.Option("--sim", help="Test a simulated board.")] = False,
    wiring: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="With --sim: wire the board as these settings say."),
    ] = None,
    port: PortOption = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open nothing.")] = False,
) -> None:
    """Test every button, and find how the panel is wired."""
    if not sim and (wiring or port is not None):
        raise InputError(f"{'--wiring' if wiring else '--port'} is for the simulator. Add --sim.")
    settings, path = _settings(config, sim)
    if write:
        _check_writable(path)
    if sim:
        wired = read_settings(wiring) if wiring else settings
        findings = _on_simulator(settings, wired, port, not no_browser)
    else:
        findings = _on_hardware(settings)
    if findings is None:
        typer.echo("\nStopped. Nothing was saved.", err=True)
        raise typer.Exit(_INTERRUPTED)
    _report(findings, path, write)
    if write and findings.changes and not sim:
        typer.echo("If the service has these settings, run sudo pegboard install to apply them.")
    if findings.faults or (findings.changes and not write):
        raise typer.Exit(1)


def _settings(config: Path | None, sim: bool) -> tuple["Settings", Path]:
    """A simulated board has the settings of `pegboard sim`, and never the service's."""
    from pegboard.setup import service
    from pegboard.setup.machine import Machine

    if sim:
        return read_settings(config), config or default_settings_file()
    machine = Machine()
    service.require_stopped(machine)
    places = service.find_places(machine, config)
    return places.load(machine), machine.locate(places.settings_file)


def _check_writable(path: Path) -> None:
    from pegboard.setup.atomic import can_replace

    if not can_replace(path):
        raise Failure(f"--write: this user may not change {path}. Run the test with sudo.")


def _on_hardware(settings: "Settings") -> "Findings | None":
    from pegboard.daemon.loop import Loop
    from pegboard.devices.hardware import real_hardware
    from pegboard.setup.selftest.live import run_live

    hardware = real_hardware()
    loop = Loop(hardware.clock)
    with loop.stopped_by_signals():
        return run_live(settings, hardware, loop, typer.echo)


def _on_simulator(
    settings: "Settings", wiring: "Settings", port: int | None, opens_browser: bool
) -> "Findings | None":
    from pegboard.daemon.listener import address_of, listen
    from pegboard.setup.selftest.live import run_live
    from pegboard_sim.live import open_browser
    from pegboard_sim.selftest import Workbench

    bench = Workbench(wiring)
    listener = listen(
        "127.0.0.1", settings.web.port if port is None else port, or_next=port is None
    )
    address = f"{address_of(listener)}/sim"

    def say(prompt: str) -> None:
        bench.remote.prompt = prompt
        typer.echo(prompt)

    with bench.loop.stopped_by_signals(), bench.page(listener):
        typer.echo(f"The board is at {address}")
        if opens_browser:
            open_browser(address)
        return run_live(
            settings, bench.rig.hardware, bench.loop, say, (bench.rig,), (bench.remote,)
        )


def _report(findings: "Findings", path: Path, write: bool) -> None:
    from pegboard.setup.settings_file import as_toml, save_changes

    found = [*findings.faults, *findings.differences]
    typer.echo(
        "\n" + "\n".join(found or ["Every button works, and the settings match the wiring."])
    )
    if not findings.changes:
        return
    typer.echo(f"\nThese settings match the wiring:\n\n{as_toml(findings.changes)}\n")
    if write:
        save_changes(path, findings.changes)
    typer.echo(f"Saved to {path}." if write else f"Put them in {path}, or test again with --write.")
