"""The installed service: where it keeps things, and what it is doing."""

from dataclasses import dataclass
from pathlib import Path

from pegboard.config import Settings, load_settings
from pegboard.errors import Failure
from pegboard.places import default_data_dir, default_settings_file
from pegboard.setup.machine import Machine

NAME = "pegboard.service"
# With the underscore it cannot be the login that someone gave their Pi, which an undo would delete.
USER = "_pegboard"
UNIT_FILE = f"/etc/systemd/system/{NAME}"
SETTINGS_FILE = "/etc/pegboard/pegboard.toml"
DATA_DIR = "/var/lib/pegboard"
SIGNATURE = "Written by pegboard install, which replaces any edits."


@dataclass(frozen=True, slots=True)
class Places:
    """The settings and data that a command works on. Only the usual file may be missing."""

    settings_file: Path
    data_dir: Path
    is_service: bool = False

    def load(self, machine: Machine) -> Settings:
        file = self.settings_file
        if file == default_settings_file() and not machine.has(file):
            return Settings()
        return load_settings(machine.locate(file))


def find_places(machine: Machine, config: Path | None, data_dir: Path | None = None) -> Places:
    """Gives the installed service's paths, or the user's if it is absent or `config` differs."""
    if is_installed(machine) and config in (None, Path(SETTINGS_FILE)):
        return Places(Path(SETTINGS_FILE), data_dir or Path(DATA_DIR), is_service=True)
    return Places(config or default_settings_file(), data_dir or default_data_dir())


def is_installed(machine: Machine) -> bool:
    return SIGNATURE in (machine.read(UNIT_FILE) or "")


def state(machine: Machine) -> str:
    """The state from `systemctl is-active`. A service that keeps failing shows "activating"."""
    return machine.run("systemctl", "is-active", NAME).stdout.strip() or "inactive"


def holds_hardware(machine: Machine) -> bool:
    return state(machine) in ("active", "activating", "reloading", "deactivating")


def require_stopped(machine: Machine) -> None:
    if holds_hardware(machine):
        raise Failure(
            "The service holds the buttons and LEDs. Run sudo systemctl stop pegboard, then this "
            "command, then sudo systemctl start pegboard."
        )


def page_address(machine: Machine, settings: Settings) -> str:
    host, port = settings.web.host, settings.web.port
    if host is None or host in ("0.0.0.0", "::"):
        host = f"{machine.hostname}.local"
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}/" if port == 80 else f"http://{name}:{port}/"
