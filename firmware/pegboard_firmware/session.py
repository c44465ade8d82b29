"""One host's use of the buttons, LEDs and buzzer, from its HELLO until BYE or another HELLO.

Every report gives the whole state and a count of changes, so a lost one is noticed and made good
by the next. Nothing is queued.
"""

from pegboard_firmware.buzzer import Buzzer
from pegboard_firmware.contacts import Contacts
from pegboard_firmware.leds import Leds
from pegboard_firmware.messages import PAINT, REPORT, SHOW, TIME_MASK, TONES, unpack_tones

# A still picture is sent again at the first heartbeat after this, in case the LEDs have lost it.
_REFRESH_MS = 2500


class Session:
    def __init__(self, contacts: Contacts, leds: Leds, buzzer: Buzzer | None) -> None:
        self._contacts, self._leds, self._buzzer = contacts, leds, buzzer
        self._changes = 0
        self._down, self._clicks = contacts.down, contacts.clicks
        self._ticket, self._intact = 0, True
        self._owes_answer = True
        self._refresh_at = 0

    def take(self, message: bytes, now_ms: int) -> bool:
        """Acts on a message, and says whether it was one that a host sends in a session."""
        if PAINT.unpack(message) is not None:
            # A frame that still waits for the wire must not leave with half of the next on it.
            self._leds.wanted, self._refresh_at = False, now_ms
            self._leds.paint(PAINT.tail(message))
        elif fields := SHOW.unpack(message):
            self._show(now_ms, *fields)
        elif TONES.unpack(message) is None:
            return False
        elif self._buzzer:
            self._buzzer.play(unpack_tones(TONES.tail(message)), now_ms)
        return True

    def poll(self, now_ms: int) -> bytes | None:
        """Gives a report, if one is due. An answer waits until its frame is on the wire."""
        if self._buzzer:
            self._buzzer.poll(now_ms)
        contacts = self._contacts
        contacts.scan()
        down, clicks = contacts.down, contacts.clicks
        answers = self._owes_answer and not self._leds.wanted
        if down == self._down and clicks == self._clicks and not answers:
            return None
        self._changes = (self._changes + (down != self._down)) & 0xFF
        self._down, self._clicks = down, clicks
        self._owes_answer = self._owes_answer and not answers
        ticket = 0 if self._owes_answer else self._ticket
        changed_at, sent_at = contacts.changed_at, max(now_ms, contacts.changed_at)
        times = changed_at & TIME_MASK, sent_at & TIME_MASK
        return REPORT.pack(self._changes, down, clicks, ticket, self._intact, *times)

    def deadlines(self) -> list[int]:
        times = self._contacts.settles_at, self._buzzer.changes_at if self._buzzer else None
        return [at_ms for at_ms in times if at_ms is not None]

    def close(self) -> None:
        self._contacts.close()
        if self._buzzer:
            self._buzzer.close()

    def _show(self, now_ms: int, ticket: int, checksum: int) -> None:
        self._ticket, self._intact = ticket, checksum == self._leds.checksum()
        self._owes_answer = True
        if self._intact and now_ms >= self._refresh_at:
            self._leds.wanted, self._refresh_at = True, now_ms + _REFRESH_MS
