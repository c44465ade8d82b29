"""Parses TOML. A syntax error becomes a `ValueError` that gives the line and the fix."""

import re
import tomllib
from typing import Any

from pegboard.words import normalise

MAX_DOTS = 100
MAX_WORD = 2000

# A dotted key costs tomllib the square of its parts, and Python cannot print a huge number.
_OVER_LIMIT = {
    f"more than {MAX_DOTS} dots": rf"(?m)^(?:[^.\n]*+\.++){{{MAX_DOTS + 1}}}",
    f"a word of over {MAX_WORD:,} characters": rf"(?<![^\s,])[^\s,]{{{MAX_WORD + 1}}}",
}
_LEVEL_HEADING = re.compile(r"\s*\[\s*levels\s*\.(.+)\]\s*", re.IGNORECASE)


def parse_toml(text: str) -> dict[str, Any]:
    for problem, pattern in _OVER_LIMIT.items():
        if found := re.search(pattern, text):
            number = text.count("\n", 0, found.start()) + 1
            raise ValueError(f"line {number} has {problem}. Shorten it.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_describe_syntax_error(text, str(error))) from None


def _describe_syntax_error(text: str, error: str) -> str:
    """Describes a TOML error without quoting a value, which may be a password."""
    problem, _, place = error.rpartition(" (at ")
    lines = text.split("\n")
    number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(lines)
    line = lines[number - 1].partition("#")[0]
    if re.search("[“”„‘’«»]", line):
        return f'line {number} has curly quotes. Type straight ones: ".'
    if blanks := [letter for letter in set(line) if not letter.isascii() and not normalise(letter)]:
        return f"line {number} has an invisible character, U+{ord(min(blanks)):04X}. Retype it."
    return f"line {number} is not valid TOML ({problem[:1].lower()}{problem[1:80]}). {_fix(line)}"


def _fix(line: str) -> str:
    heading = _LEVEL_HEADING.fullmatch(line)
    if heading and not re.fullmatch(r"""[\w-]*|["'].*["']""", name := heading[1].strip(), re.ASCII):
        name = name.strip('"')[:80]
        return f'Put the name in quotes: [levels."{name}"]'
    key, equals, value = line.partition("=")
    if equals and re.search(r"""^[^"']*(?:[^\w\s."'-]|\w[ \t]+\w)""", key, re.ASCII):
        return "Put a name in quotes if it has a space, or anything but A-Z, digits, - and _."
    if "\\" in value:
        return "Put text that has a backslash in single quotes: key = 'te\\xt'."
    return 'Write each key once, as key = 12, key = true or key = "text".'
