"""From a file's text to TOML's tables. Each function raises `ValueError` with a line and a fix."""

import re
import tomllib
from typing import Any

from pegboard.words import normalise

MAX_TEXT_LENGTH = 1000
MAX_WORD_LENGTH = 100
MAX_DEPTH = 8
# The largest LED map, with a hundred levels, has about 12,000.
MAX_TOKENS = 30_000

# A string that is never closed ends with its line or the file, so no match is ever retried.
_TOKEN = re.compile(
    r"""
      (?P<comment> \# [^\n]* (?: \s*+ \# [^\n]* )*+ )
    | (?P<text>
          \"{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5}
        | '{3} (?: [^']++ | '(?!'') )*+ '{0,5}
        | " (?: [^"\\\n]++ | \\. )*+ "?
        | ' [^'\n]* '?
      )
    | (?P<word> [^\s"'\#.,=\[\]{}]+ )
    | \S | \n \s*
    """,
    re.VERBOSE | re.DOTALL,
)
_LEVEL_HEADING = re.compile(r"\s*\[\s*levels\s*\.(.+)\]\s*", re.IGNORECASE)


def parse_toml(text: str) -> dict[str, Any]:
    _check_size(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_syntax_complaint(text, str(error))) from None


def _check_size(text: str) -> None:
    """Refuses what would be slow to parse. A dotted key takes the square of its parts in memory."""
    brackets = dots = 0
    for count, token in enumerate(_TOKEN.finditer(text), 1):
        first, kind, length = token[0][0], token.lastgroup, len(token[0])
        brackets += (first in "[{") - (first in "]}")
        dots = 0 if first in "\n,=" else dots + (first == ".")
        if kind == "text" and length > MAX_TEXT_LENGTH + len('""'):
            problem = f"has an absurdly long text. The limit is {MAX_TEXT_LENGTH:,} characters"
        elif kind == "word" and length > MAX_WORD_LENGTH:
            problem = (
                f"has an absurdly long key or number. The limit is {MAX_WORD_LENGTH} characters"
            )
        elif max(brackets, dots) > MAX_DEPTH:
            problem = f"is too deeply nested. The limit is {MAX_DEPTH} dots or open brackets"
        elif count > MAX_TOKENS:
            problem = f"is past the limit of {MAX_TOKENS:,} keys, values and signs"
        else:
            continue
        number = text.count("\n", 0, token.start()) + 1
        raise ValueError(f"line {number} {problem}.")


def _syntax_complaint(text: str, error: str) -> str:
    """Quotes no value, as the line may hold a password."""
    problem, _, place = error.rpartition(" (at ")
    lines = text.split("\n")
    number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(lines)
    line = lines[number - 1].partition("#")[0]
    if re.search("[“”„‘’«»]", line):
        return f'line {number} has curly quotes. Type straight ones: ".'
    if odd := [letter for letter in set(line) if not letter.isascii() and not normalise(letter)]:
        return f"line {number} has an invisible character, U+{ord(min(odd)):04X}. Retype the line."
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
