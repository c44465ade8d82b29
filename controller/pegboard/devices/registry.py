"""Every device, by the name that chooses it in the settings."""

from pegboard.devices.auto import AutoLeds
from pegboard.devices.base import Device
from pegboard.devices.evdev.device import Evdev
from pegboard.devices.gpio.device import Gpio
from pegboard.devices.pico.device import Pico
from pegboard.devices.piezo import Piezo
from pegboard.devices.sense_hat import SenseHat
from pegboard.devices.spi import SpiLeds
from pegboard.devices.wled import Wled
from pegboard.devices.ws281x import Ws281xLeds

# The first that can play a role is its default.
DEVICES: dict[str, type[Device]] = {
    device.name: device
    for device in (
        Gpio,
        AutoLeds,
        Ws281xLeds,
        SpiLeds,
        Piezo,
        Pico,
        Wled,
        SenseHat,
        Evdev,
    )
}
