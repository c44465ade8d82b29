"""What a build's devices need, in the terms of the boot files and the service."""

from dataclasses import dataclass
from functools import cached_property

from pegboard.config import Settings
from pegboard.devices.needs import PI, SPI_PINS, Needs


@dataclass(frozen=True)
class Build:
    settings: Settings

    @cached_property
    def needs(self) -> Needs:
        return self.settings.needs

    @property
    def uses_spi(self) -> bool:
        return self.needs.spi is not None

    @property
    def overlays(self) -> list[str]:
        """The lines that config.txt must have."""
        return [*["dtoverlay=spi0-0cs"] * self.needs.frees_chip_selects, *self.needs.overlays]

    @property
    def pins(self) -> dict[int, str]:
        """Maps each pin of the Pi's that the board needs to the setting that uses it."""
        reserved = dict.fromkeys(SPI_PINS if self.uses_spi else (), "SPI")
        return reserved | {pin.number: pin.user for pin in self.needs.pins if pin.header == PI}
