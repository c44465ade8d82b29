"""A simulated Pico on USB, with whatever is wired to it."""

from pegboard.devices.base import Roles
from pegboard.devices.pico.device import PICO
from pegboard.devices.pico.finding import open_serial
from pegboard_sim.pico.pico import Pico
from pegboard_sim.switches import Switches
from pegboard_sim.twins.base import Bench, Twin


class PicoTwin(Twin):
    plays = ("serial",)
    spare_encoder = (26, 27)
    spare_piezo_pins = (21, *PICO.pins)

    def __init__(self, bench: Bench, roles: Roles) -> None:
        super().__init__(bench, roles)
        buttons, led_pin = roles.buttons, roles.leds.pin if roles.leds else None
        closed_level = int(bool(buttons and buttons.is_active_high))
        self.pico = Pico(bench.panel, led_pin, bench.strip_conditions, bench.clock, closed_level)
        if buttons:
            self.controls = Switches(buttons, self.pico.switch, bench.clock, bench.random)
        if roles.buzzer:
            self.pico.buzzers[roles.buzzer.pin] = bench.buzzer.set
        bench.host.stand_ins[open_serial] = self.pico.cable.open

    def poll(self, now_ms: int) -> None:
        self.pico.poll(now_ms)

    def deadline(self) -> int | None:
        return self.pico.deadline()
