"""The settings, needs and checks of buttons on the Pi's pins."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any, ClassVar

from pegboard.devices.base import Device, Driver, Wake
from pegboard.devices.checks import (
    Check,
    Finding,
    Inspection,
    fault,
    ok,
    skipped,
)
from pegboard.devices.gpio.chip import CONSUMER, holder_of, import_gpiod, open_header
from pegboard.devices.hardware import Hardware
from pegboard.devices.needs import COMPILER, PI, Library, Needs, Pin
from pegboard.devices.switches import SwitchesSection
from pegboard.errors import Failure

_GPIOD = Library("gpiod", "gpiod>=2.2", built_with=COMPILER)


class GpioSection(SwitchesSection):
    header = PI
    kit_pins: ClassVar[dict[str, Any]] = {
        "slots": (4, 17, 27, 22, 5, 6, 13),
        "colours": (19, 26, 23, 24, 25, 12, 16, 20, 21, 2),
        "ok": 3,
        "copy": 14,
        "hint": 18,
        "menu": 15,
    }


class Gpio(Device):
    name = "gpio"
    buttons_section = GpioSection

    @property
    def needs(self) -> Needs:
        return Needs(
            raspberry_pi=True,
            pins=self.roles.buttons.needed_pins,
            groups=("gpio",),
            device_files=(("/dev/gpiochip0", "gpio"),),
            udev_rules=('SUBSYSTEM=="gpio", KERNEL=="gpiochip*", GROUP="gpio", MODE="0660"',),
            udev_subsystems=("gpio",),
            libraries=(_GPIOD,),
        )

    @property
    def checks(self) -> Sequence[Check]:
        return [Check("gpiod", _check_chip), Check("lines", self._check_lines)]

    def open(self, hardware: Hardware, wake: Wake) -> Driver:
        from pegboard.devices.gpio.buttons import GpioButtons

        factory = hardware.host.use(open_pins)()
        return GpioButtons(factory, self.roles.buttons, hardware.clock)

    def _check_lines(self, ctx: Inspection) -> Iterator[Finding]:
        try:
            with closing(open_header(ctx.machine.use(import_gpiod)())) as chip:
                faults = list(_busy_lines(ctx, chip, self.needs.pins))
        except Failure:
            yield skipped("It needs gpiod, and root or the group gpio.")
        else:
            yield from faults or [ok("No other program holds a button's line.")]


def open_pins() -> Any:
    """Gives a gpiozero pin factory that has `deliver_edges` and `files`."""
    from pegboard.devices.gpio.pin_factory import GpiodFactory

    gpiod = import_gpiod()
    return GpiodFactory(gpiod, open_header(gpiod))


def _check_chip(ctx: Inspection) -> Iterator[Finding]:
    if not ctx.has_library(_GPIOD.module):
        yield skipped("It is not installed.")
        return
    try:
        module = ctx.machine.use(import_gpiod)()
    except Failure as failure:
        yield fault(f"{_problem(failure)}.", ctx.library_fix("gpiod"))
        return
    if not ctx.is_in_group("gpio"):
        yield ok("It is installed. Only the group gpio can look for the header's chip.")
        return
    try:
        with closing(open_header(module)) as chip:
            yield ok(f"The header is {chip.path}.")
    except Failure as failure:
        yield fault(f"{_problem(failure)}.", "See that this kernel is Raspberry Pi OS's own.")


def _problem(failure: Failure) -> str:
    return str(failure).partition(". ")[0]


def _busy_lines(ctx: Inspection, chip: Any, pins: Sequence[Pin]) -> Iterator[Finding]:
    for pin in pins:
        holder = holder_of(chip, pin.number)
        if holder is None or (holder == CONSUMER and ctx.service_state == "active"):
            continue
        name = "another pegboard" if holder == CONSUMER else holder
        process = _process_with(ctx, chip.get_info().name, pin.number)
        yield fault(
            f"{pin}, for {pin.user}, is held by {name}{f' ({process})' if process else ''}.",
            "Stop that program or remove that overlay, or move the wire and its setting.",
        )


def _process_with(ctx: Inspection, chip: str, line: int) -> str | None:
    """Finds the process that holds a line, in /proc. Only its owner and root can see it."""
    machine, wanted = ctx.machine, {f"gpio-chip:\t{chip}", f"gpio-line:\t{line}"}
    for pid in filter(str.isdecimal, machine.entries("/proc")):
        folder = f"/proc/{pid}/fdinfo"
        notes = (machine.read(f"{folder}/{file}") or "" for file in machine.entries(folder))
        if any(wanted.issubset(note.splitlines()) for note in notes):
            return f"process {pid}, {(machine.read(f'/proc/{pid}/comm') or '').strip()}"
    return None
