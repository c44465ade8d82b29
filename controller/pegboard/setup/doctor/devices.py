"""Checks what the devices need of any machine: the model, the permissions and the libraries."""

import re
from collections.abc import Iterator

from pegboard.devices.checks import INSTALL, Finding, fault, join_groups_fix, ok, skipped, warning
from pegboard.devices.registry import DEVICES
from pegboard.setup import service
from pegboard.setup.doctor.context import Context
from pegboard.setup.machine import Account

NEEDS_A_PI = skipped("It needs a Raspberry Pi.")

# The bits of `vcgencmd get_throttled`. Each has a twin, 16 bits up, for "since the boot".
_SLOWED_BY = (
    (0b0001, "a weak supply", "Use the supply made for this Pi, and give the LEDs their own."),
    (0b1110, "heat", "Give the Pi air, or a heat sink."),
)


def lacks_pi(ctx: Context) -> bool:
    return ctx.build.needs.raspberry_pi and not ctx.model


def model(ctx: Context) -> Iterator[Finding]:
    if not lacks_pi(ctx):
        drivers = ", ".join(device.name for device in ctx.devices)
        yield ok(f"{ctx.model or 'This computer'}, with these drivers: {drivers}.")
        return
    found = next(filter(None, (each.suggestion(ctx.machine) for each in DEVICES.values())), None)
    fix = found or (
        "To play without a board, run pegboard sim. For a board on USB or the network, "
        "set buttons.driver and leds.driver"
    )
    yield fault("This machine is no Raspberry Pi.", f"{fix} in {ctx.settings_file}.")


def supply_and_heat(ctx: Context) -> Iterator[Finding]:
    """Either makes a Pi lower its core clock, and with it the LEDs' timing."""
    if not ctx.model:
        yield NEEDS_A_PI
        return
    answer = ctx.machine.output("vcgencmd", "get_throttled") or ""
    if not (found := re.fullmatch(r"throttled=(0x[0-9a-f]+)", answer)):
        yield skipped("vcgencmd is missing, or does not answer this user.")
        return
    flags = int(found[1], 16)
    # A weak supply sets the bits of throttling too, so it is looked for first.
    for shift in (0, 16):
        for bits, cause, fix in _SLOWED_BY:
            if flags >> shift & bits:
                text = f"slowed by {cause}, which can garble LEDs on its pins."
                yield (
                    warning(f"Since the boot the Pi has been {text} {fix}")
                    if shift
                    else fault(f"The Pi is {text}", fix)
                )
                return
    yield ok("Neither has slowed the Pi since the boot.")


def groups(ctx: Context) -> Iterator[Finding]:
    needs = ctx.build.needs
    if lacks_pi(ctx):
        yield NEEDS_A_PI
    elif not (needs.raspberry_pi or ctx.is_for_service):
        yield skipped("Each device's own check shows whether this user may open it.")
    elif absent := [name for name in needs.groups if not ctx.machine.has_group(name)]:
        yield fault(f"There is no group {' or '.join(absent)}.", f"Run {INSTALL}.")
    else:
        for file, group in needs.device_files:
            if ctx.denies_write(group, file):
                yield fault(f"{file} is closed to the group {group}.", f"Run {INSTALL}.")
        yield _service_groups(ctx) if ctx.is_for_service else _own_groups(ctx, ctx.me)


def libraries(ctx: Context) -> Iterator[Finding]:
    modules = [library.module for device in ctx.devices for library in device.needs.libraries]
    if lacks_pi(ctx):
        yield NEEDS_A_PI
    elif missing := [module for module in modules if not ctx.has_library(module)]:
        yield from (fault(f"{name} is not installed.", ctx.library_fix(name)) for name in missing)
    else:
        yield ok(f"Installed: {', '.join(modules)}." if modules else "The devices need none.")


def _service_groups(ctx: Context) -> Finding:
    if ctx.machine.account(service.USER) is None:
        return fault(f"The service's user, {service.USER}, is gone.", f"Run {INSTALL}.")
    names = " and ".join(ctx.build.needs.groups) or "no other group"
    return ok(f"The service runs as {service.USER}, in {names}.")


def _own_groups(ctx: Context, me: Account | None) -> Finding:
    needs = ctx.build.needs
    if me is None:
        return skipped("id does not say who this user is.")
    if me.is_root:
        return ok("root needs none.")
    if needs.root:
        return fault(needs.root, f"Run {INSTALL}, or run the board with sudo.")
    if not (missing := [name for name in needs.groups if name not in me.groups]):
        return ok(f"{me.name} is in {' and '.join(needs.groups)}.")
    listed = ctx.machine.account(me.name)
    if listed and listed.groups.issuperset(missing):
        return fault(f"{me.name} joined {' and '.join(missing)} after login.", "Log in again.")
    return fault(f"{me.name} is not in {' or '.join(missing)}.", join_groups_fix(missing, me.name))
