"""The real server, on a thread, in front of a board that is played on virtual time."""

import json
import socket
from concurrent.futures import Future
from dataclasses import replace
from threading import Thread

import httpx

from pegboard.config.display import layout_name
from pegboard.view.build import BuildView
from pegboard.view.gestures import gestures_of
from pegboard.view.legend import legend
from pegboard.web.app import create_app
from pegboard.web.server import Server
from pegboard.web.source import Source


def source_of(board, **changes):
    publisher = board.board.publisher
    source = Source(
        name=board.settings.board.name,
        status=publisher.status,
        leds=publisher.leds,
        vitals=publisher.vitals,
        uptime_seconds=lambda: board.clock() / 1000,
        archive=board.database,
        levels=board.settings.all_levels,
        max_viewers=board.settings.web.max_viewers,
        allowed_hosts=board.settings.web.host_names,
        player_names=board.settings.play_config.names,
        seat_names=board.settings.play_config.seat_names,
        gestures=lambda: gestures_of(board.board.state.config.keypad),
        build=BuildView(layout_name(board.settings.leds), board.settings.play_config.modes),
        legend=legend(board.settings.painter.themes),
        today=lambda: board.rig.hardware.wall_clock().date(),
    )
    return replace(source, **changes)


class Served:
    def __init__(self, app, port=0):
        listener = socket.create_server(("127.0.0.1", port))
        self.app, self.port = app, listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)
        self._server, self._stop = Server(app), Future()
        self._thread = Thread(target=self._server.run, args=[listener, self._stop], daemon=True)
        self._thread.start()
        self._viewers = []

    @classmethod
    def board(cls, board, port=0, **changes):
        return cls(create_app(source_of(board, **changes)), port)

    def json(self, path):
        return self.http.get(path).raise_for_status().json()

    def view(self, path="/api/events", **options):
        self._viewers.append(Viewer(self.port, path, **options))
        return self._viewers[-1]

    def stop(self):
        if not self._stop.done():
            self._stop.set_result(None)
        self._thread.join(30)
        assert not self._thread.is_alive()

    def close(self):
        self.stop()
        self.http.close()
        for viewer in self._viewers:
            viewer.close()


class Viewer:
    """A bare socket, so that a test decides just how much of a stream is read."""

    def __init__(self, port, path, receive_bytes=None):
        self._socket = socket.socket()
        self._socket.settimeout(60)
        if receive_bytes:
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_bytes)
        self._socket.connect(("127.0.0.1", port))
        self._socket.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        self.stream = self._socket.makefile("rb")
        self.status_code = int(self.stream.readline().split()[1])

    def next(self):
        return json.loads(next(line for line in self.stream if line.startswith(b"data: "))[6:])

    def until(self, check):
        """Every value up to the first that passes."""
        values = [self.next()]
        while not check(values[-1]):
            values.append(self.next())
        return values

    def close(self):
        self.stream.close()
        self._socket.close()
