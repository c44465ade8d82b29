"""What would stop an install, found before anything is changed."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from pegboard.setup import service
from pegboard.setup.doctor.checks import faults_that_stop_install
from pegboard.setup.doctor.context import Context
from pegboard.setup.machine import Machine
from pegboard.setup.system_files import ALL_FILES

# ProtectHome and PrivateTmp hide these from the service.
_HIDDEN = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")
_USE_OPT = (
    "Run sudo sh controller/install.sh, or install in a venv at /opt/pegboard without pip's -e."
)


def obstacles_to_any_change(machine: Machine) -> Iterator[str]:
    if not machine.has("/run/systemd/system"):
        yield "This machine does not run systemd. Start the board with pegboard run."
    if not _is_root(machine):
        yield "Only root may change the service. Run this with sudo, or add --dry-run to look."


def obstacles_to_install(ctx: Context) -> Iterator[str]:
    machine = ctx.machine
    yield from (f"{found.text} {found.fix}" for found in faults_that_stop_install(ctx))
    yield from obstacles_to_any_change(machine)
    yield from _python_obstacles(machine)
    if (ca_file := ctx.build.settings.mqtt.ca_file) and _is_hidden(ca_file):
        yield f"The service cannot see {ca_file}. Move it to /etc/pegboard, and set mqtt.ca_file."
    if ctx.model and ctx.build.needs.raspberry_pi:
        for path in (ctx.config_txt, ctx.cmdline_txt):
            if not machine.content(path):
                yield f"{path} is missing or empty. Mount the boot partition."
    for path in ALL_FILES:
        if service.SIGNATURE not in (machine.read(path) or service.SIGNATURE):
            yield f"{path} is not from pegboard install. Move it away first."


def _python_obstacles(machine: Machine) -> Iterator[str]:
    python = machine.python
    # A venv's python is a link, and uv and pyenv keep what it leads to in the home directory.
    paths = (python, machine.output("readlink", "-f", python) or python, machine.package)
    if hidden := list(filter(_is_hidden, paths)):
        yield f"The service cannot see {hidden[0]}. {_USE_OPT}"
    elif _is_root(machine) and not _runs_for_anyone(machine):
        venv = PurePosixPath(python).parent.parent
        yield f"Other users cannot run {python} -m pegboard. Run sudo chmod -R a+rX {venv}."


def _is_hidden(path: str) -> bool:
    return any(map(PurePosixPath(path).is_relative_to, _HIDDEN))


def _runs_for_anyone(machine: Machine) -> bool:
    command = (machine.python, "-I", "-B", "-m", "pegboard", "--version")
    return machine.output("runuser", "-u", "nobody", "--", *command) is not None


def _is_root(machine: Machine) -> bool:
    me = machine.account()
    return bool(me and me.is_root)
