"""Switches on a simulated Pi's pins."""

from pegboard.devices.base import Roles
from pegboard.devices.gpio.device import open_pins
from pegboard_sim.pins import Pins
from pegboard_sim.switches import Switches
from pegboard_sim.twins.base import Bench, Twin


class GpioTwin(Twin):
    plays = ("gpio",)
    # The HAT EEPROM's pins, which no settings can name.
    spare_encoder = (0, 1)

    def __init__(self, bench: Bench, roles: Roles) -> None:
        self.pins = Pins(roles.buttons.is_active_high)
        self.controls = switches = Switches(
            roles.buttons, self.pins.switch, bench.clock, bench.random
        )
        self.pins.catch_up = lambda: switches.poll(bench.clock())
        bench.host.stand_ins[open_pins] = lambda: self.pins

    def deadline(self) -> int | None:
        return self.pins.edge_ms if self.pins.queued else None
