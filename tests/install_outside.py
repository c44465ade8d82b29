"""Installs the committed project outside the checkout, in each way, and plays on what results.

Usage: python -m tests.install_outside [PYTHON ...]
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import daemon

ROOT = Path(__file__).parent.parent
PACKAGES = ("controller/pegboard", "sim", "firmware")
PI_PLATFORMS = ("manylinux2014", "manylinux_2_17", "manylinux_2_27", "manylinux_2_28")


def pip(python, *arguments):
    command = [python, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments]
    subprocess.run(command, check=True)


def check_that_it_plays_and_serves(folder):
    script = "tap hint\ntap ok\nstatus"
    (status,) = daemon.run_script(
        script, "--level", "super", "--secret", "88765", "--link", "serial"
    )
    assert len(status["rows"]) == 1
    script = "tap slot1\ntap slot2\ntap slot3\ntap slot4\ntap ok\nstatus"
    (status,) = daemon.run_script(script, "--preset", "breadboard", "--secret", "1111")
    assert status["phase"] == "won"
    assert "[leds]" in daemon.pegboard("config", "init").stdout

    sim = daemon.LiveSim(folder / "data", "--secret", "1234")
    try:
        sim.tap("colour1", "colour2", "colour3", "colour4", "ok")
        daemon.eventually(lambda: sim.status["phase"] == "won")
        for page in ("/", "/sim", "/docs", "/api/games/1", "/metrics"):
            sim.http.get(page).raise_for_status()
    finally:
        sim.stop()


def check_that_nothing_tracked_is_missing(python):
    program = "import pegboard; print(pegboard.__path__[0])"
    site = Path(subprocess.check_output([python, "-c", program], text=True).strip()).parent
    listing = ["git", "-C", ROOT, "ls-tree", "-r", "--name-only", "HEAD"]
    tracked = subprocess.check_output([*listing, *PACKAGES], text=True)
    assert ROOT not in site.parents
    assert [name for name in tracked.split() if not (site / name.partition("/")[2]).exists()] == []


def check_python(python, wheel, folder):
    for number, source in enumerate((wheel, f"git+{ROOT.as_uri()}")):
        home = folder / str(number)
        subprocess.run([python, "-m", "venv", home], check=True)
        pip(home / "bin/python", "install", source)
        daemon.PEGBOARD[:] = [str(home / "bin/pegboard")]
        check_that_nothing_tracked_is_missing(home / "bin/python")
        check_that_it_plays_and_serves(home)
        print(f"{python}: plays and serves, installed from {source}")


def check_pi_wheels(wheel, version, folder):
    platforms = [f"--platform={name}_aarch64" for name in PI_PLATFORMS]
    options = ["--only-binary=:all:", f"--python-version={version}", f"--dest={folder}"]
    wanted = [f"--constraint={ROOT / 'constraints.txt'}", f"{wheel}[pico]", "gpiod"]
    pip(sys.executable, "download", *platforms, *options, *wanted)
    print(f"The pinned dependencies resolve as aarch64 wheels for Python {version}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        pip(sys.executable, "wheel", "--no-deps", f"git+{ROOT.as_uri()}")
        (built,) = Path(scratch).glob("*.whl")
        for index, interpreter in enumerate(sys.argv[1:] or [sys.executable]):
            check_python(interpreter, built, Path(scratch, str(index)))
        for minor in ("3.11", "3.13"):
            check_pi_wheels(built, minor, scratch)
