"""`doctor` and `install` for a WLED and for a Sense HAT."""

import re
import subprocess
from contextlib import closing

import pytest

from pegboard.devices.wled import Network
from tests.controller.setup.machines import CONFIG, SPI, UNIT
from tests.support.wled import LoopbackWled

RULES = "/etc/udev/rules.d/70-pegboard.rules"
HAT = SPI + "[leds]\ndriver = 'sense-hat'\n[buttons]\nscheme = 'arrows'\nok = 5\n"


@pytest.fixture
def wled():
    with closing(LoopbackWled()) as receiver:
        yield receiver


@pytest.fixture
def wled_lines(new_machine, shell, wled):
    """Runs doctor on a laptop, and gives what it says of the controller."""

    def run(leds=""):
        table = f"[leds]\ndriver = 'wled'\nhost = '{wled.host}'\n{leds}"
        machine = new_machine(None, f"{SPI}[buttons]\ndriver = 'serial'\n{table}")
        use = machine.use
        machine.use = lambda real: real if real is Network else use(real)
        found = re.findall(r"^\w+ +WLED .*(?:\n +Fix: .*)?", shell(machine, "doctor").text, re.M)
        return " ".join(" ".join(found).split())

    return run


@pytest.mark.parametrize(
    ("leds", "count", "matrix", "said"),
    [
        ("", 256, (16, 16), "ok WLED It answers, with a 16x16 matrix"),
        ("width = 32\nheight = 8\nrotate = 90", 256, (32, 8), "ok WLED"),
        ("", 256, (32, 8), "FAULT .* Set leds.width = 32 and leds.height = 8"),
        ("", 30, None, "FAULT WLED WLED has 30 LEDs, and the settings 256"),
        ("snake = true", 256, None, "ok WLED It answers, with 256 LEDs"),
        ("snake = true", 256, (16, 16), "warn .* its own 2D map"),
        ("rows = [{pegs = [0, 1, 2, 3], keys = [4, 5, 6, 7]}]", 30, None, "ok WLED"),
    ],
)
def test_doctor_compares_the_size(wled, wled_lines, leds, count, matrix, said):
    wled.controller.count, wled.controller.matrix = count, matrix

    assert re.match(said, wled_lines(leds))
    assert wled.take() == [], "a packet would start WLED's live mode"


def test_doctor_finds_what_hides_the_picture(wled, wled_lines):
    wled.controller.brightness = 60
    assert "puts the empty holes out" in wled_lines()

    wled.controller.overrides_live_data = True
    assert "FAULT WLED Its live override" in wled_lines()


@pytest.mark.parametrize("page", [b"<html>", b"[]", b'{"leds": {"count": "x"}}', b"\xff"])
def test_doctor_knows_another_server_from_wled(wled, wled_lines, page):
    wled.controller.page = lambda path: page

    assert "answers, but not as WLED does" in wled_lines()


def test_doctor_says_when_nothing_answers(wled_lines, monkeypatch):
    def time_out(*_):
        raise TimeoutError("timed out")

    monkeypatch.setattr(Network, "get", time_out)

    assert re.match("FAULT WLED 127.0.0.1 does not answer .* check leds.host", wled_lines())


def test_a_wled_needs_no_pi_and_a_local_name_needs_its_resolver(new_machine, shell):
    build = "[buttons]\ndriver = 'serial'\n[leds]\ndriver = 'wled'\nhost = 'matrix.local'\n"
    machine = new_machine(None, SPI + build)

    assert shell(machine, "sudo install").status == 0

    assert (machine.packages, machine.modules, machine.state) == ({"libnss-mdns"}, set(), "active")


def fit_hat(machine, number):
    machine.write(f"/sys/class/graphics/fb{number}/name", "RPi-Sense FB\n")
    machine.write(f"/dev/fb{number}", "")
    machine.rights[f"/dev/fb{number}"] = ("video", "crw-rw----")
    for number, name in enumerate(("(S) dummy device", "(M) frame buffer device")):
        machine.write(f"/sys/class/vtconsole/vtcon{number}/name", f"{name}\n")
        machine.write(f"/sys/class/vtconsole/vtcon{number}/bind", f"{number}\n")


@pytest.mark.parametrize("overlay", ["rpi-sense", "rpi-sense-v2"])
def test_the_hats_overlay_and_bus_stay_for_its_own_build(new_machine, shell, overlay):
    machine = new_machine("4", HAT)
    machine.add_to_config("dtparam=i2c_arm=on", "dtoverlay=i2c-rtc,ds3231", f"dtoverlay={overlay}")
    fit_hat(machine, 1)

    shell(machine, "sudo install")
    machine.reboot()

    assert "disabled" not in machine.read(CONFIG)
    assert (machine.booted["i2c_arm"], machine.booted[overlay]) == ("on", "loaded")
    assert "SupplementaryGroups=gpio video\n" in machine.read(UNIT)
    assert shell(machine, "sudo doctor").status == 0


def test_the_overlay_is_commented_out_for_the_kit_and_comes_back_for_the_hat(new_machine, shell):
    machine = new_machine("4")
    machine.add_to_config("dtoverlay=rpi-sense")
    assert "rpi-sense would take GPIO 2, 3, 23" in shell(machine, "sudo install").text

    machine.write("/hat.toml", HAT)
    shell(machine, "sudo install --config /hat.toml")
    machine.reboot()

    assert "rpi-sense" in machine.booted


def test_a_missing_hat_gets_its_overlay_and_then_a_word_on_fitting_it(new_machine, shell):
    machine = new_machine("4", HAT)
    machine.write("/boot/firmware/overlays/rpi-sense.dtbo", "")
    assert "Add dtoverlay=rpi-sense" in shell(machine, "doctor").text

    shell(machine, "sudo install")
    machine.reboot()

    assert "rpi-sense" in machine.booted
    assert "Fit it with the power off" in shell(machine, "sudo doctor").text


def test_with_no_monitor_the_console_is_taken_off_the_hat(installed, shell):
    machine = installed("4", HAT)
    fit_hat(machine, 0)
    assert "With no monitor, it draws on the Sense HAT" in shell(machine, "sudo doctor").text

    (script,) = re.findall(
        r"""KERNEL=="fb0", RUN\+="/bin/sh -c '(.*)'"$""", machine.read(RULES), re.M
    )
    as_udev_runs_it = script.replace("$$", "$").replace("/sys/", f"{machine.root}/sys/")
    subprocess.run(["sh", "-c", as_udev_runs_it], check=True)

    assert shell(machine, "sudo doctor").status == 0
