"""Opens the driver that the settings ask for."""

from functools import partial

from pegboard.config import LedDriver, Settings
from pegboard.config.sections import LedsSection
from pegboard.drivers.driver import Driver, Strip, Wake
from pegboard.drivers.gpio import GpioButtons
from pegboard.drivers.hardware import Hardware
from pegboard.drivers.pi_models import chosen_driver
from pegboard.drivers.pico.driver import SerialDriver
from pegboard.drivers.pwm import SquareWave
from pegboard.drivers.spi import SpiStrip
from pegboard.drivers.wired import Leds, Piezo, WiredDriver
from pegboard.drivers.ws281x import Ws281xStrip
from pegboard.errors import Failure


def open_driver(settings: Settings, hardware: Hardware, wake: Wake) -> Driver:
    """Opens the driver that the settings name.

    Raises `Failure`, with the fix, if there are no buttons to play with.
    """
    leds, host, clock = settings.leds, hardware.host, hardware.clock
    if leds.driver is LedDriver.SERIAL:
        return SerialDriver(settings, hardware, wake)
    # If the settings name ws281x, the library checks the machine itself.
    if host.model is None and leds.driver is not LedDriver.WS281X:
        raise Failure(
            "This machine is no Raspberry Pi. To play without a board, run pegboard sim; "
            'for a Pico on USB, set leds.driver = "serial".'
        )
    name, pin = chosen_driver(leds, host), settings.buzzer.pin
    return WiredDriver(
        str(name),
        GpioButtons(hardware.pins(), settings.buttons, clock, wake),
        Leds(partial(_open_strip, name, leds, hardware), leds.panel_map.length, clock),
        None if pin is None else Piezo(partial(SquareWave, host, pin), clock),
    )


def _open_strip(driver: LedDriver, leds: LedsSection, hardware: Hardware) -> Strip:
    length = leds.panel_map.length
    if driver is LedDriver.SPI:
        return SpiStrip(hardware.open_spi, hardware.host, length, leds.short_ones)
    return Ws281xStrip(hardware, length, leds.pin)
