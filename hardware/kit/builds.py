"""The builds that the kit covers, and the settings that the daemon runs each with."""

from dataclasses import dataclass
from enum import Enum

from hardware.kit.board import BOARD, Part
from pegboard.config import Settings
from pegboard.config.presets import Preset
from pegboard.display.layouts import Grid

# The flexible panel that the case is drawn round.
PANEL = Grid(16, 16)


class Host(Enum):
    ZERO = "Pi Zero 2 W"
    LARGE_PI = "Pi 3, 4 or 5"
    PICO = "Pico"


@dataclass(frozen=True, slots=True)
class Build:
    host: Host = Host.ZERO
    encoder: bool = False

    @property
    def parts(self) -> list[Part]:
        """The parts to solder on, by the field `Only for` that each has in KiCad."""
        fitted = {
            "": True,
            "Zero": self.host is Host.ZERO,
            "Pi": self.host is not Host.PICO,
            "Pico": self.host is Host.PICO,
            "buttons": not self.encoder,
            "encoder": self.encoder,
        }
        bought = (part for part in BOARD.parts.values() if part.is_bought)
        return [part for part in bought if fitted[part.fields.get("Only for", "")]]


def kit_settings(host: Host = Host.ZERO) -> Settings:
    """Gives the `kit` preset. A Pico has its driver's own pins, and the same limit on current."""
    preset = Preset("kit").settings
    if host is not Host.PICO:
        return preset
    leds = {"driver": "serial", "max_milliamps": preset.leds.max_milliamps}
    return Settings.model_validate({"leds": leds, "buzzer": {"pin": 21}})
