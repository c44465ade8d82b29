"""The simulated buttons' and encoder's contacts, which bounce at every change."""

from collections import deque
from collections.abc import Callable
from random import Random

from pegboard.devices.base import Clock
from pegboard.devices.switches import SwitchesSection
from pegboard.errors import InputError
from pegboard.play.controls import Control

BOUNCE_MS = 10
ENCODER_STEP_MS = 5

Wire = Callable[[int, bool, int], None]
"""Is told a pin, whether its switch is closed, and when that happened."""


class Switches:
    def __init__(self, buttons: SwitchesSection, wire: Wire, clock: Clock, random: Random) -> None:
        self.pins = buttons.pins
        self._encoder = buttons.encoder
        self._steps_per_click = buttons.steps_per_click
        self._wire = wire
        self._clock = clock
        self._random = random
        self._down: set[Control] = set()
        self._shaft = 0
        self._coming: dict[int, deque[tuple[int, bool]]] = {}

    def move(self, control: Control, down: bool) -> None:
        """The first edge comes at once, and the bounce as time passes."""
        if control not in self.pins:
            raise InputError(f"this build has no {control} button. Add its pin to the settings.")
        if down == (control in self._down):
            return
        self._down ^= {control}
        now_ms, pin = self._clock(), self.pins[control]
        self._coming.pop(pin, None)
        self._schedule(pin, down, now_ms, BOUNCE_MS)
        self.poll(now_ms)

    def turn(self, clicks: int) -> None:
        """The shaft turns as time passes, after any turn that is still under way."""
        if self._encoder is None:
            raise InputError("this build has no encoder. Set buttons.encoder in the settings.")
        under_way = [self._coming[pin][-1][0] for pin in self._encoder if pin in self._coming]
        at_ms = max([self._clock(), *under_way])
        for _ in range(abs(clicks) * self._steps_per_click):
            at_ms += ENCODER_STEP_MS
            before = _contacts(self._shaft)
            self._shaft += 1 if clicks > 0 else -1
            for pin, was, closed in zip(self._encoder, before, _contacts(self._shaft), strict=True):
                if closed != was:
                    self._schedule(pin, closed, at_ms, ENCODER_STEP_MS - 1)

    def deadline(self) -> int | None:
        return min((edges[0][0] for edges in self._coming.values()), default=None)

    def poll(self, now_ms: int) -> None:
        while self._coming and (due := self.deadline()) is not None and due <= now_ms:
            pin = next(pin for pin, edges in self._coming.items() if edges[0][0] == due)
            _, closed = self._coming[pin].popleft()
            if not self._coming[pin]:
                del self._coming[pin]
            self._wire(pin, closed, due)

    def _schedule(self, pin: int, closed: bool, at_ms: int, bounce_ms: int) -> None:
        rebounds = self._random.randint(0, min(3, bounce_ms // 2))
        delays = [0, *sorted(self._random.sample(range(1, bounce_ms + 1), 2 * rebounds))]
        edges = ((at_ms + delay, closed != bool(nth % 2)) for nth, delay in enumerate(delays))
        self._coming.setdefault(pin, deque()).extend(edges)


def _contacts(shaft: int) -> tuple[bool, bool]:
    """Whether A and B are closed. Clockwise, A closes first."""
    return shaft % 4 in (1, 2), shaft % 4 in (2, 3)
