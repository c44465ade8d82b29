"""Keeps a link to the Pico: opens the port, moves its bytes, and starts again when it breaks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pegboard.devices.base import Driver, Roles, Wake
from pegboard.devices.hardware import Hardware
from pegboard.devices.pico.finding import open_serial
from pegboard.devices.pico.link import COUNTERS, MAX_REFUSALS, Link, LinkError
from pegboard.devices.pico.port import Port
from pegboard.faults import Fault, FaultCode
from pegboard.play.controls import FoundDown, Input
from pegboard.play.gestures import SLOWER_COLOUR_MS
from pegboard.play.sounds import Tone
from pegboard_firmware.lines import encode
from pegboard_firmware.messages import BYE, MAX_TONES, TONES, Wiring, pack_tone

FIRST_RETRY_MS, RETRY_MS = 250, 1000


@dataclass(frozen=True, slots=True)
class _Connection:
    port: Port
    link: Link


class SerialDriver(Driver):
    """Drives a Pico. A missing one is reported in `faults`, as it may be plugged in later."""

    def __init__(self, roles: Roles, hardware: Hardware, wake: Wake) -> None:
        self._hardware, self._wake = hardware, wake
        self._port_name = roles.serial.port
        self._wiring, self._leds = wiring_of(roles), roles.leds
        self._controls = tuple(roles.buttons.pins) if roles.buttons else ()
        self._inputs: list[Input] = []
        self._hold_ms = roles.hold_ms + SLOWER_COLOUR_MS
        self._strip = (0,) * self._wiring.leds
        self._counters = Counter(dict.fromkeys(COUNTERS, 0))
        self._fault: Fault | None = None
        self._connection: _Connection | None = None
        self._retry_at = hardware.clock()

    @property
    def faults(self) -> tuple[Fault, ...]:
        if self._connection and self._connection.link.refusals >= MAX_REFUSALS:
            return (Fault(FaultCode.LEDS_FAILED, "frames reach the Pico damaged"),)
        return (self._fault,) if self._fault else ()

    @property
    def is_starting(self) -> bool:
        return not (self._fault or (self._connection and self._connection.link.is_up))

    @property
    def counters(self) -> Mapping[str, int]:
        return dict(self._counters)

    def poll(self, now_ms: int) -> None:
        if self._connection is None and now_ms >= self._retry_at:
            self._connect(now_ms)
        if self._connection is None:
            return
        try:
            inputs = self._exchange(self._connection, now_ms)
        except LinkError as error:
            inputs = self._drop(self._connection, error.fault, now_ms)
        except OSError as error:
            inputs = self._drop(self._connection, Fault(FaultCode.LINK_LOST, str(error)), now_ms)
        if self._controls:
            self._inputs += inputs

    def take_inputs(self) -> list[Input]:
        inputs, self._inputs = self._inputs, []
        return inputs

    def deadline(self) -> int | None:
        return self._connection.link.deadline if self._connection else self._retry_at

    def show(self, leds: Sequence[int]) -> None:
        self._strip = self._leds.colour_order.to_wire(leds)
        if self._connection and self._connection.link.is_up:
            self._send(self._connection, self._hardware.clock())

    def play(self, tones: Sequence[Tone]) -> None:
        """Sends the tones once, with no retry, since a late sound is useless."""
        if self._connection and self._connection.link.is_up:
            packed = b"".join(pack_tone(*tone) for tone in tones[:MAX_TONES])
            self._connection.port.write(encode(TONES.pack() + packed))

    def close(self) -> None:
        """Sends BYE. It needs no handshake, so it also clears LEDs left on by a killed process."""
        port = self._connection.port if self._connection else self._open_port()
        self._connection = None
        port.write(encode(BYE.pack()))
        port.close(linger=True)

    def _open_port(self) -> Port:
        return self._hardware.host.use(open_serial)(self._port_name, self._wake)

    def _connect(self, now_ms: int) -> None:
        link = Link(self._wiring, self._controls, self._hold_ms, self._counters, now_ms)
        self._connection = _Connection(self._open_port(), link)

    def _exchange(self, connection: _Connection, polled_ms: int) -> list[Input]:
        link, data = connection.link, connection.port.read()
        # The process may have stalled since the poll began, on either side of that read.
        now_ms = self._hardware.clock()
        inputs = link.receive(data, now_ms) + link.expire(polled_ms)
        self._send(connection, now_ms)
        if link.is_up:
            self._fault = None
        return inputs

    def _send(self, connection: _Connection, now_ms: int) -> None:
        for line in connection.link.send(self._strip, now_ms):
            connection.port.write(line)

    def _drop(self, connection: _Connection, fault: Fault, now_ms: int) -> list[Input]:
        # Close at once, so that the Pico gets the same device name when it returns.
        connection.port.close()
        self._connection, self._fault = None, fault
        was_up = connection.link.is_up
        self._retry_at = now_ms + (FIRST_RETRY_MS if was_up else RETRY_MS)
        return [FoundDown()] if was_up else []


def wiring_of(roles: Roles) -> Wiring:
    buttons, leds = roles.buttons, roles.leds
    return Wiring(
        leds.panel_map.length if leds else 0,
        leds.pin if leds else None,
        tuple(buttons.pins.values()) if buttons else (),
        (buttons and buttons.encoder) or (),
        buttons.steps_per_click if buttons else 4,
        roles.buzzer.pin if roles.buzzer else None,
        leds.channels if leds else 3,
        bool(buttons and buttons.is_active_high),
    )
