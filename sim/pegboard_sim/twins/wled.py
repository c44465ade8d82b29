"""A WLED controller with its usual settings, and the network that leads to it."""

import errno
import json
import os
import socket
from collections.abc import Callable
from ipaddress import ip_address

from pegboard.devices.base import Clock, Roles
from pegboard.devices.wled import Network
from pegboard_sim.clock import InlineJobs
from pegboard_sim.twins.base import Bench, Twin

_TIMEOUT_MS = 2500
_HEADER_BYTES, _MOST_DATA_BYTES = 10, 1440
_PUSH, _QUERY_OR_REPLY, _TIMECODE = 0x01, 0x06, 0x10
_NOT_FOR_DISPLAY = (246, 250, 251)
_OWN_EFFECT = bytes((255, 160, 0))


class Controller:
    """Takes DDP as WLED's e131.cpp does. `show` gets the live data, before any brightness."""

    def __init__(self, count: int, clock: Clock, show: Callable[[bytes], None]) -> None:
        self.count, self.brightness = count, 128
        self.matrix: tuple[int, int] | None = None
        self.overrides_live_data = False
        self.timeouts = 0
        self._clock, self._show = clock, show
        self._pixels = bytearray(_OWN_EFFECT * count)
        self._live_until_ms: int | None = None
        self._has_seen_push = False
        self._last_push_number = 0

    def receive(self, packet: bytes) -> None:
        self.poll()
        if len(packet) < _HEADER_BYTES:
            return
        flags, number, data_type, destination = packet[:4]
        offset, length = int.from_bytes(packet[4:8]), int.from_bytes(packet[8:10])
        data = packet[_HEADER_BYTES + (4 if flags & _TIMECODE else 0) :]
        is_ignored = flags & _QUERY_OR_REPLY or destination in _NOT_FOR_DISPLAY
        if is_ignored or self._is_late(number & 0xF) or not length <= len(data) <= _MOST_DATA_BYTES:
            return
        self._has_seen_push &= self._live_until_ms is not None
        self._live_until_ms = self._clock() + _TIMEOUT_MS
        if self.overrides_live_data:
            return
        self._paint(offset, data[:length], channels=4 if data_type >> 3 & 7 == 3 else 3)
        self._has_seen_push |= bool(flags & _PUSH)
        if flags & _PUSH or not self._has_seen_push:
            self._last_push_number = number & 0xF or self._last_push_number
            self._show(bytes(self._pixels))

    def poll(self) -> None:
        if self._live_until_ms is not None and self._clock() > self._live_until_ms:
            self._live_until_ms = None
            self.timeouts += 1
            self._pixels[:] = _OWN_EFFECT * (len(self._pixels) // 3)
            self._show(bytes(self._pixels))

    def dimmed(self, values: bytes) -> bytes:
        """What the LEDs get, at the controller's own brightness."""
        return values.translate(bytes(value * (self.brightness + 1) >> 8 for value in range(256)))

    def page(self, path: str) -> bytes:
        matrix = {"matrix": dict(zip("wh", self.matrix, strict=True))} if self.matrix else {}
        pages = {
            "/json/info": {"leds": {"count": self.count, **matrix}, "brand": "WLED"},
            "/json/state": {"bri": self.brightness, "lor": int(self.overrides_live_data)},
        }
        return json.dumps(pages.get(path, {"error": 4})).encode()

    def _is_late(self, number: int) -> bool:
        """Whether it is one of the four packets before the last push, which WLED may skip."""
        last = self._last_push_number
        return bool(number and last) and 0 < (last - number) % 15 < 5

    def _paint(self, offset: int, data: bytes, channels: int) -> None:
        rgb = bytearray(data[: len(data) - len(data) % channels])
        if channels == 4:
            del rgb[3::4]
        start = offset // channels * 3
        room = len(self._pixels[start : start + len(rgb)])
        self._pixels[start : start + room] = rgb[:room]


class WledTwin(Twin):
    """Stands in for `Network`. `names` is what resolves, and `jobs` can be held, as a slow one."""

    plays = ("wled",)

    def __init__(self, bench: Bench, roles: Roles) -> None:
        super().__init__(bench, roles)
        leds, self._panel = roles.leds, bench.panel
        host, self.port = leds.endpoint
        self.address = host if _is_address(host) else "192.0.2.50"
        self.names = {host: [self.address]}
        self.subnet_broadcast = "192.0.2.127"
        self.is_on = True
        self.sent_to: set[str] = set()
        self.jobs = InlineJobs()
        self.controller = Controller(leds.panel_map.length, bench.clock, self._light)
        self.controller.matrix = None if leds.map or leds.snake else (leds.width, leds.height)
        dimmed = self.controller.dimmed(bytes(range(256)))
        self._lit = bytes(value if left else 0 for value, left in enumerate(dimmed))
        bench.host.stand_ins[Network] = lambda: self

    def poll(self, now_ms: int) -> None:
        self.controller.poll()

    def look_up(self, name: str) -> list[str]:
        if _is_address(name):
            return [name]
        if name not in self.names:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return self.names[name]

    def connect(self, address: str, port: int) -> "_Socket":
        if address in (self.subnet_broadcast, "255.255.255.255"):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        return _Socket(self, address, port)

    def get(self, address: str, port: int, path: str) -> bytes:
        if not self.is_on or address != self.address:
            raise TimeoutError("timed out")
        return self.controller.page(path)

    def _light(self, values: bytes) -> None:
        """Shows what WLED's brightness would put out as dark, and the rest as it was sent."""
        self._panel.receive(values.translate(self._lit))


class _Socket:
    def __init__(self, twin: WledTwin, address: str, port: int) -> None:
        self._twin, self._address, self._port = twin, address, port
        self._is_open = True

    def send(self, packet: bytes) -> None:
        twin = self._twin
        if not self._is_open:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        twin.sent_to.add(self._address)
        if twin.is_on and (self._address, self._port) == (twin.address, twin.port):
            twin.controller.receive(packet)

    def close(self) -> None:
        self._is_open = False


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
