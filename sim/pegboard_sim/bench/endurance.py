"""Whether memory stays flat under endless random presses, on virtual time."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from pegboard.config import Settings
from pegboard.engine import LEVELS
from pegboard.play.choices import Mode
from pegboard.play.controls import KIT, Control
from pegboard.play.events import NewGame
from pegboard.store.database import Database
from pegboard_sim.bench import processes
from pegboard_sim.bench.figure import Figure
from pegboard_sim.simulation import Simulation

# Mostly buttons that get on with a game. The menu is rare, as it swallows the presses after it.
_BUTTONS = [*KIT, *[Control.OK, Control.COLOUR1, Control.COLOUR2, Control.COLOUR3] * 10]
_STEPS_A_GAME = 250


def run(full: bool) -> Iterator[Figure]:
    if not processes.can_be_measured("endurance"):
        return
    steps, random = 1_000_000 if full else 30_000, Random(1)
    with (
        TemporaryDirectory() as directory,
        closing(Simulation(Settings(), storage=Database(Path(directory)), seed=1)) as simulation,
    ):
        _mash(simulation, random, steps // 2)
        halfway = processes.megabytes("VmRSS")
        _mash(simulation, random, steps // 2)
        growth = processes.megabytes("VmRSS") / halfway
    yield Figure(f"memory after {steps:,} presses, against halfway", growth, "x", at_most=1.05)


def _mash(simulation: Simulation, random: Random, steps: int) -> None:
    for step in range(steps):
        if step % _STEPS_A_GAME == 0:
            level, mode = random.choice(list(LEVELS.values())), random.choice(list(Mode))
            simulation.board.handle(NewGame(level, mode))
        simulation.press(random.choice(_BUTTONS), random.choice([30] * 30 + [650]), 25)
