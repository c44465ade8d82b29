"""`pegboard doctor`."""

import typer

from pegboard.cli.options import ConfigOption, DataDirOption


def doctor(config: ConfigOption = None, data_dir: DataDirOption = None) -> None:
    """Check this machine's set-up, and say how to fix each fault.

    Once the service is installed, it is the service's settings and data that are checked.
    """
    from pegboard.devices.checks import Verdict
    from pegboard.setup.build import Build
    from pegboard.setup.doctor.checks import run_checks
    from pegboard.setup.doctor.context import Context
    from pegboard.setup.machine import Machine
    from pegboard.setup.service import find_places

    machine = Machine()
    places = find_places(machine, config, data_dir)
    faults = 0
    for name, finding in run_checks(Context(machine, places, Build(places.load(machine)))):
        typer.echo(f"{finding.verdict:<6} {name:<15} {finding.text}")
        if finding.verdict is Verdict.FAULT:
            typer.echo(f"{'':<22} Fix: {finding.fix}")
            faults += 1
    typer.echo(f"\n{faults or 'No'} fault{'' if faults == 1 else 's'} found.")
    if faults:
        raise typer.Exit(1)
