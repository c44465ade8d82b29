"""`pegboard install`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pegboard.cli.options import PresetOption, WledOption, read_preset
from pegboard.errors import Failure, InputError

if TYPE_CHECKING:
    from pegboard.setup.install.plan import Plan
    from pegboard.setup.machine import Machine


def install(
    config: Annotated[
        Path | None,
        typer.Option(
            "--config",
            metavar="FILE",
            help="Settings to copy for the service.",
            show_default="the service's, or else yours",
        ),
    ] = None,
    preset: PresetOption = None,
    wled: WledOption = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print every step and file, and change nothing.")
    ] = False,
    undo: Annotated[
        bool, typer.Option("--undo", help="Remove the service. Settings and games are kept.")
    ] = False,
    libraries_only: Annotated[
        bool, typer.Option("--libraries-only", help="Install the devices' libraries, and stop.")
    ] = False,
) -> None:
    """Set up the systemd service, so that the board starts at boot."""
    from pegboard.setup.install.plan import install_plan, software_plan, undo_plan
    from pegboard.setup.machine import Machine

    flags = {"--config": config, "--preset": preset, "--wled": wled}
    given = [flag for flag, value in flags.items() if value is not None]
    if undo and (given or libraries_only):
        flag = given[0] if given else "--libraries-only"
        raise InputError(f"{flag} has no meaning with --undo. Leave it out.")
    source = read_preset(preset, wled, config) or config
    machine = Machine()
    make_plan = software_plan if libraries_only else install_plan
    plan = undo_plan(machine) if undo else make_plan(machine, source)
    if dry_run:
        _describe(plan)
    else:
        _apply(plan, machine)


def _describe(plan: "Plan") -> None:
    from pegboard.setup.install.steps import Write

    for step in plan.steps:
        typer.echo(f"{step}:\n\n{step.detail}\n" if isinstance(step, Write) else step)
    typer.echo("\n".join(["", *plan.notes, "", "This was a dry run: nothing has changed."]))
    for obstacle in plan.obstacles:
        typer.echo(f"A real run would stop: {obstacle}")


def _apply(plan: "Plan", machine: "Machine") -> None:
    from pegboard.setup.install.steps import apply

    if plan.obstacles:
        raise Failure(plan.obstacles[0])
    for step in plan.steps:
        typer.echo(step)
        apply(step, machine)
    typer.echo("\n".join(["", *plan.notes]))
