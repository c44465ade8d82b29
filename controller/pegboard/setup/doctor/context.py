"""The input of each check, `Context`, and its output, `Finding`."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from pegboard.config import LedDriver
from pegboard.drivers.pi_models import chosen_driver
from pegboard.setup import service
from pegboard.setup.boot_config import BootConfig, boot_directory
from pegboard.setup.build import Build
from pegboard.setup.machine import Account, Machine

INSTALL = "sudo pegboard install"


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warn"
    FAULT = "FAULT"
    SKIPPED = "skip"


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    text: str
    fix: str = ""


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def fault(problem: str, fix: str) -> Finding:
    return Finding(Verdict.FAULT, problem, fix)


def warning(text: str) -> Finding:
    """A finding that may be intended, and so does not count as a fault."""
    return Finding(Verdict.WARNING, text)


def skipped(why: str) -> Finding:
    return Finding(Verdict.SKIPPED, why)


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
    def driver(self) -> LedDriver:
        return chosen_driver(self.build.settings.leds, self.machine)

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
        return f"{self.boot_directory}/cmdline.txt"

    @cached_property
    def boot(self) -> BootConfig:
        return BootConfig.of(self.config_txt, self.model, self.machine.read)

    def library_fix(self, name: str) -> str:
        """How to get a library into the environment that is running."""
        if self.places.is_service:
            return "Run sudo sh controller/install.sh in the checkout."
        pip = f"{self.machine.python} -m pip install --upgrade {name}"
        return f"Run sudo apt install gcc python3-dev, then {pip}."

    def denies_write(self, group: str, path: str) -> bool:
        """Whether the file exists and the group's members may not write to it."""
        owner, _, mode = (self.machine.output("stat", "-Lc", "%G %A", path) or "").partition(" ")
        return bool(mode) and mode[8] != "w" and (owner, mode[5]) != (group, "w")
