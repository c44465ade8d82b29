"""What a build needs of the boot files: its pins left free, a steady clock, and a big buffer."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pegboard.devices.needs import I2C_PINS, SPI_PINS
from pegboard.setup.boot_config import BootConfig, Line, family
from pegboard.setup.build import Build
from pegboard.setup.overlays import I2S_PINS, SPI0, UART_PINS, is_known, pins_taken

# The function, its pins, and the line that switches it off.
_SWITCHES = {
    "i2c_arm": ("I2C", I2C_PINS, "dtparam=i2c_arm=off"),
    "i2s": ("I2S", I2S_PINS, "dtparam=i2s=off"),
    "spi": (SPI0, tuple(SPI_PINS), "dtparam=spi=off"),
    "enable_uart": ("the UART", UART_PINS, "enable_uart=0"),
    "uart0": ("the UART", UART_PINS, "dtparam=uart0=off"),
    "uart0_console": ("the UART", UART_PINS, "dtparam=uart0_console=off"),
    "enable_jtag_gpio": ("JTAG", tuple(range(22, 28)), "enable_jtag_gpio=0"),
}
# These, like having no Bluetooth, give the header the full UART, which is on unless config.txt
# says otherwise.
_MOVES_BLUETOOTH = re.compile(r"(pi3-)?(disable|miniuart)-bt")
_CLOCKS = {
    "pi0": {"core_freq": "250"},
    "pi3": {"core_freq": "250"},
    "pi4": {"core_freq": "500", "core_freq_min": "500"},
}
BUFFER_OPTION = re.compile(r"(?<!\S)spidev\.bufsiz=(\d+)")


@dataclass(frozen=True, slots=True)
class PinConflict:
    """A line that takes the board's pins. If it has no `off_switch`, it must be removed.

    What the model has on by default has no line.
    """

    function: str
    pins: tuple[int, ...]
    line: Line | None
    off_switch: str | None = None


def pin_conflicts(config: BootConfig, build: Build) -> Iterator[PinConflict]:
    """The lines that take pins of this build."""
    for claim in (*_switched_on(config, build), *_overlaid(config, build)):
        wanted = {pin for pin, user in build.pins.items() if user != claim.function}
        if claim.function == "I2C" and build.needs.i2c:
            wanted -= set(I2C_PINS)
        if claim.function == SPI0 and build.uses_spi:
            wanted -= build.needs.spi_pins
        if shared := tuple(pin for pin in claim.pins if pin in wanted):
            yield PinConflict(claim.function, shared, claim.line, claim.off_switch)


def unknown_overlays(config: BootConfig) -> list[Line]:
    """The overlays whose pins `pin_conflicts` does not know."""
    return [line for line in config.overlays if not is_known(line.overlay, config.is_pi5)]


def steady_clock(model: str) -> Mapping[str, str]:
    """The settings that fix the core clock. SPI's follows it, and some models vary it with load."""
    return _CLOCKS.get(family(model) or "", {})


def missing_clock_lines(config: BootConfig, model: str) -> list[str]:
    wanted = steady_clock(model).items()
    return [f"{key}={value}" for key, value in wanted if config.value(key) != value]


def buffer_asked_for(cmdline: str) -> int:
    return int([0, *BUFFER_OPTION.findall(cmdline)][-1])


def _switched_on(config: BootConfig, build: Build) -> Iterator[PinConflict]:
    for name, (function, pins, off_switch) in _SWITCHES.items():
        is_ours = name == "spi" and build.uses_spi
        if not is_ours and (line := config.switched_on(name)):
            yield PinConflict(function, pins, line, off_switch)
    if config.value("enable_uart") is None and not config.is_pi5:
        function, pins, off_switch = _SWITCHES["enable_uart"]
        if not config.has_bluetooth:
            yield PinConflict(function, pins, None, off_switch)
        for line in config.overlays:
            if _MOVES_BLUETOOTH.fullmatch(line.overlay):
                yield PinConflict(function, pins, line, off_switch)


def _overlaid(config: BootConfig, build: Build) -> Iterator[PinConflict]:
    for line in config.overlays:
        if str(line) not in build.overlays:
            function, pins = pins_taken(line.overlay, config.parameters(line), config.is_pi5)
            yield PinConflict(function, pins, line)
