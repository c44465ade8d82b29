"""The kernel's names for keys. An axis counts as two keys, such as "ABS_X-" and "ABS_X+".

`codes.txt` has each code and its names, the usual one first. The library has them too, but the
settings and the simulator must work without it.
"""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
NUM_LOCK = "KEY_NUMLOCK"


@cache
def _names() -> dict[tuple[int, int], list[str]]:
    lines = files(__package__).joinpath("codes.txt").read_text(encoding="ascii").splitlines()
    return {
        (EV_ABS if names[0].startswith("ABS_") else EV_KEY, int(code)): names
        for code, *names in map(str.split, lines)
    }


def keys_of(event_type: int, code: int) -> tuple[str, ...]:
    """A key's name, or an axis's low and high ends. A code with no name gives nothing."""
    names = _names().get((event_type, code))
    if not names:
        return ()
    return (f"{names[0]}-", f"{names[0]}+") if event_type == EV_ABS else (names[0],)


def all_keys_of(event_type: int, codes: Iterable[int]) -> set[str]:
    return {key for code in codes for key in keys_of(event_type, code)}


@cache
def codes() -> dict[str, tuple[int, int]]:
    """Each key's event type and code."""
    return {key: event for event in _names() for key in keys_of(*event)}


def read_key(typed: Any) -> str:
    """Gives the usual name of a key that the settings name. Raises `ValueError`."""
    if not isinstance(typed, str):
        raise ValueError('must name each key as the kernel does, in quotes, as in "KEY_ENTER"')
    key = typed.strip().upper()
    if key == NUM_LOCK:
        raise ValueError("cannot be Num Lock, which some number pads send with every digit")
    if key in codes():
        return key
    if usual := next((names[0] for names in _names().values() if key in names[1:]), None):
        return usual
    spelt = key if key.startswith(("KEY_", "BTN_", "ABS_")) else f"KEY_{key}"
    (nearest,) = get_close_matches(spelt[:40], codes(), n=1, cutoff=0)
    raise ValueError(f'must name each key as the kernel does, as in "{nearest}"')
