import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from pegboard.config import parse_settings
from pegboard.setup.build import Build
from pegboard.setup.system_files import python_of, unit
from tests.controller.setup.machines import (
    CMDLINE,
    CONFIG,
    NEW_CMDLINE,
    NEW_CONFIG,
    PICO,
    PIEZO,
    PWM,
    SETTINGS,
    SPI,
    UNIT,
)
from tests.support.programs import require

BUSY_CONFIG = (
    "dtparam=i2c_arm=on\nenable_uart=1\ndtoverlay=w1-gpio\ncore_freq=400\n[cm4]\notg_mode=1"
)
WITH_PASSWORD = SPI + "[mqtt]\nhost = '127.0.0.1'\nuser = 'board'\npassword = 'hunter2'\n"


def boot_files(machine):
    return {path: content for path, content in machine.files().items() if "/boot/" in path}


def verify(folder, text):
    program = require("systemd-analyze")
    (folder / "pegboard.service").write_text(text)
    command = [program, "verify", "--recursive-errors=no", folder / "pegboard.service"]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.mark.system
@pytest.mark.parametrize("settings", [SPI, PWM, PIEZO, "web.port = 80\nleds.driver = 'serial'"])
def test_systemd_accepts_the_unit(tmp_path, settings):
    done = verify(tmp_path, unit(Build(parse_settings(settings)), sys.executable))

    assert done.returncode == 0, done.stderr
    assert "pegboard.service" not in done.stderr


@pytest.mark.system
def test_systemd_would_notice_a_misspelt_key(tmp_path):
    text = unit(Build(parse_settings(SPI)), sys.executable).replace("WatchdogSec", "WatchDogSec")

    assert verify(tmp_path, text).returncode


@pytest.mark.system
def test_a_python_at_an_awkward_path_is_found(tmp_path):
    python = tmp_path / "100% my python"
    python.symlink_to(sys.executable)
    text = unit(Build(parse_settings(SPI)), str(python))

    assert verify(tmp_path, text).returncode == 0
    assert python_of(text) == str(python)


@pytest.mark.parametrize(
    ("settings", "groups", "capabilities"),
    [
        (SPI, "gpio spi", ""),
        (PICO, "dialout", ""),
        (PWM, "gpio", "CAP_SYS_RAWIO CAP_DAC_OVERRIDE"),
        ("web.port = 80", "gpio spi", "CAP_NET_BIND_SERVICE"),
    ],
)
def test_the_service_gets_only_what_its_build_needs(installed, settings, groups, capabilities):
    keys = dict(re.findall(r"^(\w+)=(.*)", installed("4", settings).read(UNIT), re.M))

    assert (keys["User"], keys["SupplementaryGroups"]) == ("_pegboard", groups)
    assert keys["CapabilityBoundingSet"] == keys["AmbientCapabilities"] == capabilities
    assert not keys.keys() & {"PrivateDevices", "PrivateUsers", "ProtectClock", "ProcSubset"}
    assert "AF_UNIX" in keys["RestrictAddressFamilies"]
    assert keys["StartLimitIntervalSec"] == "0"
    assert keys.keys() >= {"LogRateLimitIntervalSec", "LogRateLimitBurst"}


def test_a_new_card_is_changed_backed_up_and_told_its_address(new_machine, shell):
    machine = new_machine("4", None)

    done = shell(machine, "sudo install")

    assert "Run sudo reboot" in done.text
    assert "http://den.local:8080/" in done.text
    assert machine.read(CMDLINE) == NEW_CMDLINE.replace("\n", " spidev.bufsiz=32768\n")
    assert machine.read(CONFIG).startswith(NEW_CONFIG)
    assert machine.read(CONFIG + ".before-pegboard") == NEW_CONFIG
    assert machine.read(CMDLINE + ".before-pegboard") == NEW_CMDLINE
    assert machine.read(SETTINGS).startswith("# Pegboard's settings.")
    assert (machine.is_enabled, machine.state) == (True, "inactive")


@pytest.mark.parametrize("settings", [SPI, PWM, PIEZO, PICO])
@pytest.mark.parametrize("reboots", [False, True])
def test_a_second_run_changes_no_file(new_machine, shell, settings, reboots):
    machine = new_machine("3", settings)
    machine.write(CONFIG, BUSY_CONFIG + "\n[all]\ndtparam=audio=on")
    machine.reboot()
    shell(machine, "sudo install")
    if reboots:
        machine.reboot()
    before = machine.files()

    done = shell(machine, "sudo install")

    assert done.status == 0
    assert machine.files() == before
    assert not re.search("^(Write|Change|Copy|Remove)", done.text, re.M)
    assert ("systemctl restart" in done.text) == (reboots or settings == PICO)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("cmdline", ["rootwait", "spidev.bufsiz=8192 rootwait\n"])
def test_undoing_restores_the_boot_files_byte_for_byte(new_machine, shell, line_end, cmdline):
    machine = new_machine()
    config = f"# caf\xe9\n{BUSY_CONFIG}".replace("\n", line_end)
    machine.locate(CONFIG).write_bytes(config.encode("latin-1"))
    machine.write(CMDLINE, cmdline)
    before, boot_before = machine.files(), boot_files(machine)
    shell(machine, "sudo install")
    assert not re.search(b"(?<!\r)\n" if line_end == "\r\n" else b"\r", machine.content(CONFIG))
    machine.reboot()
    assert shell(machine, "sudo doctor").status == 0

    assert shell(machine, "sudo install --undo").status == 0

    machine.reboot()
    assert boot_files(machine) == boot_before
    assert machine.files().keys() - before.keys() == {SETTINGS}
    assert ("_pegboard" in machine.uids, machine.state) == (False, "inactive")
    assert "Nothing is installed" in shell(machine, "sudo install --undo").text


def test_undoing_leaves_nothing_to_the_next_user_with_that_number(installed, shell):
    machine = installed()
    machine.write("/var/lib/pegboard/pegboard.db", "games")
    machine.owners["/var/lib/pegboard"] = "_pegboard:_pegboard"

    shell(machine, "sudo install --undo")

    assert machine.owners == {"/var/lib/pegboard": "root:root", SETTINGS: "root:root"}
    assert machine.read("/var/lib/pegboard/pegboard.db") == "games"


@pytest.mark.skipif(sys.platform == "win32", reason="the line is for a POSIX shell")
@pytest.mark.parametrize(
    ("ending", "blanks"), [("0", False), ("2", False), ("1", True), ("ABRT", True), ("KILL", True)]
)
def test_the_leds_are_blanked_only_after_an_unclean_stop(ending, blanks):
    line = re.search("^ExecStopPost=-(.*)", unit(Build(parse_settings(SPI)), "echo"), re.M)[1]
    command = shlex.split(line.replace("$$", "$"))

    printed = subprocess.check_output(command, env=os.environ | {"EXIT_STATUS": ending}, text=True)

    assert printed == f"-I -m pegboard blank --config {SETTINGS}\n" * blanks


def test_a_running_daemon_is_restarted_even_if_a_reboot_is_due(installed, shell):
    machine = installed()
    machine.write(SETTINGS, PIEZO)

    assert "Run sudo reboot" in shell(machine, "sudo install").text
    assert machine.restarts == 1


def test_undoing_keeps_what_the_owner_has_added_since(installed, shell):
    machine = installed()
    machine.write(CONFIG, machine.read(CONFIG) + "gpu_mem=16\n")
    machine.write(CMDLINE, machine.read(CMDLINE).replace("\n", " quiet\n"))

    shell(machine, "sudo install --undo")

    assert machine.read(CONFIG) == f"{NEW_CONFIG}\n[all]\ngpu_mem=16\n"
    assert machine.read(CMDLINE) == NEW_CMDLINE.replace("\n", " quiet\n")


def test_a_block_that_has_lost_its_end_costs_none_of_the_owners_lines(installed, shell):
    machine = installed()
    spoilt = machine.read(CONFIG).replace("# End pegboard.", "gpu_mem=16\ndtparam=i2s=on")
    machine.write(CONFIG, spoilt)

    shell(machine, "sudo install")
    shell(machine, "sudo install --undo")

    assert machine.read(CONFIG) == spoilt


def test_a_rewired_board_loses_the_old_wirings_changes(installed, shell):
    machine = installed("4", PWM)
    machine.write("/home/pi/spi.toml", SPI)

    shell(machine, "sudo install --config /home/pi/spi.toml")
    machine.reboot()

    assert shell(machine, "sudo doctor").status == 0
    assert "audio=off" not in machine.read(CONFIG)
    assert not machine.has("/etc/modprobe.d/pegboard.conf")
    assert (machine.read(SETTINGS), machine.read(SETTINGS + ".bak")) == (SPI, PWM)
    assert machine.read(CONFIG + ".before-pegboard") == NEW_CONFIG


def test_the_settings_come_from_the_person_behind_sudo_but_only_once(new_machine, shell):
    machine = new_machine("4", None)
    machine.sudo_user = "pi"
    machine.write("/home/pi/.config/pegboard/pegboard.toml", PICO)
    shell(machine, "sudo install")
    machine.write("/home/pi/.config/pegboard/pegboard.toml", PWM)

    shell(machine, "sudo install")

    assert machine.read(SETTINGS) == PICO


def mode_of(machine, path):
    return machine.locate(path).stat().st_mode & 0o777


@pytest.mark.parametrize("settings", [None, SPI])
def test_the_installed_settings_are_private_before_they_hold_a_password(installed, settings):
    machine = installed("4", settings)

    assert (mode_of(machine, SETTINGS), machine.owners[SETTINGS]) == (0o640, "root:_pegboard")
    assert machine.state == "active"


@pytest.mark.parametrize("line", ["doctor", "selftest", "install --dry-run", "config check {}"])
def test_a_command_that_may_not_read_the_settings_asks_for_sudo(installed, shell, line):
    machine = installed()
    machine.state = "inactive"

    done = shell(machine, line.format(machine.locate(SETTINGS)))

    assert done.status == 2
    assert "may not read it. Run the command with sudo" in done.text


@pytest.mark.parametrize("was_public", [False, True])
def test_a_password_is_for_the_service_alone(new_machine, shell, was_public):
    machine = new_machine("4", WITH_PASSWORD)
    if was_public:
        machine.write(SETTINGS, WITH_PASSWORD)

    said = shell(machine, "sudo install --dry-run").text + shell(machine, "sudo install").text
    machine.reboot()

    assert "hunter2" not in said
    assert (mode_of(machine, SETTINGS), machine.owners[SETTINGS]) == (0o640, "root:_pegboard")
    assert shell(machine, "sudo doctor").status == 0


def test_a_replaced_password_is_not_shown_and_its_file_outlasts_an_undo(installed, shell):
    machine = installed("4", WITH_PASSWORD)
    machine.write("/home/pi/plain.toml", SPI)

    said = shell(machine, "sudo install --dry-run --config /home/pi/plain.toml").text
    for line in ("--config /home/pi/plain.toml", "--undo", ""):
        assert shell(machine, f"sudo install {line}").status == 0
    machine.reboot()

    assert "hunter2" not in said
    assert mode_of(machine, SETTINGS + ".bak") == 0o640
    assert machine.state == "active"


def test_a_strict_umask_hides_nothing_from_the_service(new_machine, shell):
    machine = new_machine()
    usual = os.umask(0o077)
    try:
        shell(machine, "sudo install")
    finally:
        os.umask(usual)

    machine.reboot()
    assert machine.state == "active"
    assert machine.locate(SETTINGS).parent.stat().st_mode & 0o777 == 0o755


def test_a_pico_on_a_linux_computer_needs_no_boot_files(new_machine, shell):
    laptop = new_machine(None, PICO)
    del laptop.members["dialout"]

    assert shell(laptop, "sudo install").status == 0
    assert (laptop.state, boot_files(laptop)) == ("active", {})
    assert "ID_MM_DEVICE_IGNORE" in laptop.read("/etc/udev/rules.d/70-pegboard.rules")


@pytest.mark.parametrize("model", [None, "4"])
def test_a_dry_run_prints_everything_and_changes_nothing(new_machine, shell, model):
    machine = new_machine(model, None)
    before = machine.files()

    done = shell(machine, "install --dry-run")

    assert (done.status, machine.files()) == (0, before)
    for part in ("Type=notify", "pegboard blank", 'SUBSYSTEM=="spidev"', "login1.power-off"):
        assert part in done.text
    for part in ("+dtparam=spi=on", "spidev.bufsiz=32768", ".before-pegboard", "den.local:8080"):
        assert part in done.text
    assert "A real run would stop: Only root" in done.text


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda pi: setattr(pi, "python", "/home/pi/.venv/bin/python"), "cannot see /home/pi"),
        (lambda pi: setattr(pi, "real_python", "/root/.local/uv/python"), "cannot see /root"),
        (lambda pi: setattr(pi, "package", "/home/pi/pegboard/controller"), "without pip's -e"),
        (lambda pi: setattr(pi, "venv_is_open", False), "chmod -R a+rX /opt/pegboard."),
        (lambda pi: shutil.rmtree(pi.locate("/run/systemd")), "does not run systemd"),
        (lambda pi: pi.locate(CMDLINE).unlink(), "Mount the boot partition"),
        (lambda pi: pi.locate("/proc/device-tree/model").unlink(), "no Raspberry Pi"),
        (lambda pi: pi.write(UNIT, "[Service]\n"), "Move it away"),
        (
            lambda pi: pi.write(SETTINGS, "[mqtt]\ntls = true\nca_file = '/home/pi/ca.pem'"),
            "cannot see /home/pi/ca.pem",
        ),
    ],
)
def test_an_install_that_could_not_work_changes_nothing(new_machine, shell, spoil, complaint):
    machine = new_machine()
    spoil(machine)
    before = machine.files()

    done = shell(machine, "sudo install")

    assert (done.status, machine.files()) == (1, before)
    assert complaint in done.text


@pytest.mark.parametrize("line", ["install", "install --undo"])
def test_without_root_it_asks_for_sudo(new_machine, shell, line):
    done = shell(new_machine(), line)

    assert done.status == 1
    assert done.text.startswith("Only root may change the service. Run this with sudo")


def test_an_install_that_fails_halfway_can_be_run_again(new_machine, shell):
    machine = new_machine()
    machine.missing_programs.add("udevadm")
    done = shell(machine, "sudo install")
    assert done.status == 1
    assert "udevadm control --reload failed (udevadm: No such file" in done.text

    machine.missing_programs.clear()
    assert "Run sudo reboot" in shell(machine, "sudo install").text
    machine.reboot()

    assert machine.state == "active"
    assert machine.read(CONFIG + ".before-pegboard") == NEW_CONFIG


@pytest.mark.parametrize(
    ("model", "settings", "libraries", "groups"),
    [
        ("4", SPI, {"gpiod", "rpi_ws281x", "spidev"}, "gpio spi"),
        ("5", SPI + "[leds]\ndriver = 'spi'", {"gpiod", "spidev"}, "gpio spi"),
        (
            "5",
            SPI + "[leds]\ndriver = 'spi'\n[buttons]\ndriver = 'serial'",
            {"spidev"},
            "dialout spi",
        ),
        ("4", PICO + "[buttons]\ndriver = 'gpio'", {"gpiod"}, "gpio dialout"),
        (None, PICO, set(), "dialout"),
    ],
)
def test_only_what_the_devices_need_is_installed(
    new_machine, shell, model, settings, libraries, groups
):
    machine = new_machine(model, settings)
    machine.modules.clear()

    assert shell(machine, "sudo install").status == 0

    assert machine.modules == libraries
    assert ("gcc" in machine.packages) == bool(libraries)
    assert f"SupplementaryGroups={groups}\n" in machine.read(UNIT)
    assert ("\ndtparam=spi=on" in (machine.read(CONFIG) or "")) == ("spi" in groups)


def test_the_libraries_can_be_installed_without_the_service(new_machine, shell):
    machine = new_machine()
    machine.modules.remove("spidev")

    assert shell(machine, "sudo install --libraries-only").status == 0

    assert "spidev" in machine.modules
    assert not machine.has(UNIT)
