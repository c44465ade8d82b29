"""Takes the bounce out of one button's edges, and gives each change the time of its own edge.

An edge that follows a quiet spell counts at once, so a press costs no delay. Edges that follow
closely are bounce. Once they stop, the pin is read again, so no change is ever missed. All of this
goes by the edges' timestamps, and not by when they are heard.
"""

from math import inf
from typing import NamedTuple

# Contacts bounce for up to 10 ms, and a 30 ms tap leaves 20 ms of quiet after that.
SETTLE_MS = 12
# Short of that by more than a clock's rounding, so an edge after the new reading is never bounce.
QUIET_MS = 10.5
# How long edges may be on their way. Well short of a hold, in case they never come.
GRACE_MS = 250


class Change(NamedTuple):
    down: bool
    at_ms: int


class Debouncer:
    """Give `edge` every edge in order, and `settle` the pin's level at `reread_at`."""

    def __init__(self, down: bool) -> None:
        self.down = down
        self.reread_at: int | None = None
        self._last_edge_ms = -inf
        self._unsettled_level: bool | None = None
        self._waited = False

    def edge(self, down: bool, at_ms: float) -> list[Change]:
        changes = []
        follows_quiet = at_ms - self._last_edge_ms > QUIET_MS
        if follows_quiet and self._unsettled_level is not None:
            changes += self._accept(self._unsettled_level)
        self._last_edge_ms, self.reread_at, self._waited = at_ms, int(at_ms) + SETTLE_MS, False
        # Bounce that is heard of only after the pin was read again is older than that reading.
        if follows_quiet or self._unsettled_level is not None:
            self._unsettled_level = down
        return changes + self._accept(down) if follows_quiet else changes

    def settle(self, down: bool, now_ms: int) -> list[Change]:
        """A change that no edge has told of waits for those edges, or it would count twice."""
        if down not in (self.down, self._unsettled_level) and not self._waited:
            self.reread_at, self._waited = now_ms + GRACE_MS, True
            return []
        self._unsettled_level = self.reread_at = None
        return self._accept(down)

    def _accept(self, down: bool) -> list[Change]:
        changed, self.down = down != self.down, down
        return [Change(down, int(self._last_edge_ms))] if changed else []
