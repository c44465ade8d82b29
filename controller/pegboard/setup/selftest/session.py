"""Runs the self-test on a bench. Like the board, it keeps no timer, and is polled."""

from collections import deque
from collections.abc import Callable

from pegboard.devices.base import earliest
from pegboard.devices.evdev.section import EvdevSection
from pegboard.display.canvas import Canvas
from pegboard.display.layouts import Grid
from pegboard.display.light import light
from pegboard.display.panel_map import PanelMap
from pegboard.display.theme import THEMES
from pegboard.faults import FaultCode
from pegboard.setup.selftest.bench import Bench
from pegboard.setup.selftest.buttons import ButtonTest
from pegboard.setup.selftest.dialogue import (
    Dialogue,
    Event,
    Findings,
    Key,
    Pattern,
    Prompter,
    Step,
    TimedOut,
    Typed,
)
from pegboard.setup.selftest.encoder import check_encoder
from pegboard.setup.selftest.holes import HolesTest
from pegboard.setup.selftest.keys import check_keys
from pegboard.setup.selftest.panel import PanelTest
from pegboard.setup.selftest.piezo import check_piezo

_INPUT_CLOSED = "Standard input closed before the test was over. Run it in a terminal."


class Session:
    """One run of the self-test.

    It ends with `findings`, or with the `error` that cut it short.
    """

    def __init__(self, bench: Bench, say: Callable[[str], None]) -> None:
        self.findings: Findings | None = None
        self.error: str | None = None
        self._leds, self._bench, self._say = bench.settings.leds, bench, say
        self._lines: deque[str | None] = deque()
        self._dialogue = _whole_test(bench)
        self._step = next(self._dialogue)
        self._due_ms: int | None = None

    @property
    def is_over(self) -> bool:
        return self.findings is not None or self.error is not None

    def type(self, line: str | None) -> None:
        """Queues a typed line for the next step that reads one. None is the end of the input."""
        self._lines.append(line)

    def deadline(self) -> int | None:
        return earliest(self._due_ms, self._bench.drivers.deadline())

    def poll(self, now_ms: int) -> None:
        drivers = self._bench.drivers
        keys: list[Event] = []
        drivers.hear_keys(lambda name: keys.append(Key(name)))
        inputs = drivers.poll(now_ms)
        faults = [each for each in drivers.faults if each.word is not FaultCode.SOUND_FAILED]
        if faults and not self.is_over:
            self.error = f"{faults[0]} Then run this test again."
        for event in (*keys, *inputs):
            if drivers is self._bench.drivers:
                self._handle(event, now_ms)
        if self._due_ms is not None and now_ms >= self._due_ms:
            self._due_ms = None
            self._handle(TimedOut(), now_ms)
        while self._lines and self._step.reads_lines and not self.is_over:
            if (line := self._lines.popleft()) is None:
                self.error = _INPUT_CLOSED
            else:
                self._handle(Typed(line), now_ms)
        if drivers is not self._bench.drivers:
            self.poll(now_ms)

    def _handle(self, event: Event, now_ms: int) -> None:
        if self.is_over:
            return
        try:
            step = self._dialogue.send(event)
        except StopIteration as end:
            self.findings = end.value
        else:
            if step is not self._step:
                self._begin(step, now_ms)

    def _begin(self, step: Step, now_ms: int) -> None:
        before, self._step = self._step, step
        self._due_ms = None if step.timeout_ms is None else now_ms + step.timeout_ms
        if step.pattern != before.pattern:
            self._show(step.pattern)
        if step.tones:
            self._bench.drivers.play(step.tones)
        if step.prompt and (step.prompt, step.pattern) != (before.prompt, before.pattern):
            self._say(step.prompt)

    def _show(self, pattern: Pattern) -> None:
        """Shows a pattern as a picture one LED high, so that the current limit applies."""
        leds, length = self._leds, self._leds.panel_map.length
        strip = PanelMap(length, 1, tuple(range(length)))
        canvas = Canvas(Grid(length, 1), THEMES[leds.theme], leds.key_style)
        for led, look in pattern.items():
            canvas.put(led, 0, look)
        self._bench.drivers.show(
            light(canvas, leds.brightness, strip, leds.max_milliamps, leds.led_type)
        )


def _whole_test(bench: Bench) -> Dialogue[Findings]:
    settings, findings = bench.settings, Findings()
    if isinstance(settings.buttons, EvdevSection):
        working = yield from check_keys(settings.buttons, bench, findings)
    else:
        working = yield from ButtonTest(bench, findings).run()
        yield from check_encoder(bench, findings)
    prompter = Prompter({each: each.hole + 1 for each in working if each.hole is not None})
    if unsounded := [each for each in bench.drivers.faults if each.word is FaultCode.SOUND_FAILED]:
        findings.faults.append(str(unsounded[0]))
    else:
        yield from check_piezo(settings, prompter, findings)
    display, test = bench.drivers.display_device, HolesTest if settings.leds.rows else PanelTest
    yield from test(settings.leds, prompter, findings).run(display.stray_led if display else None)
    return findings
