"""What a build's wiring needs from the machine. `install` provides it, and `doctor` checks it."""

from dataclasses import dataclass

from pegboard.config import LedDriver, Settings
from pegboard.config.wiring import CHIP_SELECT_PINS, SPI_DATA_PIN, SPI_PINS, pin_uses
from pegboard.drivers.pwm import pwm_device

_PCM_PIN = 21


@dataclass(frozen=True, slots=True)
class Build:
    settings: Settings

    @property
    def on_pico(self) -> bool:
        return self.settings.leds.driver is LedDriver.SERIAL

    @property
    def uses_spi(self) -> bool:
        return not self.on_pico and self.settings.leds.pin == SPI_DATA_PIN

    @property
    def uses_raw_memory(self) -> bool:
        """Says whether the LED driver needs /dev/mem.

        For PWM and PCM, rpi_ws281x programs the DMA controller through /dev/mem.
        """
        return not self.on_pico and not self.uses_spi

    @property
    def uses_pwm(self) -> bool:
        return self.uses_raw_memory and self.settings.leds.pin != _PCM_PIN

    @property
    def leds(self) -> int:
        return self.settings.leds.panel_map.length

    @property
    def groups(self) -> tuple[str, ...]:
        if self.on_pico:
            return ("dialout",)
        return ("gpio", "spi") if self.uses_spi else ("gpio",)

    def pin_name(self, pin: int) -> str:
        return f"GP{pin}" if self.on_pico else f"GPIO {pin}"

    @property
    def buzzer_pin(self) -> int | None:
        """The piezo's pin, if it is on the Pi's header."""
        return None if self.on_pico else self.settings.buzzer.pin

    @property
    def pwm_device(self) -> str | None:
        """The folder under /sys that the daemon must write to for the piezo."""
        return None if self.buzzer_pin is None else pwm_device(self.buzzer_pin)

    @property
    def piezo_overlays(self) -> list[str]:
        """The lines of config.txt that free the piezo's pin, and have the kernel drive it."""
        if self.buzzer_pin is None:
            return []
        freeing = self.uses_spi and self.buzzer_pin in CHIP_SELECT_PINS
        return [*["dtoverlay=spi0-0cs"] * freeing, f"dtoverlay=pwm-gpio,gpio={self.buzzer_pin}"]

    @property
    def input_pins(self) -> dict[int, str]:
        """The entries of `pins` for the buttons and the encoder."""
        return {pin: setting for pin, setting in self.pins.items() if setting.startswith("buttons")}

    @property
    def pins(self) -> dict[int, str]:
        """Maps each header pin that the board needs to the setting that uses it."""
        uses = pin_uses(self.settings.buttons, self.settings.leds, self.settings.buzzer)
        reserved = dict.fromkeys(SPI_PINS if self.uses_spi else (), "SPI")
        return {} if self.on_pico else reserved | {pin: setting for setting, pin in uses}
