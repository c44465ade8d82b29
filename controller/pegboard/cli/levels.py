"""`pegboard levels`."""

from typing import Annotated

import typer

from pegboard.cli.options import ConfigOption, read_settings
from pegboard.engine import KeyRule
from pegboard.errors import printable


def levels(
    config: ConfigOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the levels, your own included."""
    import json
    from dataclasses import asdict

    from rich.console import Console
    from rich.table import Column, Table

    from pegboard.view.status import LevelView

    settings = read_settings(config)
    found, build = settings.all_levels, settings.play_config
    reasons = {level: reason for level in found if (reason := build.why_not(level))}
    if as_json:
        views = [(asdict(LevelView.of(level)), reasons.get(level)) for level in found]
        print(json.dumps([view | {"why_not": why} if why else view for view, why in views]))
        return
    figures = (Column(name, justify="right") for name in ("Pegs", "Colours", "Rows", "Repeats"))
    codes = Column("Codes", justify="right")
    table = Table(Column("Level", overflow="fold"), *figures, "Empty holes", codes, box=None)
    for level in found:
        sizes = map(str, (level.pegs, level.colours, level.rows, level.max_repeats))
        name = printable(level.id) + " *" * (level in reasons)
        table.add_row(name, *sizes, level.empty_holes, f"{level.code_count:,}")
    Console(markup=False, emoji=False, highlight=False).print(table)
    if per_hole := [printable(level.id) for level in found if level.keys is KeyRule.PER_HOLE]:
        print(f"Keys are per hole on {', '.join(per_hole)}.")
    for level, reason in reasons.items():
        print(f"* This build cannot play {printable(level.id)}: {reason}.")
