"""Libraries that misbehave on import or at exit, each in a process of its own."""

import os
import signal
import subprocess
import sys
from importlib.util import find_spec

import pytest

from pegboard.devices.host import Host
from tests.support.programs import missing

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these libraries are for Linux")
off_the_pi = pytest.mark.skipif(Host().model is not None, reason="this machine is a Pi")

NOT_INSTALLED = "raise ModuleNotFoundError(__name__)"
VERSION_1 = "class LineBulk: ..."
OPEN_PINS = """
from pegboard.devices.gpio.device import open_pins
from pegboard.errors import Failure
try:
    open_pins()
except Failure as failure:
    print(failure)
"""


@pytest.fixture(autouse=True)
def real_ws281x_for_system_tests(request):
    if request.node.get_closest_marker("system") and not find_spec("rpi_ws281x"):
        missing("rpi_ws281x is not installed")


@pytest.fixture
def python(tmp_path):
    """Runs Python with stand-ins for the named modules."""

    def python(*arguments, **modules):
        for name, source in modules.items():
            (tmp_path / f"{name}.py").write_text(source)
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env=env,
            capture_output=True,
            text=True,
            timeout=60,
        )

    return python


@off_the_pi
@pytest.mark.parametrize(
    ("modules", "words"),
    [
        ({"gpiod": NOT_INSTALLED}, 'pip install ".[pi]"'),
        ({"gpiod": VERSION_1}, "older than version 2"),
        ({}, "usermod -aG gpio"),
    ],
    ids=["missing", "old", "no header"],
)
def test_gpiod_that_cannot_be_used_is_refused_with_the_fix(python, modules, words):
    assert words in python("-c", OPEN_PINS, **modules).stdout


@off_the_pi
@pytest.mark.system
def test_the_real_rpi_ws281x_does_crash_at_exit_when_left_to_itself(python):
    careless = (
        "import contextlib, resource, rpi_ws281x\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "with contextlib.suppress(RuntimeError): rpi_ws281x.PixelStrip(256, 10).begin()"
    )

    assert python("-c", careless).returncode == -signal.SIGSEGV


@off_the_pi
@pytest.mark.system
def test_the_real_rpi_ws281x_can_refuse_again_and_again_without_a_crash(python):
    retrying = (
        "from pegboard.devices.hardware import real_hardware\n"
        "from pegboard.config import parse_settings\n"
        "_, device = parse_settings('leds.pin = 18\\nbuttons.hint = 10').devices\n"
        "leds = device.open(real_hardware(), print)\n"
        "leds.show([1] * 256), leds.poll(leds.deadline()), leds.close()\n"
        "print(*leds.faults)"
    )

    done = python("-c", retrying)

    assert done.returncode == 0
    assert "rpi_ws281x does not know this machine" in done.stdout


@off_the_pi
@pytest.mark.parametrize(
    ("driver", "modules"),
    [
        ("auto", {}),
        ("spi", {}),
        pytest.param("ws281x", {}, marks=pytest.mark.system),
        ("ws281x", {"rpi_ws281x": NOT_INSTALLED, "gpiod": NOT_INSTALLED}),
    ],
    ids=["auto", "spi", "the real rpi_ws281x", "no rpi_ws281x"],
)
def test_run_on_a_machine_that_is_no_pi_points_to_the_simulator(python, tmp_path, driver, modules):
    (tmp_path / "board.toml").write_text(f'leds.driver = "{driver}"')
    flags = ["--config", "board.toml", "--data-dir", "data", "--host", "127.0.0.1", "--port", "0"]

    done = python("-m", "pegboard", "run", *flags, **modules)

    assert done.returncode == 1
    assert "pegboard sim" in done.stderr
    assert "Traceback" not in done.stderr
