"""Times a press from its pin's edge until its frame has left, beside a bare gpiozero callback.

The LEDs' wire time is the same for any program, so it is left out of the comparison.
"""

import atexit
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from statistics import median, quantiles
from threading import Event, Thread

from gpiozero import DigitalInputDevice

from pegboard import solver
from pegboard.config import Settings
from pegboard.devices.hardware import monotonic_ms
from pegboard.devices.needs import SPI_DATA_PIN
from pegboard.devices.ws281x import SPI_BITS_PER_SECOND, open_strip
from pegboard.engine import LEVELS, Game
from pegboard_sim.bench.figure import Figure
from pegboard_sim.bench.timed_board import pause, timed_board
from pegboard_sim.bench.viewers import watching
from pegboard_sim.rig import Rig

VIEWERS = 50
_ROWS = 24


def run(full: bool) -> Iterator[Figure]:
    presses, random = 1000 if full else 200, Random(1)
    with timed_board() as board, _bare_callback(wire_time=False) as bare_press:
        conditions = board.simulator.rig.strip_conditions
        with watching(board.port, VIEWERS), _solver_at_work():
            conditions.spends_wire_time = True
            keys = [board.play_row(random).whole for _ in range(_ROWS)]
            wired = [board.place_peg(random).whole for _ in range(presses)]
            conditions.spends_wire_time = False
            loaded = [board.place_peg(random).whole for _ in range(presses)]
        # In turns, so that both meet the machine in the same mood.
        pairs = [(bare_press(random), *board.place_peg(random)) for _ in range(presses)]
    with _bare_callback(wire_time=True) as bare_press:
        wire = median(bare_press(random) for _ in range(presses // 10))
    bare, whole, own = (median(times) for times in zip(*pairs, strict=True))
    load = f"{VIEWERS} viewers, solver at work"
    yield Figure("own work: bare callback, median", bare, "ms")
    yield Figure("own work: the board, median", own, "ms")
    yield Figure("own work: the board", own / bare, "x bare", at_most=9)
    yield Figure("with the wake-up: median", whole, "ms")
    yield Figure(f"with the wake-up, {load}: median", median(loaded), "ms")
    yield Figure(f"with the wake-up, {load}: 99th percentile", _p99(loaded), "ms")
    yield Figure(f"with the wake-up, {load}: median", median(loaded) / bare, "x bare", at_most=20)
    yield Figure("a frame on the wire", wire - bare, "ms")
    yield Figure(f"with the wire, {load}: median", median(wired), "ms")
    yield Figure(f"with the wire, {load}: 99th percentile", _p99(wired), "ms")
    yield Figure(f"with the wire, {load}: ok to its saved keys, median", median(keys), "ms")


def _p99(samples: list[float]) -> float:
    return quantiles(samples, n=100, method="inclusive")[-1]


@contextmanager
def _bare_callback(wire_time: bool) -> Iterator[Callable[[Random], float]]:
    """Gives a timed press of the least that a program could do: set one pixel and show it."""
    settings = Settings()
    rig, pin = Rig(settings, monotonic_ms), settings.buttons.ok
    rig.strip_conditions.spends_wire_time = wire_time
    leds = settings.leds
    strip = rig.host.use(open_strip)(
        leds.panel_map.length, SPI_DATA_PIN, freq_hz=SPI_BITS_PER_SECOND
    )
    atexit.unregister(strip._cleanup)
    strip.begin()

    def light() -> None:
        strip.setPixelColor(0, 0xFF0000)
        strip.show()

    def timed_press(random: Random) -> float:
        pause(random)
        rig.pins.switch(pin, False, monotonic_ms())
        rig.pins.deliver_edges()
        pressed_at = time.perf_counter()
        rig.pins.switch(pin, True, monotonic_ms())
        rig.pins.deliver_edges()
        return 1000 * (time.perf_counter() - pressed_at)

    with DigitalInputDevice(pin, pull_up=True, pin_factory=rig.pins) as button:
        button.when_activated = light
        yield timed_press


@contextmanager
def _solver_at_work() -> Iterator[None]:
    """Off-book hints on the largest level, one after another with no rest."""
    level, random, done = LEVELS["master-extreme"], Random(2), Event()

    def think() -> None:
        while not done.is_set():
            game = Game.start(level, level.draw_code(random)).play(level.draw_code(random))
            solver.suggest(level, game.rows)

    thread = Thread(target=think)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
