"""The whole daemon on simulated hardware and the real clock, with its page."""

import socket
from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

from pegboard.config import Settings
from pegboard.daemon.daemon import Daemon
from pegboard.daemon.loop import Loop, Part
from pegboard.devices.hardware import monotonic_ms
from pegboard.play.events import NewGame
from pegboard_sim.pausable_clock import PausableClock
from pegboard_sim.rig import Rig

if TYPE_CHECKING:
    from fastapi import FastAPI

    from pegboard.web.source import Source

StandIns = Mapping[Callable[..., Any], Callable[..., Any]]


def open_browser(address: str) -> None:
    """Opens a page, on a thread, since some browsers return only when they are closed."""
    import webbrowser

    Thread(target=webbrowser.open, args=[address], daemon=True).start()


class LiveSimulator:
    def __init__(
        self,
        settings: Settings,
        data_dir: Path,
        first: NewGame | None,
        seed: int | None,
        today: date | None = None,
        stand_ins: StandIns | None = None,
    ) -> None:
        """`stand_ins` take the place of the twins' own."""
        clock = PausableClock(monotonic_ms)
        self._settings, self._clock, self.loop = settings, clock, Loop(clock)
        self.rig = Rig(settings, clock, seed, today)
        self.rig.host.stand_ins |= stand_ins or {}
        self.rig.host.on_power_off = self.loop.stop
        self.daemon = Daemon(self.loop, settings, self.rig.hardware, data_dir, first, seed)

    def serve(self, listener: socket.socket, *before: Part) -> None:
        """Runs until the loop is stopped, or the board is powered off from its menu."""
        from pegboard_sim.remote_control import RemoteControl

        inbox, board = self.loop.inbox, self.daemon.board
        remote = RemoteControl(self._settings, self.rig, inbox, board, self._clock)

        def make_app(source: "Source") -> "FastAPI":
            from pegboard_sim.web.app import sim_app

            return sim_app(remote, source)

        self.daemon.serve(listener, make_app, before=(self.rig, *before), after=(remote,))
