"""A simulated bench with its page and no game, for `pegboard selftest --sim`."""

import socket
from typing import TYPE_CHECKING

from pegboard.config import Settings
from pegboard.daemon.loop import Loop
from pegboard.daemon.web_thread import WebThread
from pegboard.devices.hardware import monotonic_ms
from pegboard_sim.remote_control import RemoteControl
from pegboard_sim.rig import Rig

if TYPE_CHECKING:
    from fastapi import FastAPI


class Workbench:
    def __init__(self, wiring: Settings) -> None:
        self.loop = Loop(monotonic_ms)
        self.rig = Rig(wiring, monotonic_ms)
        self.remote = RemoteControl(wiring, self.rig, self.loop.inbox, None)

    def page(self, listener: socket.socket) -> WebThread:
        return WebThread(listener, self._app)

    def _app(self) -> "FastAPI":
        from pegboard_sim.web.app import sim_app

        return sim_app(self.remote, None)
