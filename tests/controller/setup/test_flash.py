"""Flashing, with the real mpremote talking to real MicroPython's prompt over a pty."""

import os
import select
from contextlib import suppress
from subprocess import CompletedProcess
from threading import Semaphore, Thread

import pytest

from pegboard.devices.pico.finding import connect
from pegboard.errors import Failure, InputError
from pegboard.setup.flash import Flasher, run_mpremote
from tests.firmware.real import FIRMWARE, micropython, raw_pty
from tests.support.programs import require

# Bytes stand in for seconds: a question fits in before the watchdog strikes, and a copy does not.
WATCHDOG_BYTES = 3000
SOURCES = FIRMWARE / "pegboard_firmware"


class Pico(Thread):
    """Runs main.py at each start, and leaves it for the prompt on Ctrl-C."""

    def __init__(self, files):
        super().__init__(daemon=True)
        self.files = files
        self.usb, self._host_end, self.device = raw_pty()
        self.watchdog = None
        self._restarts = Semaphore(0)
        self._plugged_in = True

    def run(self):
        while self._plugged_in:
            self._serve(typed=self._serve("main.py", until=b"\x03"))
            self.watchdog = None
            self._restarts.release()

    def await_restart(self, _seconds):
        assert self._restarts.acquire(timeout=30)

    def unplug(self):
        self._plugged_in = False
        self.join()
        os.close(self.usb)
        os.close(self._host_end)

    def _serve(self, *arguments, until=None, typed=b""):
        """Passes bytes to and fro until MicroPython ends. Gives what was typed after `until`."""
        outside, inside, _ = raw_pty()
        process = micropython(*arguments, root=self.files, stdin=inside, stdout=inside)
        os.close(inside)
        rest = b""
        with suppress(OSError):
            # The prompt discards what was typed before it was ready.
            if not arguments:
                os.read(outside, 4096)
            os.write(outside, typed)
            rest = self._relay(outside, until)
        process.kill()
        process.wait()
        os.close(outside)
        return rest

    def _relay(self, outside, until):
        while self._plugged_in and (self.watchdog is None or self.watchdog > 0):
            ready = select.select([outside, self.usb], [], [], 0.02)[0]
            if outside in ready:
                os.write(self.usb, os.read(outside, 4096))
            if self.usb in ready:
                data = os.read(self.usb, 4096)
                if until and until in data:
                    return data.partition(until)[2]
                if self.watchdog:
                    self.watchdog -= len(data)
                os.write(outside, data)
        return b""


def answering(*answers):
    """An mpremote that gives these answers in turn, and then succeeds in silence."""
    answers = iter(answers)
    return lambda *command: CompletedProcess(command, *next(answers, (0, "", "")))


@pytest.fixture
def device():
    pico_end, host_end, name = raw_pty()
    yield name
    os.close(pico_end)
    os.close(host_end)


def flash(port="auto", find=list, answers=()):
    Flasher(port, print, answering(*answers), find, sleep=lambda _: None).flash()


@pytest.mark.micropython
def test_the_firmware_replaces_an_old_one_and_answers(tmp_path):
    require("micropython")
    (tmp_path / "main.py").write_text("import time\nwhile True: time.sleep(1)\n")
    (tmp_path / "main.py.bak").write_text("older")
    (tmp_path / "pegboard_firmware").mkdir()
    (tmp_path / "pegboard_firmware/stale.py").touch()
    pico, said = Pico(tmp_path), []
    pico.watchdog = WATCHDOG_BYTES
    pico.start()

    try:
        Flasher("auto", said.append, find=lambda: [pico.device], sleep=pico.await_restart).flash()
    finally:
        pico.unplug()

    wanted = {path.name: path.read_bytes() for path in SOURCES.glob("*.py")}
    copies = (tmp_path / "pegboard-a/pegboard_firmware").iterdir()
    assert not (tmp_path / "pegboard_firmware").exists()
    assert {path.name: path.read_bytes() for path in copies} == wanted
    assert (tmp_path / "main.py.bak").read_text() == "older"
    assert "while True" in (tmp_path / "main.py.bak.bak").read_text()
    assert "The Pico's own main.py is now main.py.bak.bak." in said
    assert "answers" in said[-1]


@pytest.mark.micropython
def test_a_file_that_arrives_damaged_leaves_the_old_firmware_in_place(tmp_path, tmp_path_factory):
    require("micropython")
    old = {
        "main.py": "import pegboard_firmware.old",
        "pegboard_firmware/old.py": "import time; time.sleep(99)",
    }
    (tmp_path / "pegboard_firmware").mkdir()
    for name, source in old.items():
        (tmp_path / name).write_text(source)
    pico = Pico(tmp_path)
    pico.start()

    (damaged := tmp_path_factory.mktemp("damaged") / "leds.py").write_text("pass")

    def run(*arguments):
        wrong = {str(SOURCES / "leds.py"): str(damaged)}
        return run_mpremote(*(wrong.get(argument, argument) for argument in arguments))

    try:
        with pytest.raises(Failure, match=r"leds\.py was damaged.*still works"):
            Flasher(pico.device, print, run, sleep=pico.await_restart).flash()
    finally:
        pico.unplug()

    assert {name: (tmp_path / name).read_text() for name in old} == old


def test_with_no_pico_it_says_how_to_get_micropython():
    with pytest.raises(Failure, match="BOOTSEL"):
        flash()


def test_among_several_picos_it_does_not_guess():
    with pytest.raises(InputError, match=r"COM3 and COM4\. Name one with --port"):
        flash(find=lambda: ["COM3", "COM4"])


def test_a_named_port_that_is_missing(tmp_path):
    with pytest.raises(Failure, match="ttyACM7 is not there"):
        flash(str(tmp_path / "ttyACM7"))


def test_a_port_that_the_board_holds_is_left_alone(device):
    with connect(device), pytest.raises(Failure, match=r"in use.*systemctl stop pegboard"):
        flash(device)


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ([(0, "lacks DMA\r\n", "")], "MicroPython 1.22"),
        ([(1, "", "Traceback\nTransportError: could not enter raw repl\n")], r"raw repl\)"),
        ([(0, "has DMA", ""), (1, "cp a.py :\n", "mpremote: cp: No space left")], "No space left"),
    ],
)
def test_trouble_on_the_pico_is_told_in_a_line(device, answers, words):
    with pytest.raises(Failure, match=words) as failure:
        flash(device, answers=answers)

    assert "\n" not in str(failure.value)


def test_a_pico_that_does_not_come_back(device):
    sightings = iter([[device]])

    with pytest.raises(Failure, match="did not come back"):
        flash(find=lambda: next(sightings, []), answers=[(0, "has DMA", "")])
