"""The USB cable between the host and the Pico, and all that can go wrong with it."""

from collections.abc import Callable

from pegboard.devices.base import Wake
from pegboard.devices.pico.finding import AUTO
from pegboard.devices.pico.port import MAX_UNREAD

Noise = Callable[[bytes], bytes]

_TX_FIFO_BYTES = 256


class Cable:
    """The USB cable between the host and the Pico.

    `noise_down` may change each write to the Pico, and `noise_up` each of the Pico's.
    """

    def __init__(self, deliver: Callable[[bytes], None]) -> None:
        self.noise_down: Noise = bytes
        self.noise_up: Noise = bytes
        self._deliver = deliver
        self._number: int | None = 0
        self._ports: list[SimulatedPort] = []
        self._kept = b""

    @property
    def device(self) -> str | None:
        return None if self._number is None else f"/dev/ttyACM{self._number}"

    def open(self, name: str, wake: Wake) -> "SimulatedPort":
        """Opens the Pico's port.

        Has the signature of `Hardware.open_serial`. Any name but another ttyACM will do.
        """
        port = SimulatedPort(self, wake, self._number)
        is_other = name.casefold() != AUTO and "ttyACM" in name and name != self.device
        if self.device is None or is_other:
            port.snap("no Pico with MicroPython is on USB")
        elif self._live_port():
            port.snap(f"{self.device} is in use by another program")
        else:
            self._ports.append(port)
            # MicroPython sends what it has kept just after the port's input was discarded.
            kept, self._kept = self._kept, b""
            port.arrive(kept)
        return port

    def release(self, port: "SimulatedPort") -> None:
        self._ports = [held for held in self._ports if held is not port]

    def pull_out(self) -> None:
        if port := self._live_port():
            port.snap("device disconnected")
        self._number = None

    def push_in(self) -> None:
        """The Pico gets a new name while a port of its old one is still open."""
        if self._number is None:
            held = {port.number for port in self._ports}
            self._number = min(set(range(len(held) + 1)) - held)

    def to_pico(self, data: bytes) -> None:
        self._deliver(self.noise_down(data))

    def to_host(self, data: bytes) -> None:
        data = self.noise_up(data)
        if port := self._live_port():
            port.arrive(data)
        else:
            self._kept = (self._kept + data)[-_TX_FIFO_BYTES:]

    def _live_port(self) -> "SimulatedPort | None":
        return next((port for port in self._ports if port.error is None), None)


class SimulatedPort:
    def __init__(self, cable: Cable, wake: Wake, number: int | None) -> None:
        self.number = number
        self.error: str | None = None
        self._cable, self._wake = cable, wake
        self._unread = b""

    def read(self) -> bytes:
        if self.error:
            raise OSError(self.error)
        data, self._unread = self._unread, b""
        return data

    def write(self, data: bytes) -> None:
        if self.error is None:
            self._cable.to_pico(data)

    def close(self, linger: bool = False) -> None:
        self.error = "the port is closed"
        self._cable.release(self)

    def arrive(self, data: bytes) -> None:
        if data:
            self._unread = (self._unread + data)[-MAX_UNREAD:]
            self._wake()

    def snap(self, error: str) -> None:
        self.error = error
        self._wake()
