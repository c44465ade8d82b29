"""The computer being set up. `doctor` and `install` inspect it only through this module."""

import os
import socket
import stat
import sys
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from importlib.util import find_spec
from pathlib import Path

import pegboard
from pegboard.devices.host import Host


@dataclass(frozen=True, slots=True)
class Account:
    """A user of the machine."""

    name: str
    uid: int
    groups: frozenset[str]

    @property
    def is_root(self) -> bool:
        return self.uid == 0


class Machine(Host):
    """The real computer. Tests replace it with a folder and stand-in programs."""

    python = sys.executable
    package = str(Path(pegboard.__file__).parent)

    def locate(self, path: str | Path) -> Path:
        """Finds a system file.

        Every file is reached through this, so that a folder can stand in for the machine.
        """
        return Path(path)

    def read(self, path: str) -> str | None:
        return super().read(str(self.locate(path)))

    def entries(self, folder: str) -> list[str]:
        return super().entries(str(self.locate(folder)))

    def content(self, path: str) -> bytes | None:
        """A file exactly as it is, or None if it cannot be read."""
        try:
            return self.locate(path).read_bytes()
        except OSError:
            return None

    def has(self, path: str | Path) -> bool:
        return os.access(self.locate(path), os.F_OK)

    def is_world_readable(self, path: str | Path) -> bool:
        """Whether any user may read this file, which must exist."""
        return bool(self.locate(path).stat().st_mode & stat.S_IROTH)

    def output(self, *command: str) -> str | None:
        """What a program prints, or None if it is missing or fails."""
        done = self.run(*command)
        return None if done.returncode else done.stdout.strip()

    def account(self, *name: str) -> Account | None:
        """Looks up a user.

        With no name, gives this process's user, with the groups that it had at login.
        """
        user, uid, groups = (self.output("id", flag, *name) for flag in ("-un", "-u", "-Gn"))
        if not (user and uid and uid.isdecimal()):
            return None
        return Account(user, int(uid), frozenset((groups or "").split()))

    def has_group(self, name: str) -> bool:
        return self.output("getent", "group", name) is not None

    @property
    def hostname(self) -> str:
        return socket.gethostname().partition(".")[0]

    @property
    def sudo_user(self) -> str | None:
        return os.environ.get("SUDO_USER")

    def has_module(self, name: str) -> bool:
        return find_spec(name) is not None

    @property
    def numpy_packages(self) -> list[str]:
        """Debian's packages that numpy needs. Its wheel for 32-bit Arm comes with no BLAS."""
        return ["libopenblas0-pthread"] * (self.output("dpkg", "--print-architecture") == "armhf")

    def numpy_error(self) -> str | None:
        """Why numpy does not load, if it does not. A wrong build can crash, so a child tries it."""
        done = self.run(self.python, "-P", "-c", "import numpy", timeout=120)
        if not done.returncode:
            return None
        lines = done.stderr.strip().splitlines() or [f"status {done.returncode}"]
        return next((line for line in lines if "shared object" in line), lines[-1]).strip(" .")

    def board_problems(self, host: str | None, port: int) -> list[str] | None:
        """Gets the problems from the local board's /healthz, or None if it does not answer."""
        local = "127.0.0.1" if host in (None, "0.0.0.0") else "::1" if host == "::" else str(host)
        try:
            with closing(HTTPConnection(local, port, timeout=10)) as connection:
                connection.request("GET", "/healthz")
                reply = connection.getresponse()
                return [] if reply.status == 200 else reply.read().decode().splitlines()
        except (OSError, HTTPException, UnicodeError):
            return None
