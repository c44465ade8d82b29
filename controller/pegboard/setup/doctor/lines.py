"""The checks on the kernel's side of the buttons and the piezo: gpiod, the lines, and the PWM."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from pegboard.drivers.gpiochip import CONSUMER, holder_of, open_header
from pegboard.drivers.pwm import pwm_chip
from pegboard.errors import Failure
from pegboard.setup.doctor.boot import REBOOT, add_to_config
from pegboard.setup.doctor.case import INSTALL, Case, Finding, fault, ok, skipped


def gpiod(case: Case) -> Iterator[Finding]:
    try:
        module = case.machine.gpiod()
    except Failure as failure:
        yield fault(f"{_problem(failure)}.", case.library_fix("gpiod"))
        return
    if not _may_open_chips(case):
        yield ok("It is installed. Only the group gpio can look for the header's chip.")
        return
    try:
        with closing(open_header(module)) as chip:
            yield ok(f"The header is {chip.path}.")
    except Failure as failure:
        yield fault(f"{_problem(failure)}.", "See that this kernel is Raspberry Pi OS's own.")


def lines(case: Case) -> Iterator[Finding]:
    try:
        with closing(open_header(case.machine.gpiod())) as chip:
            faults = list(_busy_lines(case, chip))
    except Failure:
        yield skipped("It needs gpiod, and root or the group gpio.")
    else:
        yield from faults or [ok("No other program holds a button's line.")]


def piezo(case: Case) -> Iterator[Finding]:
    if (pin := case.build.buzzer_pin) is None:
        yield skipped("buzzer.pin is not set.")
    elif (chip := pwm_chip(case.machine, pin)) is None:
        yield fault(f"The kernel has no pwm-gpio device on GPIO {pin}.", _overlay_fix(case))
    elif case.is_closed_to("gpio", f"{chip}/export"):
        yield fault(f"{chip} is closed to the group gpio.", f"Run {INSTALL}.")
    else:
        yield ok(f"The kernel makes its wave on GPIO {pin}.")


def _problem(failure: Failure) -> str:
    return str(failure).partition(". ")[0]


def _may_open_chips(case: Case) -> bool:
    return case.me is not None and (case.me.is_root or "gpio" in case.me.groups)


def _busy_lines(case: Case, chip: Any) -> Iterator[Finding]:
    for pin, setting in case.build.input_pins.items():
        holder = holder_of(chip, pin)
        if holder is None or (holder == CONSUMER and case.service_state == "active"):
            continue
        name = "another pegboard" if holder == CONSUMER else holder
        process = _process_with(case, chip.get_info().name, pin)
        yield fault(
            f"GPIO {pin}, for {setting}, is held by {name}{f' ({process})' if process else ''}.",
            "Stop that program or remove that overlay, or move the wire and its setting.",
        )


def _process_with(case: Case, chip: str, line: int) -> str | None:
    """The kernel lists a request's lines with its file, for the file's owner and for root."""
    machine, wanted = case.machine, {f"gpio-chip:\t{chip}", f"gpio-line:\t{line}"}
    for pid in filter(str.isdecimal, machine.entries("/proc")):
        folder = f"/proc/{pid}/fdinfo"
        notes = (machine.read(f"{folder}/{file}") or "" for file in machine.entries(folder))
        if any(wanted.issubset(note.splitlines()) for note in notes):
            return f"process {pid}, {(machine.read(f'/proc/{pid}/comm') or '').strip()}"
    return None


def _overlay_fix(case: Case) -> str:
    if not case.machine.has(f"{case.boot_directory}/overlays/pwm-gpio.dtbo"):
        return f"This kernel is too old for it. Run sudo apt full-upgrade, then {INSTALL}."
    present = set(map(str, case.boot.overlays))
    missing = [line for line in case.build.piezo_overlays if line not in present]
    return add_to_config(case, *missing) if missing else REBOOT
