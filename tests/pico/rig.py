"""The emulated Pico in place of the simulated one, under the real driver or a whole board.

The two move in lockstep, a millisecond at a time, and the host's work takes no time. So the load
on the machine changes no result.
"""

from functools import partial
from random import Random
from unittest.mock import patch

from pegboard.devices.pico.finding import open_serial
from pegboard_sim.rig import Rig
from pegboard_sim.switches import Switches
from tests.controller.devices.bench import Bench
from tests.pico.emulator import BUZZER_PIN
from tests.support.board import PlayedBoard

# The checks compare what a driver was given with the bytes on the wire.
AS_GIVEN = 'leds.colour_order = "rgb"\n'
BUZZER = f"buzzer.pin = {BUZZER_PIN}\n"


class EmulatedPort:
    """Breaks when the Pico restarts, as a real port does."""

    def __init__(self, pico, _name, _wake):
        self._pico = pico
        self._resets = pico.resets if pico.is_connected else None
        pico.read()

    def read(self):
        if self._resets != self._pico.resets:
            raise OSError("device disconnected")
        return self._pico.read()

    def write(self, data):
        if self._resets == self._pico.resets:
            self._pico.write(data)

    def close(self, linger=False):
        self._resets = None


class EmulatedRig(Rig):
    def __init__(self, emulator, settings, clock, *others):
        super().__init__(settings, clock, *others)
        clock.now_ms = self._now_ms = round(emulator.now_ms)
        self._emulator = emulator
        self.pico.unplug()
        self.switches = Switches(settings.buttons, self._move_switch, clock, Random(1))
        self.host.stand_ins[open_serial] = partial(EmulatedPort, emulator)

    def poll(self, now_ms):
        self.switches.poll(now_ms)
        self._now_ms = now_ms
        while self._emulator.now_ms < now_ms - 0.001:
            self._emulator.run(now_ms - self._emulator.now_ms)

    def deadline(self):
        return self._now_ms + 1

    def _move_switch(self, pin, closed, at_ms):
        self._emulator.move_switches([(at_ms, pin, closed)])


def bench_on(pico, settings=""):
    """The real driver, which has just been opened."""
    with patch("tests.controller.devices.bench.Rig", partial(EmulatedRig, pico)):
        return Bench("serial", AS_GIVEN + settings).open()


def linked_bench_on(pico, settings=""):
    bench = bench_on(pico, settings)
    wait_until(bench, lambda: pico.frames and bench.driver.counters["link_connections"])
    bench.take()
    return bench


def board_on(pico, settings=""):
    """A whole board, once its first picture is on the LEDs."""
    with patch("pegboard_sim.simulation.Rig", partial(EmulatedRig, pico)):
        board = PlayedBoard(f'leds.driver = "serial"\n{AS_GIVEN}{settings}')
    wait_until(board, lambda: pico.frames and any(pico.frames[-1].strip))
    return board


def wait_until(host, condition, within_ms=10_000):
    for _ in range(within_ms):
        if condition():
            return
        host.wait(1)
    raise AssertionError(f"it did not happen within {within_ms} ms")


def stall(host, ms):
    """Lets time pass for the Pico and the switches, but not for the host."""
    host.clock.now_ms += ms
    host.rig.poll(host.clock.now_ms)


def random_strip(random, leds=256):
    return tuple(random.getrandbits(24) for _ in range(leds))


def send_frames(bench, ms):
    """Keeps the link full of whole frames for that long."""
    random = Random(bench.clock.now_ms)
    for _ in range(ms // 5):
        bench.driver.show(random_strip(random))
        bench.wait(5)
