"""`pegboard run` at a terminal whose keyboard is also the board's."""

import os
import signal
import subprocess
import sys
from select import select
from urllib.request import urlopen

import pytest

termios = pytest.importorskip("termios")

# Takes its standard input as its terminal, starts the board there, and then reads as a shell does.
SHELL = """
import fcntl, os, signal, subprocess, sys, termios
fcntl.ioctl(0, termios.TIOCSCTTY)
signal.signal(signal.SIGINT, lambda *_: None)
board = subprocess.Popen(sys.argv[2:], process_group=0 if sys.argv[1] == "background" else None)
signal.signal(signal.SIGTERM, lambda *_: board.terminate())
print("exit", board.wait(), flush=True)
print("command", sys.stdin.readline())
"""


class Terminal:
    def __init__(self, folder, place):
        (settings := folder / "board.toml").write_text(
            f'leds.driver = "serial"\nserial.port = "{folder}/unplugged"'
        )
        flags = [f"--config={settings}", f"--data-dir={folder}", "--host=127.0.0.1", "--port=0"]
        self.keyboard, self.tty = os.openpty()
        self.shell = subprocess.Popen(
            [sys.executable, "-c", SHELL, place, sys.executable, "-m", "pegboard", "run", *flags],
            stdin=self.tty,
            stdout=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
        # The page is served only once the board has begun to run.
        urlopen(self.read_line().split()[-1] + "api/status", timeout=60).close()

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self.tty)[3] & termios.ECHO)

    def type(self, text):
        os.write(self.keyboard, text.encode())

    def read_line(self):
        assert select([self.shell.stdout], [], [], 60)[0], "nothing was printed"
        return self.shell.stdout.readline().decode().strip()

    def close(self):
        self.shell.terminate()
        os.close(self.keyboard)
        os.close(self.tty)
        self.shell.communicate(timeout=60)


@pytest.fixture
def run_in(tmp_path, request):
    def start(place):
        request.addfinalizer((terminal := Terminal(tmp_path, place)).close)
        return terminal

    return start


def test_a_code_that_is_typed_is_neither_shown_nor_left_for_the_shell(run_in):
    terminal = run_in("foreground")

    terminal.type("4711\n")
    terminal.shell.send_signal(signal.SIGTERM)
    assert terminal.read_line() == "exit 0"
    terminal.type("ls\n")

    assert terminal.read_line() == "command ls"
    assert os.read(terminal.keyboard, 100) == b"ls\r\n"


def test_ctrl_c_is_heard_after_more_keys_than_a_terminal_holds(run_in):
    terminal = run_in("foreground")

    terminal.type("1234\n" * 1000)
    terminal.type("\x03")

    assert terminal.read_line() == "exit 0"
    assert terminal.echoes


def test_in_the_background_the_terminal_is_left_to_the_shell(run_in):
    terminal = run_in("background")

    terminal.type("ls\n")
    assert terminal.echoes
    terminal.shell.send_signal(signal.SIGTERM)

    assert (terminal.read_line(), terminal.read_line()) == ("exit 0", "command ls")
