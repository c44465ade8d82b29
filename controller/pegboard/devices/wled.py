"""The `wled` device: a WLED controller on the network, which takes frames by DDP.

Frames leave on the board's thread, through a socket that never blocks. Whatever can wait, which is
a name's look-up and the controller's web page, is a job for a thread of its own.
"""

import json
import re
import socket
import struct
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from ipaddress import IPv4Address, IPv6Address, ip_address
from itertools import cycle
from typing import Any, ClassVar, NamedTuple, Self

from pydantic.dataclasses import dataclass

from pegboard.devices.base import RETRY_MS, Clock, Device, Driver, Wake, earliest
from pegboard.devices.checks import Check, Finding, Inspection, fault, ok, warning
from pegboard.devices.hardware import Hardware
from pegboard.devices.needs import Needs
from pegboard.devices.sections import NO_EXTRA_KEYS, LedsSection, Milliamps, Text
from pegboard.display.limiter import LedType
from pegboard.errors import Failure
from pegboard.faults import Fault, FaultCode
from pegboard.threads import TakesJobs, Worker

DDP_PORT, _WEB_PORT = 4048, 80
# WLED goes back to its own effect after 2,500 ms, so two repeats in a row may be lost.
REPEAT_MS = 750
ASK_EVERY_MS = 5000

_HEADER = struct.Struct(">BBBBIH")
_VERSION_1, _PUSH, _RGB_8_BITS, _THE_DISPLAY = 0x40, 0x01, 0x0B, 1
_PACKET_BYTES = 1440
_ANSWER_SECONDS, _MAX_ANSWER_BYTES = 3, 65_536
# One lost question is usual on Wi-Fi.
_MISSES_FOR_A_FAULT = 2
# A send's error is the network's answer to an earlier packet, so only some sends meet one.
_SEND_ERROR_LASTS_MS = 3 * REPEAT_MS
_USUAL_BRIGHTNESS = 128
_HOST_AND_PORT = re.compile(r"(?:\[([^\]]+)\]|([\w-]{1,63}(?:\.[\w-]{1,63})*\.?))(?::(\d{1,5}))?")


class Endpoint(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, typed: str) -> Self:
        found = _HOST_AND_PORT.fullmatch(f"[{typed}]" if _as_address(typed) else typed)
        port = int(found[3] or DDP_PORT) if found else 0
        if not found or not 0 < port < 1 << 16 or (found[1] and not _as_address(found[1])):
            raise ValueError(
                "leds.host must be a name or an address, with an optional port and no http://, "
                'as in "wled.local" or "192.168.1.50:4048"'
            )
        return cls(found[1] or found[2], port)

    @property
    def web_port(self) -> int:
        """WLED's own ports are fixed, so another is a forwarded one, and stands for both."""
        return _WEB_PORT if self.port == DDP_PORT else self.port


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class WledSection(LedsSection):
    # At its usual brightness WLED halves each value, and rounds down.
    led_type = LedType(least_lit=2)

    host: Text = ""
    max_milliamps: Milliamps = 0

    def __post_init__(self) -> None:
        if not self.host:
            raise ValueError('the wled driver needs leds.host, as in host = "wled.local"')
        if _reaches_many(host := self.endpoint.host):
            raise ValueError(f"leds.host: {_refusal(host)}")
        if not self.max_milliamps:
            # WLED guards its own supply, so a large matrix needs no setting here.
            limit = max(LedsSection.max_milliamps, 2 * self.width * self.height)
            object.__setattr__(self, "max_milliamps", limit)

    @property
    def endpoint(self) -> Endpoint:
        return Endpoint.parse(self.host)


class Network:
    """All that the device does on the network. Each method raises `OSError`."""

    def __init__(self) -> None:
        self.jobs: TakesJobs = Worker("wled")

    def look_up(self, name: str) -> list[str]:
        try:
            found = socket.getaddrinfo(name, None, type=socket.SOCK_DGRAM)
        except UnicodeError:
            raise OSError("it is no valid name") from None
        return [str(address[0]) for *_, address in found]

    def connect(self, address: str, port: int) -> socket.socket:
        """Opens a UDP socket, which the system lets send to no broadcast address."""
        udp = socket.socket(
            socket.AF_INET6 if ":" in address else socket.AF_INET, socket.SOCK_DGRAM
        )
        try:
            udp.setblocking(False)
            udp.connect((address, port))
        except OSError:
            udp.close()
            raise
        return udp

    def get(self, address: str, port: int, path: str) -> bytes:
        from http.client import HTTPConnection, HTTPException

        with closing(HTTPConnection(address, port, timeout=_ANSWER_SECONDS)) as connection:
            try:
                connection.request("GET", path)
                return connection.getresponse().read(_MAX_ANSWER_BYTES)
            except HTTPException:
                raise OSError("its answer is garbled") from None


class Wled(Device):
    name = "wled"
    leds_section = WledSection
    known_as = ("ddp",)
    examples: ClassVar[dict[str, str]] = {
        "leds": '# host = "wled.local"       # wled: its name or address, with an optional :port'
    }

    @property
    def needs(self) -> Needs:
        is_mdns = self.roles.leds.endpoint.host.rstrip(".").casefold().endswith(".local")
        return Needs(packages=("libnss-mdns",) * is_mdns)

    @property
    def checks(self) -> Sequence[Check]:
        return [Check("WLED", partial(_check_controller, self.roles.leds))]

    def open(self, hardware: Hardware, wake: Wake) -> Driver:
        return WledDriver(self.roles.leds, hardware.host.use(Network)(), hardware.clock, wake)


class WledDriver(Driver):
    """Sends frames to the last known address, whether or not the controller answers there."""

    def __init__(self, leds: WledSection, network: Network, clock: Clock, wake: Wake) -> None:
        self._endpoint, self._network, self._clock = leds.endpoint, network, clock
        self._watch = _Watch(leds.endpoint, network, wake)
        self._socket: socket.socket | None = None
        self._connected_to: str | None = None
        self._rgb = bytearray(3 * leds.panel_map.length)
        self._sequence = cycle(range(1, 16))
        self._due_ms = 0
        self._send_error, self._send_error_until_ms = "", 0
        self._send()

    @property
    def faults(self) -> tuple[Fault, ...]:
        problem = self._send_error or self._watch.problem
        return (Fault(FaultCode.LEDS_FAILED, problem),) if problem else ()

    @property
    def is_starting(self) -> bool:
        return self._connected_to is None and not self.faults

    def show(self, leds: Sequence[int]) -> None:
        self._rgb = bytearray(struct.pack(f">{len(leds)}I", *leds))
        del self._rgb[::4]
        self._send()

    def poll(self, now_ms: int) -> None:
        self._watch.poll(now_ms, is_in_doubt=bool(self._send_error))
        if self._watch.address != self._connected_to:
            self._disconnect()
            self._send()
        elif now_ms >= self._due_ms:
            self._send()

    def deadline(self) -> int | None:
        return earliest(self._due_ms, self._watch.deadline())

    def close(self) -> None:
        self._rgb = bytearray(len(self._rgb))
        self._send()
        self._disconnect()

    def _send(self) -> None:
        now_ms = self._clock()
        self._due_ms, self._connected_to = now_ms + REPEAT_MS, self._watch.address
        if now_ms >= self._send_error_until_ms:
            self._send_error = ""
        if self._connected_to is None:
            return
        try:
            self._socket = self._socket or _connect(
                self._network, self._connected_to, self._endpoint
            )
            for packet in self._packets():
                self._socket.send(packet)
        except (OSError, Failure) as error:
            # A new socket finds its route anew, as the machine's own address may have changed.
            self._disconnect()
            self._send_error = f"frames do not reach WLED at {self._endpoint.host}: {_why(error)}"
            self._send_error_until_ms = now_ms + _SEND_ERROR_LASTS_MS

    def _packets(self) -> Iterator[bytes]:
        for offset in range(0, len(self._rgb), _PACKET_BYTES):
            part = self._rgb[offset : offset + _PACKET_BYTES]
            flags = _VERSION_1 | (_PUSH if offset + len(part) == len(self._rgb) else 0)
            number = next(self._sequence)
            yield _HEADER.pack(flags, number, _RGB_8_BITS, _THE_DISPLAY, offset, len(part)) + part

    def _disconnect(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None


class _Watch:
    """Finds the controller's `address`, and asks its web page whether it is still there.

    DDP itself has no answers. While there is trouble the name is looked up before each question,
    since the controller may have been given another address.
    """

    def __init__(self, endpoint: Endpoint, network: Network, wake: Wake) -> None:
        self.address = endpoint.host if _as_address(endpoint.host) else None
        self.problem = ""
        self._endpoint, self._network, self._wake = endpoint, network, wake
        self._job: tuple[Future[Any], Callable[[Future[Any]], None]] | None = None
        self._due_ms = self._misses = 0
        self._has_page = False

    def poll(self, now_ms: int, is_in_doubt: bool) -> None:
        if self._job is None and now_ms >= self._due_ms:
            if self.address is None or self._misses or is_in_doubt:
                self._start(partial(_address_of, self._network, self._endpoint), self._take_address)
            else:
                self._ask(self.address)
        if self._job and self._job[0].done():
            (future, take), self._job = self._job, None
            take(future)
            self._due_ms = now_ms + (RETRY_MS if self.problem or self._misses else ASK_EVERY_MS)

    def deadline(self) -> int | None:
        return None if self._job else self._due_ms

    def _start(self, job: Callable[[], Any], take: Callable[[Future[Any]], None]) -> None:
        future = self._network.jobs.submit(job)
        self._job = future, take
        future.add_done_callback(lambda _: self._wake())

    def _ask(self, address: str) -> None:
        question = partial(self._network.get, address, self._endpoint.web_port, "/json/info")
        self._start(question, self._take_answer)

    def _take_address(self, found: Future[str]) -> None:
        if (error := found.exception()) is None:
            self.problem = self.problem if self.address else ""
            self.address = found.result()
        elif self.address is None or isinstance(error, _ReachesMany):
            self.address, self.problem = None, str(error)
        if self.address:
            self._ask(self.address)

    def _take_answer(self, answer: Future[bytes]) -> None:
        error = answer.exception()
        self._has_page |= error is None
        # A receiver that has never had a page shows that it is there by refusing.
        if error is None or (isinstance(error, ConnectionRefusedError) and not self._has_page):
            self._misses, self.problem = 0, ""
            return
        self._misses += 1
        if self._misses >= _MISSES_FOR_A_FAULT:
            self.problem = f"WLED at {self._endpoint.host} does not answer"


class _ReachesMany(Failure):
    """An address at which others than the controller could read a code that is being hidden."""


def _as_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _reaches_many(host: str) -> bool:
    """Whether this is a multicast address or, as on most home networks, a broadcast one."""
    if (address := _as_address(host)) is None:
        return False
    ends_in_255 = address.version == 4 and address.packed[-1] == 0xFF
    return address.is_multicast or address.is_unspecified or ends_in_255


def _refusal(address: str) -> str:
    return (
        f"{address} is a broadcast or multicast address, and a frame can hold a hidden code; "
        "give the controller's own address"
    )


def _address_of(network: Network, endpoint: Endpoint) -> str:
    """Looks the host up, and prefers IPv4, which every WLED has. Raises `Failure`."""
    try:
        addresses = network.look_up(endpoint.host)
    except OSError as error:
        raise Failure(f"the name {endpoint.host} does not resolve: {_why(error)}") from None
    if refused := next(filter(_reaches_many, addresses), None):
        raise _ReachesMany(_refusal(refused))
    return min(addresses, key=lambda address: ":" in address)


def _connect(network: Network, address: str, endpoint: Endpoint) -> socket.socket:
    try:
        return network.connect(address, endpoint.port)
    except PermissionError:
        # Only the system knows the broadcast address of a subnet of another size.
        raise _ReachesMany(_refusal(address)) from None


def _why(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _check_controller(leds: WledSection, ctx: Inspection) -> Iterator[Finding]:
    network, endpoint = ctx.machine.use(Network)(), leds.endpoint
    fix = f"Switch it on, and check leds.host in {ctx.settings_file} against the WLED app."
    try:
        address = _address_of(network, endpoint)
        _connect(network, address, endpoint).close()
        info, state = (
            network.get(address, endpoint.web_port, f"/json/{page}") for page in ("info", "state")
        )
    except Failure as failure:
        yield fault(f"leds.host: {failure}.", fix)
        return
    except OSError as error:
        yield fault(
            f"{endpoint.host} does not answer on port {endpoint.web_port}: {_why(error)}.", fix
        )
        return
    if (count := _number(info, "leds", "count")) is None:
        yield fault(f"{endpoint.host} answers, but not as WLED does.", fix)
        return
    width, height = (_number(info, "leds", "matrix", side) for side in "wh")
    yield _compare_size(leds, count, (width, height) if width and height else None)
    if _number(state, "lor"):
        yield fault("Its live override discards the frames.", "End the override on WLED's page.")
    if (_number(state, "bri") or _USUAL_BRIGHTNESS) < _USUAL_BRIGHTNESS:
        yield warning("Below half brightness WLED puts the empty holes out. Turn it up there.")


def _compare_size(leds: WledSection, count: int, matrix: tuple[int, int] | None) -> Finding:
    length = leds.panel_map.length
    if matrix and leds.map is None:
        width, height = matrix
        if matrix != (leds.width, leds.height):
            return fault(
                f"WLED has a {width}x{height} matrix, and the settings a "
                f"{leds.width}x{leds.height} one.",
                f"Set leds.width = {width} and leds.height = {height}, or correct WLED's 2D "
                "Configuration.",
            )
        if leds.snake:
            return warning(
                "WLED follows the wiring by its own 2D map, so leds.snake may garble it."
            )
        return ok(f"It answers, with a {width}x{height} matrix.")
    if count < length or (count > length and leds.map is None):
        return fault(
            f"WLED has {count:,} LEDs, and the settings {length:,}.",
            "Set the length in WLED's LED Preferences, or leds.width and leds.height.",
        )
    return ok(f"It answers, with {count:,} LEDs. pegboard selftest checks their order.")


def _number(answer: bytes, *keys: str) -> int | None:
    """The whole number under these keys of a JSON answer, if there is one."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        value = json.loads(answer)
        for key in keys:
            value = value[key]
        return value if isinstance(value, int) else None
    return None
