"""The checks whose fixes lie in the boot files. Each looks at the running system as well."""

import re
from collections.abc import Iterator

from pegboard.config import LedDriver
from pegboard.config.wiring import SPI_PINS
from pegboard.drivers.spi import BUFSIZ, buffer_bytes, buffer_to_ask_for, frame_bytes
from pegboard.drivers.ws281x import transfer_bytes
from pegboard.setup.boot_needs import (
    Rival,
    buffer_asked_for,
    missing_clock_lines,
    rivals,
    steady_clock,
)
from pegboard.setup.doctor.case import INSTALL, Case, Finding, fault, ok, skipped
from pegboard.setup.system_files import MODPROBE_FILE

SPI_DEVICE = "/dev/spidev0.0"

_NOT_ON_SPI = skipped("The LEDs are not on SPI.")
_OR_INSTALL = f"or run {INSTALL}. Then reboot."
REBOOT = "The boot files are right already. Run sudo reboot."


def spi(case: Case) -> Iterator[Finding]:
    is_set = case.boot.switched_on("spi")
    if not case.build.uses_spi:
        yield _NOT_ON_SPI
    elif case.machine.has(SPI_DEVICE):
        yield ok(f"{SPI_DEVICE} is there.")
    else:
        fix = REBOOT if is_set else add_to_config(case, "dtparam=spi=on")
        yield fault(f"SPI is off: there is no {SPI_DEVICE}.", fix)


def spi_buffer(case: Case) -> Iterator[Finding]:
    if not case.build.uses_spi:
        yield _NOT_ON_SPI
        return
    machine, leds = case.machine, case.build.leds
    needed = frame_bytes(leds) if case.driver is LedDriver.SPI else transfer_bytes(leds)
    asked = buffer_asked_for(machine.read(case.cmdline_txt) or "")
    # While SPI is off its module is not loaded, and will start with the size that is asked for.
    size = buffer_bytes(machine) if machine.has(BUFSIZ) or not asked else asked
    text = f"A frame takes {needed:,} bytes, and the buffer holds {size:,}."
    fix = f"Put spidev.bufsiz={buffer_to_ask_for(leds)} on the one line of {case.cmdline_txt}, "
    if size >= needed:
        yield ok(text)
    else:
        yield fault(text, REBOOT if asked >= needed else fix + _OR_INSTALL)


def core_clock(case: Case) -> Iterator[Finding]:
    wanted = steady_clock(case.model)
    if not case.build.uses_spi:
        yield _NOT_ON_SPI
    elif not wanted:
        yield ok("This model's SPI clock needs no setting.")
    elif missing := missing_clock_lines(case.boot, case.model):
        yield fault(
            "It varies with the load, which garbles the LEDs.", add_to_config(case, *missing)
        )
    elif stale := [key for key, value in wanted.items() if _booted_with(case, key, value) is False]:
        yield fault(f"This boot began with another {stale[0]}.", REBOOT)
    else:
        yield ok(f"It is fixed at {wanted['core_freq']} MHz.")


def pins(case: Case) -> Iterator[Finding]:
    listed = list(rivals(case.boot, case.build))
    explained = {pin for rival in listed for pin in rival.pins}
    functions = _alternate_functions(case)
    taken = {pin: name for pin, name in (functions or {}).items() if pin not in explained}
    yield from (_rival_fault(case, rival) for rival in listed)
    if taken:
        yield fault(
            " ".join(f"GPIO {pin} is {taken[pin]}, not {case.build.pins[pin]}." for pin in taken),
            f"Reboot if {case.config_txt} has just changed. Otherwise remove the overlay or HAT "
            "that does this, or move the wire and its setting.",
        )
    elif not listed:
        unseen = " pinctrl did not run, so overlays may go unseen." if functions is None else ""
        yield ok(f"No peripheral has any of the board's {len(case.build.pins)} pins.{unseen}")


def sound(case: Case) -> Iterator[Finding]:
    if not case.build.uses_pwm:
        yield skipped("The LEDs are not on PWM.")
    elif not re.search(r"^snd_bcm2835 ", case.machine.read("/proc/modules") or "", re.M):
        yield ok("snd_bcm2835 is not loaded.")
    else:
        fix = f"Put blacklist snd_bcm2835 in /etc/modprobe.d/no-sound.conf, {_OR_INSTALL}"
        is_set = case.machine.has(MODPROBE_FILE)
        yield fault("snd_bcm2835 shares the PWM with the LEDs.", REBOOT if is_set else fix)


def add_to_config(case: Case, *lines: str) -> str:
    return f"Add {' and '.join(lines)} at the end of {case.config_txt}, under [all], {_OR_INSTALL}"


def _booted_with(case: Case, key: str, value: str) -> bool | None:
    """None if the firmware does not say, as to a user outside the group video."""
    answer = re.fullmatch(
        rf"{key}=([1-9]\d*)", case.machine.output("vcgencmd", "get_config", key) or ""
    )
    return answer[1] == value if answer else None


def _rival_fault(case: Case, rival: Rival) -> Finding:
    wanted = ", ".join(f"GPIO {pin} from {case.build.pins[pin]}" for pin in rival.pins)
    line = rival.line
    by_hand = f"Remove {line} from line {line.number} of {line.file}"
    can_install = rival.off_switch or line.file == case.config_txt
    fix = f"{by_hand}, {_OR_INSTALL}" if can_install else f"{by_hand}. Then reboot."
    return fault(f"{rival.function[0].upper()}{rival.function[1:]} takes {wanted}.", fix)


def _alternate_functions(case: Case) -> dict[int, str] | None:
    """The buttons' pins that a peripheral has now, from ` 2: a0 pu | hi // GPIO2 = SDA1`."""
    if (listing := case.machine.output("pinctrl", "get", "2-27")) is None:
        return None
    found = re.findall(r"^\s*(\d+): a\d .*= (\S+)", listing, re.M)
    leds = SPI_PINS if case.build.uses_spi else [case.build.settings.leds.pin]
    return {int(pin): name for pin, name in found if int(pin) in case.build.pins.keys() - leds}
