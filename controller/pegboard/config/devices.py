"""Reads [buttons], [leds] and [buzzer], each with the keys of the device that it names."""

from collections.abc import Iterable, Mapping
from typing import Any

from pegboard.devices.registry import DEVICES
from pegboard.devices.sections import ButtonsSection, BuzzerSection, LedsSection, as_word

_TABLES = ("leds", "buttons", "buzzer")


def sections_for(table: str) -> dict[str, type[Any]]:
    """The class that reads a table, for each value of its `driver`."""
    return {name: section for name in DEVICES if (section := _section_of(name, table))}


def driver_advice(word: str, tables: Iterable[str] = _TABLES) -> str | None:
    """Says which `driver` chooses the device that goes by this word, if one does."""
    for table in tables:
        for name in sections_for(table):
            if word.replace("_", "-") in (name, *DEVICES[name].known_as):
                return f'Set driver = "{name}" under [{table}]'
    return None


def with_drivers(tables: Mapping[str, Any]) -> dict[str, Any]:
    """Fills in each `driver`, and the buttons' defaults.

    If a device that is chosen already can play a role, it does.
    """
    filled, chosen = dict(tables), list[Any]()
    for name in _TABLES:
        if isinstance(table := tables.get(name, {}), dict):
            default = next(each for each in (*chosen, *DEVICES) if _section_of(each, name))
            chosen.append(as_word(table.get("driver", default)))
            filled[name] = table | {"driver": chosen[-1]}
    display, buttons = (_named_section(filled, name) for name in ("leds", "buttons"))
    if buttons:
        has_i2c = bool(display and display.uses_i2c)
        filled["buttons"] = buttons.defaults_for(filled["buttons"], has_i2c) | filled["buttons"]
    return filled


def read_section(name: str, table: Any) -> ButtonsSection | LedsSection | BuzzerSection:
    if isinstance(table, ButtonsSection | LedsSection | BuzzerSection):
        return table
    if not isinstance(table, dict):
        raise ValueError(f"{name} must be a table, under a heading in square brackets")
    driver = table["driver"]
    if (section := _section_of(driver, name)) is None:
        *others, last = map(repr, sections_for(name))
        rule = f"{name}.driver must be {', '.join(others)} or {last}. Found {str(driver)[:60]!r}"
        advice = driver_advice(str(driver), (name, *_TABLES))
        raise ValueError(f"{rule}. {advice}" if advice else rule)
    read: ButtonsSection | LedsSection | BuzzerSection = section(**table)
    return read


def _named_section(tables: Mapping[str, Any], name: str) -> type[Any] | None:
    return _section_of(tables[name]["driver"], name) if isinstance(tables[name], dict) else None


def _section_of(driver: object, table: str) -> type[Any] | None:
    if not isinstance(driver, str) or (device := DEVICES.get(driver)) is None:
        return None
    buzzer = BuzzerSection if device.makes_sound else None
    return {"buttons": device.buttons_section, "leds": device.leds_section, "buzzer": buzzer}.get(
        table
    )
