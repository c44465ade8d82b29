"""Turns pydantic's validation errors into messages for someone who edits a TOML file."""

import json
from dataclasses import fields
from typing import Any

from pydantic_core import ErrorDetails

from pegboard.config.devices import driver_advice, sections_for
from pegboard.config.sections import LevelSection
from pegboard.config.settings import Settings
from pegboard.errors import did_you_mean

_RULES = {
    "int_type": "must be a whole number, without quotes",
    "bool_type": "must be true or false, without quotes",
    "string_type": "must be text in quotes",
    "tuple_type": "must be a list in square brackets",
    "dict_type": "must be a table, under a heading in square brackets",
    "dataclass_type": "must be a table, under a heading in square brackets",
    "enum": "must be {expected}",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "less_than": "must be less than {lt}",
    "too_short": "must hold at least {min_length} entries",
    "too_long": "may hold at most {max_length} entries",
    "missing": "must hold two entries",
    "string_too_short": "must not be empty",
    "string_too_long": "may be {max_length} characters long at most",
    "value_error": "{error}",
}


def describe_error(error: ErrorDetails) -> str:
    path = [part[:80] for part in error["loc"] if isinstance(part, str) and part != "[key]"]
    context = error.get("ctx", {})
    if not path:
        return str(context.get("error", error["msg"]))
    if error["type"] == "value_error" and len(path) == 1 and sections_for(path[0]):
        return f"{context['error']}."
    if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        if path[0] == "levels" and isinstance(error["input"], dict):
            return f'a name with a dot needs quotes: [levels."{".".join(path[1:])}"]'
        return f"{'.'.join(path)} is not a setting. {_nearest_key(path, error['input'])}"
    rule = _RULES[error["type"]].format(**context) if error["type"] in _RULES else error["msg"]
    is_entry = isinstance(error["loc"][-1], int) and error["type"] != "missing"
    found = (
        "" if _may_hold_password(path, error["input"]) else f" Found {_as_typed(error['input'])}."
    )
    return f"{'each entry of ' * is_entry}{'.'.join(path)} {rule}.{found}"


def keys_of(table: str) -> list[str]:
    """Every key that a table can have, with one device or another."""
    if by_driver := _keys_by_driver(table):
        return list(dict.fromkeys(key for keys in by_driver.values() for key in keys))
    section: Any = LevelSection if table == "levels" else Settings.model_fields[table].annotation
    return [key.name for key in fields(section)]


def _keys_by_driver(table: str) -> dict[str, list[str]]:
    sections = sections_for(table).items()
    return {name: [key.name for key in fields(section)] for name, section in sections}


def _nearest_key(path: list[str], value: Any) -> str:
    """Suggests the table that has this key, or else the nearest key in this table."""
    tables = {name: keys_of(name) for name in Settings.model_fields}
    key, here = path[-1], tables[path[0]] if len(path) > 1 else list(tables)
    if drivers := [name for name, keys in _keys_by_driver(path[0]).items() if key in keys]:
        return f'It goes with {path[0]}.driver = "{drivers[0]}". For this driver, take it out.'
    if len(path) == 1 and (advice := driver_advice(key)):
        return f"{advice}."
    other_tables = [name for name, keys in tables.items() if key in keys and name != "levels"]
    if other_tables and not isinstance(value, dict):
        return f"Did you mean {key} under [{other_tables[0]}]?"
    # "scoreboard" is another word, and no slip for "board".
    if len(path) == 1 and any(table in key and len(key) > len(table) + 2 for table in here):
        return f"Choose from {', '.join(here)}."
    return did_you_mean(key, here)


def _may_hold_password(path: list[str], value: Any) -> bool:
    """Says whether a value could hold the broker's password.

    Any key under [mqtt] could, as in `host = "user:password@broker"`.
    """
    return path[0] == "mqtt" or "password" in str(value).casefold()


def _as_typed(value: Any) -> str:
    typed = json.dumps(value, ensure_ascii=False, default=str)
    return typed if len(typed) <= 60 else typed[:57] + "..."
