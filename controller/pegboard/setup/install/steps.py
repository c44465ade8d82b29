"""The things that an install does. Each can describe itself."""

import shlex
from dataclasses import dataclass
from difflib import unified_diff
from textwrap import indent

from pegboard.errors import Failure
from pegboard.setup.atomic import replace_file
from pegboard.setup.machine import Machine

_TRY_AGAIN = "Run sudo pegboard doctor; this command is safe to run again."


@dataclass(frozen=True, slots=True)
class Write:
    """Writes a file. A dry run shows it as a diff against `edit_of`, if that is set.

    With `is_private`, other users cannot read the file, and a dry run does not show it.
    """

    path: str
    content: bytes
    edit_of: bytes | None = None
    is_private: bool = False

    def __str__(self) -> str:
        return f"{'Write' if self.edit_of is None else 'Change'} {self.path}"

    @property
    def detail(self) -> str:
        if self.is_private:
            return "    (Not shown, as it may hold a password.)"
        lines = _lines(self.content)
        if self.edit_of is not None:
            changes = list(unified_diff(_lines(self.edit_of), lines, n=0, lineterm=""))[2:]
            lines = [line for line in changes if not line.startswith("@@")]
        return indent("\n".join(lines), "    ")

    def apply(self, machine: Machine) -> None:
        replace_file(machine.locate(self.path), self.content, _mode(self.is_private))


@dataclass(frozen=True, slots=True)
class Backup:
    path: str
    to: str
    is_private: bool = False

    def __str__(self) -> str:
        return f"Copy {self.path} to {self.to}"

    def apply(self, machine: Machine) -> None:
        content = machine.locate(self.path).read_bytes()
        replace_file(machine.locate(self.to), content, _mode(self.is_private))


@dataclass(frozen=True, slots=True)
class Remove:
    path: str

    def __str__(self) -> str:
        return f"Remove {self.path}"

    def apply(self, machine: Machine) -> None:
        machine.locate(self.path).unlink(missing_ok=True)


@dataclass(frozen=True, slots=True)
class Run:
    command: str
    timeout_seconds: float = 30

    def __str__(self) -> str:
        return f"Run {self.command}"

    def apply(self, machine: Machine) -> None:
        done = machine.run(*shlex.split(self.command), timeout=self.timeout_seconds)
        if done.returncode:
            why = " ".join(done.stderr.split()).rstrip(".") or f"status {done.returncode}"
            raise Failure(f"{self.command} failed ({why}). {_TRY_AGAIN}")


@dataclass(frozen=True, slots=True)
class TryNumpy:
    def __str__(self) -> str:
        return "Check that numpy loads, for the solver"

    def apply(self, machine: Machine) -> None:
        if error := machine.numpy_error():
            raise Failure(f"numpy does not load ({error}). {_TRY_AGAIN}")


Step = Write | Backup | Remove | Run | TryNumpy


def apply(step: Step, machine: Machine) -> None:
    try:
        step.apply(machine)
    except OSError as error:
        raise Failure(f"{step} failed ({error.strerror}). {_TRY_AGAIN}") from None


def _mode(is_private: bool) -> int | None:
    return 0o640 if is_private else None


def _lines(content: bytes) -> list[str]:
    return content.decode(errors="replace").splitlines()
