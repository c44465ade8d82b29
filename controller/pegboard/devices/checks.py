"""How a device checks its machine for `pegboard doctor`. A check changes nothing."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from pegboard.devices.host import Host

REBOOT = "The boot files are right already. Run sudo reboot."
INSTALL = "sudo pegboard install"


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warn"
    FAULT = "FAULT"
    SKIPPED = "skip"


class Finding(NamedTuple):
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


class Inspection(Protocol):
    """What a check may ask about the machine, and about the service on it."""

    @property
    def machine(self) -> Host: ...

    @property
    def settings_file(self) -> str: ...

    @property
    def is_for_service(self) -> bool:
        """Whether the settings being checked are the service's."""

    @property
    def service_state(self) -> str: ...

    @property
    def service_runs(self) -> bool: ...

    @property
    def user_name(self) -> str: ...

    def is_in_group(self, group: str) -> bool:
        """Whether this user is in the group, or is root."""

    def has_file(self, path: str) -> bool: ...

    def has_library(self, module: str) -> bool: ...

    def denies_write(self, group: str, path: str) -> bool:
        """Whether the file exists and the group's members may not write to it."""

    def library_fix(self, name: str) -> str:
        """How to get a library into the environment that is running."""

    def overlay_fix(self, name: str) -> str:
        """What to do about an overlay of the build's that has had no effect."""


class Check(NamedTuple):
    """One line of `doctor`. A name fits 15 characters."""

    name: str
    run: Callable[[Inspection], Iterator[Finding]]
    stops_install: bool = False
    """Whether `install` cannot fix its faults, and should not begin."""
    fixed_by_reboot: bool = False
    """Whether a fault means that `install` needs a reboot to finish."""


def join_groups_fix(groups: Sequence[str], user: str) -> str:
    return f"Run sudo usermod -aG {','.join(groups)} {user}, and log in again."
