"""The forty pins of each host, and the net that the circuit board puts on each."""

from hardware.kit.builds import BUZZER_PINS, Build, Host

_PI = """
    3V3 5V GPIO2 5V GPIO3 GND GPIO4 GPIO14 GND GPIO15 GPIO17 GPIO18 GPIO27 GND GPIO22 GPIO23 3V3
    GPIO24 GPIO10 GND GPIO9 GPIO25 GPIO11 GPIO8 GND GPIO7 GPIO0 GPIO1 GPIO5 GND GPIO6 GPIO12 GPIO13
    GND GPIO19 GPIO16 GPIO26 GPIO20 GND GPIO21
"""
_PICO = """
    GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 GP16 GP17
    GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS VBUS
"""
NAMES = {Host.PI: _PI.split(), Host.PICO: _PICO.split()}

GROUND, PI_POWER, LED_DATA, SOUND = "GND", "PI_5V", "DATA", "SOUND"


def nets(host: Host) -> dict[int, str]:
    """Gives the net on each used pin, by the pin's number. A button's net bears its name."""
    settings = Build(host).settings
    gpios = {gpio: control.upper() for control, gpio in settings.buttons.pins.items()}
    (data_pin,) = (pin.number for pin in settings.needs.pins if pin.user == "leds.pin")
    gpios |= {data_pin: LED_DATA, BUZZER_PINS[host]: SOUND}
    prefix = "GPIO" if host is Host.PI else "GP"
    by_name = {f"{prefix}{gpio}": net for gpio, net in gpios.items()}
    by_name |= {"GND": GROUND, "5V": PI_POWER}
    return {pin: by_name[name] for pin, name in enumerate(NAMES[host], 1) if name in by_name}
