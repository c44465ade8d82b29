"""A machine in a folder: real files, and programs that refuse what the real ones refuse."""

import re
import shlex
from pathlib import Path
from subprocess import CompletedProcess
from types import SimpleNamespace

from pegboard.cli import main
from pegboard.devices.gpio.chip import import_gpiod
from pegboard.devices.pico.finding import pico_ports
from pegboard.devices.pico.probe import firmware_version
from pegboard.errors import Failure
from pegboard.setup.machine import Machine
from pegboard_firmware.messages import VERSION

MODELS = {
    "zero2w": ("Raspberry Pi Zero 2 W Rev 1.0", "902120", "pi0"),
    "3": ("Raspberry Pi 3 Model B Plus Rev 1.3", "a020d3", "pi3"),
    "4": ("Raspberry Pi 4 Model B Rev 1.4", "c03114", "pi4"),
    "5": ("Raspberry Pi 5 Model B Rev 1.0", "d04170", "pi5"),
}
OLD_MODELS = {
    "2": ("Raspberry Pi 2 Model B Rev 1.1", "a01041", "pi2"),
    "zero": ("Raspberry Pi Zero Rev 1.3", "900093", "pi0"),
}
_ALL_MODELS = MODELS | OLD_MODELS
CONFIG, CMDLINE = "/boot/firmware/config.txt", "/boot/firmware/cmdline.txt"
UNIT, SETTINGS = "/etc/systemd/system/pegboard.service", "/etc/pegboard/pegboard.toml"
NEW_CONFIG = """\
#dtparam=i2c_arm=on
#dtparam=spi=on
dtparam=audio=on
dtoverlay=vc4-kms-v3d

[cm4]
otg_mode=1
"""
SERIAL = "Serial\t\t: 10000000a1b2c3d4\n"
NEW_CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n"

# Port 0 is always free, so that no test depends on what else runs on this computer.
SPI = "[web]\nhost = '127.0.0.1'\nport = 0\n"
PWM = SPI + "[leds]\npin = 18\n[buttons]\nhint = 10\n"
PIEZO = SPI + "[buzzer]\npin = 7\n"
PICO = SPI + "[leds]\ndriver = 'serial'\n"

NO_BLAS = """\
Traceback (most recent call last):
ImportError: libopenblas.so.0: cannot open shared object file: No such file or directory
ImportError: Error importing numpy: you should not try to import numpy from
        its source directory; please exit the numpy source tree
"""


class Refused(Exception):
    """The program's exit status and its standard output."""


class FolderMachine(Machine):
    """A new Raspberry Pi OS card in the named model or, with none, a Linux laptop."""

    python = "/opt/pegboard/bin/python"
    package = "/opt/pegboard/lib/python3.13/site-packages/pegboard"
    hostname = "den"
    sudo_user = None
    problems = ()
    architecture, throttled, cmdline_in_use = "arm64", 0, CMDLINE

    def __init__(self, root, model=None):
        self.root, self.kind = root, model
        self.uids = {"root": 0, "pi": 1000, "nobody": 65534}
        self.members = {"dialout": {"pi"}} | ({"gpio": {"pi"}, "spi": {"pi"}} if model else {})
        self.modules = {"gpiod", "spidev", "rpi_ws281x"} if model else set()
        self.packages = set()
        self.missing_programs = set() if model else {"pinctrl", "vcgencmd"}
        self.real_python, self.venv_is_open = "/usr/bin/python3.13", True
        self.rights, self.usb, self.hat, self.line_holders = {}, {}, {}, {}
        self.owners, self.restarts = {}, 0
        self.is_enabled, self.state, self.loaded_unit = False, "inactive", None
        self.write("/run/systemd/system/.keep", "")
        self.write(self.python, "")
        if model:
            self.write("/proc/device-tree/model", _ALL_MODELS[model][0] + "\0")
            self.write("/proc/cpuinfo", f"Revision\t: {_ALL_MODELS[model][1]}\n{SERIAL}")
            self.write(CONFIG, NEW_CONFIG)
            self.write(CMDLINE, NEW_CMDLINE)
        self.reboot()

    def locate(self, path):
        return self.root / Path(path).relative_to(Path(path).anchor)

    def content(self, path):
        return super().content(path) if self.has(path) and self._may_read(self.user, path) else None

    def opener(self):
        """`Path.open`, refusing the settings in /etc to a user who may not read them."""
        real_open = Path.open

        def open_as_user(path, mode="r", *arguments, **options):
            is_settings = mode == "rb" and path == self.locate(SETTINGS) and self.has(SETTINGS)
            if is_settings and not self._may_read(self.user, SETTINGS):
                raise PermissionError(13, "Permission denied")
            return real_open(path, mode, *arguments, **options)

        return open_as_user

    def write(self, path, text):
        self.locate(path).parent.mkdir(parents=True, exist_ok=True)
        self.locate(path).write_bytes(text.encode())
        self.locate(path).chmod(0o644)

    def add_to_config(self, *lines):
        self.write(CONFIG, "\n".join([self.read(CONFIG), "[all]", *lines, ""]))

    def files(self):
        paths = (path for path in self.root.rglob("*") if path.is_file())
        return {f"/{path.relative_to(self.root).as_posix()}": path.read_bytes() for path in paths}

    def log_in(self, user="pi"):
        self.user, self.login_groups = user, self._groups_of(user)

    def plug_in(self, device, firmware=VERSION):
        """`firmware` is a version, None for bare MicroPython, or the error that opening gives."""
        self.usb[device] = firmware
        self.write(device, "")

    def reboot(self):
        self.booted = self._firmware_reads(self.read(CONFIG) or "")
        size = re.search(
            r"spidev\.bufsiz=(\d+)", (self.read(self.cmdline_in_use) or "").split("\n")[0]
        )
        spi = {
            "/dev/spidev0.0": "",
            "/sys/module/spidev/parameters/bufsiz": size[1] if size else "4096",
        }
        for path, text in spi.items():
            self.write(path, text)
            if self.booted.get("spi") != "on":
                self.locate(path).unlink()
        if self.booted.keys() >= {"spi0-0cs", "pwm-gpio,gpio=7"}:
            self.write("/sys/devices/platform/pwm_gpio@7/pwm/pwmchip0/npwm", "1")
        sound = self.booted.get("audio") == "on" and not self.has("/etc/modprobe.d/pegboard.conf")
        self.write("/proc/modules", "snd_bcm2835 24576 0 - Live 0x0\n" * sound)
        self.loaded_unit, self.state = self.read(UNIT), "inactive"
        if self.is_enabled:
            self.state = "active" if self._can_start() else "activating"
        self.log_in()

    def has_module(self, name):
        return name in self.modules

    def use(self, real):
        return {
            import_gpiod: self.gpiod,
            pico_ports: self.picos,
            firmware_version: self.firmware_version,
        }[real]

    def gpiod(self):
        if "gpiod" not in self.modules:
            raise Failure("gpiod is not installed. On a Pi, run pip.")
        return SimpleNamespace(Chip=self._open_chip)

    def board_problems(self, host, port):
        return self.problems

    def picos(self):
        return sorted(self.usb)

    def firmware_version(self, device):
        answer = self.usb.get(device, "is not there")
        if self.state == "active":
            answer = "is in use by another program"
        if isinstance(answer, str):
            raise OSError(f"{device} {answer}")
        return answer

    def run(self, *command, timeout=30):
        if command[0] in self.missing_programs:
            return CompletedProcess(command, 127, "", f"{command[0]}: No such file or directory")
        if command[-1] == "import numpy":
            lacks_blas = (
                self.architecture == "armhf" and "libopenblas0-pthread" not in self.packages
            )
            return CompletedProcess(command, int(lacks_blas), "", NO_BLAS * lacks_blas)
        program = getattr(self, "_" + Path(command[0]).name.replace("-", "_"))
        try:
            return CompletedProcess(command, 0, program(*command[1:]) or "", "")
        except Refused as refusal:
            status, printed = refusal.args
            return CompletedProcess(command, status, printed, f"{command[0]}: refused\n")

    def _firmware_reads(self, config):
        values, applies, overlay = {}, True, ""
        for line in config.splitlines():
            if line.startswith("["):
                _, revision, family = _ALL_MODELS[self.kind]
                own = ("all", family, f"board-type=0x{revision[3:5]}", "0xa1b2c3d4")
                applies = line.strip("[]") in own
            elif applies and "=" in line and not line.startswith("#"):
                key, value = line.removeprefix("dtparam=").split("=", 1)
                if key == "dtoverlay":
                    overlay = value
                    values[overlay] = "loaded"
                elif (overlay, key) != ("vc4-kms-v3d", "audio"):
                    values[key] = value
        if self.kind != "5" and values.keys() & {"disable-bt", "miniuart-bt"}:
            values.setdefault("enable_uart", "1")
        if self.kind in OLD_MODELS:
            values.setdefault("enable_uart", "1")
        return values

    def _can_start(self):
        unit = self.loaded_unit
        groups = re.search(r"^SupplementaryGroups=(.*)", unit, re.M)[1].split()
        command = shlex.split(re.search(r"^ExecStart=(.*)", unit, re.M)[1])
        return (
            re.search(r"^User=(.*)", unit, re.M)[1] in self.uids
            and all(group in self.members for group in groups)
            and self.has(settings := command[command.index("--config") + 1])
            and self._may_read("_pegboard", settings)
            and ("spi" not in groups or self.has("/dev/spidev0.0"))
        )

    def _open_chip(self, path):
        if path != "/dev/gpiochip0" or not (self.user == "root" or "gpio" in self.login_groups):
            raise PermissionError
        return SimpleNamespace(
            path=path,
            get_info=lambda: SimpleNamespace(name="gpiochip0", label="pinctrl-bcm2711"),
            get_line_info=lambda line: SimpleNamespace(
                used=line in self.line_holders, consumer=self.line_holders.get(line)
            ),
            close=lambda: None,
        )

    def _groups_of(self, user):
        return {user} | {group for group, members in self.members.items() if user in members}

    def _require(self, condition, status=1, printed=""):
        if not condition:
            raise Refused(status, printed)

    def _id(self, flag, name=None):
        self._require((user := name or self.user) in self.uids)
        groups = self._groups_of(name) if name else self.login_groups
        return {"-un": user, "-u": str(self.uids[user]), "-Gn": " ".join(groups)}[flag]

    def _getent(self, table, name):
        self._require(name in {"group": self.members, "passwd": self.uids}[table], 2)
        return f"{name}:x:1:" + (f"1::/home/{name}:/bin/bash" if table == "passwd" else "")

    def _groupadd(self, _system, name):
        self._require(self.user == "root" and name not in self.members, 9)
        self.members[name] = set()

    def _useradd(self, *arguments):
        self._require(self.user == "root" and arguments[-1] not in self.uids, 9)
        self.uids[arguments[-1]] = 995

    def _userdel(self, name):
        self._require(self.user == "root" and name in self.uids and self.state != "active", 8)
        del self.uids[name]

    def _chown(self, *arguments):
        *_, owner, path = arguments
        self._require(self.user == "root" and self.has(path))
        self._require(all(name in self.uids for name in owner.split(":")))
        self.owners[path] = owner

    def _chmod(self, mode, path):
        self._require(self.user == "root" and self.has(path))
        self.locate(path).chmod(int(mode, 8))

    def _may_read(self, user, path):
        is_in_group = self.owners.get(path, "root:root").endswith(f":{user}")
        return user == "root" or self.locate(path).stat().st_mode & (0o40 if is_in_group else 0o4)

    def _runuser(self, *_):
        self._require(self.user == "root" and self.venv_is_open)

    def _readlink(self, _flag, _path):
        return self.real_python

    def _stat(self, _flags, form, device):
        self._require(self.has(device))
        if form == "%G" and device not in self.rights:
            return self.owners.get(device, "root:root").partition(":")[2]
        group, mode = self.rights.get(
            device, ("spi" if "spi" in device else "dialout", "crw-rw----")
        )
        return form.replace("%G", group).replace("%A", mode)

    def _dpkg(self, _print_architecture):
        return self.architecture

    def _dpkg_query(self, *arguments):
        self._require(arguments[-1] in self.packages)
        return "installed"

    def _env(self, _variable, *command):
        self._require(self.run(*command).returncode == 0)

    def _apt_get(self, _verb, *arguments):
        self._require(self.user == "root", 100)
        self.packages |= {name for name in arguments if re.fullmatch(r"[a-z][a-z0-9-]+", name)}

    def _python(self, *arguments):
        """pip, which builds from source."""
        self._require(self.user == "root" and self.packages >= {"gcc", "python3-dev"})
        self.modules |= {name.partition(">=")[0] for name in arguments if ">=" in name}

    def _pkaction(self, _version):
        return "pkaction version 122"

    def _sync(self):
        pass

    def _udevadm(self, *_):
        self._require(self.user == "root")

    def _vcgencmd(self, verb, key=None):
        if verb == "get_throttled":
            return f"throttled={self.throttled:#x}"
        return f"{key}={self.booted.get(key, {'core_freq_min': 200}.get(key, 400))}"

    def _pinctrl(self, _verb, _pins):
        functions = dict(self.hat)
        if self.booted.get("spi") == "on":
            functions |= {9: "SPI0_MISO", 10: "SPI0_MOSI", 11: "SPI0_SCLK"}
        if self.booted.get("i2c_arm") == "on":
            functions |= {2: "SDA1", 3: "SCL1"}
        if self.booted.get("enable_uart") == "1":
            functions |= {14: "TXD1", 15: "RXD1"}
        return "\n".join(
            f"{pin:2}: {'a0' if pin in functions else 'ip'}    pu | hi "
            f"// GPIO{pin} = {functions.get(pin, 'input')}"
            for pin in range(2, 28)
        )

    def _systemctl(self, verb, *_):
        if verb == "is-active":
            self._require(self.state == "active", 3, self.state)
            return self.state
        self._require(self.is_enabled if verb == "is-enabled" else self.user == "root")
        if verb == "daemon-reload":
            self.loaded_unit = self.read(UNIT)
        elif verb in ("enable", "disable"):
            self._require(self.has(UNIT))
            self.is_enabled = verb == "enable"
            self.state = self.state if self.is_enabled else "inactive"
        elif verb == "try-restart":
            self.restarts += self.state == "active"
        elif verb == "restart":
            self.restarts += self.state == "active"
            self._require(self.loaded_unit == self.read(UNIT) and self._can_start())
            self.state = "active"
        else:
            assert verb == "is-enabled"
        return ""


class Shell:
    """Runs the commands on a `FolderMachine`, and gives their status and all that they said."""

    def __init__(self, monkeypatch, capsys):
        self._monkeypatch, self._capsys = monkeypatch, capsys

    def __call__(self, machine, line):
        words, user = line.split(), machine.user
        self._monkeypatch.setattr("pegboard.setup.machine.Machine", lambda: machine)
        if words[0] == "sudo":
            machine.user, words = "root", words[1:]
        with self._monkeypatch.context() as patch:
            patch.setattr(Path, "open", machine.opener())
            status = main(words)
        machine.user = user
        return SimpleNamespace(status=status, text="".join(self._capsys.readouterr()))
