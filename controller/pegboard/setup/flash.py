"""Puts the firmware on a Pico that runs MicroPython, through mpremote.

The new firmware is copied beside the old, and checked. The Pico's main.py names the folder to run,
and one rename replaces it. So a failed flash leaves either the old firmware or the new.
"""

import subprocess
import sys
import time
from binascii import crc32
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from subprocess import CompletedProcess

import pegboard_firmware
from pegboard.devices.pico.finding import AUTO, connect, pico_ports
from pegboard.devices.pico.probe import firmware_version
from pegboard.errors import Failure, InputError
from pegboard_firmware.messages import VERSION

_SOURCES = Path(pegboard_firmware.__file__).parent
_GET_MICROPYTHON = (
    "Hold BOOTSEL while you plug the Pico in, and copy the .uf2 file for its model from "
    "micropython.org/download to the drive that appears. A Pico 2 has its own, from 1.24 on."
)
_FREE_THE_PORT = "If the board is running, stop it first: sudo systemctl stop pegboard."
_RESTART_POLLS, _POLL_SECONDS = 40, 0.5
_MPREMOTE_SECONDS, _ANSWER_SECONDS = 180, 30

# These three run on the Pico. The last uses the names that the second has defined.
_ASK_FOR_DMA = """
try:
    from rp2 import DMA
    print("has DMA")
except ImportError:
    print("lacks DMA")
"""
_NEW_PACKAGE = "pegboard-new/pegboard_firmware"
_MAKE_ROOM = f"""
import binascii, os, sys
def remove(path):
    if os.stat(path)[0] & 0x4000:
        for name in os.listdir(path):
            remove(path + "/" + name)
        os.rmdir(path)
    else:
        os.remove(path)
def remove_any(*names):
    for name in set(names) & set(os.listdir()):
        remove(name)
remove_any("pegboard-new")
os.mkdir("pegboard-new")
os.mkdir("{_NEW_PACKAGE}")
"""
_CHECK_AND_SWITCH = f"""
for name, checksum in checksums.items():
    with open("{_NEW_PACKAGE}/" + name, "rb") as file:
        source = file.read()
    if binascii.crc32(source) != checksum:
        raise OSError(name + " was damaged on its way")
    compile(source, name, "exec")
    print("checked", name)
names, old_main = os.listdir(), ""
if "main.py" in names:
    with open("main.py", "rb") as file:
        old_main = str(file.read(1024))
old, new = "pegboard-b", "pegboard-a"
if new in old_main:
    old, new = new, old
remove_any(new)
os.rename("pegboard-new", new)
with open("main.py.new", "w") as file:
    file.write('import sys\\nsys.path.insert(0, "%s")\\nimport pegboard_firmware.main\\n' % new)
if old_main and "pegboard_firmware" not in old_main:
    backup = "main.py.bak"
    while backup in names:
        backup += ".bak"
    os.rename("main.py", backup)
    print("The Pico's own main.py is now", backup + ".")
os.rename("main.py.new", "main.py")
remove_any(old, "pegboard_firmware")
"""


def run_mpremote(*arguments: str) -> CompletedProcess[str]:
    command = (sys.executable, "-m", "mpremote", *arguments)
    try:
        return subprocess.run(
            command, capture_output=True, errors="replace", timeout=_MPREMOTE_SECONDS, check=False
        )
    except subprocess.TimeoutExpired as expired:
        return CompletedProcess(command, 1, "", f"mpremote took over {expired.timeout:.0f} s")


@dataclass(frozen=True, slots=True)
class Flasher:
    """Flashes the Pico on `port`, which is a device, or "auto" for the only one on USB."""

    port: str
    say: Callable[[str], None]
    run: Callable[..., CompletedProcess[str]] = run_mpremote
    find: Callable[[], list[str]] = pico_ports
    sleep: Callable[[float], None] = time.sleep

    def flash(self) -> None:
        if find_spec("mpremote") is None:
            fix = f"Run {sys.executable} -m pip install mpremote."
            raise Failure(f"mpremote is not installed. {fix}")
        device = self._free_device()
        self.say(f"Restarting the Pico on {device}.")
        self._check_and_restart(device)
        device = self._await_restart()
        self.say("Copying the firmware.")
        self._copy_and_restart(device)
        self._confirm(self._await_restart())
        self.say('The firmware answers. Set leds.driver = "serial", then run pegboard run.')

    def _free_device(self) -> str:
        devices = self.find() if self.port.casefold() == AUTO else [self.port]
        if not devices:
            raise Failure(f"No Pico with MicroPython is on USB. {_GET_MICROPYTHON}")
        if len(devices) > 1:
            raise InputError(f"There are Picos on {' and '.join(devices)}. Name one with --port.")
        try:
            with connect(devices[0]) as port:
                # Firmware that waits for the end of a line can miss a Ctrl-C.
                port.write(b"\n")
        except OSError as error:
            fix = _FREE_THE_PORT if "in use" in str(error) else "Run pegboard doctor."
            raise Failure(f"{error}. {fix}") from None
        return devices[0]

    def _check_and_restart(self, device: str) -> None:
        """Checks MicroPython, and restarts it to stop the watchdog before the long copy."""
        # The port may vanish under mpremote as the Pico restarts, so its status says little.
        done = self._mpremote(device, "exec", _ASK_FOR_DMA, "+", "reset")
        if "lacks DMA" in done.stdout:
            raise Failure(f"The firmware needs MicroPython 1.22 or later. {_GET_MICROPYTHON}")
        if "has DMA" not in done.stdout:
            raise Failure(
                f"MicroPython does not answer on {device} ({_error_line(done)}). Replug it."
            )

    def _await_restart(self) -> str:
        is_taken = False
        for _ in range(_RESTART_POLLS):
            self.sleep(_POLL_SECONDS)
            try:
                return self._free_device()
            except Failure as failure:
                is_taken = _FREE_THE_PORT in str(failure)
        if is_taken:
            raise Failure(f"Another program took the Pico as it restarted. {_FREE_THE_PORT}")
        raise Failure("The Pico did not come back after its restart. Replug it and try again.")

    def _copy_and_restart(self, device: str) -> None:
        sources = sorted(_SOURCES.glob("*.py"))
        checksums = {path.name: crc32(path.read_bytes()) for path in sources}
        done = self._mpremote(
            device,
            *("exec", _MAKE_ROOM, "+"),
            *("cp", *map(str, sources), f":{_NEW_PACKAGE}/", "+"),
            *("exec", f"checksums = {checksums}{_CHECK_AND_SWITCH}"),
        )
        for line in done.stdout.splitlines():
            if line.startswith("The Pico's own"):
                self.say(line)
        self._mpremote(device, "reset")
        if done.returncode:
            fix = "Any firmware that the Pico had still works. Replug it and try again."
            raise Failure(f"The copy failed ({_error_line(done)}). {fix}")

    def _confirm(self, device: str) -> None:
        with suppress(OSError):
            if firmware_version(device, _ANSWER_SECONDS) == VERSION:
                return
        raise Failure(
            f"The firmware is copied, but does not answer. Run mpremote connect {device} repl, "
            "and press Ctrl-D to see why."
        )

    def _mpremote(self, device: str, *commands: str) -> CompletedProcess[str]:
        # With `resume` there is no soft reset, which would run a boot.py of the owner's again.
        return self.run("connect", f"port:{device}", "resume", *commands)


def _error_line(done: CompletedProcess[str]) -> str:
    lines = (done.stderr.strip() or done.stdout.strip()).splitlines()
    return lines[-1] if lines else f"mpremote exited with {done.returncode}"
