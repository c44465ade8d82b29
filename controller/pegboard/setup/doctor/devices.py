"""Checks access to the hardware: the model, the permissions, the libraries and the Pico."""

from collections.abc import Iterator

from pegboard.config import LedDriver
from pegboard.drivers.pi_models import revision, ws281x_knows
from pegboard.drivers.pico.finding import AUTO
from pegboard.drivers.spi import MAX_SPI_LEDS
from pegboard.setup import service
from pegboard.setup.doctor.boot import SPI_DEVICE
from pegboard.setup.doctor.context import INSTALL, Context, Finding, fault, ok, skipped
from pegboard.setup.machine import Account
from pegboard_firmware.messages import VERSION

_DEVICE_GROUPS = {"/dev/gpiochip0": "gpio", "/dev/gpiomem": "gpio", SPI_DEVICE: "spi"}


def model(ctx: Context) -> Iterator[Finding]:
    file = ctx.places.settings_file
    if ctx.build.on_pico:
        yield ok(f"{ctx.model or 'This computer'}, with the wiring on a Pico.")
    elif not ctx.model:
        use_pico = f'set leds.driver = "serial" in {file}'
        fix = f"To play without a board, run pegboard sim. For a Pico on USB, {use_pico}."
        picos = ctx.machine.picos()
        yield fault(
            "This machine is no Raspberry Pi.",
            f"To use the Pico on {picos[0]}, {use_pico}." if picos else fix,
        )
    elif ctx.driver is LedDriver.WS281X and not ws281x_knows(revision(ctx.machine)):
        yield fault(
            f"rpi_ws281x does not know the {ctx.model}.",
            f'Wire the LEDs to GPIO 10, and set leds.pin = 10 and leds.driver = "auto" in {file}.',
        )
    elif ctx.driver is LedDriver.SPI and ctx.build.leds > MAX_SPI_LEDS:
        yield fault(
            f"The spi driver can send to {MAX_SPI_LEDS:,} LEDs at most, not {ctx.build.leds:,}.",
            'Put the wiring on a Pico or, on a Pi before the 5, set leds.driver = "ws281x".',
        )
    else:
        yield ok(
            f"{ctx.model}, with the {ctx.driver} driver on GPIO {ctx.build.settings.leds.pin}."
        )


def groups(ctx: Context) -> Iterator[Finding]:
    if ctx.build.on_pico and not ctx.places.is_service:
        yield skipped("The check of the serial port shows whether this user may open it.")
    elif not (ctx.model or ctx.build.on_pico):
        yield skipped("It needs a Raspberry Pi.")
    elif absent := [name for name in ctx.build.groups if not ctx.machine.has_group(name)]:
        yield fault(f"There is no group {' or '.join(absent)}.", f"Run {INSTALL}.")
    else:
        yield from _unwritable_devices(ctx)
        yield _service_groups(ctx) if ctx.places.is_service else _own_groups(ctx, ctx.me)


def led_library(ctx: Context) -> Iterator[Finding]:
    name = "spidev" if ctx.driver is LedDriver.SPI else "rpi_ws281x"
    if ctx.machine.has_module(name):
        yield ok(f"{name} is installed.")
    else:
        yield fault(f"{name} is not installed.", ctx.library_fix(name))


def serial_port(ctx: Context) -> Iterator[Finding]:
    if not ctx.build.on_pico:
        yield skipped("The build has no Pico.")
        return
    named = ctx.build.settings.serial.port
    devices = ctx.machine.picos() if named.casefold() == AUTO else [named]
    findings = [_pico(ctx, device) for device in devices]
    # The driver tries each Pico in turn, so one that answers is enough.
    yield from [finding for finding in findings if not finding.fix][:1] or findings
    if not devices:
        yield fault(
            "No Pico with MicroPython is on USB.",
            "Plug it in with a cable that carries data. A new one needs MicroPython's .uf2 file, "
            "copied on with BOOTSEL held, and then pegboard flash.",
        )


def _unwritable_devices(ctx: Context) -> Iterator[Finding]:
    for device, group in _DEVICE_GROUPS.items():
        if group in ctx.build.groups and ctx.denies_write(group, device):
            yield fault(f"{device} is closed to the group {group}.", f"Run {INSTALL}.")


def _service_groups(ctx: Context) -> Finding:
    if ctx.machine.account(service.USER) is None:
        return fault(f"The service's user, {service.USER}, is gone.", f"Run {INSTALL}.")
    return ok(f"The service runs as {service.USER}, in {' and '.join(ctx.build.groups)}.")


def _own_groups(ctx: Context, me: Account | None) -> Finding:
    if me is None:
        return skipped("id does not say who this user is.")
    if me.is_root:
        return ok("root needs none.")
    if ctx.build.uses_raw_memory:
        problem = f"LEDs on GPIO {ctx.build.settings.leds.pin} need root."
        return fault(problem, f"Run {INSTALL}, or wire them to GPIO 10 and set leds.pin = 10.")
    if not (missing := [name for name in ctx.build.groups if name not in me.groups]):
        return ok(f"{me.name} is in {' and '.join(ctx.build.groups)}.")
    listed = ctx.machine.account(me.name)
    if listed and listed.groups.issuperset(missing):
        return fault(f"{me.name} joined {' and '.join(missing)} after login.", "Log in again.")
    return fault(f"{me.name} is not in {' or '.join(missing)}.", _usermod_fix(missing, me.name))


def _usermod_fix(names: list[str], user: str) -> str:
    return f"Run sudo usermod -aG {','.join(names)} {user}, and log in again."


def _pico(ctx: Context, device: str) -> Finding:
    if ctx.places.is_service and ctx.service_runs and ctx.machine.has(device):
        return ok(f"The service has {device}.")
    try:
        version = ctx.machine.firmware_version(device)
    except OSError as error:
        return _open_failure(ctx, device, str(error))
    if version == VERSION:
        return ok(f"The firmware answers on {device}.")
    problem = "No firmware answers" if version is None else "The firmware is of another version"
    return fault(f"{problem} on {device}.", f"Run pegboard flash --port {device}.")


def _open_failure(ctx: Context, device: str, why: str) -> Finding:
    if "closed to this user" in why:
        group = ctx.machine.output("stat", "-Lc", "%G", device) or "dialout"
        user = ctx.me.name if ctx.me else "$USER"
        return fault(f"{device} is closed to this user.", _usermod_fix([group], user))
    if "in use" in why and ctx.service_runs:
        return ok(f"The service has {device}.")
    if "in use" in why:
        return fault(f"{why}.", "Close that program: another pegboard, Thonny or mpremote.")
    return fault(f"{why}.", 'Replug the Pico, or set serial.port = "auto".')
