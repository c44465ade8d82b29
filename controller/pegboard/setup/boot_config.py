"""Reads config.txt as a Pi's firmware does: by model, through includes, the last value winning.

An overlay stays open until the next `dtoverlay` line, which may be empty. While it is open, a
`dtparam` of a name that it has is the overlay's, and not the base device tree's.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from posixpath import dirname, join
from typing import Self

from pegboard.setup.machine import Machine

# The models that each filter lets through. The broad filters come first.
_FILTERS = {
    "pi5": r"Pi 5|Module 5",
    "pi4": r"Pi 4|Module 4",
    "pi3": r"Pi 3|Module 3",
    "pi2": r"Pi 2",
    "pi1": r"Pi Model|Module Rev",
    "pi0": r"Zero",
    "pi0w": r"Zero (2 )?W",
    "pi02": r"Zero 2",
    "pi3+": r"3 (Model . )?Plus",
    "pi400": r"Pi 400",
    "pi500": r"Pi 500",
    "cm1": r"Module Rev",
    "cm3": r"Module 3",
    "cm3+": r"Module 3 Plus",
    "cm4": r"Module 4 ",
    "cm4s": r"Module 4S",
    "cm5": r"Module 5",
}
_NO_BLUETOOTH = re.compile(r"Pi 2|Pi Model|Zero Rev|Module (Rev|3)")
_SYNONYMS = {"i2c": "i2c_arm", "i2c1": "i2c_arm"}
_OFF = ("off", "0", "false", "no", "n", "disabled")
_MAX_INCLUDE_DEPTH = 4
# The overlay on every new card has an `audio` of its own, for HDMI.
_OVERLAYS_WITH_AUDIO = "vc4-kms-v3d"

Read = Callable[[str], str | None]


def boot_directory(machine: Machine) -> str:
    is_old = machine.has("/boot/config.txt") and not machine.has("/boot/firmware/config.txt")
    return "/boot" if is_old else "/boot/firmware"


def cmdline_file(machine: Machine, config: "BootConfig") -> str:
    name = config.value("cmdline") or "cmdline.txt"
    return config.os_file(name, boot_directory(machine), machine.has)


def family(model: str) -> str | None:
    """The broadest filter that lets this model through, such as "pi4" for a Pi 400."""
    return next((name for name, models in _FILTERS.items() if re.search(models, model)), None)


def is_on(value: str) -> bool:
    return value.lower() not in _OFF


@dataclass(frozen=True, slots=True)
class Line:
    """One `key=value` of a boot file, with its file and line number."""

    file: str
    number: int
    key: str
    value: str

    def __str__(self) -> str:
        return f"{self.key}={self.value}"

    @property
    def parts(self) -> dict[str, str]:
        """A `dtparam` line's parameters; or an overlay's name, and then its parameters."""
        pairs = (part.strip().partition("=") for part in re.split("[,:]", self.value))
        return {name: value or "on" for name, _, value in pairs}

    @property
    def overlay(self) -> str:
        """The overlay that this line loads, or "" if it loads none."""
        return next(iter(self.parts)) if self.key == "dtoverlay" else ""


@dataclass(frozen=True, slots=True)
class BootConfig:
    """The lines that apply to one model."""

    model: str
    lines: tuple[Line, ...]

    @classmethod
    def of(cls, path: str, model: str, read: Read) -> Self:
        lines = _included(path, read, _MAX_INCLUDE_DEPTH)
        return cls(model, tuple(_filtered(lines, model, read("/proc/cpuinfo") or "")))

    @property
    def has_bluetooth(self) -> bool:
        return not _NO_BLUETOOTH.search(self.model)

    @property
    def is_pi5(self) -> bool:
        return family(self.model) == "pi5"

    @property
    def overlays(self) -> list[Line]:
        return [line for line in self.lines if line.overlay]

    def parameters(self, overlay: Line) -> dict[str, str]:
        """The overlay's parameters: those on its line, and those given while it is open."""
        later = self.lines[self.lines.index(overlay) + 1 :]
        values = dict(list(overlay.parts.items())[1:])
        for line in takewhile(lambda line: line.key != "dtoverlay", later):
            values |= line.parts if line.key == "dtparam" else {}
        return values

    def value(self, key: str) -> str | None:
        return next((line.value for line in reversed(self.lines) if line.key == key), None)

    def os_file(self, name: str, boot: str, has: Callable[[str], bool]) -> str:
        """The path of one of the system's files. A prefix that leads nowhere is passed over."""
        prefix = "" if name.startswith("/") else self.value("os_prefix") or ""
        plain, prefixed = (join(boot, (each + name).lstrip("/")) for each in ("", prefix))
        return prefixed if has(prefixed) else plain

    def switched_on(self, name: str) -> Line | None:
        """The line that leaves a setting or a `dtparam` on, if one does."""
        found, overlay = None, ""
        for line in self.lines:
            overlay = line.overlay if line.key == "dtoverlay" else overlay
            if name == "audio" and overlay.startswith(_OVERLAYS_WITH_AUDIO):
                continue
            values = line.parts if line.key == "dtparam" else {line.key: line.value}
            for key, value in values.items():
                if _SYNONYMS.get(key, key) == name:
                    found = line if is_on(value) else None
        return found


def _included(path: str, read: Read, depth: int) -> Iterator[Line]:
    """Reads a file's lines, and expands includes. A filter is a line in brackets."""
    for number, text in enumerate((read(path) or "").split("\n"), start=1):
        key, _, value = text.partition("#")[0].strip().partition("=")
        if key.startswith("include ") and depth:
            yield from _included(join(dirname(path), key.split()[1]), read, depth - 1)
        elif key:
            yield Line(path, number, key, value)


def _filtered(lines: Iterator[Line], model: str, cpuinfo: str) -> Iterator[Line]:
    """Keeps the lines for this board. A filter on pins or monitors is taken not to match."""
    revision, serial = (_hex_field(cpuinfo, name) for name in ("Revision", "Serial"))
    model_matches = serial_matches = others_match = True
    for line in lines:
        name = str(line).strip("[]= ").lower()
        if not line.key.startswith("["):
            if model_matches and serial_matches and others_match:
                yield line
        elif name == "all":
            model_matches = serial_matches = others_match = True
        elif name.startswith(("pi", "cm")):
            model_matches = name in _FILTERS and bool(re.search(_FILTERS[name], model))
        elif board_type := re.fullmatch(r"board-type=(0x[0-9a-f]+|0|[1-9][0-9]*)", name):
            model_matches = revision is not None and revision >> 4 & 0xFF == int(board_type[1], 0)
        elif re.fullmatch(r"0x[0-9a-f]+", name):
            serial_matches = serial is not None and serial & 0xFFFF_FFFF == int(name, 16)
        else:
            others_match = False


def _hex_field(cpuinfo: str, name: str) -> int | None:
    found = re.search(rf"^{name}\s*:\s*([0-9a-fA-F]+)\s*$", cpuinfo, re.M)
    return int(found[1], 16) if found else None
