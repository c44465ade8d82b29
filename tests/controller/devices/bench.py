"""A driver on the simulated rig, on virtual time, with no game above it."""

from random import Random

from pegboard.config import parse_settings
from pegboard.devices.assembly import Drivers
from pegboard.devices.base import earliest
from pegboard.devices.gpio.device import open_pins
from pegboard.devices.spi import open_spi
from pegboard.devices.ws281x import open_strip
from pegboard.play.controls import Control
from pegboard_sim.clock import VirtualClock
from pegboard_sim.rig import Rig

DRIVERS = ("ws281x", "spi", "serial")
_OPENERS = {"pins": open_pins, "open_spi": open_spi, "open_strip": open_strip}


class Bench:
    def __init__(self, driver="auto", settings="", seed=1):
        self.settings = parse_settings(f'leds.driver = "{driver}"\n{settings}')
        self.clock = VirtualClock()
        self.rig = Rig(self.settings, self.clock, seed)
        self.polls = 0
        self._inputs = []
        self._woken = False

    @property
    def pico(self):
        return self.rig.pico

    def open(self, **parts):
        """`parts` take the place of the rig's own."""
        self.rig.host.stand_ins |= {_OPENERS[name]: part for name, part in parts.items()}
        self.driver = Drivers(self.settings.devices, self.rig.hardware, self.wake)
        self._woken = True
        self.wait(0)
        return self

    def start(self, **parts):
        """Opens the driver, and sets aside what it found at power-on."""
        self.open(**parts).take()
        return self

    def wake(self):
        self._woken = True

    def wait(self, ms):
        end = self.clock.now_ms + ms
        self._woken |= self.rig.deadline() == self.clock.now_ms
        self._settle()
        while (due := self._deadline()) is not None and due <= end:
            self.clock.now_ms, self._woken = due, True
            self._settle()
        self.clock.now_ms = end

    def take(self):
        taken, self._inputs = self._inputs, []
        return taken

    def move(self, control, down):
        self.rig.switches.move(Control(control), down)
        self.wait(0)

    def tap(self, control, down_ms=60, quiet_ms=100):
        self.move(control, True)
        self.wait(down_ms)
        self.move(control, False)
        self.wait(quiet_ms)

    def show(self, pixels):
        panel = self.settings.leds.panel_map
        values = dict(zip(panel.leds, pixels, strict=True))
        self.driver.show([values.get(led, 0) for led in range(panel.length)])
        self.wait(0)

    def picture(self, seed):
        random, leds = Random(seed), self.settings.leds
        return [random.getrandbits(24) for _ in range(leds.width * leds.height)]

    @property
    def pixels(self):
        return self.rig.panel.pixels

    @property
    def faults(self):
        return [str(fault.word) for fault in self.driver.faults]

    def _deadline(self):
        due = earliest(self.rig.deadline(), self.driver.deadline())
        assert due is None or due > self.clock.now_ms, "a deadline does not move forward"
        return due

    def _settle(self):
        for _ in range(10):
            if not self._woken:
                return
            self._woken = False
            self.polls += 1
            self.rig.poll(self.clock.now_ms)
            self._inputs += self.driver.poll(self.clock.now_ms)
        raise AssertionError("the driver keeps waking while time stands still")
