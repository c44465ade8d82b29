"""The settings file, and the frozen values that the layers below are built from."""

from pegboard.config.files import read_text
from pegboard.config.reading import load_settings, parse_settings
from pegboard.config.settings import Settings

__all__ = [
    "Settings",
    "load_settings",
    "parse_settings",
    "read_text",
]
