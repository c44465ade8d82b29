"""Turns the Pico's reports, each of which gives the whole state, into edges.

Edges are made only from two reports with none missed between them. Anything else is `FoundDown`,
which presses nothing.
"""

from collections.abc import Sequence

from pegboard.play.controls import Control, Down, FoundDown, Input, Turn, Up


class Buttons:
    def __init__(self, controls: Sequence[Control]) -> None:
        self._controls = controls
        self._changes: int | None = None
        self._down = self._clicks = self._latest_ms = 0

    @property
    def any_down(self) -> bool:
        return bool(self._down)

    def report(
        self, changes: int, down: int, clicks: int, changed_ms: int, sent_ms: int
    ) -> list[Input]:
        """Gives what has happened since the last report. The times are the board's."""
        inputs = self._edges(changes, down, changed_ms)
        turned = (clicks - self._clicks + 0x8000) % 0x10000 - 0x8000
        if turned and self._changes is not None:
            inputs.append(Turn(turned, self._monotonic(sent_ms)))
        self._changes, self._down, self._clicks = changes, down, clicks
        return inputs

    def cancel_presses(self) -> list[Input]:
        """Cancels the presses in progress, so that a lost release cannot turn a tap into a hold."""
        return [FoundDown(frozenset(self._controls_in(self._down)))] if self._down else []

    def _edges(self, changes: int, down: int, changed_ms: int) -> list[Input]:
        if self._changes is None or changes != (self._changes + (down != self._down)) % 0x100:
            return [FoundDown(frozenset(self._controls_in(down)))]
        at_ms = self._monotonic(changed_ms)
        released = self._controls_in(self._down & ~down)
        pressed = self._controls_in(down & ~self._down)
        return [*(Up(each, at_ms) for each in released), *(Down(each, at_ms) for each in pressed)]

    def _monotonic(self, at_ms: int) -> int:
        """Keeps the inputs' times from going backwards when the clocks' offset is corrected."""
        self._latest_ms = max(self._latest_ms, at_ms)
        return self._latest_ms

    def _controls_in(self, mask: int) -> list[Control]:
        if not mask:
            return []
        return [control for bit, control in enumerate(self._controls) if mask >> bit & 1]
