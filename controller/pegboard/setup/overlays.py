"""Which of the header's pins an overlay takes, after Raspberry Pi's overlays/README."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from pegboard.devices.needs import I2C_PINS
from pegboard.devices.sense_hat import JOYSTICK_PIN, SENSE_HAT
from pegboard.setup.boot_config import is_on

I2S_PINS, UART_PINS = (18, 19, 20, 21), (14, 15)
SPI0 = "SPI"


@dataclass(frozen=True, slots=True)
class _PinUse:
    """The pins that an overlay takes.

    `movable` gives the usual pin for each parameter that moves one. `ctsrts` adds `flow`.
    """

    function: str
    fixed: tuple[int, ...] = ()
    movable: Mapping[str, int] = field(default_factory=dict)
    flow: tuple[int, ...] = ()


# Each bus's clock and data pins, and its chip selects in order.
_SPI_BUSES = {
    0: ((9, 10, 11), (8, 7)),
    1: ((19, 20, 21), (18, 17, 16)),
    3: ((1, 2, 3), (0, 24)),
    4: ((5, 6, 7), (4, 25)),
    5: ((13, 14, 15), (12, 26)),
    6: ((19, 20, 21), (18, 27)),
}
_PI5_SPI_BUSES = {2: _SPI_BUSES[3], 3: _SPI_BUSES[4], 5: _SPI_BUSES[5]}
# The first of each UART's four pins.
_UARTS = {"uart2": 0, "uart3": 4, "uart4": 8, "uart5": 12}
_PI5_UARTS = {"uart1": 0, "uart2": 4, "uart3": 8, "uart4": 12}
# The first of each I2C bus's two pins, unless a parameter such as pins_6_7 moves them.
_I2C_BUSES = {"i2c0": 0, "i2c1": 2, "i2c3": 4, "i2c4": 8, "i2c5": 12, "i2c6": 22}
_PI5_I2C_BUSES = {"i2c0": 0, "i2c1": 2, "i2c2": 4, "i2c3": 6}
_OTHERS = {
    r"w1-gpio.*": _PinUse("1-Wire", movable={"gpiopin": 4}),
    r"dht11": _PinUse("the DHT sensor", movable={"gpiopin": 4}),
    r"pps-gpio": _PinUse("the time pulse", movable={"gpiopin": 18}),
    r"gpio-fan": _PinUse("the fan", movable={"gpiopin": 12}),
    r"pwm-gpio-fan": _PinUse("the fan", movable={"fan_gpio": 18}),
    r"gpio-shutdown": _PinUse("the shutdown button", movable={"gpio_pin": 3}),
    r"gpio-poweroff": _PinUse("the power-off signal", movable={"gpiopin": 26}),
    r"gpio-ir": _PinUse("the infrared receiver", movable={"gpio_pin": 18}),
    r"(gpio|pwm)-ir-tx": _PinUse("the infrared sender", movable={"gpio_pin": 18}),
    r"gpio-key": _PinUse("a key", movable={"gpio": 3}),
    r"gpio-led": _PinUse("an LED", movable={"gpio": 19}),
    r"gpio-hog": _PinUse("a fixed output", movable={"gpio": 26}),
    r"gpio-charger": _PinUse("the charger", movable={"gpio": 4}),
    r"rotary-encoder": _PinUse("the kernel's encoder", movable={"pin_a": 4, "pin_b": 17}),
    r"pwm": _PinUse("PWM", movable={"pin": 18}),
    r"pwm-2chan": _PinUse("PWM", movable={"pin": 18, "pin2": 19}),
    r"pwm-(gpio|pio)": _PinUse("PWM", movable={"gpio": 4}),
    r"uart0": _PinUse("the UART", movable={"txd0_pin": 14, "rxd0_pin": 15}, flow=(16, 17)),
    r"uart1": _PinUse("the UART", movable={"txd1_pin": 14, "rxd1_pin": 15}),
    r"i2c-gpio": _PinUse("I2C", movable={"i2c_gpio_sda": 23, "i2c_gpio_scl": 24}),
    r"(hifiberry|iqaudio|googlevoicehat|max98357a|allo|justboom|audioinjector|i2s).*"
    r"|rpi-(dac|codec|digiamp).*": _PinUse("I2S sound", I2S_PINS),
    r"rpi-sense.*": _PinUse(SENSE_HAT, (*I2C_PINS, JOYSTICK_PIN)),
    r"sdio": _PinUse("SDIO", tuple(range(22, 28))),
    r"dpi18|dpi24|vc4-kms-dpi.*|vga666|vc4-kms-vga666": _PinUse("the display", tuple(range(22))),
    r"vc4-f?kms-(v3d|dsi).*|dwc2|(pi3-)?(disable|miniuart)-(bt|wifi).*|nospi10|ramoops.*"
    r"|(imx|ov)\d+.*|pcie.*|rpi-poe.*": _PinUse("nothing on the header"),
}
_ON_I2C = re.compile(r"i2c-(rtc|sensor|fan|mux)|ads1[01]15|mcp23017|ssd1306")
_ANOTHER_I2C_BUS = re.compile(r"i2c[02-6]|i2c_csi_dsi\d?|i2c-path")
_NAMES_A_PIN = re.compile(r"(.*[-_])?(pin|gpio|gpiopin)|interrupt|penirq")


def pins_taken(
    name: str, parameters: Mapping[str, str], is_pi5: bool
) -> tuple[str, tuple[int, ...]]:
    """Gives an overlay's purpose and pins. For an unknown one, its parameters name the pins."""
    named = {key: int(value) for key, value in parameters.items() if value.isdecimal()}
    use = _use_of(name, parameters, is_pi5)
    if use is None:
        pins = [pin for key, pin in named.items() if _NAMES_A_PIN.fullmatch(key)]
        return f"the overlay {name}", tuple(pins)
    pins = [*use.fixed, *(named.get(key, usual) for key, usual in use.movable.items())]
    has_flow = any(is_on(parameters.get(key, "off")) for key in ("ctsrts", "rs485"))
    return use.function, tuple(sorted([*pins, *(use.flow if has_flow else ())]))


def is_known(name: str, is_pi5: bool) -> bool:
    return _use_of(name, {}, is_pi5) is not None


def _use_of(name: str, parameters: Mapping[str, str], is_pi5: bool) -> _PinUse | None:
    # On a Pi 5 the firmware adds this ending by itself.
    name = name.removesuffix("-pi5")
    spi_buses = _SPI_BUSES | _PI5_SPI_BUSES if is_pi5 else _SPI_BUSES
    if (spi := re.fullmatch(r"spi(\d)-(\d)cs", name)) and int(spi[1]) in spi_buses:
        fixed, selects = spi_buses[int(spi[1])]
        movable = {f"cs{number}_pin": pin for number, pin in enumerate(selects[: int(spi[2])])}
        return _PinUse(SPI0 if spi[1] == "0" else f"SPI{spi[1]}", fixed, movable)
    if (first := (_PI5_UARTS if is_pi5 else _UARTS).get(name)) is not None:
        return _PinUse(name.upper(), (first, first + 1), flow=(first + 2, first + 3))
    if (first := (_PI5_I2C_BUSES if is_pi5 else _I2C_BUSES).get(name)) is not None:
        return _PinUse("I2C", _chosen_pair(parameters, first))
    if name == "audremap":
        return _PinUse("the sound output", _chosen_pair(parameters, 12))
    if _ON_I2C.fullmatch(name):
        return _PinUse("I2C", () if any(map(_ANOTHER_I2C_BUS.fullmatch, parameters)) else I2C_PINS)
    return next((use for names, use in _OTHERS.items() if re.fullmatch(names, name)), None)


def _chosen_pair(parameters: Mapping[str, str], usual: int) -> tuple[int, ...]:
    pair = next(filter(None, (re.fullmatch(r"pins_(\d+)_(\d+)", key) for key in parameters)), None)
    return (int(pair[1]), int(pair[2])) if pair else (usual, usual + 1)
