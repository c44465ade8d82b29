"""What a device's simulated twin is.

A twin plays the real part for the real driver, and refuses what the part refuses. It puts a
stand-in in `bench.host.stand_ins` for each function that its device passes to `Host.use`.
"""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, NamedTuple, Protocol

from pegboard.devices.base import Clock, Roles
from pegboard.play.controls import Control
from pegboard_sim.buzzer import Buzzer
from pegboard_sim.host import SimulatedHost
from pegboard_sim.panel import Panel
from pegboard_sim.strip import StripConditions


class Bench(NamedTuple):
    """What the twins share. A display lights `panel`, and a sounder sets `buzzer`."""

    host: SimulatedHost
    clock: Clock
    random: Random
    panel: Panel
    buzzer: Buzzer
    strip_conditions: StripConditions


class Controls(Protocol):
    """The buttons and the knob, as a hand works them."""

    @property
    def pins(self) -> Mapping[Control, Any]: ...

    def move(self, control: Control, down: bool) -> None:
        """Raises `InputError` if there is no such button."""

    def turn(self, clicks: int) -> None: ...

    def deadline(self) -> int | None:
        """When a contact will next move, if any is still moving."""

    def poll(self, now_ms: int) -> None: ...


class Twin:
    plays: ClassVar[tuple[str, ...]]
    """The names of its devices."""
    spare_encoder: ClassVar[tuple[int, int] | None] = None
    """Pins for an encoder that the build lacks."""
    spare_piezo_pins: ClassVar[tuple[int, ...]] = ()
    """Pins for a piezo that the build lacks, the best first."""

    def __init__(self, bench: Bench, roles: Roles) -> None:
        self.controls: Controls | None = None
        """Set by a twin that has the buttons."""

    def poll(self, now_ms: int) -> None:
        """Does what is due, for a part that acts by itself."""

    def deadline(self) -> int | None:
        return None
