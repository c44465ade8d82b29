"""Errors that reach a person as a line or two: the thing, the problem and the fix."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

# Controls, line breaks, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class PegboardError(Exception):
    """Printed without a traceback; the command then exits with `exit_status`."""

    exit_status: int


class InputError(PegboardError):
    """A bad argument, setting or script."""

    exit_status = 2


class Failure(PegboardError):
    """A fault at run time."""

    exit_status = 1


@contextmanager
def error_prefix(name: str) -> Iterator[None]:
    """Puts the name of a flag or a setting before an error in its value."""
    try:
        yield
    except (InputError, ValueError) as error:
        stop = "" if isinstance(error, InputError) else "."
        raise InputError(f"{name}: {error}{stop}") from None


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """The fix for an unknown name: the nearest known one, or else all of them."""
    names = list(known)
    if nearest := get_close_matches(typed.casefold(), names, n=1):
        return f"Did you mean {nearest[0]}?"
    return f"Choose from {', '.join(names)}."


def printable(text: str) -> str:
    """Spells out, as TOML would, each character that a terminal would obey and not show."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
