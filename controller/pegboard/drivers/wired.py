"""The driver for buttons, LEDs and a piezo that are wired to the Pi's own pins.

The LEDs and the piezo may fail at any time, the start included. The fault is then reported, the
part is reopened until it works, and the rest of the board keeps working.
"""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from pegboard.drivers.driver import RETRY_MS, Clock, LeakyFailure, Strip, earliest
from pegboard.drivers.gpio import GpioButtons
from pegboard.drivers.pwm import SquareWave
from pegboard.errors import Failure
from pegboard.faults import Fault, FaultCode
from pegboard.play.controls import Input
from pegboard.play.sounds import Tone

REPEAT_MS = 3000


class Leds:
    """Sends the latest frame every `REPEAT_MS`, to fix a garbled one or a replugged supply."""

    def __init__(self, open_strip: Callable[[], Strip], length: int, clock: Clock) -> None:
        self.fault: Fault | None = None
        self.due_ms = 0
        self._open_strip, self._clock = open_strip, clock
        self._strip: Strip | None = None
        self._latest: Sequence[int] = [0] * length
        self._retry_ms = RETRY_MS
        self._send()

    def show(self, strip: Sequence[int]) -> None:
        """Sends a frame to the LEDs.

        While they fail, frames wait for the next try, since a failing transfer can be slow.
        """
        self._latest = strip
        if self._strip:
            self._send()

    def poll(self, now_ms: int) -> None:
        if now_ms >= self.due_ms:
            self._send()

    def close(self) -> None:
        self._latest = [0] * len(self._latest)
        self._send()
        self._close_strip()

    def _send(self) -> None:
        try:
            self._strip = self._strip or self._open_strip()
            self._strip.write(self._latest)
        except Exception as error:
            self._close_strip()
            self.fault = Fault(FaultCode.LEDS_FAILED, str(error))
            self._retry_ms = 2 * self._retry_ms if isinstance(error, LeakyFailure) else RETRY_MS
            self.due_ms = self._clock() + self._retry_ms
        else:
            self.fault, self._retry_ms = None, RETRY_MS
            self.due_ms = self._clock() + REPEAT_MS

    def _close_strip(self) -> None:
        strip, self._strip = self._strip, None
        if strip:
            with suppress(OSError):
                strip.close()


class Piezo:
    """Plays tones in turn. A late poll shortens the next tone, so delays do not add up."""

    def __init__(self, open_wave: Callable[[], SquareWave], clock: Clock) -> None:
        self.fault: Fault | None = None
        self.due_ms: int | None = None
        self._open_wave, self._clock = open_wave, clock
        self._wave: SquareWave | None = None
        self._tones: deque[tuple[int, int]] = deque()
        self._sound(clock())

    def play(self, tones: Sequence[Tone]) -> None:
        now_ms = ends_ms = self._clock()
        self._tones = deque((ends_ms := ends_ms + tone.ms, tone.hertz) for tone in tones)
        self._sound(now_ms)

    def poll(self, now_ms: int) -> None:
        if self.due_ms is not None and now_ms >= self.due_ms:
            self._sound(now_ms)

    def _sound(self, now_ms: int) -> None:
        while self._tones and self._tones[0][0] <= now_ms:
            self._tones.popleft()
        self.due_ms, hertz = self._tones[0] if self._tones else (None, 0)
        try:
            self._wave = self._wave or self._open_wave()
            self._wave.set(hertz)
        except Failure as failure:
            self._wave, self.due_ms = None, now_ms + RETRY_MS
            self.fault = Fault(FaultCode.SOUND_FAILED, str(failure))
        else:
            self.fault = None


class WiredDriver:
    def __init__(self, name: str, buttons: GpioButtons, leds: Leds, piezo: Piezo | None) -> None:
        self.name = name
        self._buttons, self._leds, self._piezo = buttons, leds, piezo
        self._outputs: tuple[Leds | Piezo, ...] = (leds, piezo) if piezo else (leds,)

    @property
    def faults(self) -> tuple[Fault, ...]:
        return tuple(filter(None, (*(part.fault for part in self._outputs), self._buttons.fault)))

    @property
    def counters(self) -> Mapping[str, int]:
        return {}

    def poll(self, now_ms: int) -> Sequence[Input]:
        for part in self._outputs:
            part.poll(now_ms)
        return self._buttons.poll(now_ms)

    def deadline(self) -> int | None:
        return earliest(self._buttons.deadline(), *(part.due_ms for part in self._outputs))

    def show(self, strip: Sequence[int]) -> None:
        self._leds.show(strip)

    def play(self, tones: Sequence[Tone]) -> None:
        if self._piezo:
            self._piezo.play(tones)

    def close(self) -> None:
        self.play(())
        self._leds.close()
        self._buttons.close()
