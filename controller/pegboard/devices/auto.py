"""The `auto` device: `ws281x` where that library knows the Pi, and otherwise `spi`."""

from pegboard.devices.base import Device
from pegboard.devices.host import Host
from pegboard.devices.needs import SPI_DATA_PIN
from pegboard.devices.spi import SpiLeds
from pegboard.devices.ws281x import Ws281xLeds, knows_model


class AutoLeds(Ws281xLeds):
    """It has the needs of `ws281x`, which cover those of `spi`, so a card suits any Pi."""

    name = "auto"
    known_as = ("ws2812", "ws2812b", "sk6812", "neopixel")

    def on(self, host: Host) -> Device:
        takes_spi = self.roles.leds.pin == SPI_DATA_PIN and not knows_model(host)
        return SpiLeds(self.roles) if takes_spi else Ws281xLeds(self.roles)
