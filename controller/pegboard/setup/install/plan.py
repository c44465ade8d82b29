"""Works out the steps that install or remove the service on this machine."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pegboard.config import parse_settings
from pegboard.config.files import template
from pegboard.config.presets import Preset
from pegboard.devices.needs import Needs
from pegboard.places import default_settings_file
from pegboard.setup import service
from pegboard.setup.boot_config import BootConfig, boot_directory, cmdline_file
from pegboard.setup.boot_needs import pin_conflicts, unknown_overlays
from pegboard.setup.build import Build
from pegboard.setup.doctor.checks import awaits_reboot
from pegboard.setup.doctor.context import Context
from pegboard.setup.install import boot_edits
from pegboard.setup.install.obstacles import obstacles_to_any_change, obstacles_to_install
from pegboard.setup.install.preset import service_settings
from pegboard.setup.install.software import software_steps
from pegboard.setup.install.steps import Backup, Remove, Run, Step, Write
from pegboard.setup.machine import Machine
from pegboard.setup.system_files import ALL_FILES, system_files

BACKUP = ".before-pegboard"

_EXAMPLE_MODEL = "Raspberry Pi 4"
_VOLATILE_JOURNAL = "/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf"
_KEPT_JOURNAL = "/etc/systemd/journald.conf.d/90-keep.conf"
_RELOAD = (Run("systemctl daemon-reload"), Run("udevadm control --reload"))
_NEW_USER = f"useradd --system --user-group --home-dir {service.DATA_DIR} --no-create-home"


@dataclass(frozen=True, slots=True)
class Plan:
    """The steps of a change, the obstacles that would stop it, and notes to print after it."""

    obstacles: list[str]
    steps: list[Step]
    notes: list[str]


def install_plan(machine: Machine, given: Path | Preset | None) -> Plan:
    if isinstance(given, Preset):
        places, text = _places(Path(service.SETTINGS_FILE)), service_settings(machine, given)
        build, content = Build(parse_settings(text, service.SETTINGS_FILE)), text.encode()
    else:
        source = given or _existing_settings(machine)
        places = _places(source)
        build = Build(places.load(machine))
        content = machine.locate(source).read_bytes() if source else template().encode()
    ctx = Context(machine, places, build)
    original = boot_edits.original_config(
        _text(machine, ctx.config_txt), ctx.config_txt, ctx.model or _EXAMPLE_MODEL, machine.read
    )
    boot = list(_boot_steps(ctx, original))
    needs_reboot = bool(boot) or awaits_reboot(ctx)
    steps = [
        *software_steps(machine, build.needs),
        *_account_steps(machine, build),
        *_settings_steps(machine, content),
        *_file_steps(machine, system_files(build, machine.python)),
        *boot,
        *_RELOAD,
        *_udev_steps(build.needs),
        Run(f"systemctl enable {service.NAME}"),
        # The owner may well pull the plug in place of a reboot.
        Run("sync"),
        # A daemon that is running must not go on with files that an upgrade has replaced.
        Run(f"systemctl {'try-restart --no-block' if needs_reboot else 'restart'} {service.NAME}"),
    ]
    notes = [*_overlay_notes(ctx, original), *_notes(ctx, needs_reboot)]
    return Plan(list(obstacles_to_install(ctx)), steps, notes)


def software_plan(machine: Machine, given: Path | Preset | None) -> Plan:
    """Installs what the devices need to run from a terminal, and leaves the service alone."""
    if isinstance(given, Preset):
        needs = given.settings.needs
    else:
        needs = _places(given or _existing_settings(machine)).load(machine).needs
    return Plan([], list(software_steps(machine, needs)), ["The devices have their libraries."])


def undo_plan(machine: Machine) -> Plan:
    boot, files = list(_boot_undo_steps(machine)), list(_file_steps(machine, {}))
    steps = [
        *(
            [Run(f"systemctl disable --now {service.NAME}")]
            if service.is_installed(machine)
            else []
        ),
        *files,
        *(_RELOAD if files else []),
        *(_account_undo_steps(machine) if machine.account(service.USER) else []),
        *boot,
    ]
    kept = f"The settings in {service.SETTINGS_FILE} and the games in {service.DATA_DIR} are kept."
    notes = [kept if steps else "Nothing is installed."]
    if boot:
        notes.append("The boot changes end at the next reboot.")
    return Plan(list(obstacles_to_any_change(machine)), steps, notes)


def _places(source: Path | None) -> service.Places:
    return service.Places(source or default_settings_file(), Path(service.DATA_DIR))


def _existing_settings(machine: Machine) -> Path | None:
    """Finds a settings file: the service's, else the sudo user's, else this user's."""
    entry = machine.sudo_user and machine.output("getent", "passwd", machine.sudo_user)
    theirs = [Path(entry.split(":")[5], ".config/pegboard/pegboard.toml")] if entry else []
    files = (Path(service.SETTINGS_FILE), *theirs, default_settings_file())
    return next((file for file in files if machine.has(file)), None)


def _account_steps(machine: Machine, build: Build) -> Iterator[Step]:
    for group in build.needs.groups:
        if not machine.has_group(group):
            yield Run(f"groupadd --system {group}")
    if machine.account(service.USER) is None:
        yield Run(f"{_NEW_USER} --shell /usr/sbin/nologin {service.USER}")


def _account_undo_steps(machine: Machine) -> Iterator[Step]:
    """Gives the files to root and deletes the user, whose uid may be reused."""
    for path in (service.DATA_DIR, service.SETTINGS_FILE):
        if machine.has(path):
            yield Run(f"chown -R root:root {path}")
    yield Run(f"userdel {service.USER}")


def _settings_steps(machine: Machine, new: bytes) -> Iterator[Step]:
    """Installs the settings for root and the service alone, as a password may be added later."""
    path = service.SETTINGS_FILE
    old = machine.content(path)
    if old is not None and new != old:
        yield Backup(path, f"{path}.bak", is_private=True)
    if new != old:
        yield Write(path, new, is_private=True)
    yield Run(f"chown root:{service.USER} {path}")
    yield Run(f"chmod 640 {path}")


def _file_steps(machine: Machine, wanted: dict[str, str]) -> Iterator[Step]:
    for path in ALL_FILES:
        text = machine.read(path)
        if path in wanted and text != wanted[path]:
            yield Write(path, wanted[path].encode())
        elif path not in wanted and service.SIGNATURE in (text or ""):
            yield Remove(path)


def _udev_steps(needs: Needs) -> Iterator[Step]:
    if matches := [f"'--subsystem-match={name}'" for name in needs.udev_subsystems]:
        yield Run(f"udevadm trigger --settle {' '.join(matches)}")


def _boot_steps(ctx: Context, original: BootConfig) -> Iterator[Step]:
    machine, build = ctx.machine, ctx.build
    config, cmdline = _text(machine, ctx.config_txt), _text(machine, ctx.cmdline_txt)
    edits = {
        ctx.config_txt: boot_edits.config_with(config, ctx.config_txt, original, build),
        ctx.cmdline_txt: boot_edits.cmdline_with(cmdline, build),
    }
    for path, text in edits.items():
        if (write := _edit(machine, path, text)) and not machine.has(path + BACKUP):
            yield Backup(path, path + BACKUP)
        yield from write


def _boot_undo_steps(machine: Machine) -> Iterator[Step]:
    config, usual = (f"{boot_directory(machine)}/{name}.txt" for name in ("config", "cmdline"))
    in_use = cmdline_file(machine, BootConfig.of(config, machine.model or "", machine.read))
    cmdlines = [path for path in sorted({usual, in_use}) if machine.has(path + BACKUP)]
    yield from _edit(machine, config, boot_edits.config_without(_text(machine, config)))
    for cmdline in cmdlines:
        text, backup = _text(machine, cmdline), _text(machine, cmdline + BACKUP)
        yield from _edit(machine, cmdline, boot_edits.cmdline_without(text, backup))
    yield from (Remove(path + BACKUP) for path in (config, *cmdlines) if machine.has(path + BACKUP))


def _text(machine: Machine, path: str) -> str:
    """Reads a boot file as Latin-1, which preserves every byte whatever its real encoding."""
    return (machine.content(path) or b"").decode("latin-1")


def _edit(machine: Machine, path: str, text: str) -> list[Step]:
    old, new = machine.content(path) or b"", text.encode("latin-1")
    return [] if new == old else [Write(path, new, old)]


def _overlay_notes(ctx: Context, original: BootConfig) -> Iterator[str]:
    overlays = {
        conflict.line: conflict
        for conflict in pin_conflicts(original, ctx.build)
        if conflict.line and not conflict.off_switch
    }
    for line, conflict in overlays.items():
        pins = ", ".join(map(str, conflict.pins))
        if line.file == ctx.config_txt:
            yield f"{line} would take GPIO {pins}, and is commented out until an undo."
        else:
            yield f"{line} takes GPIO {pins}. Remove it from line {line.number} of {line.file}."
    for line in unknown_overlays(original) if ctx.build.pins else ():
        if line not in overlays:
            yield f"{line} may take pins that the board needs. Check with sudo pegboard doctor."


def _notes(ctx: Context, needs_reboot: bool) -> Iterator[str]:
    if ctx.build.needs.raspberry_pi and not ctx.model:
        yield "These are a Pi 4's steps. A Pi 3 or Zero 2 W gets core_freq=250, a Pi 5 no clock."
    yield from ctx.build.needs.notes
    if ctx.machine.output("pkaction", "--version") is None:
        yield "For the menu to power off, run sudo apt install polkitd."
    if ctx.machine.has(_VOLATILE_JOURNAL) and not ctx.machine.has(_KEPT_JOURNAL):
        yield (
            "This system forgets its log at each reboot. To keep it, write the lines [Journal] and "
            f"Storage=persistent in {_KEPT_JOURNAL}."
        )
    yield f"The service, doctor and selftest use the settings in {service.SETTINGS_FILE}."
    if needs_reboot:
        yield "Run sudo reboot to finish, and then sudo pegboard doctor."
    yield f"The board's page: {service.page_address(ctx.machine, ctx.build.settings)}"
