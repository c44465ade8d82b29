"""The whole board on virtual time, with no loop or thread: it jumps from deadline to deadline."""

from collections.abc import Callable
from datetime import date

from pegboard.config import Settings
from pegboard.daemon.board import Board
from pegboard.daemon.runner import Services, code_source
from pegboard.daemon.saver import Storage
from pegboard.daemon.solver_client import solve
from pegboard.devices.base import earliest
from pegboard.play.controls import Control
from pegboard.play.effects import Question
from pegboard.play.events import Answer, Flush, NewGame
from pegboard.threads import Inbox
from pegboard.view.leds import Leds
from pegboard.view.status import Status
from pegboard_sim.clock import InlineJobs, VirtualClock
from pegboard_sim.no_storage import NoStorage
from pegboard_sim.rig import Rig

TAP_MS = 60
DOUBLE_MS = 100
# A hold lasts this much longer than the board asks, which makes a second by default.
HOLD_SPARE_MS = 400
QUIET_MS = 600
# A script has no thread to check a long history on, and does not wait for that.
SCRIPT_CHECKS_UP_TO_GAMES = 500
_BOOT_MS = 20
# Asleep, a board only repeats a dark frame. Unless a twin has timers of its own, a long wait plays
# just its last minute.
_SLEEP_PLAYED_MS = 60_000


class Simulation:
    """A board on virtual time.

    `disk` and `solver` can be held, to play a slow one. `wiring` can differ from `settings`.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        storage: Storage | None = None,
        first: NewGame | None = None,
        seed: int | None = None,
        today: date | None = None,
        wiring: Settings | None = None,
        solve: Callable[[Question], Answer] = solve,
    ) -> None:
        self.settings = settings
        self.clock = VirtualClock()
        self.rig = Rig(wiring or settings, self.clock, seed, today)
        self._inbox = Inbox()
        self.disk, self.solver = InlineJobs(), InlineJobs()
        services = Services(
            self._inbox,
            storage or NoStorage(),
            self.disk,
            self.disk,
            self.solver,
            code_source(seed),
            solve,
        )
        self.board = Board(settings, self.rig.hardware, services, first)
        self.wait(0)
        # A Pico takes a moment to greet the host and show the first frame.
        while not any(self.rig.panel.latched) and self.clock() < _BOOT_MS:
            self.wait(1)

    @property
    def status(self) -> Status:
        return self.board.publisher.status.value

    @property
    def leds(self) -> Leds:
        """What the simulated panel received."""
        panel = self.rig.panel
        return Leds.of(panel.width, panel.height, panel.pixels)

    def saved_status(self) -> Status:
        """The status, once even the typing is on the disk."""
        self.board.handle(Flush())
        self.wait(0)
        return self.status

    def down(self, control: Control) -> None:
        self.rig.switches.move(control, down=True)
        self.wait(0)

    def up(self, control: Control) -> None:
        self.rig.switches.move(control, down=False)
        self.wait(0)

    def press(self, control: Control, down_ms: int, then_ms: int) -> None:
        self.down(control)
        self.wait(down_ms)
        self.up(control)
        self.wait(then_ms)

    def tap(self, control: Control) -> None:
        self.press(control, TAP_MS, QUIET_MS)

    def double(self, control: Control) -> None:
        self.press(control, TAP_MS, DOUBLE_MS)
        self.tap(control)

    def hold(self, control: Control) -> None:
        self.press(control, self.settings.game.hold_ms + HOLD_SPARE_MS, QUIET_MS)

    def turn(self, clicks: int) -> None:
        self.rig.switches.turn(clicks)
        while (due_ms := self.rig.switches.deadline()) is not None:
            self.wait(due_ms - self.clock())
        self.wait(QUIET_MS)

    def wait(self, milliseconds: int) -> None:
        until_ms = self.clock() + milliseconds
        while (due_ms := self._poll()) is not None and due_ms <= until_ms:
            only_repeats = self.board.state.asleep and not self.rig.deadline()
            skip_to_ms = until_ms - _SLEEP_PLAYED_MS if only_repeats else 0
            self.clock.now_ms = max(self.clock(), due_ms, skip_to_ms)
        self.clock.now_ms = until_ms

    def close(self) -> None:
        self.board.close()
        self.rig.poll(self.clock())

    def _poll(self) -> int | None:
        """Gives the time of the next poll."""
        now_ms = self.clock()
        self.rig.poll(now_ms)
        self.board.poll(now_ms)
        if not self._inbox.is_empty:
            return now_ms
        return earliest(self.rig.deadline(), self.board.deadline())
