"""The real command, in a process of its own."""

import json
import re
import subprocess
import sys
import time

import httpx

from pegboard.play.presses import DOUBLE_OK_MS

PEGBOARD = [sys.executable, "-m", "pegboard"]


def pegboard(*arguments, stdin=""):
    return subprocess.run(
        [*PEGBOARD, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def run_script(script, *flags):
    """What the script printed, one JSON value a line."""
    done = pegboard("sim", "--script", "-", *flags, stdin=script)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def eventually(check, seconds=30):
    """Waits for another process. The limit only ends a hang: it is no measure of speed."""
    until = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < until, "it never happened"
        time.sleep(0.02)
    return found


class LiveSim:
    """`pegboard sim`, serving on a free port of loopback."""

    def __init__(self, data_dir, *flags, port=0, program=PEGBOARD):
        command = [*program, "sim", "--no-browser", "--port", port, "--data-dir", data_dir, *flags]
        self.process = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        address = re.search(r"http://[^/]+:(\d+)", self.process.stdout.readline())
        assert address, self.process.stderr.read()
        self.url, self.port = address[0], int(address[1])
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)

    @property
    def status(self):
        return self.http.get("/api/status").json()

    def send(self, action, control):
        self.http.post("/sim/input", json={"action": action, "control": control}).raise_for_status()

    def tap(self, *controls):
        for control in controls:
            self.send("down", control)
            self.send("up", control)

    def play_row_of(self, colour):
        """Looks at the row as it goes, since on a busy machine a tap can become a hold."""
        played = len(self.status["rows"])
        eventually(lambda: self.tap(colour) or "." not in self.status["draft"])
        time.sleep(DOUBLE_OK_MS / 1000)
        self.tap("ok")
        eventually(lambda: len(self.status["rows"]) > played)

    def stop(self):
        """Gives what it logged."""
        self.process.terminate()
        self.http.close()
        return self.process.communicate(timeout=30)[1]
