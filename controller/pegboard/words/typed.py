"""Text as people really save and type it: other encodings, curly quotes, colour names."""

import json
import re
import unicodedata
from difflib import get_close_matches
from functools import cache

from pegboard.errors import InputError
from pegboard.words.language import LANGUAGES, words_for

MAX_CODE_LENGTH = 200

_NOTATION = ".1234567890"
_PLAIN = str.maketrans("“”„‟«»‘’‚‛−–—", '""""""\'\'\'\'---', "\ufeff\u200b\u200e\u200f\u2060")
_STROKES = str.maketrans("łŁđĐ", "lLdD")


def decode(saved: bytes) -> str:
    """Decodes UTF-8, 16 or 32, and makes every line end LF. May raise `UnicodeDecodeError`."""
    text = saved.decode(json.detect_encoding(saved))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def normalise(text: str) -> str:
    """Undoes what word processors and phone keyboards do to quotes, spaces, dots and dashes."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).strip()


def plain_word(text: str) -> str:
    """Normalises the text, folds its case, and respells "color" as "colour"."""
    return normalise(text).casefold().replace("color", "colour")


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.translate(_STROKES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def read_code(typed: str) -> str:
    """Converts digits, or colour names in any language, to one character for each hole."""
    if len(typed) > MAX_CODE_LENGTH:
        raise InputError(f"a code is at most {MAX_CODE_LENGTH} characters long")
    parts = re.findall(r"""[^\s,;"']+""", normalise(typed))
    # Among single pegs, as in "1,2,10,4", ten can only be the tenth colour.
    singly = len(parts) > 1 and not any(re.fullmatch(r"[0-9.]{2,}", p) for p in parts if p != "10")
    return "".join("0" if singly and part == "10" else _read_part(part) for part in parts)


def _read_part(part: str) -> str:
    if set(part) <= set(_NOTATION):
        return part
    names, name = _colour_names(), unaccented(part.casefold())
    if name in names:
        return names[name]
    nearest = get_close_matches(name, names, n=1)
    fix = f"Did you mean {nearest[0]}?" if nearest else "Write 1234 or red,yellow,blue,orange."
    raise InputError(f"{part!r} is not a colour. {fix}")


@cache
def _colour_names() -> dict[str, str]:
    found = {}
    for language in LANGUAGES:
        colours = words_for(language).table["colours"]
        numbers = {name: number for number, name in enumerate(colours["names"])}
        for name, number in (numbers | colours["also"]).items():
            found[unaccented(name)] = _NOTATION[number]
    return found
