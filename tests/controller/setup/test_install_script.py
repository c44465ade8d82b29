"""What controller/install.sh refuses. `make linux-test` runs the rest of it."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the script is for Debian")


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["--help"], 0, "Usage: sudo sh"),
        (["--dry-run"], 2, "Usage: sudo sh"),
        (["--config"], 2, "Usage: sudo sh"),
        (["--config", ""], 2, "Usage: sudo sh"),
        (["--no-service", "--config", "board.toml"], 2, "Usage: sudo sh"),
        (["--config", "my board.toml"], 2, "There is no file my board.toml."),
        (["--config=board.toml"], 2, "There is no file board.toml."),
        (["--preset"], 2, "Usage: sudo sh"),
        (["--preset", "knob", "--no-service"], 2, "Usage: sudo sh"),
        (["--preset", "knob", "--config", "board.toml"], 2, "and not both"),
        (["--preset=knob", "--wled", "127.0.0.1"], 2, "--wled is for --preset wled."),
        (["--wled=127.0.0.1", "--preset", "wled"], 1, "Run it from a whole copy."),
        ([], 1, "Run it from a whole copy."),
    ],
)
def test_a_slip_is_explained(tmp_path, arguments, status, said):
    """The script is copied out of the checkout, so that it has nothing to install."""
    (tmp_path / "controller").mkdir()
    script = shutil.copy(
        Path(__file__).parents[3] / "controller/install.sh", tmp_path / "controller"
    )

    done = subprocess.run(["sh", script, *arguments], cwd=tmp_path, capture_output=True, text=True)

    assert done.returncode == status
    assert said in done.stdout + done.stderr


def test_a_clone_made_as_on_windows_has_a_script_that_runs(tmp_path):
    root = Path(__file__).parents[3]
    (tmp_path / "origin/controller").mkdir(parents=True)
    for name in (".gitattributes", "controller/install.sh"):
        shutil.copy(root / name, tmp_path / "origin" / name)
    for command in (
        "-C origin init",
        "-C origin add .",
        "-C origin -c core.autocrlf=true checkout-index --all --prefix=../clone/",
    ):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True, capture_output=True)

    done = subprocess.run(
        ["sh", tmp_path / "clone/controller/install.sh", "-h"], capture_output=True
    )

    assert (done.returncode, done.stderr) == (0, b"")
