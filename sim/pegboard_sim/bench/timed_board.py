"""The whole daemon in this process, pressed from another thread, as the pin factory's would."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

from pegboard.config import Settings
from pegboard.daemon.listener import listen
from pegboard.devices.hardware import monotonic_ms
from pegboard.engine import LEVELS, Code
from pegboard.errors import Failure
from pegboard.play.controls import Control
from pegboard.play.events import NewGame
from pegboard.play.state import State
from pegboard_sim.live import LiveSimulator

_TAP_SECONDS = 0.04
_PATIENCE_SECONDS = 10


class TimedBoard:
    def __init__(self, simulator: LiveSimulator, port: int) -> None:
        self.simulator, self.port = simulator, port
        self._awaited: Callable[[State], bool] | None = None
        self._shown = Event()
        self._shown_at = 0.0
        simulator.rig.panel.on_frame = self._note_frame

    @property
    def state(self) -> State:
        return self.simulator.daemon.board.state

    def tap(self, control: Control, until: Callable[[State], bool] | None = None) -> float:
        """Milliseconds from the pin's edge until a frame that shows the press has left."""
        pins, pin = self.simulator.rig.pins, self.simulator.rig.switches.pins[control]
        self._shown.clear()
        self._awaited = until or (lambda state: state.buttons.is_down(control))
        pressed_at = time.perf_counter()
        pins.switch(pin, True, monotonic_ms())
        if not self._shown.wait(_PATIENCE_SECONDS):
            raise Failure(f"a press of {control} never reached the LEDs.")
        time.sleep(_TAP_SECONDS)
        pins.switch(pin, False, monotonic_ms())
        return 1000 * (self._shown_at - pressed_at)

    def _note_frame(self) -> None:
        if self._awaited and self._awaited(self.state):
            self._awaited, self._shown_at = None, time.perf_counter()
            self._shown.set()


@contextmanager
def timed_board() -> Iterator[TimedBoard]:
    """Runs a daemon to time.

    On `master-extreme`, the fullest board, with a code that the benchmarks never guess.
    """
    first = NewGame(LEVELS["master-extreme"], secret=Code.parse("0001234"))
    with TemporaryDirectory() as directory, listen("127.0.0.1", 0) as listener:
        simulator = LiveSimulator(Settings(), Path(directory), first, seed=1)
        thread = Thread(target=simulator.serve, args=[listener])
        board = TimedBoard(simulator, listener.getsockname()[1])
        thread.start()
        try:
            yield board
        finally:
            simulator.loop.stop()
            thread.join()
