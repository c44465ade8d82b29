"""Works out the service's settings under `install --preset`, which loses nothing of the owner's."""

from pegboard.config import read_text
from pegboard.config.files import template
from pegboard.config.presets import NAMES, Preset
from pegboard.errors import InputError
from pegboard.setup.machine import Machine
from pegboard.setup.service import SETTINGS_FILE


def service_settings(machine: Machine, preset: Preset) -> str:
    """Gives the text of the service's settings file.

    A file that began as this preset keeps its edits, so that the command is safe to run again.
    Any other is replaced only if nobody has edited it.
    """
    old = read_text(machine.locate(SETTINGS_FILE)) if machine.has(SETTINGS_FILE) else ""
    if preset.is_origin_of(old):
        return preset.with_host(old)
    if old and old not in (template(), *(Preset(name).text for name in NAMES)):
        raise InputError(
            f"--preset would replace your settings in {SETTINGS_FILE}. To keep them, leave it out. "
            f"To change the build, run pegboard config init --preset {preset.name} > board.toml, "
            "copy in what you still want, and run sudo pegboard install --config board.toml."
        )
    preset.require_host()
    return preset.text
