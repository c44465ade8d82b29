"""Every device, by the name that chooses it in the settings."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name

from pegboard.devices.base import Device

# The first that can play a role is its default.
_CLASSES = {
    "gpio": "gpio.device:Gpio",
    "auto": "auto:AutoLeds",
    "ws281x": "ws281x:Ws281xLeds",
    "spi": "spi:SpiLeds",
    "pwm": "piezo:Piezo",
    "serial": "pico.device:Pico",
    "wled": "wled:Wled",
    "sense-hat": "sense_hat:SenseHat",
    "evdev": "evdev.device:Evdev",
}


class _Registry(Mapping[str, type[Device]]):
    """Imports a device when it is looked up, so that a board starts with only its own."""

    def __getitem__(self, name: str) -> type[Device]:
        device: type[Device] = resolve_name(f"{__package__}.{_CLASSES[name]}")
        return device

    def __iter__(self) -> Iterator[str]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)


DEVICES = _Registry()
