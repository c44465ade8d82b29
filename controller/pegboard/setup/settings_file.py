"""Changes a few settings in the owner's file, and leaves all else in it as it was."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from pegboard.config import Settings, parse_settings, read_text
from pegboard.config.files import template
from pegboard.config.reading import normalise_key
from pegboard.errors import Failure, InputError
from pegboard.setup.atomic import replace_file

Changes = Mapping[tuple[str, str], object]


def as_toml(changes: Changes) -> str:
    """The changes as lines to copy into the file."""
    lines = []
    for name in dict.fromkeys(table for table, _ in changes):
        lines.append(f"[{name}]")
        lines += [_line(key, value) for (table, key), value in changes.items() if table == name]
    return "\n".join(lines)


def save_changes(path: Path, changes: Changes) -> None:
    """Writes the changes to the file. A missing file starts as the commented template."""
    try:
        saved, text = (path.read_bytes(), read_text(path)) if path.exists() else (b"", template())
        replace_file(path, _encoded_like(saved, _checked_edit(text, changes, path)))
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}. Make the changes above by hand.") from None


def plain(value: Any) -> Any:
    """A setting's value in the lists and tables that TOML has."""
    if is_dataclass(value) and not isinstance(value, type):
        return plain(asdict(value))
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, tuple | list) else value


def _line(key: str, value: object) -> str:
    return f"# Remove {key}." if value is None else f"{key} = {_item(value).as_string()}"


def _checked_edit(text: str, changes: Changes, path: Path) -> str:
    before = parse_settings(text, str(path))
    try:
        edited = _edited(text, changes)
        is_right = _tables(parse_settings(edited)) == _tables(before, changes)
    except (InputError, TOMLKitError):
        is_right = False
    if not is_right:
        raise Failure(f"{path} cannot be changed safely. Make the changes above by hand.")
    return edited


def _tables(settings: Settings, changes: Changes | None = None) -> dict[str, Any]:
    tables = {name: plain(getattr(settings, name)) for name in Settings.model_fields}
    if settings.leds.rows:
        # It is worked out from the rows.
        del tables["leds"]["map"]
    for (name, key), value in (changes or {}).items():
        tables[name][key] = plain(value)
    return tables


def _edited(text: str, changes: Changes) -> str:
    document: Any = tomlkit.parse(text)
    for (name, key), value in changes.items():
        table = document.setdefault(_existing_spelling(name, document), tomlkit.table())
        _set(table, _existing_spelling(key, table), value)
        # tomlkit's view of a table with dotted keys goes stale once it is changed.
        document = tomlkit.parse(tomlkit.dumps(document))
    return tomlkit.dumps(document)


def _existing_spelling(key: str, table: Mapping[str, object]) -> str:
    return next((spelt for spelt in table if normalise_key(spelt) == key), key)


def _set(table: Any, key: str, value: object) -> None:
    old = table.get(key)
    if value is None:
        table.pop(key, None)
    elif isinstance(old, Array) and isinstance(value, list) and len(old) == len(value):
        # Set each entry, to keep the comments between them.
        for index, entry in enumerate(value):
            if old[index] != entry:
                old[index] = _item(entry)
    else:
        table[key] = _item(value)


def _item(value: Any) -> Any:
    if isinstance(value, dict):
        return tomlkit.value(f"{{ {', '.join(_line(*pair) for pair in value.items())} }}")
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(any(isinstance(each, list | tuple | dict) for each in value))
    return tomlkit.item(str(value) if isinstance(value, str) else value)


def _encoded_like(saved: bytes, text: str) -> bytes:
    encoding = json.detect_encoding(saved)
    line_end = re.search(r"\r\n?|\n", saved.decode(encoding))
    return text.replace("\n", line_end[0] if line_end else "\n").encode(encoding)
