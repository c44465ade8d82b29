"""The simulated bench: everything below the drivers, wired as the settings say."""

from datetime import date, datetime
from functools import partial
from random import Random
from typing import TYPE_CHECKING, TypeVar

from pegboard.config import Settings
from pegboard.devices.base import Clock, earliest
from pegboard.devices.hardware import Hardware, local_time
from pegboard_sim.buzzer import Buzzer
from pegboard_sim.host import SimulatedHost
from pegboard_sim.panel import Panel
from pegboard_sim.pins import Pins
from pegboard_sim.strip import StripConditions
from pegboard_sim.twins.base import Bench, Twin
from pegboard_sim.twins.gpio import GpioTwin
from pegboard_sim.twins.registry import TWINS

if TYPE_CHECKING:
    from pegboard_sim.pico.pico import Pico

_T = TypeVar("_T", bound=Twin)


class Rig:
    """A simulated Pi, with the twin of each device that the settings choose.

    Whoever keeps time polls this at its deadline, and before each poll of the board. To simulate a
    miswired board, give the rig other settings than the board.
    """

    def __init__(
        self, settings: Settings, clock: Clock, seed: int | None = None, today: date | None = None
    ) -> None:
        self.host, self.panel, self.buzzer = SimulatedHost(), Panel(settings.leds), Buzzer(clock)
        self.strip_conditions = StripConditions()
        self.wall_clock = partial(_time_on, today) if today else local_time
        self.hardware = Hardware(self.host, clock, lambda: self.wall_clock())
        bench = Bench(
            self.host, clock, Random(seed), self.panel, self.buzzer, self.strip_conditions
        )
        self._twins = [TWINS[device.name](bench, device.roles) for device in settings.devices]
        (self.switches,) = (twin.controls for twin in self._twins if twin.controls)

    def twin(self, kind: type[_T]) -> _T:
        """The twin of this kind, which the settings must have chosen."""
        (found,) = (twin for twin in self._twins if isinstance(twin, kind))
        return found

    @property
    def pins(self) -> Pins:
        return self.twin(GpioTwin).pins

    @property
    def pico(self) -> "Pico":
        from pegboard_sim.twins.pico import PicoTwin

        return self.twin(PicoTwin).pico

    def poll(self, now_ms: int) -> None:
        self.switches.poll(now_ms)
        for twin in self._twins:
            twin.poll(now_ms)

    def deadline(self) -> int | None:
        return earliest(self.switches.deadline(), *[twin.deadline() for twin in self._twins])


def _time_on(day: date) -> datetime:
    """The time of day, on a date that stands still."""
    return datetime.combine(day, local_time().timetz())
