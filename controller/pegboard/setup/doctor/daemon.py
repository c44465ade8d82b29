"""The checks on what the daemon needs besides hardware: its files, its port and its service."""

import os
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from pegboard.config.wiring import current_warning
from pegboard.daemon.listener import listen
from pegboard.errors import Failure, InputError
from pegboard.setup import service
from pegboard.setup.atomic import nearest_existing
from pegboard.setup.doctor.case import INSTALL, Case, Finding, fault, ok, skipped, warning
from pegboard.setup.system_files import python_of, unit
from pegboard.store.files import LOCK_NAME, connect

_MEGABYTE = 1_000_000
_LEAST_FREE_BYTES = 10 * _MEGABYTE
_LISTENING = "0A"


def settings(case: Case) -> Iterator[Finding]:
    file = case.places.settings_file
    if not case.machine.has(file):
        yield ok(f"There is no {file}, so the defaults apply.")
    elif not case.places.is_service:
        yield ok(f"{file} is good.")
    elif case.machine.is_open_to_all(file) and case.build.settings.mqtt.password:
        yield fault(f"Any user may read the password in {file}.", f"Run {INSTALL}.")
    elif not (case.machine.is_open_to_all(file) or _is_open_to_the_service(case, file)):
        yield fault(f"The service may not read {file}.", f"Run {INSTALL}.")
    else:
        yield ok(f"{file} is good.")


def current(case: Case) -> Iterator[Finding]:
    leds = case.build.settings.leds
    if text := current_warning(leds):
        yield warning(text)
    else:
        yield ok(f"The LEDs are kept under {leds.max_milliamps} mA.")


def data_directory(case: Case) -> Iterator[Finding]:
    name = case.places.data_dir
    path = case.machine.locate(name)
    existing = nearest_existing(path)
    # systemd makes the service's directory, and hands it to the service's user at each start.
    is_managed = case.places.is_service and name == Path(service.DATA_DIR)
    if not existing.is_dir():
        yield fault(f"{existing} is not a directory.", "Move that file away.")
    elif _is_read_only(case, name):
        fix = "A failing card does this. See sudo dmesg, and copy the games off it."
        yield fault(f"{name} is on a read-only file system.", fix)
    elif not is_managed and not os.access(existing, os.W_OK | os.X_OK):
        fix = f"Run sudo install -d -o $USER {name}, or choose another with --data-dir."
        yield fault(f"This user may not write to {existing}.", fix)
    elif (free := shutil.disk_usage(existing).free) < _LEAST_FREE_BYTES:
        yield fault(f"The disk under {name} is nearly full.", "Free at least 10 MB on it.")
    elif is_managed and case.service_runs:
        yield ok(f"The service has {name}, with {free // _MEGABYTE:,} MB free.")
    elif _is_locked(path):
        fix = "Stop that one, or give each its own --data-dir."
        yield fault(f"{name} is in use by another pegboard.", fix)
    else:
        yield ok(f"{name} has {free // _MEGABYTE:,} MB free.")


def web_port(case: Case) -> Iterator[Finding]:
    web, file = case.build.settings.web, case.places.settings_file
    holders, account = _listeners(case, web.port), case.machine.account(service.USER)
    if case.service_runs and account and holders == {account.uid}:
        yield ok(f"The service is at {service.page_address(case.machine, case.build.settings)}")
        return
    try:
        listen(web.host, web.port).close()
    except InputError:
        yield fault(
            f"{web.host} is no address of this machine.",
            f"Bring up its network, or remove web.host from {file}. The game does not wait for it.",
        )
    except Failure as failure:
        yield _unbound(case, is_busy=bool(holders) or "in use" in str(failure))
    else:
        yield ok(f"Port {web.port} is free.")


def service_unit(case: Case) -> Iterator[Finding]:
    text = case.machine.read(service.UNIT_FILE) or ""
    python = python_of(text)
    if not service.is_installed(case.machine):
        yield skipped(f"It is not installed. {INSTALL} would start the board at boot.")
    elif not case.places.is_service:
        yield skipped(f"It has settings of its own, in {service.SETTINGS_FILE}.")
    elif not case.machine.has(python):
        yield fault(f"Its Python, {python}, is gone.", f"Run {INSTALL}.")
    elif text != unit(case.build, python):
        yield fault(
            "Its unit was written for other settings or another release.", f"Run {INSTALL}."
        )
    elif case.machine.output("systemctl", "is-enabled", service.NAME) is None:
        yield fault("It does not start at boot.", "Run sudo systemctl enable pegboard.")
    else:
        yield _activity(case.service_state)


def running_board(case: Case) -> Iterator[Finding]:
    """Asks the running board for its health.

    While the service holds the hardware, only the service can say how that is doing.
    """
    web = case.build.settings.web
    if not (case.places.is_service and case.service_runs):
        yield skipped("The service is not running.")
    elif (problems := case.machine.board_problems(web.host, web.port)) is None:
        yield fault(
            "The service's page does not answer.", "Read sudo journalctl -u pegboard -n 20."
        )
    else:
        for problem, _, fix in (line.partition(". ") for line in problems):
            yield fault(f"{problem}.", fix)
        if not problems:
            yield ok("The board reports no problem.")


def power_off(case: Case) -> Iterator[Finding]:
    if not case.places.is_service:
        yield skipped("Only the service is given that right.")
    elif case.machine.output("pkaction", "--version") is None:
        yield fault("Without polkit the menu cannot power off.", "Run sudo apt install polkitd.")
    else:
        yield ok("polkit is there to allow it.")


def _is_open_to_the_service(case: Case, file: Path) -> bool:
    group = case.machine.output("stat", "-Lc", "%G", str(file))
    return group == service.USER and bool(case.machine.locate(file).stat().st_mode & stat.S_IRGRP)


def _activity(state: str) -> Finding:
    if state == "active":
        return ok("It is running.")
    if state == "inactive":
        return ok("It is stopped. sudo systemctl start pegboard, or a reboot, starts it.")
    return fault(
        "It has failed, or is still starting.",
        "Fix any other fault here, then read sudo journalctl -u pegboard -n 20.",
    )


def _unbound(case: Case, is_busy: bool) -> Finding:
    port, file = case.build.settings.web.port, case.places.settings_file
    if is_busy:
        fix = f"Stop what is using it, or set another web.port in {file}."
        return fault(f"Port {port} is in use.", fix)
    if case.places.is_service:
        return ok(f"Port {port} is free, for a service with the right to it.")
    return fault(f"This user may not open port {port}.", f"Set web.port = 8080 in {file}.")


def _listeners(case: Case, port: int) -> set[int]:
    """The users who listen on a port. Only Linux tells."""
    tables = (case.machine.read(f"/proc/net/{name}") or "" for name in ("tcp", "tcp6"))
    rows = (line.split() for table in tables for line in table.splitlines()[1:])
    return {int(row[7]) for row in rows if row[1].endswith(f":{port:04X}") and row[3] == _LISTENING}


def _is_read_only(case: Case, path: Path) -> bool:
    rows = map(str.split, (case.machine.read("/proc/mounts") or "").splitlines())
    options = {row[1]: row[3] for row in rows if path.absolute().is_relative_to(row[1])}
    return bool(options) and "ro" in options[max(options, key=len)].split(",")


def _is_locked(directory: Path) -> bool:
    try:
        with closing(connect(directory / LOCK_NAME, "mode=ro")) as lock:
            lock.executescript("PRAGMA busy_timeout = 0; SELECT * FROM sqlite_master")
    except sqlite3.Error as error:
        return error.sqlite_errorname == "SQLITE_BUSY"
    return False
