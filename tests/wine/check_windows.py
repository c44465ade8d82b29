"""The installed wheel on a real Windows Python, under Wine. `make wine-test` runs this."""

import json
import socket
import struct
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support import daemon
from tests.support.daemon import eventually, pegboard, run_script

TOOLS = Path(__file__).parents[2] / ".tools/wine"
PYTHON = ["wine", str(TOOLS / "python/python.exe")]
WIN = "tap colour1\ntap colour2\ntap colour3\ntap colour4\ntap ok\nstatus"
# Wine cannot pass on the nameless files that pytest captures output in.
PIPES = {
    "stdin": subprocess.PIPE,
    "stdout": subprocess.PIPE,
    "stderr": subprocess.PIPE,
    "text": True,
}
# Holds a file as a virus scanner does, until it is told how many seconds are left.
HOLDER = """
import sys, time
with open(sys.argv[1], "rb"):
    print("open", flush=True)
    time.sleep(float(sys.stdin.readline()))
"""


@pytest.fixture(scope="module", autouse=True)
def windows():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        patch.setenv("WINEPREFIX", str(TOOLS / "prefix"))
        patch.setenv("WINEDEBUG", "-all")
        # numpy needs Microsoft's C runtime, which comes with the Python.
        patch.setenv("WINEDLLOVERRIDES", "mscoree,mshtml=;ucrtbase=n,b")
        patch.setenv("WINEPATH", f"Z:{TOOLS}/python/Library/bin".replace("/", "\\"))
        (TOOLS / "prefix").mkdir(exist_ok=True)
        # Wine's services would otherwise start with a test's process, and keep its pipes open.
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "check": True}
        subprocess.run(["wineserver", "--persistent"], **quiet)
        subprocess.run(["wine", "winecfg", "-v", "win10"], **quiet)
        patch.setattr(daemon, "PEGBOARD", [*PYTHON, "-m", "pegboard"])
        yield
        subprocess.run(["wineserver", "--kill"], **quiet)


@contextmanager
def serving(data_dir):
    sim = daemon.LiveSim(data_dir, "--secret", "1234", program=daemon.PEGBOARD)
    # The web server takes long to load under Wine.
    sim.http.timeout = 300
    try:
        yield sim
    finally:
        log = sim.stop()
    assert "Traceback" not in log


@contextmanager
def held_open(path):
    """Gives a function that lets the file go after so many seconds."""
    with subprocess.Popen([*PYTHON, "-c", HOLDER, path], **PIPES) as holder:
        assert holder.stdout.readline() == "open\n"
        yield lambda seconds: print(seconds, file=holder.stdin, flush=True)


def win(sim):
    sim.tap("colour1", "colour2", "colour3", "colour4", "ok")


def exported(data_dir):
    done = pegboard("export", "--format", "json", "--data-dir", data_dir)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["games"]


def test_it_is_the_wheel_on_windows():
    program = "import sys, pegboard; print(sys.platform, pegboard.__file__, sys.version)"

    said = subprocess.run([*PYTHON, "-c", program], check=True, **PIPES).stdout

    print(said)
    assert said.startswith("win32")
    assert r"wine\site\pegboard" in said


@pytest.mark.parametrize("link", [[], ["--link", "serial"]])
def test_a_script_is_played_with_the_solvers_hint(link):
    (status,) = run_script("tap hint\ntap ok\nstatus", "--level", "super", *link)

    assert status["hinted_rows"] == [1]


def test_the_pages_are_served_and_a_reset_logs_nothing(tmp_path):
    with serving(tmp_path) as sim:
        viewer = sim.http.send(sim.http.build_request("GET", "/api/events"), stream=True)
        stream = viewer.extensions["network_stream"].get_extra_info("socket")
        stream.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        viewer.close()
        win(sim)
        eventually(lambda: sim.status["history_revision"])

        for page in ("/", "/plain", "/sim", "/docs", "/api/games/1", "/metrics", "/healthz"):
            sim.http.get(page).raise_for_status()
        assert "javascript" in sim.http.get("/static/js/pages/live.js").headers["Content-Type"]


def test_a_backup_is_restored(tmp_path):
    old, new, backup = tmp_path / "old", tmp_path / "new", tmp_path / "games.backup"
    run_script(WIN, "--secret", "1234", "--data-dir", old)

    # The second backup replaces the first.
    for verb, folder in (("backup", old), ("backup", old), ("restore", new), ("restore", old)):
        done = pegboard(verb, backup, "--data-dir", folder)
        assert done.returncode == 0, done.stderr

    assert [game["secret"] for game in exported(new)] == ["1234"]
    assert exported(old) == exported(new)


def test_games_are_kept_on_a_network_share(tmp_path):
    share = TOOLS / "prefix/dosdevices/unc/server/share"
    share.parent.mkdir(parents=True, exist_ok=True)
    share.unlink(missing_ok=True)
    share.symlink_to(tmp_path)

    (status,) = run_script(WIN, "--secret", "1234", "--data-dir", r"\\server\share\games")

    assert status["health"]["problems"] == []
    assert len(exported(tmp_path / "games")) == 1


def test_a_save_outlasts_a_program_that_has_the_state_file_open(tmp_path):
    with serving(tmp_path) as sim:
        eventually((tmp_path / "pegboard.state").exists)
        sim.tap("colour1", "colour2", "colour3", "colour4")
        with held_open(tmp_path / "pegboard.state") as release_after:
            release_after(0.6)
            sim.tap("ok")
            while not (status := sim.status)["history_revision"]:
                assert status["health"]["problems"] == []


def test_a_file_that_stays_open_is_named_and_saving_catches_up(tmp_path):
    with serving(tmp_path) as sim:
        eventually((tmp_path / "pegboard.state").exists)
        with held_open(tmp_path / "pegboard.state") as release_after:
            win(sim)
            eventually(lambda: "open in another program" in str(sim.status["health"]))
            release_after(0)
        eventually(lambda: sim.status["history_revision"] and sim.status["health"]["ok"])

    assert len(exported(tmp_path)) == 1
