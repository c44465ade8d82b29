"""The checks on what the daemon needs besides hardware: its files, its port and its service."""

import os
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from pegboard.daemon.listener import listen
from pegboard.devices.checks import INSTALL, Finding, fault, ok, skipped, warning
from pegboard.errors import Failure, InputError
from pegboard.setup import service
from pegboard.setup.atomic import nearest_existing
from pegboard.setup.doctor.context import Context
from pegboard.setup.system_files import python_of, unit
from pegboard.store.files import LOCK_NAME, connect

_MEGABYTE = 1_000_000
_LEAST_FREE_BYTES = 10 * _MEGABYTE
_LISTENING = "0A"


def settings(ctx: Context) -> Iterator[Finding]:
    file = ctx.places.settings_file
    if not ctx.machine.has(file):
        yield ok(f"There is no {file}, so the defaults apply.")
    elif not ctx.places.is_service:
        yield ok(f"{file} is good.")
    elif ctx.machine.is_world_readable(file) and ctx.build.settings.mqtt.password:
        yield fault(f"Any user may read the password in {file}.", f"Run {INSTALL}.")
    elif not (ctx.machine.is_world_readable(file) or _service_can_read(ctx, file)):
        yield fault(f"The service may not read {file}.", f"Run {INSTALL}.")
    else:
        yield ok(f"{file} is good.")


def current(ctx: Context) -> Iterator[Finding]:
    leds = ctx.build.settings.leds
    if text := leds.current_warning:
        yield warning(text)
    else:
        yield ok(f"The LEDs are kept under {leds.max_milliamps} mA.")


def solver(ctx: Context) -> Iterator[Finding]:
    machine = ctx.machine
    if error := machine.numpy_error():
        apt = [f"sudo apt install {name}" for name in machine.numpy_packages if "blas" in error]
        fix = apt[0] if apt else f"{machine.python} -m pip install --force-reinstall numpy"
        yield fault(f"numpy does not load: {error}.", f"Run {fix}.")
    else:
        yield ok("numpy loads.")


def data_directory(ctx: Context) -> Iterator[Finding]:
    name = ctx.places.data_dir
    path = ctx.machine.locate(name)
    existing = nearest_existing(path)
    # systemd makes the service's directory, and hands it to the service's user at each start.
    is_managed = ctx.places.is_service and name == Path(service.DATA_DIR)
    if not existing.is_dir():
        yield fault(f"{existing} is not a directory.", "Move that file away.")
    elif _is_read_only(ctx, name):
        fix = "A failing card does this. See sudo dmesg, and copy the games off it."
        yield fault(f"{name} is on a read-only file system.", fix)
    elif not is_managed and not os.access(existing, os.W_OK | os.X_OK):
        fix = f"Run sudo install -d -o $USER {name}, or choose another with --data-dir."
        yield fault(f"This user may not write to {existing}.", fix)
    elif (free := shutil.disk_usage(existing).free) < _LEAST_FREE_BYTES:
        yield fault(f"The disk under {name} is nearly full.", "Free at least 10 MB on it.")
    elif is_managed and ctx.service_runs:
        yield ok(f"The service has {name}, with {free // _MEGABYTE:,} MB free.")
    elif _is_locked(path):
        fix = "Stop that one, or give each its own --data-dir."
        yield fault(f"{name} is in use by another pegboard.", fix)
    else:
        yield ok(f"{name} has {free // _MEGABYTE:,} MB free.")


def web_port(ctx: Context) -> Iterator[Finding]:
    web, file = ctx.build.settings.web, ctx.places.settings_file
    holders, account = _listeners(ctx, web.port), ctx.machine.account(service.USER)
    if ctx.service_runs and account and holders == {account.uid}:
        yield ok(f"The service is at {service.page_address(ctx.machine, ctx.build.settings)}")
        return
    try:
        listen(web.host, web.port).close()
    except InputError:
        yield fault(
            f"{web.host} is no address of this machine.",
            f"Bring up its network, or remove web.host from {file}. The game does not wait for it.",
        )
    except Failure as failure:
        yield _bind_failure(ctx, is_busy=bool(holders) or "in use" in str(failure))
    else:
        yield ok(f"Port {web.port} is free.")


def service_unit(ctx: Context) -> Iterator[Finding]:
    text = ctx.machine.read(service.UNIT_FILE) or ""
    python = python_of(text)
    if not service.is_installed(ctx.machine):
        yield skipped(f"It is not installed. {INSTALL} would start the board at boot.")
    elif not ctx.places.is_service:
        yield skipped(f"It has settings of its own, in {service.SETTINGS_FILE}.")
    elif not ctx.machine.has(python):
        yield fault(f"Its Python, {python}, is gone.", f"Run {INSTALL}.")
    elif text != unit(ctx.build, python):
        yield fault(
            "Its unit was written for other settings or another release.", f"Run {INSTALL}."
        )
    elif ctx.machine.output("systemctl", "is-enabled", service.NAME) is None:
        yield fault("It does not start at boot.", "Run sudo systemctl enable pegboard.")
    else:
        yield _activity(ctx.service_state)


def running_board(ctx: Context) -> Iterator[Finding]:
    """Asks the running board for its health.

    While the service holds the hardware, only the service can say how that is doing.
    """
    web = ctx.build.settings.web
    if not (ctx.places.is_service and ctx.service_runs):
        yield skipped("The service is not running.")
    elif (problems := ctx.machine.board_problems(web.host, web.port)) is None:
        yield fault(
            "The service's page does not answer.", "Read sudo journalctl -u pegboard -n 20."
        )
    else:
        for problem, _, fix in (line.partition(". ") for line in problems):
            yield fault(f"{problem}.", fix)
        if not problems:
            yield ok("The board reports no problem.")


def power_off(ctx: Context) -> Iterator[Finding]:
    if not ctx.places.is_service:
        yield skipped("Only the service is given that right.")
    elif ctx.machine.output("pkaction", "--version") is None:
        yield fault("Without polkit the menu cannot power off.", "Run sudo apt install polkitd.")
    else:
        yield ok("polkit is there to allow it.")


def _service_can_read(ctx: Context, file: Path) -> bool:
    group = ctx.machine.output("stat", "-Lc", "%G", str(file))
    return group == service.USER and bool(ctx.machine.locate(file).stat().st_mode & stat.S_IRGRP)


def _activity(state: str) -> Finding:
    if state == "active":
        return ok("It is running.")
    if state == "inactive":
        return ok("It is stopped. sudo systemctl start pegboard, or a reboot, starts it.")
    return fault(
        "It has failed, or is still starting.",
        "Fix any other fault here, then read sudo journalctl -u pegboard -n 20.",
    )


def _bind_failure(ctx: Context, is_busy: bool) -> Finding:
    port, file = ctx.build.settings.web.port, ctx.places.settings_file
    if is_busy:
        fix = f"Stop what is using it, or set another web.port in {file}."
        return fault(f"Port {port} is in use.", fix)
    if ctx.places.is_service:
        return ok(f"Port {port} is free, for a service with the right to it.")
    return fault(f"This user may not open port {port}.", f"Set web.port = 8080 in {file}.")


def _listeners(ctx: Context, port: int) -> set[int]:
    """The users who listen on a port. Only Linux tells."""
    tables = (ctx.machine.read(f"/proc/net/{name}") or "" for name in ("tcp", "tcp6"))
    rows = (line.split() for table in tables for line in table.splitlines()[1:])
    return {int(row[7]) for row in rows if row[1].endswith(f":{port:04X}") and row[3] == _LISTENING}


def _is_read_only(ctx: Context, path: Path) -> bool:
    rows = map(str.split, (ctx.machine.read("/proc/mounts") or "").splitlines())
    options = {row[1]: row[3] for row in rows if path.absolute().is_relative_to(row[1])}
    return bool(options) and "ro" in options[max(options, key=len)].split(",")


def _is_locked(directory: Path) -> bool:
    try:
        with closing(connect(directory / LOCK_NAME, "mode=ro")) as lock:
            lock.executescript("PRAGMA busy_timeout = 0; SELECT * FROM sqlite_master")
    except sqlite3.Error as error:
        return error.sqlite_errorname == "SQLITE_BUSY"
    return False
