"""A WLED on loopback: DDP on a UDP port, and its pages on the TCP port of the same number."""

import socket
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from pegboard_sim.twins.wled import Controller


class LoopbackWled:
    """Packets wait in the socket until `take`, so that a test can keep its own time."""

    def __init__(self, width=16, height=16, clock=lambda: 0):
        self.frames = []
        self.controller = controller = Controller(width * height, clock, self.frames.append)
        controller.matrix = (width, height)

        class Pages(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.end_headers()
                self.wfile.write(controller.page(self.path))

            def log_message(self, *_):
                pass

        self.udp, self._web = _bind_both(Pages)
        self.udp.setblocking(False)
        self.host = f"127.0.0.1:{self._web.server_port}"
        Thread(target=self._web.serve_forever, args=[0.01], daemon=True).start()

    def take(self):
        """Gives the controller what has arrived, and returns those packets."""
        packets = []
        with suppress(BlockingIOError):
            while True:
                packets.append(self.udp.recv(2000))
                self.controller.receive(packets[-1])
        self.controller.poll()
        return packets

    def close(self):
        self._web.shutdown()
        self._web.server_close()
        self.udp.close()


def colours(frame):
    return [int.from_bytes(frame[at : at + 3]) for at in range(0, len(frame), 3)]


def _bind_both(pages):
    while True:
        web, udp = HTTPServer(("127.0.0.1", 0), pages), socket.socket(type=socket.SOCK_DGRAM)
        try:
            udp.bind(web.server_address)
        except OSError:
            web.server_close()
            udp.close()
        else:
            return udp, web
