import re
import socket

import pytest

from pegboard.faults import Fault, FaultCode
from pegboard.places import default_data_dir, default_settings_file
from pegboard.setup.machine import Machine
from pegboard.store.files import lock
from tests.controller.setup.machines import (
    CMDLINE,
    CONFIG,
    MODELS,
    PICO,
    PWM,
    SETTINGS,
    SPI,
    UNIT,
)
from tests.support.daemon import eventually


@pytest.fixture
def faults(shell):
    """Runs doctor, and gives each check at fault with its problems and fixes."""

    def run(machine, line=None):
        before = machine.files()
        done = shell(machine, line or ("sudo doctor" if machine.has(SETTINGS) else "doctor"))
        found = {}
        for name, *said in re.findall(r"^FAULT  (.{15}) (.*)\n +Fix: (.+)", done.text, re.M):
            found[name.strip()] = " ".join([found.get(name.strip(), ""), *said])
        assert done.status == bool(found), done.text
        assert machine.files() == before
        return found

    return run


@pytest.fixture
def ready_pi(new_machine):
    """A Pi 4 whose owner has seen to the boot files by hand."""
    machine = new_machine("4")
    machine.add_to_config("dtparam=spi=on", "core_freq=500", "core_freq_min=500")
    machine.reboot()
    return machine


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


def listening(machine, port, uid):
    row = f"0: 0100007F:{port:04X} 00000000:0000 0A 0:0 00:0 0 {uid} 0 4242"
    machine.write("/proc/net/tcp", f"sl local_address rem_address st\n{row}\n")


def test_every_check_is_named_even_where_it_does_not_apply(new_machine, shell):
    lines = shell(new_machine(None), "doctor").text.splitlines()

    skipped = {line[7:22].strip() for line in lines if line.startswith("skip")}
    assert skipped >= {"SPI", "pins", "gpiod", "lines", "LED driver", "libraries", "service"}


def test_a_machine_that_is_no_pi_and_has_no_pico_has_one_fault(new_machine, faults):
    found = faults(new_machine(None))

    assert list(found) == ["model"]
    assert "pegboard sim" in found["model"]


def test_a_pico_that_the_settings_overlook_is_pointed_out(new_machine, faults):
    laptop = new_machine(None)
    laptop.plug_in("/dev/ttyACM0")

    assert 'on /dev/ttyACM0, set leds.driver = "serial"' in faults(laptop)["model"]


@pytest.mark.parametrize(
    ("model", "fixes"),
    [
        ("zero2w", {"SPI": "dtparam=spi=on", "core clock": "Add core_freq=250 at"}),
        ("3", {"SPI": "dtparam=spi=on", "core clock": "Add core_freq=250 at"}),
        ("4", {"SPI": "dtparam=spi=on", "core clock": "core_freq=500 and core_freq_min=500"}),
        ("5", {"SPI": "dtparam=spi=on", "SPI buffer": "spidev.bufsiz=32768"}),
    ],
)
def test_a_new_card_gets_the_fixes_for_its_model(new_machine, faults, model, fixes):
    found = faults(new_machine(model))

    assert found.keys() == fixes.keys()
    assert all(fix in found[check] for check, fix in fixes.items())


def test_a_pi_fixed_by_hand_needs_no_service(ready_pi, faults):
    assert faults(ready_pi) == {}


@pytest.mark.parametrize(
    ("model", "settings"),
    [*((model, SPI) for model in MODELS), ("zero2w", PWM), ("3", PWM), ("4", PWM)],
)
def test_install_and_a_reboot_fix_everything(installed, faults, model, settings):
    machine = installed(model, settings)

    assert machine.state == "active"
    assert faults(machine) == {}


@pytest.mark.parametrize(("model", "settings"), [("4", SPI), ("5", SPI), ("3", PWM)])
def test_before_the_reboot_that_is_the_only_fix(new_machine, shell, faults, model, settings):
    machine = new_machine(model, settings)
    shell(machine, "sudo install")

    found = faults(machine)

    assert found
    assert all(text.endswith("Run sudo reboot.") for text in found.values())


@pytest.mark.parametrize(("leds", "is_fault"), [(339, False), (340, True)])
def test_ws281x_outgrows_the_usual_buffer_above_339_leds(ready_pi, faults, leds, is_fault):
    rows = [list(range(first, first + 16)) for first in range(leds - 256, leds, 16)]
    ready_pi.write(default_settings_file(), f"{SPI}[leds]\nmap = {rows}\n")

    assert ("SPI buffer" in faults(ready_pi)) == is_fault


def test_a_large_panel_is_told_a_buffer_that_holds_it(new_machine, faults):
    machine = new_machine("5", f"{SPI}[leds]\nwidth = 64\nheight = 32\nmax_milliamps = 9000")
    machine.write(CMDLINE, "rootwait spidev.bufsiz=32768")

    assert "spidev.bufsiz=65536" in faults(machine)["SPI buffer"]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("dtparam=i2c_arm=on", "I2C takes GPIO 2 from buttons.colours (colour10), GPIO 3 from"),
        ("dtparam=audio=on,i2c", "I2C takes GPIO 2"),
        ("dtparam=i2s=on", "I2S takes GPIO 18 from buttons.hint"),
        ("enable_uart=1", "The UART takes GPIO 14 from buttons.copy, GPIO 15 from buttons.menu."),
        ("dtoverlay=w1-gpio", "1-Wire takes GPIO 4 from buttons.slots (slot1)."),
        ("dtoverlay=w1-gpio,gpiopin=17", "1-Wire takes GPIO 17"),
    ],
)
def test_a_function_on_a_buttons_pin_is_named_with_its_line(ready_pi, faults, line, problem):
    ready_pi.add_to_config(line)
    number = ready_pi.read(CONFIG).splitlines().index(line) + 1
    ready_pi.reboot()

    found = faults(ready_pi)["pins"]

    assert problem in found
    assert f"Remove {line} from line {number} of {CONFIG}" in found
    assert found.count("Remove") == 1


@pytest.mark.parametrize(
    "lines",
    [
        ["[pi5]", "dtparam=i2c_arm=on"],
        ["[none]", "[pi4]", "dtparam=i2c_arm=on"],
        ["[cm4]", "enable_uart=1"],
        ["dtparam=i2c_arm=on", "dtparam=i2c=off"],
        ["dtoverlay=w1-gpio,gpiopin=0"],
        ["include config.txt"],
    ],
)
def test_lines_that_take_nothing_are_no_fault(ready_pi, faults, lines):
    ready_pi.add_to_config(*lines)

    assert faults(ready_pi) == {}


def test_an_included_file_is_read(ready_pi, faults):
    ready_pi.add_to_config("include extra.txt")
    ready_pi.write("/boot/firmware/extra.txt", "dtoverlay=w1-gpio\r\n")

    assert "line 1 of /boot/firmware/extra.txt. Then reboot." in faults(ready_pi)["pins"]


def test_a_hat_that_no_boot_file_names_is_seen_at_the_pins(ready_pi, faults):
    ready_pi.hat = {18: "PCM_CLK"}

    assert "GPIO 18 is PCM_CLK, not buttons.hint" in faults(ready_pi)["pins"]


@pytest.mark.parametrize(
    ("consumer", "holder"),
    [("gpioset", "gpioset"), ("", "the kernel"), ("pegboard", "another pegboard")],
)
def test_a_busy_line_is_named_with_its_holder(ready_pi, faults, consumer, holder):
    ready_pi.line_holders = {17: consumer, 8: "spi0 CS0", 0: "not the board's"}

    found = faults(ready_pi)

    assert list(found) == ["lines"]
    assert found["lines"].startswith(f" GPIO 17, for buttons.slots (slot2), is held by {holder}.")
    assert found["lines"].count("is held") == 1


def test_the_process_that_holds_a_line_is_named_if_the_kernel_tells(ready_pi, faults):
    ready_pi.line_holders = {17: "lg"}
    for pid, chip, line in [(40, 0, 1), (41, 1, 17), (42, 0, 17)]:
        notes = f"pos:\t0\ngpio-chip:\tgpiochip{chip}\ngpio-line:\t{line}\n"
        ready_pi.write(f"/proc/{pid}/fdinfo/5", notes)
        ready_pi.write(f"/proc/{pid}/comm", "doorbell.py\n")

    assert "held by lg (process 42, doorbell.py)." in faults(ready_pi)["lines"]


def test_the_lines_that_the_service_holds_are_no_fault(installed, faults):
    machine = installed()
    machine.line_holders = dict.fromkeys((4, 17), "pegboard")

    assert faults(machine) == {}


def test_a_piezo_is_led_from_an_old_kernel_to_a_device_that_it_may_use(ready_pi, faults):
    export = "/sys/devices/platform/pwm_gpio@7/pwm/pwmchip0/export"
    ready_pi.write(default_settings_file(), f"{SPI}[buzzer]\npin = 7\n")
    ready_pi.locate("/boot/firmware/overlays/pwm-gpio.dtbo").unlink(missing_ok=True)
    assert "apt full-upgrade" in faults(ready_pi)["piezo"]

    ready_pi.write("/boot/firmware/overlays/pwm-gpio.dtbo", "")
    assert "Add dtoverlay=spi0-0cs and dtoverlay=pwm-gpio,gpio=7 at" in faults(ready_pi)["piezo"]

    ready_pi.add_to_config("dtoverlay=spi0-0cs", "dtoverlay=pwm-gpio,gpio=7")
    assert faults(ready_pi)["piezo"].endswith("Run sudo reboot.")

    ready_pi.write(export, "")
    ready_pi.rights[export] = ("root", "--w-------")
    assert "closed to the group gpio" in faults(ready_pi)["piezo"]

    ready_pi.rights[export] = ("gpio", "--w--w----")
    assert faults(ready_pi) == {}


@pytest.mark.parametrize(("milliamps", "warns"), [(2000, False), (2001, True), (15000, True)])
@pytest.mark.parametrize("command", ["doctor", "config check {}"])
def test_more_current_than_the_kit_carries_is_a_warning_and_no_fault(
    ready_pi, shell, command, milliamps, warns
):
    ready_pi.write(default_settings_file(), f"{SPI}[leds]\nmax_milliamps = {milliamps}\n")

    done = shell(ready_pi, command.format(ready_pi.locate(default_settings_file())))

    assert (done.status, "made for 2000 at most" in done.text) == (0, warns)


def test_a_panel_that_spidev_would_cut_is_a_fault_whatever_the_buffer(new_machine, faults):
    machine = new_machine("5", f"{SPI}[leds]\nwidth = 64\nheight = 48\nmax_milliamps = 20000")

    assert "2,710 LEDs at most, not 3,072" in faults(machine)["LED driver"]


def test_pwm_wiring_wants_root_no_sound_and_no_spi(ready_pi, faults):
    ready_pi.write(default_settings_file(), PWM)

    found = faults(ready_pi)

    assert found.keys() == {"groups", "sound", "pins"}
    assert "need root" in found["groups"]
    assert "SPI takes GPIO 10 from buttons.hint" in found["pins"]
    assert "groups" not in faults(ready_pi, "sudo doctor")


def test_a_pi_5_cannot_use_pwm(new_machine, faults):
    assert "Wire the LEDs to GPIO 10" in faults(new_machine("5", PWM))["LED driver"]


def test_a_missing_group_needs_usermod_and_then_a_new_login(ready_pi, faults):
    ready_pi.members["gpio"].clear()
    ready_pi.log_in()
    assert faults(ready_pi) == {
        "groups": " pi is not in gpio. Run sudo usermod -aG gpio pi, and log in again."
    }

    ready_pi.members["gpio"].add("pi")
    assert faults(ready_pi)["groups"].endswith("after login. Log in again.")

    ready_pi.log_in()
    assert faults(ready_pi) == {}


def test_a_device_that_only_root_may_open_is_a_fault(ready_pi, faults):
    ready_pi.rights["/dev/spidev0.0"] = ("root", "crw-------")

    assert "/dev/spidev0.0 is closed to the group spi" in faults(ready_pi)["groups"]


@pytest.mark.parametrize(("model", "library"), [("4", "rpi_ws281x"), ("5", "spidev")])
def test_missing_libraries_come_with_their_commands(installed, faults, model, library):
    machine = installed(model)
    machine.modules.clear()

    found = faults(machine)

    assert "gpiod is not installed" in found["libraries"]
    assert f"{library} is not installed. Run sudo sh controller/install.sh" in found["libraries"]
    found = faults(machine, f"doctor --config {default_settings_file()}")
    assert f"python -m pip install --upgrade {library}." in found["libraries"]


@pytest.mark.parametrize(
    ("firmware", "fix"),
    [
        (None, "pegboard flash --port /dev/ttyACM0"),
        (99, "pegboard flash --port /dev/ttyACM0"),
        ("is closed to this user, who must be in the group dialout", "usermod -aG uucp pi"),
        ("is in use by another program", "Close that program"),
    ],
)
def test_each_trouble_of_a_pico_on_a_laptop_has_its_fix(new_machine, faults, firmware, fix):
    laptop = new_machine(None, PICO)
    laptop.plug_in("/dev/ttyACM0", firmware)
    laptop.rights["/dev/ttyACM0"] = ("uucp", "crw-rw----")

    found = faults(laptop)

    assert list(found) == ["serial port"]
    assert fix in found["serial port"]


def test_one_pico_that_answers_is_enough_even_without_unix_programs(new_machine, faults):
    laptop = new_machine(None, PICO)
    laptop.missing_programs |= {"id", "getent", "stat", "systemctl", "pkaction"}
    assert "No Pico" in faults(laptop)["serial port"]

    laptop.plug_in("/dev/ttyACM0", None)
    laptop.plug_in("/dev/ttyACM1")
    assert faults(laptop) == {}


def test_what_the_running_service_holds_is_no_fault(installed, faults, busy_port):
    machine = installed("5", PICO.replace("port = 0", f"port = {busy_port}"))
    machine.plug_in("/dev/ttyACM0")
    listening(machine, busy_port, machine.uids["_pegboard"])

    with lock(machine.locate("/var/lib/pegboard")):
        assert faults(machine) == {}

        machine.state = "inactive"
        assert faults(machine).keys() == {"web port", "data directory"}


def test_another_programs_port_is_a_fault_though_the_service_runs(installed, faults, busy_port):
    machine = installed("5", SPI.replace("port = 0", f"port = {busy_port}"))
    listening(machine, busy_port, uid=1000)

    assert f"set another web.port in {SETTINGS}" in faults(machine)["web port"]


def test_the_data_directory_must_be_a_directory_on_a_writable_disk(ready_pi, faults):
    ready_pi.write("/srv/games", "")
    ready_pi.write("/proc/mounts", "/dev/root / ext4 rw 0 0\n/dev/sda1 /mnt ext4 ro,noatime 0 0\n")

    assert (
        "is not a directory" in faults(ready_pi, "doctor --data-dir /srv/games/x")["data directory"]
    )
    assert "read-only" in faults(ready_pi, "doctor --data-dir /mnt/games")["data directory"]
    assert faults(ready_pi, "doctor --data-dir /mnt2/games") == {}


def test_the_services_places_are_checked_once_it_is_installed(new_machine, shell):
    machine = new_machine()
    assert str(default_data_dir()) in shell(machine, "doctor").text

    shell(machine, "sudo install")
    text = shell(machine, "sudo doctor").text

    settings, data = re.search(r"run --config (\S+) --data-dir (\S+)", machine.read(UNIT)).groups()
    assert f"{settings} is good" in text
    assert data in text
    assert (
        f"{default_settings_file()} is good"
        in shell(machine, f"doctor --config {default_settings_file()}").text
    )


@pytest.mark.parametrize(
    ("spoil", "check", "fix"),
    [
        (lambda pi: pi.write(SETTINGS, PICO), "service", "other settings"),
        (lambda pi: pi.locate(pi.python).unlink(), "service", "is gone"),
        (lambda pi: setattr(pi, "state", "activating"), "service", "journalctl -u pegboard"),
        (lambda pi: setattr(pi, "is_enabled", False), "service", "systemctl enable pegboard"),
        (lambda pi: pi.members.pop("spi"), "groups", "no group spi"),
        (lambda pi: pi.uids.pop("_pegboard"), "groups", "sudo pegboard install"),
        (lambda pi: pi.missing_programs.add("pkaction"), "power off", "apt install polkitd"),
        (lambda pi: pi.owners.pop(SETTINGS), "settings", "may not"),
        (
            lambda pi: pi.write(SETTINGS, SPI + "[mqtt]\nuser = 'a'\npassword = 'b'"),
            "settings",
            "Any user may read the password",
        ),
    ],
)
def test_an_install_that_has_gone_wrong_is_noticed(installed, faults, spoil, check, fix):
    machine = installed()
    spoil(machine)

    assert fix in faults(machine)[check]


def test_bad_settings_are_a_mistake_as_for_any_command(new_machine, shell):
    done = shell(new_machine("4", "[leds]\nwidht = 16"), "doctor")

    assert done.status == 2
    assert "Did you mean width?" in done.text


def test_what_the_running_board_reports_is_a_fault(installed, faults):
    machine = installed("5", SPI)

    machine.problems = [str(Fault(FaultCode.STUCK_BUTTON, "ok"))]
    assert "stuck down (ok). Free its cap" in faults(machine)["health"]

    machine.problems = None
    assert "does not answer" in faults(machine)["health"]


def test_a_real_board_is_asked_for_its_health(live_sim, tmp_path):
    (tmp_path / "pegboard.db").write_text("not a database")
    sim = live_sim(data_dir=tmp_path)

    eventually(lambda: "-1.db)" in str(Machine().board_problems(None, sim.port)))
