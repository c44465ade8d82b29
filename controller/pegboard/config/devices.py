"""Reads [buttons], [leds] and [buzzer], each with the keys of the device that it names."""

from collections.abc import Iterable, Mapping
from typing import Any

from pegboard.devices.registry import DEVICES
from pegboard.devices.sections import ButtonsSection, BuzzerSection, LedsSection, as_word

_TABLES = ("leds", "buttons", "buzzer")


def sections_for(table: str) -> dict[str, type[Any]]:
    """The class that reads a table, for each value of its `driver`."""
    sections = {
        name: {
            "buttons": device.buttons_section,
            "leds": device.leds_section,
            "buzzer": BuzzerSection if device.makes_sound else None,
        }.get(table)
        for name, device in DEVICES.items()
    }
    return {name: section for name, section in sections.items() if section}


def driver_advice(word: str, tables: Iterable[str] = _TABLES) -> str | None:
    """Says which `driver` chooses the device that goes by this word, if one does."""
    for table in tables:
        for name in sections_for(table):
            if word.replace("_", "-") in (name, *DEVICES[name].known_as):
                return f'Set driver = "{name}" under [{table}]'
    return None


def with_drivers(tables: Mapping[str, Any]) -> dict[str, Any]:
    """Fills in each `driver`. If a device that is chosen already can play a role, it does."""
    filled, chosen = dict(tables), list[Any]()
    for name in _TABLES:
        if isinstance(table := tables.get(name, {}), dict):
            able = list(sections_for(name))
            default = next((driver for driver in chosen if driver in able), able[0])
            chosen.append(as_word(table.get("driver", default)))
            filled[name] = table | {"driver": chosen[-1]}
    return filled


def read_section(name: str, table: Any) -> ButtonsSection | LedsSection | BuzzerSection:
    if isinstance(table, ButtonsSection | LedsSection | BuzzerSection):
        return table
    if not isinstance(table, dict):
        raise ValueError(f"{name} must be a table, under a heading in square brackets")
    sections, driver = sections_for(name), table["driver"]
    if driver not in list(sections):
        *others, last = map(repr, sections)
        rule = f"{name}.driver must be {', '.join(others)} or {last}. Found {str(driver)[:60]!r}"
        advice = driver_advice(str(driver), (name, *_TABLES))
        raise ValueError(f"{rule}. {advice}" if advice else rule)
    section = sections[driver]
    defaults = section.defaults_for(table) if issubclass(section, ButtonsSection) else {}
    read: ButtonsSection | LedsSection | BuzzerSection = section(**defaults | table)
    return read
