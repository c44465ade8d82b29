"""A piezo on a simulated Pi's pin."""

from pegboard.devices.base import Roles
from pegboard.devices.needs import CHIP_SELECT_PINS, PI, SPI_PINS
from pegboard_sim.buzzer import PwmChip
from pegboard_sim.twins.base import Bench, Twin


class PiezoTwin(Twin):
    plays = ("pwm",)
    spare_piezo_pins = (*CHIP_SELECT_PINS, *(pin for pin in PI.pins if pin not in SPI_PINS))

    def __init__(self, bench: Bench, roles: Roles) -> None:
        super().__init__(bench, roles)
        bench.host.pwm = PwmChip(roles.buzzer.pin, bench.buzzer)
