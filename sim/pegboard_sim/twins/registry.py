"""Every twin, under its device's name."""

from pegboard_sim.twins.base import Twin
from pegboard_sim.twins.chain import ChainTwin
from pegboard_sim.twins.evdev import EvdevTwin
from pegboard_sim.twins.gpio import GpioTwin
from pegboard_sim.twins.pico import PicoTwin
from pegboard_sim.twins.piezo import PiezoTwin
from pegboard_sim.twins.sense_hat import SenseHatTwin
from pegboard_sim.twins.wled import WledTwin

TWINS: dict[str, type[Twin]] = {
    "gpio": GpioTwin,
    "auto": ChainTwin,
    "ws281x": ChainTwin,
    "spi": ChainTwin,
    "pwm": PiezoTwin,
    "serial": PicoTwin,
    "wled": WledTwin,
    "sense-hat": SenseHatTwin,
    "evdev": EvdevTwin,
}
