"""What each check is given: the machine, and the build that it should run."""

from dataclasses import dataclass
from functools import cached_property

from pegboard.devices.base import Device
from pegboard.devices.checks import INSTALL, REBOOT
from pegboard.setup import service
from pegboard.setup.boot_config import BootConfig, boot_directory, cmdline_file
from pegboard.setup.build import Build
from pegboard.setup.machine import Account, Machine

OR_INSTALL = f"or run {INSTALL}. Then reboot."


@dataclass(frozen=True)
class Context:
    """A machine and the build that it should run, with what several checks need to know."""

    machine: Machine
    places: service.Places
    build: Build

    @cached_property
    def model(self) -> str:
        return self.machine.model or ""

    @cached_property
    def devices(self) -> list[Device]:
        """The devices that would do the work on this machine."""
        return [device.on(self.machine) for device in self.build.settings.devices]

    @property
    def settings_file(self) -> str:
        return str(self.places.settings_file)

    @property
    def is_for_service(self) -> bool:
        return self.places.is_service

    @cached_property
    def me(self) -> Account | None:
        return self.machine.account()

    @cached_property
    def service_state(self) -> str:
        return service.state(self.machine)

    @property
    def service_runs(self) -> bool:
        return self.service_state in ("active", "activating")

    @cached_property
    def boot_directory(self) -> str:
        return boot_directory(self.machine)

    @property
    def config_txt(self) -> str:
        return f"{self.boot_directory}/config.txt"

    @property
    def cmdline_txt(self) -> str:
        return cmdline_file(self.machine, self.boot)

    @cached_property
    def boot(self) -> BootConfig:
        return BootConfig.of(self.config_txt, self.model, self.machine.read)

    @property
    def user_name(self) -> str:
        return self.me.name if self.me else "$USER"

    def is_in_group(self, group: str) -> bool:
        return self.me is not None and (self.me.is_root or group in self.me.groups)

    def has_file(self, path: str) -> bool:
        return self.machine.has(path)

    def has_library(self, module: str) -> bool:
        return self.machine.has_module(module)

    def config_fix(self, *lines: str) -> str:
        added = " and ".join(lines)
        return f"Add {added} at the end of {self.config_txt}, under [all], {OR_INSTALL}"

    def overlay_fix(self, name: str) -> str:
        file = f"{self.boot.value('overlay_prefix') or 'overlays/'}{name}.dtbo"
        if not self.machine.has(self.boot.os_file(file, self.boot_directory, self.machine.has)):
            return f"This kernel is too old for it. Run sudo apt full-upgrade, then {INSTALL}."
        present = set(map(str, self.boot.overlays))
        missing = [line for line in self.build.overlays if line not in present]
        return self.config_fix(*missing) if missing else REBOOT

    def library_fix(self, name: str) -> str:
        if self.places.is_service:
            return "Run sudo sh controller/install.sh in the checkout."
        pip = f"{self.machine.python} -m pip install --upgrade {name}"
        return f"Run sudo apt install gcc python3-dev, then {pip}."

    def denies_write(self, group: str, path: str) -> bool:
        owner, _, mode = (self.machine.output("stat", "-Lc", "%G %A", path) or "").partition(" ")
        return bool(mode) and mode[8] != "w" and (owner, mode[5]) != (group, "w")
