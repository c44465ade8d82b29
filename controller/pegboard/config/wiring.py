"""Checks that the settings describe something that can be wired. A check raises `ValueError`."""

from collections import Counter

from pegboard.devices.needs import CHIP_SELECT_PINS, PI, SPI_DATA_PIN, Header, Needs
from pegboard.devices.sections import (
    MAX_LEDS,
    MIN_SIDE,
    NEEDED_BUTTONS,
    ButtonsSection,
    LedsSection,
)
from pegboard.display.limiter import least_milliamps
from pegboard.display.panel_map import GAP
from pegboard.play.controls import COLOURS, SLOTS, Keypad, Scheme


def check_controls(keypad: Keypad) -> None:
    needed = NEEDED_BUTTONS[keypad.scheme]
    missing = next((control for control in needed if control not in keypad.buttons), None)
    if missing in SLOTS or missing in COLOURS:
        key, group = ("slots", SLOTS) if missing in SLOTS else ("colours", COLOURS)
        what = f"at least {len(set(group) & set(needed))} entries in buttons.{key}"
    elif missing:
        what = f"buttons.{missing}"
    elif keypad.scheme is Scheme.KNOB and not keypad.has_encoder:
        what = "buttons.encoder"
    elif keypad.scheme is Scheme.FULL and not (COLOURS[0] in keypad.buttons or keypad.has_encoder):
        what = "buttons.colours or buttons.encoder"
    else:
        return
    raise ValueError(
        f"the {keypad.scheme} scheme needs {what}. Set that, or choose another buttons.scheme."
    )


def check_pins(needs: Needs, buttons: ButtonsSection) -> None:
    users: dict[tuple[Header, int], str] = {}
    # The LEDs have the fewest pins to choose from, so a button is told to move.
    for pin in sorted(needs.pins, key=lambda pin: pin.user.startswith(("buttons.", "buzzer."))):
        header, number = place = pin.header, pin.number
        for_spi = needs.spi_pins if header == PI and pin.user != "leds.pin" else set()
        if pin.frees_chip_selects:
            for_spi -= set(CHIP_SELECT_PINS)
        if number not in header.pins:
            problem = f"which a {header.board} does not offer"
        elif place in users:
            problem = f"which {users[place]} uses too"
        elif number in for_spi:
            problem = f"which SPI needs while leds.pin is {SPI_DATA_PIN}"
        else:
            users[place] = pin.user
            continue
        taken = {*for_spi, *(each.number for each in needs.pins if each.header == header)}
        free = ", ".join(str(each) for each in header.pins if each not in taken) or "none"
        if place in users:
            advice = _default_advice(buttons, (pin.user, users[place]))
        else:
            advice = " These are GPIO numbers, and not places on the header."
        raise ValueError(f"{pin.user} is {pin}, {problem}. Free pins: {free}.{advice}")


def _default_advice(buttons: ButtonsSection, users: tuple[str, str]) -> str:
    """Explains a clash with a setting that the file may not mention."""
    for key, default in buttons.defaults_for({"scheme": buttons.scheme}).items():
        is_user = any(user.split()[0] == f"buttons.{key}" for user in users)
        if is_user and getattr(buttons, key) == default:
            return f' With buttons.scheme = "{buttons.scheme}", buttons.{key} has it by default.'
    return ""


def check_panel(leds: LedsSection) -> None:
    for key, side in ("width", leds.width), ("height", leds.height):
        if side < MIN_SIDE and not leds.rows:
            raise ValueError(f"leds.{key} must be at least {MIN_SIDE}. For fewer, use leds.rows.")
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
    if (length := leds.panel_map.length) > leds.count:
        raise ValueError(
            f"leds.count is {leds.count}, but the picture needs {length} LEDs. Correct that, or "
            f"{'leds.map' if leds.map else 'leds.width and leds.height'}."
        )
    if leds.max_milliamps < (least := least_milliamps(length, leds.led_type)):
        raise ValueError(
            f"leds.max_milliamps is {leds.max_milliamps}, too little to light {length} LEDs. "
            f"Set it to what your supply, fuse and wires can carry, which must be {least} or more."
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
