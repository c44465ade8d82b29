"""What a device needs from its machine.

The settings look for clashes in it, `install` provides it, and `doctor` checks it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, NamedTuple


class Header(NamedTuple):
    """A board's pins. Those in `pulled_up` have a resistor that cannot be switched off."""

    board: str
    prefix: str
    pins: tuple[int, ...]
    pulled_up: tuple[int, ...] = ()

    def pin_name(self, number: int) -> str:
        return f"{self.prefix}{number}"


# GPIO 0 and 1 belong to the HAT EEPROM.
PI = Header("Pi", "GPIO ", tuple(range(2, 28)), pulled_up=(2, 3))
I2C_PINS = (2, 3)
SPI_DEVICE = "/dev/spidev0.0"
SPI_DATA_PIN = 10
SPI_PINS = range(7, 12)
# LEDs need no chip select, so an overlay can free these two.
CHIP_SELECT_PINS = (7, 8)
COMPILER = ("gcc", "libc6-dev", "python3-dev")


class Pin(NamedTuple):
    """A pin, and the setting or the part that takes it."""

    header: Header
    number: int
    user: str
    is_input: bool = False
    frees_chip_selects: bool = False
    """Whether it may be one of SPI's chip selects, which are then both freed."""

    def __str__(self) -> str:
        return self.header.pin_name(self.number)


class Library(NamedTuple):
    """A Python library: its module, what pip installs, and the apt packages that build it."""

    module: str
    requirement: str
    built_with: tuple[str, ...] = ()


class Spi(NamedTuple):
    """The Pi's SPI bus: the bytes in one transfer, and the `spidev.bufsiz` to ask for."""

    transfer_bytes: int
    buffer_bytes: int


@dataclass(frozen=True, slots=True)
class Needs:
    raspberry_pi: bool = False
    pins: tuple[Pin, ...] = ()
    spi: Spi | None = None
    i2c: bool = False
    """Whether `I2C_PINS`, among its pins, are a bus that other parts may share."""
    hardware_pwm: bool = False
    """The PWM that the Pi's headphone jack would use."""
    root: str | None = None
    """Says what needs root, outside the service, as a sentence."""
    overlays: tuple[str, ...] = ()
    """Lines for config.txt, as in "dtoverlay=pwm-gpio,gpio=7"."""
    groups: tuple[str, ...] = ()
    device_files: tuple[tuple[str, str], ...] = ()
    """Each file that the device opens, with the group that must be able to write to it."""
    udev_rules: tuple[str, ...] = ()
    udev_subsystems: tuple[str, ...] = ()
    """Where the rules must be applied to devices that are there already."""
    libraries: tuple[Library, ...] = ()
    packages: tuple[str, ...] = ()
    """Debian's packages."""
    capabilities: tuple[str, ...] = ()
    unit_directives: tuple[str, ...] = ()
    """Lines for the [Service] section of the unit."""
    notes: tuple[str, ...] = ()
    """What `install` should tell the owner."""

    @classmethod
    def combined(cls, all_needs: Iterable["Needs"]) -> "Needs":
        """Joins the lists without repeats, and takes the first of anything else that is set."""
        listed = list(all_needs)
        joined: dict[str, Any] = {}
        for field in fields(cls):
            values = [getattr(needs, field.name) for needs in listed]
            if field.default == ():
                joined[field.name] = tuple(dict.fromkeys(sum(values, ())))
            else:
                joined[field.name] = next(filter(None, values), field.default)
        return cls(**joined)

    @property
    def frees_chip_selects(self) -> bool:
        freeing = (pin.number for pin in self.pins if pin.frees_chip_selects)
        return self.spi is not None and any(number in CHIP_SELECT_PINS for number in freeing)

    @property
    def spi_pins(self) -> set[int]:
        """The pins of the Pi that SPI takes."""
        taken = set(SPI_PINS if self.spi else ())
        return taken.difference(CHIP_SELECT_PINS) if self.frees_chip_selects else taken

    def pin_name(self, user: str) -> str:
        return next(str(pin) for pin in self.pins if pin.user == user)
