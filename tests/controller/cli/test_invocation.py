"""What every command shares: short errors, plain text, the log and Ctrl-C."""

import subprocess
import sys

import pytest

from pegboard.cli import main


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["hint", "--level", "a" * 5000], "there is no level"),
        (["hint", "--level", "mini", *["1122=0,0"] * 5000], "row"),
        (["sim", "--port", "9" * 4000], "--port"),
        (["config", "check", "\x1b[2J"], r"\u001b[2J: "),
        (["levels", "--\x1b[2J"], "[2J"),
    ],
    ids=range(5),
)
def test_a_wild_argument_gets_one_short_plain_line(capsys, arguments, complaint):
    assert main(arguments) == 2

    line = capsys.readouterr().err.removesuffix("\n")
    assert complaint in line
    assert line.isprintable()
    assert len(line) < 400


@pytest.mark.parametrize(
    "arguments", [["levels"], ["hint", "--level", "\x1b[2J", "11=0,0", "11=1,0"]], ids=len
)
def test_an_escape_in_a_levels_name_is_spelt_out(capsys, tmp_path, monkeypatch, arguments):
    monkeypatch.setenv("COLUMNS", "200")
    (config := tmp_path / "board.toml").write_text(r'levels."\u001b[2J".pegs = 2')

    main([*arguments, "--config", str(config)])

    printed = "".join(capsys.readouterr())
    assert r"\u001b[2J" in printed
    assert "\x1b" not in printed


def test_config_check_gives_the_topic_and_the_broker(capsys, tmp_path):
    (config := tmp_path / "board.toml").write_text(
        'board.name = "Room 3/B"\n[mqtt]\nhost = "127.0.0.1"\nuser = "a"\npassword = "271828"'
    )

    assert main(["config", "check", str(config)]) == 0

    last_line = capsys.readouterr().out.splitlines()[-1]
    assert last_line == "It publishes under pegboard/Room%203%2FB/ at 127.0.0.1 port 1883."


INTERRUPTED = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
loaded = set(sys.modules)
from pegboard.cli import main
assert set(sys.modules) - loaded == {"pegboard", "pegboard.cli"}

class Interrupter:
    def find_spec(self, name, *_):
        if name == sys.argv[1]:
            signal.raise_signal(signal.SIGINT)

sys.meta_path.insert(0, Interrupter())
sys.exit(main(["levels"]))
"""


@pytest.mark.parametrize("module", ["pegboard.errors", "typer", "pydantic"])
def test_ctrl_c_is_quiet_while_the_command_loads(module):
    done = subprocess.run([sys.executable, "-c", INTERRUPTED, module], capture_output=True)

    assert (done.returncode, done.stderr) == (130, b"")


def test_an_escape_in_the_log_is_spelt_out():
    program = (
        "import logging; from pegboard.cli import main; "
        r"main(['--version']); logging.warning('a\x1b[2J\nb')"
    )

    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)

    assert done.stderr == "WARNING: a\\u001b[2J\nb\n"
