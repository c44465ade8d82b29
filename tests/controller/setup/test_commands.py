"""The commands on the real clock, down to the simulated hardware."""

import os
import re
import signal
import subprocess
import sys

import httpx
import pytest

from pegboard.cli import main
from pegboard.config import parse_settings
from pegboard.devices.assembly import Drivers
from pegboard.devices.hardware import monotonic_ms
from pegboard.devices.host import Host
from pegboard.places import default_settings_file
from pegboard_sim.clock import VirtualClock
from pegboard_sim.rig import Rig
from tests.controller.setup.machines import SETTINGS, SPI
from tests.support.daemon import PEGBOARD, pegboard

SIM = ["selftest", "--sim", "--no-browser", "--port", "0"]
NO_PRESSES = "\n" * 21
A_TURNED_PANEL = "yes\ngreen\nred\nbottom right\nacross\non opposite\nyes\nyes\n"


@pytest.fixture
def bench(monkeypatch, tmp_path):
    """Puts a rig in the real hardware's place, and text at standard input."""
    rig = Rig(parse_settings(""), monotonic_ms)
    monkeypatch.setattr("pegboard.devices.hardware.real_hardware", lambda: rig.hardware)
    with (tmp_path / "typed").open("w+") as keys:
        monkeypatch.setattr(sys, "stdin", keys)
        rig.type = (tmp_path / "typed").write_text
        yield rig


@pytest.mark.parametrize("state", ["active", "activating"])
def test_selftest_says_so_if_the_service_holds_the_hardware(installed, shell, bench, state):
    machine = installed()
    machine.state = state

    done = shell(machine, "selftest")

    assert (done.status, bench.panel.frames) == (1, 0)
    assert "sudo systemctl stop pegboard" in done.text


def test_selftest_writes_to_the_services_settings_only_if_asked(installed, shell, bench):
    machine = installed()
    machine.state = "inactive"
    bench.type(NO_PRESSES + A_TURNED_PANEL)
    assert 'start = "bottom-right"' in shell(machine, "sudo selftest").text
    assert machine.read(SETTINGS) == SPI

    sys.stdin.seek(0)
    shell(machine, "sudo selftest --write")

    assert parse_settings(machine.read(SETTINGS)).leds.start == "bottom-right"
    assert machine.read(default_settings_file()) == SPI


def test_a_file_that_cannot_be_written_is_said_before_the_test(installed, shell, monkeypatch):
    machine = installed()
    machine.locate(SETTINGS).chmod(0o644)
    machine.state = "inactive"
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK and access(path, mode))

    done = shell(machine, "selftest --write")

    assert done.status == 1
    assert done.text.startswith("--write: this user may not change")


def test_a_closed_input_leaves_the_leds_dark_and_saves_nothing(new_machine, shell, bench):
    machine = new_machine()
    bench.type(NO_PRESSES + "yes\nred\n")

    done = shell(machine, "selftest --write")

    assert (done.status, machine.read(default_settings_file())) == (1, SPI)
    assert "Standard input closed" in done.text
    assert bench.panel.frames > 2
    assert not any(bench.panel.pixels)


def test_the_simulators_flags_need_the_simulator(capsys):
    assert main(["selftest", "--port", "0"]) == 2
    assert "Add --sim" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_the_simulators_page_has_the_prompt_and_the_buttons_and_ctrl_c_ends_it():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PEGBOARD, *SIM], text=True, **pipes) as test:
        try:
            address = re.search(r"http://\S+", test.stdout.readline())[0]
            with httpx.Client(timeout=60, trust_env=False) as http:
                for action in ("down", "up"):
                    http.post(f"{address}/input", json={"action": action, "control": "slot1"})
                with http.stream("GET", f"{address}/events") as events:
                    assert any("Press slot2" in line for line in events.iter_lines())
        finally:
            test.send_signal(signal.SIGINT)

        assert test.wait(60) == 130
        assert test.stderr.read().strip() == "Stopped. Nothing was saved."


@pytest.mark.parametrize("driver", ["ws281x", "spi", "serial"])
def test_blank_darkens_what_a_killed_daemon_left_lit(monkeypatch, tmp_path, driver):
    (tmp_path / "board.toml").write_text(f'leds.driver = "{driver}"')
    settings, clock = parse_settings(f'leds.driver = "{driver}"'), VirtualClock()
    rig = Rig(settings, clock)
    killed = Drivers(settings.devices, rig.hardware, lambda: None)
    killed.show([0x010101] * 256)
    for clock.now_ms in range(0, 100, 10):
        rig.poll(clock())
        killed.poll(clock())
    # The kernel takes back a dead process's pins and port.
    if driver == "serial":
        rig.pico.unplug(keeps_power=True)
        rig.pico.plug_in()
    else:
        rig.pins._reservations.clear()
    assert all(rig.panel.pixels)
    monkeypatch.setattr("pegboard.devices.hardware.real_hardware", lambda: rig.hardware)

    assert main(["blank", "--config", str(tmp_path / "board.toml")]) == 0

    rig.poll(clock() + 100)
    assert not any(rig.panel.pixels)


@pytest.mark.skipif(Host().model is not None, reason="this machine is a Pi")
def test_doctor_and_a_dry_run_work_on_this_computer(tmp_path):
    (tmp_path / "board.toml").write_text(SPI)

    doctor = pegboard("doctor", "--config", tmp_path / "board.toml")
    dry_run = pegboard("install", "--dry-run", "--config", tmp_path / "board.toml")

    assert (doctor.returncode, doctor.stderr) == (1, "")
    assert "This machine is no Raspberry Pi." in doctor.stdout
    assert (dry_run.returncode, dry_run.stderr) == (0, "")
    assert "+dtparam=spi=on" in dry_run.stdout
