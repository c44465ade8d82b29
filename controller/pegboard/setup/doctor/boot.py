"""The checks whose fixes lie in the boot files. Each looks at the running system as well."""

import re
from collections.abc import Iterator

from pegboard.devices.checks import REBOOT, Finding, fault, ok, skipped
from pegboard.devices.needs import SPI_DEVICE, Needs
from pegboard.devices.spi import BUFSIZ, buffer_bytes
from pegboard.setup.boot_needs import (
    PinConflict,
    buffer_asked_for,
    missing_clock_lines,
    pin_conflicts,
    steady_clock,
)
from pegboard.setup.doctor.context import OR_INSTALL, Context
from pegboard.setup.system_files import MODPROBE_FILE

_NOT_ON_SPI = skipped("The LEDs are not on SPI.")


def spi(ctx: Context) -> Iterator[Finding]:
    is_set = ctx.boot.switched_on("spi")
    if not ctx.build.uses_spi:
        yield _NOT_ON_SPI
    elif ctx.machine.has(SPI_DEVICE):
        yield ok(f"{SPI_DEVICE} is there.")
    else:
        fix = REBOOT if is_set else ctx.config_fix("dtparam=spi=on")
        yield fault(f"SPI is off: there is no {SPI_DEVICE}.", fix)


def spi_buffer(ctx: Context) -> Iterator[Finding]:
    if (bus := Needs.combined(device.needs for device in ctx.devices).spi) is None:
        yield _NOT_ON_SPI
        return
    machine, needed = ctx.machine, bus.transfer_bytes
    asked = buffer_asked_for(machine.read(ctx.cmdline_txt) or "")
    # While SPI is off its module is not loaded, and will start with the size that is asked for.
    size = buffer_bytes(machine) if machine.has(BUFSIZ) or not asked else asked
    text = f"A frame takes {needed:,} bytes, and the buffer holds {size:,}."
    fix = f"Put spidev.bufsiz={bus.buffer_bytes} on the one line of {ctx.cmdline_txt}, "
    if size >= needed:
        yield ok(text)
    else:
        yield fault(text, REBOOT if asked >= needed else fix + OR_INSTALL)


def core_clock(ctx: Context) -> Iterator[Finding]:
    wanted = steady_clock(ctx.model)
    if not ctx.build.uses_spi:
        yield _NOT_ON_SPI
    elif not wanted:
        yield ok("This model's SPI clock needs no setting.")
    elif missing := missing_clock_lines(ctx.boot, ctx.model):
        yield fault("It varies with the load, which garbles the LEDs.", ctx.config_fix(*missing))
    elif stale := [key for key, value in wanted.items() if _booted_with(ctx, key, value) is False]:
        yield fault(f"This boot began with another {stale[0]}.", REBOOT)
    else:
        yield ok(f"It is fixed at {wanted['core_freq']} MHz.")


def pins(ctx: Context) -> Iterator[Finding]:
    listed = list(pin_conflicts(ctx.boot, ctx.build))
    explained = {pin for conflict in listed for pin in conflict.pins}
    functions = _alternate_functions(ctx)
    taken = {pin: name for pin, name in (functions or {}).items() if pin not in explained}
    yield from (_conflict_fault(ctx, conflict) for conflict in listed)
    if taken:
        yield fault(
            " ".join(f"GPIO {pin} is {taken[pin]}, not {ctx.build.pins[pin]}." for pin in taken),
            f"Reboot if {ctx.config_txt} has just changed. Otherwise remove the overlay or HAT "
            "that does this, or move the wire and its setting.",
        )
    elif not listed:
        unseen = " pinctrl did not run, so overlays may go unseen." if functions is None else ""
        yield ok(f"No peripheral has any of the board's {len(ctx.build.pins)} pins.{unseen}")


def sound(ctx: Context) -> Iterator[Finding]:
    if not ctx.build.needs.hardware_pwm:
        yield skipped("The LEDs are not on PWM.")
    elif not re.search(r"^snd_bcm2835 ", ctx.machine.read("/proc/modules") or "", re.M):
        yield ok("snd_bcm2835 is not loaded.")
    else:
        fix = f"Put blacklist snd_bcm2835 in /etc/modprobe.d/no-sound.conf, {OR_INSTALL}"
        is_set = ctx.machine.has(MODPROBE_FILE)
        yield fault("snd_bcm2835 shares the PWM with the LEDs.", REBOOT if is_set else fix)


def _booted_with(ctx: Context, key: str, value: str) -> bool | None:
    """Whether this boot used the value. None if vcgencmd fails, as outside the group video."""
    answer = re.fullmatch(
        rf"{key}=([1-9]\d*)", ctx.machine.output("vcgencmd", "get_config", key) or ""
    )
    return answer[1] == value if answer else None


def _conflict_fault(ctx: Context, conflict: PinConflict) -> Finding:
    wanted = ", ".join(f"GPIO {pin} from {ctx.build.pins[pin]}" for pin in conflict.pins)
    problem = f"{conflict.function[0].upper()}{conflict.function[1:]} takes {wanted}."
    if (line := conflict.line) is None:
        return fault(problem, ctx.config_fix(str(conflict.off_switch)))
    by_hand = f"Remove {line} from line {line.number} of {line.file}"
    can_install = conflict.off_switch or line.file == ctx.config_txt
    fix = f"{by_hand}, {OR_INSTALL}" if can_install else f"{by_hand}. Then reboot."
    return fault(problem, fix)


def _alternate_functions(ctx: Context) -> dict[int, str] | None:
    """The buttons' pins that a peripheral has now, from ` 2: a0 pu | hi // GPIO2 = SDA1`."""
    if (listing := ctx.machine.output("pinctrl", "get", "2-27")) is None:
        return None
    found = re.findall(r"^\s*(\d+): a\d .*= (\S+)", listing, re.M)
    plain = {pin.number for pin in ctx.build.needs.pins if pin.is_input or pin.frees_chip_selects}
    return {int(pin): name for pin, name in found if int(pin) in ctx.build.pins.keys() & plain}
