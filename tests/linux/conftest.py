"""The boards that the checks run on. Each is set up once and suspended, and every check gets a
copy of its own.

The files here are named check_*.py, so that `make test` leaves them to `make linux-test`.
"""

import json
import shutil

import pytest

from tests.linux import cards, guest, system
from tests.linux.board import Board
from tests.linux.firmware import PI_4, PI_5, kernel_options
from tests.linux.pads import PadBoard
from tests.linux.system import cached

SETTINGS = "/etc/pegboard/pegboard.toml"
OLD_SETTINGS = b'# Our board\n[game]\nlanguage = "sv"\nsleep_minutes = 1\n'
PAD_SETTINGS = b'[buttons]\ndriver = "evdev"\n'


def pytest_terminal_summary(terminalreporter):
    for outcome in ("passed", "failed"):
        for result in terminalreporter.getreports(outcome):
            for name, text in result.user_properties:
                if name == "figure":
                    terminalreporter.write_line(text)


@pytest.fixture
def report(record_property):
    """Prints a line at the end of the run."""
    return lambda text: record_property("figure", text)


@pytest.fixture
def start(tmp_path_factory):
    """Resumes a copy of a suspended board."""
    started = []

    def start(model, source, kind=Board):
        started.append(kind(model, source, tmp_path_factory.mktemp("pi")))
        started[-1].switch_on()
        return started[-1]

    yield start
    for board in started:
        board.cut_power()
        shutil.rmtree(board.folder)


@pytest.fixture
def pi4(start):
    """A new card after the install command and a reboot. The LEDs are on rpi_ws281x."""
    return start(PI_4, installed_pi4())


@pytest.fixture
def pi5(start):
    """The released version with a game and a half played, upgraded by the install command."""
    return start(PI_5, upgraded_pi5())


@pytest.fixture
def pad_pi(start):
    """`pi4`, installed again for any pad. None is plugged in."""
    return start(PI_4, pi4_for_pads(), PadBoard)


@pytest.fixture(params=["pi4", "pi5"])
def pi(request):
    return request.getfixturevalue(request.param)


def installed_pi4():
    return cached(_build_installed_pi4, cards.new_card(), cards.working_tree(), *_rig())


def pi4_for_pads():
    return cached(_build_pi4_for_pads, installed_pi4(), PAD_SETTINGS)


def released_pi5():
    return cached(_build_released_pi5, cards.released_card(), OLD_SETTINGS, *_rig())


def upgraded_pi5():
    return cached(_build_upgraded_pi5, released_pi5(), cards.working_tree())


def _rig():
    return system.initrd(), guest, kernel_options, guest.kvm_works()


def _build_installed_pi4(folder):
    with Board(PI_4, cards.new_card(), folder) as board:
        (folder / "install.txt").write_text(board.install())
        board.reboot()
        board.wait_until_up()
        board.suspend()


def _build_pi4_for_pads(folder):
    with Board(PI_4, installed_pi4(), folder) as board:
        board.write(SETTINGS, PAD_SETTINGS)
        pins = f"PIP_CONSTRAINT={cards.CHECKOUT}/constraints.txt"
        (folder / "install.txt").write_text(board.as_owner(f"sudo {pins} pegboard install"))
        board.until(lambda: not board.service("Job"))
        board.wait_until_up()
        board.suspend()


def _build_released_pi5(folder):
    with Board(PI_5, cards.released_card(), folder) as board:
        board.write("/home/maker/board.toml", OLD_SETTINGS)
        board.as_owner("sudo pegboard install --config board.toml")
        board.reboot()
        board.wait_until_up()
        board.play_to_the_end()
        board.start_the_next_game()
        board.play("1122")
        before = {route: board.get(route) for route in ("/api/status", "/api/games")}
        (folder / "before.json").write_text(json.dumps(before))
        board.suspend()


def _build_upgraded_pi5(folder):
    with Board(PI_5, released_pi5(), folder) as board:
        (folder / "install.txt").write_text(board.install())
        board.until(lambda: not board.service("Job"))
        board.wait_until_up()
        board.suspend()
