"""The builds that the kit covers, each defined by the settings that the daemon runs it with."""

from dataclasses import dataclass
from enum import Enum

from pegboard.config import Settings
from pegboard.display.layouts import Grid

PANEL = Grid(Settings().leds.width, Settings().leds.height)


class Host(Enum):
    PI = "Raspberry Pi"
    PICO = "Pico"


BUZZER_PINS = {Host.PI: 7, Host.PICO: 21}


@dataclass(frozen=True, slots=True)
class Build:
    host: Host = Host.PI
    encoder: bool = False

    @property
    def settings(self) -> Settings:
        leds = {"driver": "serial"} if self.host is Host.PICO else {}
        return Settings.model_validate({"buttons": self._buttons(), "leds": leds})

    def _buttons(self) -> dict[str, object]:
        if not self.encoder:
            return {}
        freed = Build(self.host).settings.buttons.colours
        return {"colours": [], "encoder": list(freed[:2])}
