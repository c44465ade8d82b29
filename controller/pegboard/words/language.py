"""One language's words, read from the TOML file named after its code."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, get_args

Language = Literal["en", "hr", "ca", "sv", "pl"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


@dataclass(frozen=True, slots=True)
class Message:
    """Text for any language: a dotted key into its words, and the values for the blanks."""

    key: str
    args: "dict[str, int | str | Message]"


@dataclass(frozen=True)
class Words:
    language: str

    @cached_property
    def table(self) -> Mapping[str, Any]:
        source = Path(__file__).with_name(f"{self.language}.toml")
        return tomllib.loads(source.read_text(encoding="utf-8"))

    def colour(self, number: int) -> str:
        """The name of a colour from 1 to 10, or of the empty hole, 0."""
        return str(self.table["colours"]["names"][number])

    def say(self, key: str, **values: object) -> str:
        """The text under a dotted key, such as `notice.row_empty`, with its placeholders filled.

        Where the key names a table of plural forms, `count` chooses among them.
        """
        found: Any = self.table
        for part in key.split("."):
            found = found[part]
        if isinstance(count := values.get("count"), int) and isinstance(found, Mapping):
            found = found[plural_form(self.language, count)]
        return str(found).format(**values)

    def translate(self, message: Message | str) -> str:
        """Returns a message in this language. A string, such as a name, stays as it is."""
        if isinstance(message, str):
            return message
        values = {
            name: value if isinstance(value, int) else self.translate(value)
            for name, value in message.args.items()
        }
        return self.say(message.key, **values)


def plural_form(language: str, count: int) -> str:
    """The name that Unicode's CLDR gives the form for a whole number below a million."""
    last = 0 if count % 100 in range(11, 20) else count % 10
    if count == 1 or (language == "hr" and last == 1):
        return "one"
    if language in ("hr", "pl") and last in (2, 3, 4):
        return "few"
    return "many" if language == "pl" else "other"


@cache
def words_for(language: str) -> Words:
    return Words(language)


ENGLISH = words_for("en")
