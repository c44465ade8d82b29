"""The ready-made builds. Each is a commented settings file in this folder."""

from dataclasses import dataclass
from pathlib import Path

from pegboard.config.files import read_text
from pegboard.config.reading import parse_settings
from pegboard.config.settings import Settings
from pegboard.errors import InputError
from pegboard.words import plain_word

NAMES = ("kit", "sense-hat", "wled", "breadboard", "knob", "classic")
WLED = "wled"


@dataclass(frozen=True, slots=True)
class Preset:
    """A preset by name, with the host of its matrix if `--wled` gave one."""

    name: str
    wled_host: str | None = None

    @property
    def text(self) -> str:
        return self.with_host(read_text(Path(__file__).with_name(f"{self.name}.toml")))

    @property
    def settings(self) -> Settings:
        return parse_settings(self.text, f"--preset {self.name}")

    def is_origin_of(self, text: str) -> bool:
        """Whether a settings file began as this preset, which its first line says."""
        return text.startswith(f"# Pegboard's {self.name} preset:")

    def with_host(self, text: str) -> str:
        """Puts the matrix's host in a settings file, and leaves all else as it was."""
        if self.wled_host is None:
            return text
        import tomlkit

        document = tomlkit.parse(text)
        document.setdefault("leds", {})["host"] = self.wled_host
        parse_settings(text := tomlkit.dumps(document), "--wled")
        return text

    def require_host(self) -> None:
        """Raises `InputError` if frames would go to a matrix that nobody has named."""
        if self.name == WLED and self.wled_host is None:
            raise InputError(
                "--preset wled needs the matrix's name or address, which WLED's app shows. "
                "Add --wled HOST."
            )


def find_preset(typed: str, wled_host: str | None = None) -> Preset:
    name = plain_word(typed).replace("_", "-")
    if name not in NAMES:
        *others, last = NAMES
        raise InputError(
            f"--preset: there is no preset {typed[:40]!r}. Choose {', '.join(others)} or {last}."
        )
    if wled_host is not None and name != WLED:
        raise InputError(f"--wled is for --preset wled, and {name} has no matrix. Leave it out.")
    return Preset(name, wled_host)
