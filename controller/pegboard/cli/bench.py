"""`pegboard bench`."""

from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

import typer

from pegboard.errors import Failure

if TYPE_CHECKING:
    from pegboard_sim.bench.figure import Figure


class Benchmark(StrEnum):
    """The benchmarks. Each is the name of a module in `pegboard_sim.bench`."""

    LATENCY = auto()
    DISPLAYS = auto()
    FOOTPRINT = auto()
    SCALING = auto()
    ENDURANCE = auto()
    SOLVER = auto()


def bench(
    names: Annotated[
        list[Benchmark] | None, typer.Argument(help="Which to run; all, unless named.")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Take long, for firmer figures.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Exit 1 if a target is missed.")] = False,
) -> None:
    """Measure speed, memory and the solver's strength, on simulated hardware."""
    import platform
    from importlib import import_module

    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    missed = 0
    for name in names or Benchmark:
        print(f"\n{name}", flush=True)
        for figure in import_module(f"pegboard_sim.bench.{name}").run(full):
            print(_line(figure), flush=True)
            missed += not figure.holds
    if missed and check:
        raise Failure(f"Missed {missed} of the targets. Is the machine busy with other work?")


def _line(figure: "Figure") -> str:
    bounds = (("at most", figure.at_most), ("at least", figure.at_least))
    target = " and ".join(f"{word} {bound:,}" for word, bound in bounds if bound is not None)
    verdict = f"({target}: {'met' if figure.holds else 'MISSED'})" if target else ""
    value = f"{figure.value:,}" if isinstance(figure.value, int) else f"{figure.value:,.3f}"
    return f"  {figure.name:<64}{value:>10} {figure.unit} {verdict}".rstrip()
