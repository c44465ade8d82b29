"""Finds the Pi's header among the kernel's GPIO chips, through gpiod."""

import sys
from contextlib import suppress
from typing import Any

from pegboard.errors import Failure

CONSUMER = "pegboard"
"""The name under which the kernel lists the lines that the board holds."""

_INSTALL = (
    f'On a Pi, run {sys.executable} -m pip install ".[pi]" in the checkout. '
    "Elsewhere, try pegboard sim."
)

_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_CHIP_NUMBERS = range(32)


def import_gpiod() -> Any:
    """Imports gpiod 2, or raises a `Failure` with the fix."""
    try:
        import gpiod
    except ImportError:
        raise Failure(f"gpiod is not installed. {_INSTALL}") from None
    # An environment that sees the system's packages may find Debian 12's python3-libgpiod.
    if not hasattr(gpiod, "LineSettings"):
        raise Failure(f"gpiod is older than version 2. {_INSTALL}")
    return gpiod


def open_header(gpiod: Any) -> Any:
    """Opens the header's `gpiod.Chip` by label, as its number on a Pi 5 depends on the kernel."""
    for number in _CHIP_NUMBERS:
        with suppress(OSError):
            chip = gpiod.Chip(f"/dev/gpiochip{number}")
            if chip.get_info().label in _HEADER_LABELS:
                return chip
            chip.close()
    raise Failure(
        "No GPIO chip of a Pi can be opened. On a Pi, run sudo usermod -aG gpio $USER and log in "
        "again. Elsewhere, try pegboard sim."
    )


def holder_of(chip: Any, line: int) -> str | None:
    """The name of the line's consumer, or None if the line is free."""
    info = chip.get_line_info(line)
    return str(info.consumer or "the kernel") if info.used else None
