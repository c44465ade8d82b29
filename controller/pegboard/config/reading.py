"""Loads `Settings` from TOML. An invalid file raises an `InputError` with the setting and fix."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pegboard.config.files import read_text
from pegboard.config.messages import describe_error
from pegboard.config.settings import Settings
from pegboard.config.syntax import parse_toml
from pegboard.errors import InputError, printable
from pegboard.places import default_settings_file
from pegboard.words import plain_word


def load_settings(path: Path | None = None) -> Settings:
    """Reads and checks a settings file.

    With no path, reads the usual file if there is one, and otherwise gives the defaults.
    """
    if path is None and not default_settings_file().exists():
        return Settings()
    path = path or default_settings_file()
    return parse_settings(read_text(path), str(path))


def parse_settings(text: str, source: str = "settings") -> Settings:
    try:
        return _validate(parse_toml(text))
    except RecursionError:
        problem = "its brackets are too deeply nested. No setting needs more than two levels."
    except (InputError, ValueError) as error:
        problem = str(error)
    # Raised outside `except`, so that it does not chain an error that may quote a password.
    raise InputError(printable(f"{source}: {problem}"))


def without_password(path: Path) -> str:
    """Gives a settings file as TOML with no MQTT password, and no comment that might hold one."""
    import tomlkit

    parse_settings(text := read_text(path), str(path))
    tables = _normalise_keys(parse_toml(text))
    tables.get("mqtt", {}).pop("password", None)
    return tomlkit.dumps(tables)


def normalise_key(key: str) -> str:
    return plain_word(key).replace("-", "_")


def _validate(tables: dict[str, Any]) -> Settings:
    try:
        return Settings.model_validate(_normalise_keys(tables))
    except ValidationError as error:
        raise ValueError(describe_error(error.errors()[0])) from None


def _normalise_keys(table: dict[str, Any], path: tuple[str, ...] = ()) -> dict[str, Any]:
    """Normalises the spelling of every key, except the names of the owner's levels."""
    plain: dict[str, Any] = {}
    for key, value in table.items():
        name = key.strip() if path == ("levels",) else normalise_key(key)
        if name in plain:
            raise ValueError(f"{'.'.join((*path, name))} is set twice, in two spellings. Keep one.")
        is_table = isinstance(value, dict) and len(path) < 2
        plain[name] = _normalise_keys(value, (*path, name)) if is_table else value
    return plain
