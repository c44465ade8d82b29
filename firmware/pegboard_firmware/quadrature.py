"""Counts a rotary encoder's clicks from its two contacts. The Pi's driver uses this too.

The contacts go through four steps in a cycle, and an encoder clicks at every fourth, second or
single step. Bounce steps forth and back, so it adds nothing if a click counts only at a detent.
Where every step is a detent, only time can tell bounce from turning back: there, the steps of a
contact that has only just moved are put off until the next true one, by when they have cancelled.

The Pico calls `move` from a hard interrupt, so it must not allocate.
"""

BOUNCE_MS = 10

# The place in one clockwise cycle, indexed by 2 * A + B, where 1 is a closed contact.
_PLACES = (0, 3, 1, 2)


class Quadrature:
    def __init__(self, steps_per_click: int, a: bool = False, b: bool = False) -> None:
        self._steps_per_click = steps_per_click
        self._place = _PLACES[2 * a + b]
        self._travel = 0
        self._last_step = 0

    def move(self, a: bool, b: bool, quiet_ms: int) -> int:
        """Takes the contacts' state, and the time since either last changed.

        Gives 1 for a clockwise click, -1 for the other, or 0.
        """
        place = _PLACES[2 * a + b]
        step = (0, 1, 0, -1)[(place - self._place) % 4]
        goes_on = step != 0 and step != -self._last_step
        self._place, self._last_step = place, step or self._last_step
        self._travel += step
        may_be_bounce = self._steps_per_click == 1 and not goes_on and quiet_ms <= BOUNCE_MS
        if may_be_bounce or place % self._steps_per_click:
            return 0
        travel, self._travel = self._travel, 0
        if 2 * abs(travel) < self._steps_per_click:
            return 0
        return 1 if travel > 0 else -1
