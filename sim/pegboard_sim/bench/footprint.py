"""What the whole `pegboard sim` process costs with no viewer: start-up, processor and memory."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pegboard.config.presets import Preset
from pegboard.errors import Failure
from pegboard_sim.bench import processes
from pegboard_sim.bench.figure import Figure

_SETTINGS = '[game]\nlevel = "master-extreme"\nsleep_minutes = 1'
_SLEEPS_AFTER_SECONDS, _IDLE_SECONDS = 60, 30
_DEVICES = {
    "gpio and spi": '[leds]\ndriver = "spi"',
    "a Pico": '[leds]\ndriver = "serial"',
    "evdev and wled": Preset("wled").text,
    "evdev and sense-hat": Preset("sense-hat").text,
}
_PAGES = ("/", "/sim", "/openapi.json", "/metrics", "/api/stats", "/api/games", "/api/games/1")


class _Sim:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.pid = process.pid
        # The address is printed once the panel is lit.
        found = re.search(r":(\d+)/", process.stdout.readline() if process.stdout else "")
        if not found:
            raise Failure("pegboard sim did not start.")
        self._port = int(found[1])

    def request(self, path: str, body: object = None) -> bytes:
        with closing(HTTPConnection("127.0.0.1", self._port)) as connection:
            method, text = ("POST", json.dumps(body)) if body else ("GET", None)
            connection.request(method, path, text, {"Content-Type": "application/json"})
            reply = connection.getresponse()
            if reply.status >= 300:
                raise Failure(f"{path} answered {reply.status}.")
            return reply.read()

    @property
    def status(self) -> Any:
        return json.loads(self.request("/api/status"))

    def tap(self, *controls: str) -> None:
        for control in controls:
            for action in ("down", "up"):
                self.request("/sim/input", {"action": action, "control": control})


def run(full: bool) -> Iterator[Figure]:
    if not processes.can_be_measured("the process's footprint"):
        return
    starts = [(_bare_start(), *_start()) for _ in range(10)]
    bare, lit, serving = map(min, zip(*starts, strict=True))
    yield Figure("bare interpreter's start", 1000 * bare, "ms")
    yield Figure("start until the panel is lit", 1000 * lit, "ms")
    yield Figure("start until the panel is lit", lit / bare, "x bare", at_most=28)
    yield Figure("start until the first web reply", 1000 * serving, "ms")
    with _running() as sim:
        for _ in range(10 if full else 2):
            _play_with_hints(sim)
        for page in _PAGES:
            sim.request(page)
        yield from _idle(sim)
        peak = processes.megabytes("VmHWM", sim.pid)
        yield Figure("peak memory on master-extreme with hints", peak, "MB", at_most=100)
    yield from _on_each_device()


@contextmanager
def _running(settings: str = _SETTINGS) -> Iterator[_Sim]:
    with TemporaryDirectory() as directory:
        (config := Path(directory, "bench.toml")).write_text(settings, encoding="utf-8")
        flags = ["--no-browser", "--port=0", f"--config={config}", f"--data-dir={directory}"]
        command = [sys.executable, "-m", "pegboard", "sim", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield _Sim(process)
            finally:
                process.terminate()


def _bare_start() -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", ""], check=True)
    return time.perf_counter() - began


def _start() -> tuple[float, float]:
    began = time.perf_counter()
    with _running() as sim:
        lit = time.perf_counter() - began
        sim.request("/api/status")
        return lit, time.perf_counter() - began


def _play_with_hints(sim: _Sim) -> None:
    """Leaves the book on the first row, as people do."""
    sim.tap("colour1", "colour2")
    while sim.status["phase"] == "guessing":
        time.sleep(0.5)
        sim.tap("ok", "hint")
        while "." in (sim.status["draft"] or ""):
            time.sleep(0.05)
    time.sleep(1.6)
    sim.tap("ok")


def _idle(sim: _Sim) -> Iterator[Figure]:
    sim.tap("slot2")
    time.sleep(5)
    yield Figure("waiting for a press", _load(sim), "% of a core", at_most=0.6)
    time.sleep(_SLEEPS_AFTER_SECONDS - _IDLE_SECONDS)
    if not sim.status["asleep"]:
        raise Failure("the board did not fall asleep.")
    yield Figure("asleep", _load(sim), "% of a core", at_most=0.5)


def _on_each_device() -> Iterator[Figure]:
    """Runs a board for each device at once, with its twin in the same process, and lets it wait."""
    with ExitStack() as stack:
        sims = {name: stack.enter_context(_running(text)) for name, text in _DEVICES.items()}
        for sim in sims.values():
            for page in _PAGES[:-1]:
                sim.request(page)
        time.sleep(5)
        before = {name: processes.cpu_seconds(sim.pid) for name, sim in sims.items()}
        time.sleep(_IDLE_SECONDS)
        for name, sim in sims.items():
            load = 100 * (processes.cpu_seconds(sim.pid) - before[name]) / _IDLE_SECONDS
            peak = processes.megabytes("VmHWM", sim.pid)
            yield Figure(f"{name}: waiting for a press", load, "% of a core", at_most=1)
            yield Figure(f"{name}: peak memory", peak, "MB", at_most=100)


def _load(sim: _Sim) -> float:
    before = processes.cpu_seconds(sim.pid)
    time.sleep(_IDLE_SECONDS)
    return 100 * (processes.cpu_seconds(sim.pid) - before) / _IDLE_SECONDS
