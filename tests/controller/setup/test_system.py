"""What `install` and `doctor` make of the system itself: numpy, the supply, heat and the log."""

import re
import sys

import pytest

from pegboard.setup.machine import Machine


@pytest.mark.parametrize(("architecture", "needs_blas"), [("armhf", True), ("arm64", False)])
def test_a_32_bit_system_gets_what_numpy_needs(new_machine, shell, architecture, needs_blas):
    machine = new_machine("3")
    machine.architecture = architecture
    before = shell(machine, "doctor").text

    assert shell(machine, "sudo install").status == 0

    assert ("libopenblas.so.0: cannot open" in before) == needs_blas
    assert ("sudo apt install libopenblas0-pthread" in before) == needs_blas
    assert ("libopenblas0-pthread" in machine.packages) == needs_blas


def test_install_stops_if_numpy_does_not_load(new_machine, shell):
    machine = new_machine("3")
    machine.architecture = "armhf"
    machine.missing_programs.add("dpkg")

    done = shell(machine, "sudo install")

    assert (done.status, machine.is_enabled) == (1, False)
    assert "numpy does not load (ImportError: libopenblas.so.0" in done.text


def test_numpy_is_really_imported(tmp_path, monkeypatch):
    assert (Machine.python, Machine().numpy_error()) == (sys.executable, None)

    (tmp_path / "numpy.py").write_text("raise ImportError('a wrong build')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    assert Machine().numpy_error() == "ImportError: a wrong build"


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        (0, "ok .* Neither has slowed"),
        (0x50005, "FAULT .* is slowed by a weak supply"),
        (0x80008, "FAULT .* is slowed by heat"),
        (0x50000, "warn .* has been slowed by a weak supply"),
        (0x20000, "warn .* has been slowed by heat"),
    ],
)
def test_doctor_says_what_has_slowed_the_pi(installed, shell, flags, line):
    machine = installed()
    machine.throttled = flags

    done = shell(machine, "sudo doctor")

    assert re.search(line, done.text)
    assert done.status == line.startswith("FAULT")


def test_install_says_how_to_keep_a_log_that_is_in_memory(new_machine, shell):
    machine = new_machine()
    assert "Storage=persistent" not in shell(machine, "sudo install").text

    machine.write("/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf", "")

    assert "Storage=persistent" in shell(machine, "sudo install").text
