"""The host's side of one connection, without I/O: bytes and the time in, bytes and inputs out.

The host asks one thing at a time: HELLO until the Pico reports, and SHOW from then on. A SHOW with
nothing painted is the heartbeat. Whatever cannot be fixed by asking again raises `LinkError`.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pegboard.devices.pico.buttons import Buttons
from pegboard.devices.pico.canvas import Canvas
from pegboard.devices.pico.pico_clock import PicoClock, elapsed_ms
from pegboard.devices.pico.port import MAX_UNREAD
from pegboard.faults import Fault, FaultCode
from pegboard.play.controls import Control, Down, Input
from pegboard_firmware.lines import Reader, encode
from pegboard_firmware.messages import GREETING, HELLO, REPORT, SHOW, VERSION, Wiring

COUNTERS = ("link_connections", "link_damaged_lines", "link_timeouts", "link_refused_frames")
HEARTBEAT_MS = 1000
ANSWER_MS = 250
MAX_TIMEOUTS = 8
MAX_REFUSALS = 20

# Used while a button is down, so that a lost release is noticed before it looks like a hold.
_FAST_HEARTBEAT_MS = 100
_REPAIR_MS = 20
# An emulated Pico takes in 50 kB/s. No real one has been measured, so a frame is allowed 8.
_BYTES_PER_MS = 8
_PROMPT, _SOFT_RESET, _LEAVE_RAW_REPL = b">>> ", b"\r\x04", b"\r\x02"
# A Pico that has just started is silent for about this many greetings.
_PLAIN_HELLOS = 2


class _Report(NamedTuple):
    changes: int
    down: int
    clicks: int
    ticket: int
    intact: int
    changed_at: int
    sent_at: int


class LinkError(Exception):
    def __init__(self, word: FaultCode, detail: str = "") -> None:
        self.fault = Fault(word, detail)


class Link:
    """Exchanges messages with the Pico.

    `hold_ms` is the longest that a press can last and still be a tap.
    """

    def __init__(
        self,
        wiring: Wiring,
        controls: Sequence[Control],
        hold_ms: int,
        counters: Counter[str],
        now_ms: int,
    ) -> None:
        self.is_up = False
        self.deadline = now_ms
        self.refusals = 0
        self._wiring, self._hold_ms, self._counters = wiring, hold_ms, counters
        self._reader = Reader()
        self._buttons = Buttons(controls)
        self._canvas = Canvas(wiring.leds, wiring.channels)
        self._pico_clock = PicoClock()
        self._token: int | None = None
        self._greeted = self._at_prompt = self._awaiting = False
        self._ticket = self._timeouts = 0
        self._fast_heartbeat_until = self._asked_at = now_ms

    def receive(self, data: bytes, now_ms: int) -> list[Input]:
        """Takes bytes from the Pico. `now_ms` must have been read after they were."""
        damaged_before = self._reader.damaged
        inputs = [
            each for message in self._reader.feed(data) for each in self._handle(message, now_ms)
        ]
        if not self._greeted:
            self._at_prompt |= _PROMPT in data or _PROMPT in self._reader.unfinished
        elif damaged := self._reader.damaged - damaged_before:
            self._counters["link_damaged_lines"] += damaged
            self._ask_by(now_ms + _REPAIR_MS)
        # A backlog like this may have filled the buffers, and the Pico then drops its reports.
        return inputs + self._buttons.cancel_presses() if len(data) > MAX_UNREAD // 2 else inputs

    def expire(self, now_ms: int) -> list[Input]:
        """Stops waiting for an answer that is overdue."""
        if not self._awaiting or now_ms < self.deadline:
            return []
        self._awaiting = False
        self._timeouts += 1
        self._counters["link_timeouts"] += 1
        if self._timeouts < MAX_TIMEOUTS:
            return self._buttons.cancel_presses()
        if self._at_prompt and not self._greeted:
            raise LinkError(FaultCode.LINK_VERSION, "only MicroPython answers")
        raise LinkError(FaultCode.LINK_LOST)

    def send(self, strip: tuple[int, ...], now_ms: int) -> list[bytes]:
        """The lines that are due. Pictures that come while one is under way are skipped."""
        has_new_frame = self.is_up and not self.refusals and not self._canvas.holds(strip)
        if self._awaiting or not (has_new_frame or now_ms >= self.deadline):
            return []
        lines = self._frame(strip) if self.is_up else self._hello(now_ms)
        self._awaiting, self._asked_at = True, now_ms
        self.deadline = now_ms + ANSWER_MS + sum(map(len, lines)) // _BYTES_PER_MS
        return lines

    def _hello(self, now_ms: int) -> list[bytes]:
        # The token distinguishes the answer from stale output that the Pico has buffered.
        self._token, self._greeted = now_ms % 0xFFFF_FFFF + 1, False
        return [
            self._repl_escape() + encode(HELLO.pack(VERSION, self._token) + self._wiring.pack())
        ]

    def _repl_escape(self) -> bytes:
        """Keystrokes that leave MicroPython's REPL and start the firmware, which ignores them."""
        # The usual prompt answers a carriage return. The raw one, for programs, answers nothing.
        keys = b"\r" if self._timeouts < _PLAIN_HELLOS else _LEAVE_RAW_REPL
        return keys + _SOFT_RESET if self._at_prompt else keys

    def _frame(self, strip: tuple[int, ...]) -> list[bytes]:
        self._ticket = self._ticket % 0xFF + 1
        messages = [*self._canvas.paint(strip), SHOW.pack(self._ticket, self._canvas.checksum)]
        return [encode(message) for message in messages]

    def _handle(self, message: bytes, now_ms: int) -> list[Input]:
        if fields := GREETING.unpack(message):
            self._handle_greeting(*fields)
        elif self._greeted and (fields := REPORT.unpack(message)):
            return self._handle_report(_Report(*fields), now_ms)
        return []

    def _handle_greeting(self, version: int, token: int) -> None:
        if token == self._token and version != VERSION:
            raise LinkError(FaultCode.LINK_VERSION, f"protocol {version}, not {VERSION}")
        if token == self._token:
            self._greeted = True
        elif self.is_up:
            raise LinkError(FaultCode.LINK_LOST, "it has restarted")

    def _handle_report(self, report: _Report, now_ms: int) -> list[Input]:
        answers = self._awaiting and report.ticket == self._ticket
        sent_ms = self._pico_clock.note_report(
            report.sent_at, now_ms, self._asked_at if answers else None
        )
        changed_ms = sent_ms - elapsed_ms(report.changed_at, report.sent_at)
        inputs = self._buttons.report(
            report.changes, report.down, report.clicks, changed_ms, sent_ms
        )
        if any(isinstance(each, Down) for each in inputs):
            self._fast_heartbeat_until = now_ms + self._hold_ms
        if not self.is_up:
            self._mark_up(now_ms)
        elif answers:
            self._handle_answer(bool(report.intact), now_ms)
        if self._buttons.any_down and now_ms < self._fast_heartbeat_until:
            self._ask_by(now_ms + _FAST_HEARTBEAT_MS)
        return inputs

    def _mark_up(self, now_ms: int) -> None:
        self._counters["link_connections"] += 1
        self.is_up, self._awaiting, self._timeouts, self.deadline = True, False, 0, now_ms

    def _handle_answer(self, intact: bool, now_ms: int) -> None:
        self._awaiting, self._timeouts = False, 0
        self.refusals = 0 if intact else self.refusals + 1
        self.deadline = now_ms + (HEARTBEAT_MS if intact else _REPAIR_MS)
        if not intact:
            self._counters["link_refused_frames"] += 1
            self._canvas.invalidate()

    def _ask_by(self, at_ms: int) -> None:
        if not self._awaiting:
            self.deadline = min(self.deadline, at_ms)
