"""A board on the real clock, with its database, its threads and its web pages.

The order of the start matters: the game is resumed and the panel lit before the status, the web
stack and the solver are even imported.
"""

import importlib
import os
import socket
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from pegboard.config import Settings
from pegboard.config.display import layout_name
from pegboard.daemon.board import Board
from pegboard.daemon.listener import PendingAddress, endpoint_of
from pegboard.daemon.loop import Loop, Part
from pegboard.daemon.runner import Services, code_source
from pegboard.daemon.watchdog import Watchdog
from pegboard.daemon.web_thread import WebThread
from pegboard.devices.hardware import Hardware
from pegboard.play.events import NewGame, Tick
from pegboard.store.database import Database
from pegboard.threads import Worker

if TYPE_CHECKING:
    from fastapi import FastAPI

    from pegboard.web.source import Source


def public_app(source: "Source") -> "FastAPI":
    from pegboard.web.app import create_app

    return create_app(source)


class Daemon:
    """A running board, with its storage and its pages.

    Making one lights the panel, and `serve` must follow, as it is what darkens it again.
    """

    def __init__(
        self,
        loop: Loop,
        settings: Settings,
        hardware: Hardware,
        data_dir: Path,
        first: NewGame | None = None,
        seed: int | None = None,
    ) -> None:
        inbox, self._hardware, self._started_ms = loop.inbox, hardware, hardware.clock()
        self._loop, self._settings, self._data_dir = loop, settings, data_dir
        self._watchdog = Watchdog(os.environ, hardware.clock, lambda: self.board.faults)
        self._database = Database(data_dir, on_progress=self._watchdog.extend_start)
        self._solver = Worker("solver")
        services = Services(
            inbox,
            self._database,
            Worker("disk"),
            Worker("maintenance"),
            self._solver,
            code_source(seed),
        )
        self.board = Board(settings, hardware, services, first)

    def serve(
        self,
        listener: socket.socket | PendingAddress,
        make_app: Callable[["Source"], "FastAPI"] = public_app,
        before: tuple[Part, ...] = (),
        after: tuple[Part, ...] = (),
    ) -> None:
        """Runs until the loop is stopped. Other parts can be polled before and after the board."""
        self.board.lights.listening_at = endpoint_of(listener)
        self._loop.on_error = self.board.note_error
        # This publishes the first status, before another thread can ask for it.
        self.board.handle(Tick())
        with ExitStack() as stack:
            stack.enter_context(WebThread(listener, lambda: make_app(self._source())))
            if self._settings.mqtt.host:
                stack.enter_context(self._mqtt_bridge())
            stack.callback(self.board.close)
            # A solver that cannot load says so when first asked.
            self._solver.submit(lambda: importlib.import_module("pegboard.solver"))
            self._watchdog.announce_ready()
            self._loop.run(*before, self.board, *after, self._watchdog, files=self.board.files)
        self.board.require_saved()

    def _source(self) -> "Source":
        """What the pages may read. It is made on the web's thread."""
        from pegboard.view.build import BuildView
        from pegboard.view.gestures import gestures_of
        from pegboard.view.legend import legend
        from pegboard.web.source import Source

        settings, hardware = self._settings, self._hardware
        return Source(
            name=settings.board.name,
            status=self.board.publisher.status,
            leds=self.board.publisher.leds,
            vitals=self.board.publisher.vitals,
            uptime_seconds=lambda: (hardware.clock() - self._started_ms) / 1000,
            archive=self._database,
            levels=settings.all_levels,
            max_viewers=settings.web.max_viewers,
            allowed_hosts=settings.web.host_names,
            player_names=self.board.state.config.names,
            seat_names=self.board.state.config.seat_names,
            gestures=lambda: gestures_of(self.board.state.config.keypad),
            build=BuildView(layout_name(settings.leds), self.board.state.config.modes),
            legend=legend(settings.painter.themes),
            today=lambda: hardware.wall_clock().date(),
        )

    def _mqtt_bridge(self) -> AbstractContextManager[object]:
        from pegboard.mqtt.bridge import Bridge
        from pegboard.mqtt.device import Device

        device = Device.on_this_machine(self._settings.board.name, self._data_dir)
        bridge = Bridge(
            self._settings.mqtt, device, self.board.publisher.status, self._loop.inbox.wake
        )
        self.board.other_faults.append(lambda: bridge.faults)
        return bridge
