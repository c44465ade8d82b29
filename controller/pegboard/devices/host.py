"""The computer that the board runs on: its model, its system files, and powering it off."""

import os
import re
import socket
import subprocess
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from pegboard.errors import Failure

_ROUTES = "/proc/net/fib_trie"

_Opener = TypeVar("_Opener", bound=Callable[..., Any])


def import_library(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise Failure(f"{module} is not installed") from None


class Host:
    """Access to the system. The simulator overrides the first five methods, which the rest use."""

    def use(self, real: _Opener) -> _Opener:
        """Gives a function that reaches real hardware, or in the simulator its stand-in."""
        return real

    def read(self, path: str) -> str | None:
        """A system file's text, or None if it cannot be read."""
        try:
            return Path(path).read_text(encoding="utf-8", errors="replace")
        except OSError:
            return None

    def entries(self, folder: str) -> list[str]:
        """The names in a folder, or none if it cannot be read."""
        try:
            return sorted(entry.name for entry in Path(folder).iterdir())
        except OSError:
            return []

    def write_attribute(self, path: str, text: str) -> None:
        """Writes a sysfs attribute. Raises `OSError` if the kernel refuses."""
        Path(path).write_text(text, encoding="ascii")

    def run(self, *command: str, timeout: float = 30) -> subprocess.CompletedProcess[str]:
        """Runs a program. The status is 127 if it is missing, and 124 if it times out."""
        try:
            return subprocess.run(
                command, capture_output=True, text=True, timeout=timeout, check=False
            )
        except OSError as error:
            return subprocess.CompletedProcess(command, 127, "", f"{command[0]}: {error.strerror}")
        except subprocess.TimeoutExpired:
            return subprocess.CompletedProcess(command, 124, "", f"{command[0]}: timed out")

    @property
    def model(self) -> str | None:
        """Such as "Raspberry Pi 4 Model B Rev 1.4"; None on a machine that is no Pi."""
        model = (self.read("/proc/device-tree/model") or "").strip("\0\n")
        return model if model.startswith("Raspberry Pi") else None

    @cached_property
    def is_service(self) -> bool:
        """Whether systemd runs the board, so that there is no terminal to stop it from."""
        return "NOTIFY_SOCKET" in os.environ

    @property
    def address(self) -> str | None:
        """An IPv4 address that other machines can reach, found without touching the network."""
        routes = self.read(_ROUTES) or ""
        local = re.findall(r"(\d+\.\d+\.\d+\.\d+)\s+/32 host LOCAL", routes)
        reachable = [found for found in local if not found.startswith(("127.", "169.254."))]
        # Container bridges take 172.x, so a home network's address goes first.
        return min(reachable, key=lambda found: found.startswith("172."), default=None)

    def power_off(self) -> None:
        done = self.run("systemctl", "poweroff", "--no-ask-password")
        if done.returncode:
            raise Failure(done.stderr.strip() or f"systemctl exited with {done.returncode}")


class DesktopHost(Host):
    """A laptop or desktop that plays the board. Powering off only stops the board."""

    def __init__(self, stop: Callable[[], None]) -> None:
        self._stop = stop

    @property
    def address(self) -> str | None:
        """The IP address, or the .local name on macOS and Windows, which have no /proc."""
        if self.read(_ROUTES) is None:
            return f"{socket.gethostname().partition('.')[0]}.local"
        return super().address

    def power_off(self) -> None:
        self._stop()
