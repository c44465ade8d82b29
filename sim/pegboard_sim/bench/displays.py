"""Times a press on a large panel beside the kit's, and to a WLED's socket beside a bare sender."""

import socket
import time
from collections.abc import Callable, Iterator
from random import Random
from statistics import median
from types import SimpleNamespace
from typing import Any

from pegboard.config import Settings
from pegboard.devices.wled import Network
from pegboard_sim.bench.figure import Figure
from pegboard_sim.bench.timed_board import pause, timed_board

_ROWS = 12
_PUSH, _HEADER_BYTES, _PACKET_BYTES = 0x01, 10, 1440


def run(full: bool) -> Iterator[Figure]:
    presses, random = 500 if full else 100, Random(1)
    with timed_board() as kit, timed_board(_build(64, 32)) as large:
        for board in (kit, large) * _ROWS:
            board.play_row(random)
        pairs = [(kit.place_peg(random).own, large.place_peg(random).own) for _ in range(presses)]
    on_kit, on_large = (median(times) for times in zip(*pairs, strict=True))
    yield Figure("own work on 16x16, median", on_kit, "ms")
    yield Figure("own work on 64x32, median", on_large, "ms")
    yield Figure("own work on 64x32", on_large / on_kit, "x 16x16", at_most=3)
    for width, height in (16, 16), (64, 32):
        bare, own = _to_wled(width, height, presses, random)
        yield Figure(f"to WLED's socket, {width}x{height}: bare sender, median", bare, "ms")
        yield Figure(f"to WLED's socket, {width}x{height}: the board, median", own, "ms", at_most=2)


def _build(width: int, height: int, **more: str) -> Settings:
    leds = {"width": width, "height": height, "max_milliamps": 20_000, **more}
    return Settings.model_validate({"leds": leds})


def _to_wled(width: int, height: int, presses: int, random: Random) -> Iterator[float]:
    """The median times until a frame's last packet has been sent to a port on loopback."""
    with socket.socket(type=socket.SOCK_DGRAM) as receiver:
        receiver.bind(("127.0.0.1", 0))
        (host, port), network = receiver.getsockname(), _WatchedNetwork()
        settings = _build(width, height, driver="wled", host=f"{host}:{port}")
        with (
            timed_board(settings, {Network: lambda: network}) as board,
            Network().connect(host, port) as udp,
        ):
            network.on_frame, picture = board.note_frame, bytes(3 * width * height)
            pairs = [
                (_send_bare(udp, picture, random), board.place_peg(random).whole)
                for _ in range(presses)
            ]
    return (median(times) for times in zip(*pairs, strict=True))


def _send_bare(udp: socket.socket, rgb: bytes, random: Random) -> float:
    pause(random)
    began = time.perf_counter()
    for offset in range(0, len(rgb), _PACKET_BYTES):
        udp.send(bytes(_HEADER_BYTES) + rgb[offset : offset + _PACKET_BYTES])
    return 1000 * (time.perf_counter() - began)


class _WatchedNetwork(Network):
    """The real network, which also says when a frame's last packet has been sent."""

    def __init__(self) -> None:
        super().__init__()
        self.on_frame: Callable[[], None] = lambda: None

    def connect(self, address: str, port: int) -> Any:
        udp = super().connect(address, port)

        def send(packet: bytes) -> None:
            udp.send(packet)
            if packet[0] & _PUSH:
                self.on_frame()

        return SimpleNamespace(send=send, close=udp.close)
