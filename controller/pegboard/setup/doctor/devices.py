"""The checks on the way to the hardware: the model, the rights, the libraries and the Pico."""

from collections.abc import Iterator

from pegboard.config import LedDriver
from pegboard.drivers.pi_models import revision, ws281x_knows
from pegboard.drivers.pico.finding import AUTO
from pegboard.drivers.spi import MOST_LEDS
from pegboard.setup import service
from pegboard.setup.doctor.boot import SPI_DEVICE
from pegboard.setup.doctor.case import INSTALL, Case, Finding, fault, ok, skipped
from pegboard.setup.machine import Account
from pegboard_firmware.messages import VERSION

_DEVICE_GROUPS = {"/dev/gpiochip0": "gpio", "/dev/gpiomem": "gpio", SPI_DEVICE: "spi"}


def model(case: Case) -> Iterator[Finding]:
    file = case.places.settings_file
    if case.build.on_pico:
        yield ok(f"{case.model or 'This computer'}, with the wiring on a Pico.")
    elif not case.model:
        use_pico = f'set leds.driver = "serial" in {file}'
        fix = f"To play without a board, run pegboard sim. For a Pico on USB, {use_pico}."
        picos = case.machine.picos()
        yield fault(
            "This machine is no Raspberry Pi.",
            f"To use the Pico on {picos[0]}, {use_pico}." if picos else fix,
        )
    elif case.driver is LedDriver.WS281X and not ws281x_knows(revision(case.machine)):
        yield fault(
            f"rpi_ws281x does not know the {case.model}.",
            f'Wire the LEDs to GPIO 10, and set leds.pin = 10 and leds.driver = "auto" in {file}.',
        )
    elif case.driver is LedDriver.SPI and case.build.leds > MOST_LEDS:
        yield fault(
            f"The spi driver can send to {MOST_LEDS:,} LEDs at most, not {case.build.leds:,}.",
            'Put the wiring on a Pico or, on a Pi before the 5, set leds.driver = "ws281x".',
        )
    else:
        yield ok(
            f"{case.model}, with the {case.driver} driver on GPIO {case.build.settings.leds.pin}."
        )


def groups(case: Case) -> Iterator[Finding]:
    if case.build.on_pico and not case.places.is_service:
        yield skipped("The check of the serial port shows whether this user may open it.")
    elif not (case.model or case.build.on_pico):
        yield skipped("It needs a Raspberry Pi.")
    elif absent := [name for name in case.build.groups if not case.machine.has_group(name)]:
        yield fault(f"There is no group {' or '.join(absent)}.", f"Run {INSTALL}.")
    else:
        yield from _closed_devices(case)
        yield _service_groups(case) if case.places.is_service else _own_groups(case, case.me)


def led_library(case: Case) -> Iterator[Finding]:
    name = "spidev" if case.driver is LedDriver.SPI else "rpi_ws281x"
    if case.machine.has_module(name):
        yield ok(f"{name} is installed.")
    else:
        yield fault(f"{name} is not installed.", case.library_fix(name))


def serial_port(case: Case) -> Iterator[Finding]:
    if not case.build.on_pico:
        yield skipped("The build has no Pico.")
        return
    named = case.build.settings.serial.port
    devices = case.machine.picos() if named.casefold() == AUTO else [named]
    findings = [_pico(case, device) for device in devices]
    # The driver tries each Pico in turn, so one that answers is enough.
    yield from [finding for finding in findings if not finding.fix][:1] or findings
    if not devices:
        yield fault(
            "No Pico with MicroPython is on USB.",
            "Plug it in with a cable that carries data. A new one needs MicroPython's .uf2 file, "
            "copied on with BOOTSEL held, and then pegboard flash.",
        )


def _closed_devices(case: Case) -> Iterator[Finding]:
    for device, group in _DEVICE_GROUPS.items():
        if group in case.build.groups and case.is_closed_to(group, device):
            yield fault(f"{device} is closed to the group {group}.", f"Run {INSTALL}.")


def _service_groups(case: Case) -> Finding:
    if case.machine.account(service.USER) is None:
        return fault(f"The service's user, {service.USER}, is gone.", f"Run {INSTALL}.")
    return ok(f"The service runs as {service.USER}, in {' and '.join(case.build.groups)}.")


def _own_groups(case: Case, me: Account | None) -> Finding:
    if me is None:
        return skipped("id does not say who this user is.")
    if me.is_root:
        return ok("root needs none.")
    if case.build.uses_raw_memory:
        problem = f"LEDs on GPIO {case.build.settings.leds.pin} need root."
        return fault(problem, f"Run {INSTALL}, or wire them to GPIO 10 and set leds.pin = 10.")
    if not (missing := [name for name in case.build.groups if name not in me.groups]):
        return ok(f"{me.name} is in {' and '.join(case.build.groups)}.")
    listed = case.machine.account(me.name)
    if listed and listed.groups.issuperset(missing):
        return fault(f"{me.name} joined {' and '.join(missing)} after login.", "Log in again.")
    return fault(f"{me.name} is not in {' or '.join(missing)}.", _join(missing, me.name))


def _join(names: list[str], user: str) -> str:
    return f"Run sudo usermod -aG {','.join(names)} {user}, and log in again."


def _pico(case: Case, device: str) -> Finding:
    if case.places.is_service and case.service_runs and case.machine.has(device):
        return ok(f"The service has {device}.")
    try:
        version = case.machine.firmware_version(device)
    except OSError as error:
        return _unopened(case, device, str(error))
    if version == VERSION:
        return ok(f"The firmware answers on {device}.")
    problem = "No firmware answers" if version is None else "The firmware is of another version"
    return fault(f"{problem} on {device}.", f"Run pegboard flash --port {device}.")


def _unopened(case: Case, device: str, why: str) -> Finding:
    if "closed to this user" in why:
        group = case.machine.output("stat", "-Lc", "%G", device) or "dialout"
        user = case.me.name if case.me else "$USER"
        return fault(f"{device} is closed to this user.", _join([group], user))
    if "in use" in why and case.service_runs:
        return ok(f"The service has {device}.")
    if "in use" in why:
        return fault(f"{why}.", "Close that program: another pegboard, Thonny or mpremote.")
    return fault(f"{why}.", 'Replug the Pico, or set serial.port = "auto".')
