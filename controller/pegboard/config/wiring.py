"""Checks that the settings describe something that can be wired. A check raises `ValueError`."""

from collections import Counter
from collections.abc import Iterator

from pegboard.config.sections import MAX_LEDS, ButtonsSection, BuzzerSection, LedDriver, LedsSection
from pegboard.display.limiter import least_milliamps
from pegboard.display.panel_map import GAP

SPI_DATA_PIN = 10
SPI_PINS = range(7, 12)
# The LEDs need no chip select, so `install` can free these two for a piezo.
CHIP_SELECT_PINS = (7, 8)
# GPIO 0 and 1 belong to the HAT EEPROM; GP23 to GP25 are internal to the Pico.
PI_PINS = tuple(range(2, 28))
PICO_PINS = (*range(23), 26, 27, 28)
_WS281X_PINS = (10, 12, 13, 18, 19, 21)
KIT_MILLIAMPS = 2000


def pin_uses(
    buttons: ButtonsSection, leds: LedsSection, buzzer: BuzzerSection
) -> Iterator[tuple[str, int]]:
    """Each pin that the settings name, with the setting that names it."""
    yield "leds.pin", leds.pin
    for control, pin in buttons.pins.items():
        group = "slots" if control.hole is not None else "colours" if control.colour else None
        yield f"buttons.{group} ({control})" if group else f"buttons.{control}", pin
    for contact, pin in zip("AB", buttons.encoder or (), strict=False):
        yield f"buttons.encoder ({contact})", pin
    if buzzer.pin is not None:
        yield "buzzer.pin", buzzer.pin


def check_pins(buttons: ButtonsSection, leds: LedsSection, buzzer: BuzzerSection) -> None:
    _check_data_pin(leds)
    on_pico = leds.driver is LedDriver.SERIAL
    prefix, header = ("GP", PICO_PINS) if on_pico else ("GPIO ", PI_PINS)
    uses = list(pin_uses(buttons, leds, buzzer))
    users: dict[int, str] = {}
    for setting, pin in uses:
        for_spi = _reserved_for_spi(setting, leds)
        if pin not in header:
            problem = f"which a {'Pico' if on_pico else 'Pi'} does not offer"
        elif pin in users:
            problem = f"which {users[pin]} uses too"
        elif pin in for_spi:
            problem = f"which SPI needs while leds.pin is {SPI_DATA_PIN}"
        else:
            users[pin] = setting
            continue
        taken = {*for_spi, *(used for _, used in uses)}
        free = ", ".join(str(each) for each in header if each not in taken) or "none"
        raise ValueError(f"{setting} is {prefix}{pin}, {problem}. Free pins: {free}.")


def check_panel(leds: LedsSection) -> None:
    if leds.width * leds.height > MAX_LEDS:
        raise ValueError(f"leds.width times leds.height may be {MAX_LEDS} at most.")
    across, down = leds.tiles
    if leds.width % across or leds.height % down:
        raise ValueError(
            f"leds.tiles is [{across}, {down}], which does not divide {leds.width} by "
            f"{leds.height} evenly. Give the whole picture's width and height."
        )
    if leds.map is not None:
        _check_map(leds.map, leds.width, leds.height)
    length = leds.panel_map.length
    if leds.max_milliamps < (least := least_milliamps(length)):
        raise ValueError(
            f"leds.max_milliamps is {leds.max_milliamps}, too little to light {length} LEDs. "
            f"Allow at least {least}."
        )


def current_warning(leds: LedsSection) -> str | None:
    """Warns of a limit on current above the kit's.

    Only a warning, since the owner may have built a stronger power path than the kit's.
    """
    if leds.max_milliamps <= KIT_MILLIAMPS:
        return None
    return (
        f"leds.max_milliamps is {leds.max_milliamps}, and the kit's power path is made for "
        f"{KIT_MILLIAMPS} at most. Lower it, unless your supply, fuse and wires can carry that "
        "much: see hardware/power.md."
    )


def _reserved_for_spi(setting: str, leds: LedsSection) -> set[int]:
    """The pins that this setting may not use because SPI needs them."""
    if leds.pin != SPI_DATA_PIN or leds.driver is LedDriver.SERIAL or setting == "leds.pin":
        return set()
    return set(SPI_PINS).difference(CHIP_SELECT_PINS if setting == "buzzer.pin" else ())


def _check_data_pin(leds: LedsSection) -> None:
    if leds.driver is LedDriver.SPI and leds.pin != SPI_DATA_PIN:
        raise ValueError(f"leds.pin is {leds.pin}, but the spi driver sends on GPIO 10. Use 10.")
    if leds.driver is not LedDriver.SERIAL and leds.pin not in _WS281X_PINS:
        raise ValueError(
            f"leds.pin is GPIO {leds.pin}, which cannot drive LEDs. "
            "Use 10 (SPI), 12, 13, 18 or 19 (PWM), or 21 (PCM)."
        )


def _check_map(lines: tuple[tuple[int, ...], ...], width: int, height: int) -> None:
    if len(lines) != height or any(len(line) != width for line in lines):
        raise ValueError(
            f"leds.map must hold {height} lists of {width} numbers, to match leds.height and "
            f"leds.width. Write {GAP} where there is no LED."
        )
    uses = Counter(led for line in lines for led in line if led != GAP)
    if not uses:
        raise ValueError("leds.map has no LED in it. Number the LEDs from 0, along the strip.")
    if twice := [led for led, count in uses.items() if count > 1]:
        raise ValueError(f"leds.map holds LED {twice[0]} more than once. Give it one place.")
