"""Reads settings files and scripts, with errors that name the file and the fix."""

import re
from io import BufferedReader
from pathlib import Path

from pegboard.devices.registry import DEVICES
from pegboard.errors import InputError
from pegboard.words import decode

MAX_FILE_BYTES = 200_000


def template() -> str:
    """A settings file with every key, its default and a comment."""

    def with_own_keys(head: re.Match[str]) -> str:
        own = (device.examples.get(head[1]) for device in DEVICES.values())
        return "\n".join([head[0], *filter(None, own)])

    shared = read_text(Path(__file__).with_name("template.toml"))
    return re.sub(r"^\[(\w+)\]\n.*driver = .*", with_own_keys, shared, flags=re.M)


def open_file(path: Path) -> BufferedReader:
    try:
        return path.open("rb")
    except PermissionError:
        raise InputError(f"{path}: this user may not read it. Run the command with sudo.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from None


def read_text(path: Path) -> str:
    with open_file(path) as file:
        return decode_text(file.read(MAX_FILE_BYTES + 1), str(path))


def decode_text(saved: bytes, name: str, max_bytes: int = MAX_FILE_BYTES) -> str:
    if len(saved) > max_bytes:
        raise InputError(f"{name}: too large, as the limit is {max_bytes:,} bytes.")
    try:
        return decode(saved)
    except UnicodeDecodeError as error:
        line = saved.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}: line {line} is not UTF-8 text. Save the file with the UTF-8 encoding."
        ) from None
