"""The text of the files that `install` puts in /etc."""

import re

from pegboard.setup.build import Build
from pegboard.setup.service import DATA_DIR, SETTINGS_FILE, SIGNATURE, UNIT_FILE, USER

UDEV_FILE = "/etc/udev/rules.d/70-pegboard.rules"
POLKIT_FILE = "/etc/polkit-1/rules.d/50-pegboard.rules"
MODPROBE_FILE = "/etc/modprobe.d/pegboard.conf"
ALL_FILES = (UNIT_FILE, UDEV_FILE, POLKIT_FILE, MODPROBE_FILE)

_FIRST_OPEN_PORT = 1024
# After status 0 the LEDs are dark, and with 2, a mistake in the settings, they were never lit.
_UNLESS_CLEAN = 'case "$$EXIT_STATUS" in 0 | 2) ;; *) exec "$$@" ;; esac'

_UNIT = """\
# {signature}
# Put changes of your own in a drop-in: sudo systemctl edit pegboard

[Unit]
Description=Pegboard, a Mastermind board
# Without this, five quick restarts would be the last.
StartLimitIntervalSec=0

[Service]
Type=notify
ExecStart={python} -I -m pegboard run --config {settings} --data-dir {data}
# A crash, or the watchdog's SIGABRT, leaves the daemon no chance to darken the LEDs.
ExecStopPost=-/bin/sh -c '{unless_clean}' sh {python} -I -m pegboard blank --config {settings}
WatchdogSec=30
Restart=always
RestartSec=5
TimeoutStopSec=20
# A fault that repeats must not wear out the card.
LogRateLimitIntervalSec=5min
LogRateLimitBurst=200

User={user}
SupplementaryGroups={groups}
StateDirectory=pegboard
StateDirectoryMode=0700
WorkingDirectory={data}
UMask=0077
{directives}
# PrivateDevices, PrivateUsers, ProtectClock, ProcSubset and DeviceAllow would break the hardware.
CapabilityBoundingSet={capabilities}
AmbientCapabilities={capabilities}
NoNewPrivileges=yes
ProtectSystem=strict
ProtectHome=yes
PrivateTmp=yes
ProtectControlGroups=yes
ProtectHostname=yes
ProtectKernelLogs=yes
ProtectKernelModules=yes
ProtectKernelTunables=yes
LockPersonality=yes
RemoveIPC=yes
RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK
RestrictNamespaces=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes
SystemCallArchitectures=native
SystemCallFilter=@system-service
SystemCallErrorNumber=EPERM

[Install]
WantedBy=multi-user.target
"""

_POLKIT = f"""\
// {SIGNATURE}
// The board's menu may power off, even while someone is logged in.
polkit.addRule(function (action, subject) {{
    if (subject.user === "{USER}" &&
        (action.id === "org.freedesktop.login1.power-off" ||
         action.id === "org.freedesktop.login1.power-off-multiple-sessions")) {{
        return polkit.Result.YES;
    }}
}});
"""

_MODPROBE = f"""\
# {SIGNATURE}
# The headphone jack's driver would share the PWM with the LEDs.
blacklist snd_bcm2835
"""


def system_files(build: Build, python: str) -> dict[str, str]:
    """The text of each file that this build needs, by its path."""
    files = {UNIT_FILE: unit(build, python), POLKIT_FILE: _POLKIT}
    if rules := build.needs.udev_rules:
        files[UDEV_FILE] = _lines(f"# {SIGNATURE}", *rules)
    return files | ({MODPROBE_FILE: _MODPROBE} if build.needs.hardware_pwm else {})


def unit(build: Build, python: str) -> str:
    return _UNIT.format(
        signature=SIGNATURE,
        python=_quoted(python),
        settings=SETTINGS_FILE,
        data=DATA_DIR,
        user=USER,
        unless_clean=_UNLESS_CLEAN,
        directives=_lines(*build.needs.unit_directives),
        groups=" ".join(build.needs.groups),
        capabilities=" ".join(_capabilities(build)),
    )


def python_of(unit_text: str) -> str:
    """The interpreter that an installed unit runs."""
    found = re.search(r'^ExecStart="?(.*?)"? -I ', unit_text, re.M)
    return found[1].replace("%%", "%") if found else ""


def _capabilities(build: Build) -> list[str]:
    low_port = 0 < build.settings.web.port < _FIRST_OPEN_PORT
    return [*build.needs.capabilities, *["CAP_NET_BIND_SERVICE"] * low_port]


def _lines(*lines: str) -> str:
    return "".join(f"{line}\n" for line in lines)


def _quoted(path: str) -> str:
    escaped = path.replace("%", "%%")
    return f'"{escaped}"' if " " in path else escaped
