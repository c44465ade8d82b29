"""The real `pegboard flash` and mpremote, through a pty. These alone run on the real clock."""

import os
import select
import subprocess
import sys
from pathlib import Path
from threading import Event, Thread

from tests.firmware.real import FIRMWARE, raw_pty
from tests.pico.emulator import MICROPYTHON
from tests.pico.rig import bench_on, linked_bench_on, wait_until

PEGBOARD = Path(sys.executable).with_name("pegboard")


class Device(Thread):
    """Runs the Pico behind a path, which goes away while it restarts, as /dev/ttyACM0 does."""

    def __init__(self, pico, path, pulled_after_bytes):
        super().__init__()
        self.done = Event()
        self._pico, self._path, self._bytes_left = pico, path, pulled_after_bytes

    def run(self):
        while self._is_plugged_in():
            self._pico.run(5)
            if self._pico.is_connected:
                self._serve_until_restart()

    def _is_plugged_in(self):
        return self._bytes_left > 0 and not self.done.is_set()

    def _serve_until_restart(self):
        pico, resets = self._pico, self._pico.resets
        pico_end, host_end, name = raw_pty()
        self._path.symlink_to(name)
        while self._is_plugged_in() and pico.resets == resets:
            if select.select([pico_end], [], [], 0.001)[0]:
                data = os.read(pico_end, 4096)
                self._bytes_left -= len(data)
                pico.write(data)
            pico.run(3)
            os.write(pico_end, pico.read())
        self._path.unlink()
        os.close(pico_end)
        os.close(host_end)


def flash(pico, folder, pulled_after_bytes=sys.maxsize):
    """Gives the finished command, and an image of the Pico's flash afterwards."""
    path = folder / "ttyACM0"
    device = Device(pico, path, pulled_after_bytes)
    device.start()
    try:
        while not path.exists() and device.is_alive():
            device.join(0.01)
        command = [PEGBOARD, "flash", "--port", path]
        done = subprocess.run(command, capture_output=True, text=True)
    finally:
        device.done.set()
        device.join()
    pico.save(folder / "flash.bin")
    return done, folder / "flash.bin"


def names_on(pico, folder):
    return pico.execute(f"import os; print(*sorted(os.listdir({folder!r})))").split()


def test_a_new_pico_is_flashed_and_then_again_with_its_watchdog_running(plug_in, tmp_path):
    first, image = flash(plug_in(MICROPYTHON), tmp_path)
    assert (first.returncode, first.stderr) == (0, "")
    pico = plug_in(image)
    linked_bench_on(pico)

    second, image = flash(pico, tmp_path)

    assert (second.returncode, second.stderr) == (0, "")
    pico = plug_in(image)
    assert linked_bench_on(pico).faults == []
    pico.enter_raw_repl()
    assert names_on(pico, "/") == ["main.py", "pegboard-b"]
    sources = sorted(path.name for path in FIRMWARE.glob("pegboard_firmware/*.py"))
    assert names_on(pico, "/pegboard-b/pegboard_firmware") == sources


def test_a_pulled_cable_leaves_the_old_firmware_and_the_next_flash_replaces_it(
    plug_in, old_image, tmp_path
):
    cut, image = flash(plug_in(old_image), tmp_path, pulled_after_bytes=15_000)
    assert cut.returncode == 1
    assert "The copy failed" in cut.stderr
    bench = bench_on(pico := plug_in(image))
    wait_until(bench, lambda: bench.faults)
    assert "protocol 1" in str(bench.driver.faults[0])

    whole, image = flash(pico, tmp_path)

    assert (whole.returncode, whole.stderr) == (0, "")
    pico = plug_in(image)
    assert linked_bench_on(pico).faults == []
    pico.enter_raw_repl()
    assert names_on(pico, "/") == ["main.py", "pegboard-a"]
