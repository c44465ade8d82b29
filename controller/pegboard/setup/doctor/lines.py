"""The checks on the kernel's side of the buttons and the piezo: gpiod, the lines, and the PWM."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from pegboard.drivers.gpiochip import CONSUMER, holder_of, open_header
from pegboard.drivers.pwm import pwm_chip
from pegboard.errors import Failure
from pegboard.setup.doctor.boot import REBOOT, add_to_config
from pegboard.setup.doctor.context import INSTALL, Context, Finding, fault, ok, skipped


def gpiod(ctx: Context) -> Iterator[Finding]:
    try:
        module = ctx.machine.gpiod()
    except Failure as failure:
        yield fault(f"{_problem(failure)}.", ctx.library_fix("gpiod"))
        return
    if not _may_open_chips(ctx):
        yield ok("It is installed. Only the group gpio can look for the header's chip.")
        return
    try:
        with closing(open_header(module)) as chip:
            yield ok(f"The header is {chip.path}.")
    except Failure as failure:
        yield fault(f"{_problem(failure)}.", "See that this kernel is Raspberry Pi OS's own.")


def lines(ctx: Context) -> Iterator[Finding]:
    try:
        with closing(open_header(ctx.machine.gpiod())) as chip:
            faults = list(_busy_lines(ctx, chip))
    except Failure:
        yield skipped("It needs gpiod, and root or the group gpio.")
    else:
        yield from faults or [ok("No other program holds a button's line.")]


def piezo(ctx: Context) -> Iterator[Finding]:
    if (pin := ctx.build.buzzer_pin) is None:
        yield skipped("buzzer.pin is not set.")
    elif (chip := pwm_chip(ctx.machine, pin)) is None:
        yield fault(f"The kernel has no pwm-gpio device on GPIO {pin}.", _overlay_fix(ctx))
    elif ctx.denies_write("gpio", f"{chip}/export"):
        yield fault(f"{chip} is closed to the group gpio.", f"Run {INSTALL}.")
    else:
        yield ok(f"The kernel makes its wave on GPIO {pin}.")


def _problem(failure: Failure) -> str:
    return str(failure).partition(". ")[0]


def _may_open_chips(ctx: Context) -> bool:
    return ctx.me is not None and (ctx.me.is_root or "gpio" in ctx.me.groups)


def _busy_lines(ctx: Context, chip: Any) -> Iterator[Finding]:
    for pin, setting in ctx.build.input_pins.items():
        holder = holder_of(chip, pin)
        if holder is None or (holder == CONSUMER and ctx.service_state == "active"):
            continue
        name = "another pegboard" if holder == CONSUMER else holder
        process = _process_with(ctx, chip.get_info().name, pin)
        yield fault(
            f"GPIO {pin}, for {setting}, is held by {name}{f' ({process})' if process else ''}.",
            "Stop that program or remove that overlay, or move the wire and its setting.",
        )


def _process_with(ctx: Context, chip: str, line: int) -> str | None:
    """Finds the process that holds a line, in /proc. Only its owner and root can see it."""
    machine, wanted = ctx.machine, {f"gpio-chip:\t{chip}", f"gpio-line:\t{line}"}
    for pid in filter(str.isdecimal, machine.entries("/proc")):
        folder = f"/proc/{pid}/fdinfo"
        notes = (machine.read(f"{folder}/{file}") or "" for file in machine.entries(folder))
        if any(wanted.issubset(note.splitlines()) for note in notes):
            return f"process {pid}, {(machine.read(f'/proc/{pid}/comm') or '').strip()}"
    return None


def _overlay_fix(ctx: Context) -> str:
    if not ctx.machine.has(f"{ctx.boot_directory}/overlays/pwm-gpio.dtbo"):
        return f"This kernel is too old for it. Run sudo apt full-upgrade, then {INSTALL}."
    present = set(map(str, ctx.boot.overlays))
    missing = [line for line in ctx.build.piezo_overlays if line not in present]
    return add_to_config(ctx, *missing) if missing else REBOOT
