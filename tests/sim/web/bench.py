"""The simulator's routes on virtual time, so that no load can stretch a tap into a hold."""

from contextlib import closing
from threading import RLock, Thread

from pegboard.config import parse_settings
from pegboard.engine import Code
from pegboard.play.choices import Mode
from pegboard.play.controls import Control
from pegboard.play.events import NewGame
from pegboard.play.schemes import PLAYS_ITSELF_MS
from pegboard.store.database import Database
from pegboard_sim.links import simulated_build
from pegboard_sim.remote_control import RemoteControl
from pegboard_sim.simulation import Simulation
from pegboard_sim.web.app import sim_app
from tests.controller.web.served import Served, source_of
from tests.support.keypads import moves_for


class Bench(Simulation):
    """Time passes only while a pin settles, and in `wait`."""

    remote = None

    def __init__(self, data_dir, settings="", has_game=True, port=0):
        self._lock, self._is_open = RLock(), True
        self.database = Database(data_dir)
        super().__init__(simulated_build(parse_settings(settings)), storage=self.database, seed=1)
        self.remote = RemoteControl(
            self.settings, self.rig, self._inbox, self.board if has_game else None
        )
        self.web = Served(sim_app(self.remote, source_of(self) if has_game else None), port)
        self._thread = Thread(target=self._attend, daemon=True)
        self._thread.start()

    def start(self, level, secret=None, mode="solo"):
        game = NewGame(self.settings.find_level(level), Mode(mode), secret and Code.parse(secret))
        self.remote.start(game).result(60)

    def type(self, *controls):
        """Taps buttons at the board itself, with no page."""
        with self._lock:
            for control in controls:
                if control == "turn":
                    self.turn(1)
                else:
                    self.tap(Control(control))

    def fill(self, row):
        self.type(*moves_for(self.status.scheme, row))

    def play(self, *rows):
        """Plays rows at the board itself, in the build's own way."""
        for row in rows:
            self.fill(row)
            if Control.OK in self.settings.buttons.keypad.buttons:
                self.type("ok")
            else:
                self.wait(PLAYS_ITSELF_MS)

    def seen(self, path="/sim/events"):
        """What a page that opened now would be sent."""
        with closing(self.web.view(path)) as events:
            return events.next()

    def is_down(self, control):
        return self.board.state.buttons.is_down(control)

    def wait(self, milliseconds):
        with self._lock:
            super().wait(milliseconds)
            super().wait(0)

    def close(self):
        if self._is_open:
            self.web.close()
            self._is_open = False
            self._inbox.wake()
            self._thread.join()
            super().close()

    def _attend(self):
        while self._is_open:
            self._inbox.wait(0.05)
            self.wait(0)
            while self.remote.deadline() is not None:
                self.wait(1)

    def _poll(self):
        due_ms = super()._poll()
        if self.remote:
            self.remote.poll(self.clock())
        return due_ms
