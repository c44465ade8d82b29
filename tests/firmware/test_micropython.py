"""The real main.py under real MicroPython, talking to the real driver through pyserial.

These run on the real clock, so they wait for what should happen and never time it.
"""

import os
import subprocess
import time
from binascii import crc32
from random import Random
from threading import Event

import pytest

from pegboard.config import parse_settings
from pegboard.devices.assembly import Drivers
from pegboard.devices.hardware import monotonic_ms, real_hardware
from pegboard.devices.pico.finding import PortOpener, connect
from pegboard.devices.pico.probe import firmware_version
from pegboard.play.controls import Control, Down, FoundDown, Turn, Up
from pegboard_firmware.lines import encode
from pegboard_firmware.messages import VERSION
from tests.firmware.noise import sound_nonsense, spoil
from tests.firmware.real import FIRMWARE, micropython, raw_pty
from tests.support.programs import require

PATIENCE_SECONDS = 30

pytestmark = pytest.mark.micropython


class RealPico:
    def __init__(self, log):
        self._log = log
        self.devices = []

    def plug_in(self):
        require("micropython")
        pico_end, self._host_end, device = raw_pty()
        switches, self._switches = os.pipe()
        with self._log.open("wb") as log:
            self._process = micropython(
                "-c",
                "import pegboard_firmware.main",
                env={"SWITCHES_FD": str(switches)},
                pass_fds=[switches],
                stdin=pico_end,
                stdout=pico_end,
                stderr=log,
            )
        os.close(pico_end)
        os.close(switches)
        self.devices = [device]

    def unplug(self):
        self.devices = []
        self._process.kill()
        self._process.wait()
        os.close(self._host_end)
        os.close(self._switches)

    def switch(self, pin, closed):
        os.write(self._switches, bytes([pin + 128 * closed]))

    def shows(self, strip):
        assert self._process.poll() is None, self._log.read_text()
        checksum = crc32(b"".join(pixel.to_bytes(3) for pixel in strip))
        return self._log.read_text().endswith(f"frame 22 {checksum}\n")


class RealHost:
    def __init__(self, pico, settings=""):
        self.inputs = []
        self._woken = Event()
        hardware = real_hardware()
        hardware.host.use = lambda _open_serial: PortOpener(lambda: pico.devices)
        settings = parse_settings(f'leds.driver = "serial"\nleds.colour_order = "rgb"\n{settings}')
        self.driver = Drivers(settings.devices, hardware, self._woken.set)

    def until(self, condition):
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < give_up_at, (self.driver.faults, self.inputs)
            self._woken.wait(0.005)
            self._woken.clear()
            self.inputs += self.driver.poll(monotonic_ms())

    def show(self, pico, strip):
        self.driver.show(strip)
        self.until(lambda: pico.shows(strip))


@pytest.fixture
def pico(tmp_path):
    pico = RealPico(tmp_path / "frames")
    pico.plug_in()
    yield pico
    pico.unplug()


def strip_of(length, seed):
    random = Random(seed)
    return [random.getrandbits(24) for _ in range(length)]


@pytest.mark.parametrize(("side", "frames"), [(16, 60), (64, 3)])
def test_frames_reach_the_leds_and_closing_darkens_them(pico, side, frames):
    host = RealHost(pico, f"leds.width = {side}\nleds.height = {side}\nleds.max_milliamps = 50000")

    for seed in range(frames):
        host.show(pico, strip_of(side * side, seed))
    host.driver.close()

    host.until(lambda: pico.shows([0] * side * side))


def test_buttons_and_the_encoder_reach_the_host(pico):
    host = RealHost(pico, "buttons.encoder = [26, 27]")
    host.until(lambda: host.inputs)

    pico.switch(17, True)
    host.until(lambda: Down(Control.OK) in host.inputs)
    pico.switch(17, False)
    host.until(lambda: Up(Control.OK) in host.inputs)
    for pin, closed in ((27, True), (26, True), (27, False), (26, False)):
        pico.switch(pin, closed)
    host.until(lambda: Turn(-1) in host.inputs)
    host.driver.close()

    edges = [each for each in host.inputs if not isinstance(each, FoundDown)]
    assert edges == [Down(Control.OK), Up(Control.OK), Turn(-1)]


def test_an_unplug_is_a_fault_and_a_replug_brings_the_picture_back(pico):
    host, strip = RealHost(pico), strip_of(256, 1)
    host.show(pico, strip_of(256, 2))

    host.driver.show(strip)
    pico.unplug()
    host.until(lambda: host.driver.faults)
    pico.plug_in()
    host.until(lambda: pico.shows(strip) and not host.driver.faults)
    host.driver.close()

    assert set(host.inputs) == {FoundDown()}


def test_more_junk_than_the_heap_would_hold_leaves_the_firmware_answering(pico):
    random = Random(1)
    with connect(pico.devices[0]) as port:
        port.write_timeout = PATIENCE_SECONDS
        for _ in range(200):
            port.write(b"#" + b"A" * 1000)
        for _ in range(1000):
            line = encode(sound_nonsense(random))
            port.write(spoil(line, random) if random.random() < 0.3 else line)
            port.read(port.in_waiting)

    assert firmware_version(pico.devices[0], PATIENCE_SECONDS) == VERSION
    host = RealHost(pico)
    host.show(pico, strip_of(256, 1))
    host.driver.close()


def test_every_module_compiles_for_the_picos_processor(tmp_path):
    for source in (FIRMWARE / "pegboard_firmware").glob("*.py"):
        command = [require("mpy-cross"), "-march=armv6m", "-o", tmp_path / "out.mpy", source]
        subprocess.run(command, check=True)
