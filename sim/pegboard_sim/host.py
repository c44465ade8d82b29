"""A simulated Raspberry Pi's system files and programs."""

import errno
import os
from collections.abc import Callable
from subprocess import CompletedProcess
from typing import Any, TypeVar, cast

from pegboard.devices.host import Host
from pegboard.errors import Failure
from pegboard_sim.buzzer import PwmChip

_Opener = TypeVar("_Opener", bound=Callable[..., Any])

PI_4_FILES = {
    "/proc/device-tree/model": "Raspberry Pi 4 Model B Rev 1.4\0",
    "/proc/cpuinfo": "Revision\t: c03114\n",
    "/sys/module/spidev/parameters/bufsiz": "32768\n",
}


class SimulatedHost(Host):
    """Runs nothing. The only program that it has is `systemctl poweroff`."""

    def __init__(self) -> None:
        self.files = dict(PI_4_FILES)
        self.stand_ins: dict[Callable[..., Any], Callable[..., Any]] = {}
        self.pwm: PwmChip | None = None
        self.may_power_off = True
        self.powered_off = False
        self.on_power_off: Callable[[], None] = lambda: None

    def use(self, real: _Opener) -> _Opener:
        """Gives a twin's stand-in, and never the real thing."""
        if real not in self.stand_ins:
            raise Failure("The simulated board is not wired for a device that the settings choose.")
        return cast(_Opener, self.stand_ins[real])

    def read(self, path: str) -> str | None:
        return self._all_files().get(path)

    def entries(self, folder: str) -> list[str]:
        inside = (path for path in self._all_files() if path.startswith(f"{folder}/"))
        return sorted({path[len(folder) :].split("/")[1] for path in inside})

    def write_attribute(self, path: str, text: str) -> None:
        if self.pwm is None:
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
        self.pwm.write(path, text)

    def run(self, *command: str, timeout: float = 30) -> CompletedProcess[str]:
        if command[:2] != ("systemctl", "poweroff"):
            return CompletedProcess(command, 127, "", f"{command[0]}: No such file or directory")
        if not self.may_power_off:
            return CompletedProcess(command, 1, "", "Interactive authentication required.\n")
        self.powered_off = True
        self.on_power_off()
        return CompletedProcess(command, 0, "", "")

    def _all_files(self) -> dict[str, str]:
        return self.files | (self.pwm.files if self.pwm else {})
