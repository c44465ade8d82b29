"""The whole firmware, stepped by `receive` and `poll`. Its modules and port are arguments."""

from pegboard_firmware.buzzer import Buzzer
from pegboard_firmware.clock import Clock
from pegboard_firmware.contacts import Contacts
from pegboard_firmware.leds import Leds
from pegboard_firmware.lines import Reader, encode
from pegboard_firmware.messages import (
    BYE,
    GREETING,
    HELLO,
    NO_TOKEN,
    SHOW,
    VERSION,
    Wiring,
    pack_run,
    unpack_wiring,
)
from pegboard_firmware.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SILENCE_MS = 3000
WATCHDOG_MS = 5000
BEAT_MS = 500

_SIGN_STEPS = 4
# Grey looks the same in every colour order, and this much draws under 2 mA a channel.
_SIGN_LEVEL = b"\x18"


class Firmware:
    def __init__(self, machine: "Any", rp2: "Any", time: "Any", usb: "Any") -> None:
        self._machine, self._time, self._usb = machine, time, usb
        self._clock = Clock(time)
        self._reader = Reader()
        self._leds = Leds(machine, rp2, time)
        self._lamp = _find_lamp(machine)
        self._watchdog: Any = None
        self._session: Session | None = None
        self._is_waiting = True
        self._polled_at = self._heard_at = self._next_beat_at = 0

    def receive(self, data: bytes) -> None:
        if data:
            for message in self._reader.feed(data):
                self._take(message)

    def poll(self) -> None:
        now_ms = self._polled_at = self._clock.now_ms()
        if now_ms - self._heard_at >= SILENCE_MS:
            self._is_waiting = True
        if self._is_waiting and now_ms >= self._next_beat_at:
            self._show_waiting(now_ms // BEAT_MS)
        self._leds.poll()
        # The buttons are reported through a silence too, for a host that has only stalled.
        if self._session and (report := self._session.poll(now_ms)):
            self._say(report)
        if self._watchdog:
            self._watchdog.feed()

    def idle_ms(self) -> int:
        """How long after the last poll another has work, unless a pin moves or a byte arrives."""
        if self._leds.wanted:
            return 1
        deadlines = self._session.deadlines() if self._session else []
        deadlines.append(self._next_beat_at if self._is_waiting else self._heard_at + SILENCE_MS)
        return max(1, min(deadlines) - self._polled_at)

    def end_session(self) -> None:
        """Stops the encoder's interrupts and the buzzer, which would outlive the firmware."""
        if self._session:
            self._session.close()
        self._session, self._is_waiting = None, True

    def _take(self, message: bytes) -> None:
        if self._session and self._session.take(message, self._clock.now_ms()):
            self._note_host()
        elif fields := HELLO.unpack(message):
            version, token = fields
            self._say(GREETING.pack(VERSION, token))
            if version == VERSION and (wiring := unpack_wiring(HELLO.tail(message))):
                self._start_session(wiring)
        elif BYE.unpack(message) is not None and self._session:
            self._leds.clear()
            self._leds.wanted = True
            self.end_session()
        elif SHOW.unpack(message):
            self._say(GREETING.pack(VERSION, NO_TOKEN))

    def _start_session(self, wiring: Wiring) -> None:
        self.end_session()
        self._leds.attach(wiring.led_pin, wiring.leds, wiring.channels)
        contacts = Contacts(self._machine, self._time, self._clock, wiring)
        buzzer = None if wiring.buzzer_pin is None else Buzzer(self._machine, wiring.buzzer_pin)
        self._session = Session(contacts, self._leds, buzzer)
        self._note_host()
        # The watchdog cannot be stopped, so it starts only once a host has connected.
        self._watchdog = self._watchdog or self._machine.WDT(timeout=WATCHDOG_MS)

    def _note_host(self) -> None:
        self._heard_at, self._is_waiting = self._clock.now_ms(), False
        self._lamp(True)

    def _show_waiting(self, beat: int) -> None:
        """Blinks the lamp. A silent host's picture may show a secret, so a dot replaces it."""
        self._next_beat_at = (beat + 1) * BEAT_MS
        self._lamp(beat % 2)
        if self._session:
            self._leds.clear()
            channels = self._leds.channels
            self._leds.paint(pack_run(beat % _SIGN_STEPS, _SIGN_LEVEL * channels, channels))
            self._leds.wanted = True

    def _say(self, message: bytes) -> None:
        self._usb.write(encode(message))


def _find_lamp(machine: "Any") -> "Any":
    """Gives a function that sets the Pico's own LED, which some other RP2040 boards lack."""
    try:
        return machine.Pin("LED", machine.Pin.OUT).value
    except ValueError:
        return bool
