"""The whole daemon in this process. An edge wakes its loop, as the kernel's would."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple

from pegboard.config import Settings
from pegboard.daemon.listener import listen
from pegboard.engine import LEVELS, Code
from pegboard.errors import Failure
from pegboard.play.controls import COLOURS, Control
from pegboard.play.events import NewGame
from pegboard.play.presses import DOUBLE_OK_MS
from pegboard.play.state import State
from pegboard_sim.live import LiveSimulator, StandIns

_TAP_SECONDS = 0.04
_PATIENCE_SECONDS = 10


class Timing(NamedTuple):
    """Milliseconds until a frame that shows a press has left.

    `whole` is from the edge. `own` is from when the loop has woken, which a bare callback's thread
    must do as well.
    """

    whole: float
    own: float


class TimedBoard:
    """Presses buttons from any thread. The loop polls it just before the board."""

    def __init__(self, simulator: LiveSimulator, port: int) -> None:
        self.simulator, self.port = simulator, port
        self._awaited: Callable[[State], bool] | None = None
        self._pins, self._pin_of = simulator.rig.pins, simulator.rig.switches.pins
        self._edges: deque[tuple[int, bool]] = deque()
        self._woken_at = 0.0
        self._shown_at: SimpleQueue[float] = SimpleQueue()
        simulator.rig.panel.on_frame = self.note_frame

    @property
    def state(self) -> State:
        return self.simulator.daemon.board.state

    def deadline(self) -> None:
        return None

    def poll(self, now_ms: int) -> None:
        while self._edges:
            self._woken_at = time.perf_counter()
            self._pins.switch(*self._edges.popleft(), now_ms)

    def tap(self, control: Control, until: Callable[[State], bool] | None = None) -> Timing:
        self._awaited = until or (lambda state: state.buttons.is_down(control))
        pressed_at = time.perf_counter()
        self._move(control, down=True)
        try:
            shown_at = self._shown_at.get(timeout=_PATIENCE_SECONDS)
        except Empty:
            raise Failure(f"a press of {control} never reached the LEDs.") from None
        timing = Timing(1000 * (shown_at - pressed_at), 1000 * (shown_at - self._woken_at))
        time.sleep(_TAP_SECONDS)
        self._move(control, down=False)
        return timing

    def _move(self, control: Control, down: bool) -> None:
        self._edges.append((self._pin_of[control], down))
        self.simulator.loop.inbox.wake()

    def _other_colour(self, random: Random) -> Control:
        """A colour that the selected hole lacks. The same again would change no LED."""
        status = self.simulator.daemon.board.publisher.status.value
        under_selection = (status.draft or "")[(status.slot or 1) - 1]
        return random.choice([each for each in COLOURS[:9] if str(each.colour) != under_selection])

    def place_peg(self, random: Random) -> Timing:
        pause(random)
        return self.tap(self._other_colour(random))

    def play_row(self, random: Random) -> Timing:
        """Fills a row, and times its `ok` until the keys show."""
        played = len(self.state.position.rows)
        for _ in range(self.state.level.pegs):
            self.place_peg(random)
        time.sleep(DOUBLE_OK_MS / 1000)
        return self.tap(Control.OK, until=lambda state: len(state.position.rows) > played)

    def note_frame(self) -> None:
        now = time.perf_counter()
        if self._awaited and self._awaited(self.state):
            self._awaited = None
            self._shown_at.put(now)


def pause(random: Random) -> None:
    """Waits for an uneven time, so that presses meet the animation's frames at every phase."""
    time.sleep(random.uniform(0.02, 0.08))


@contextmanager
def timed_board(
    settings: Settings | None = None, stand_ins: StandIns | None = None
) -> Iterator[TimedBoard]:
    """Runs a daemon to time.

    On `master-extreme`, the fullest board, with a code that the benchmarks never guess.
    """
    first = NewGame(LEVELS["master-extreme"], secret=Code.parse("0001234"))
    with TemporaryDirectory() as directory, listen("127.0.0.1", 0) as listener:
        simulator = LiveSimulator(
            settings or Settings(), Path(directory), first, 1, None, stand_ins
        )
        board = TimedBoard(simulator, listener.getsockname()[1])
        thread = Thread(target=simulator.serve, args=[listener, board])
        thread.start()
        try:
            yield board
        finally:
            simulator.loop.stop()
            thread.join()
