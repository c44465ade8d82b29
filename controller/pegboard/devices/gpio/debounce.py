"""Debounces one button, and gives each change the timestamp of the edge that caused it.

An edge after a quiet period counts at once, so a press is not delayed. Edges that follow it
closely are bounce. When they stop, the pin is read again, so no change is missed. Timing uses the
edges' timestamps, not the time when they are delivered.
"""

from math import inf

# Contacts bounce for up to 10 ms, and a 30 ms tap leaves 20 ms of quiet after that.
SETTLE_MS = 12
# Below SETTLE_MS by more than clock rounding, so an edge after the reread never counts as bounce.
QUIET_MS = 10.5
# How long to wait for a late edge event. It is much shorter than a hold, in case none comes.
GRACE_MS = 250

Change = tuple[bool, int]
"""Whether the button is now down, and since when."""


class Debouncer:
    """Call `edge` for every edge in order, and `settle` with the pin's level at `reread_at`."""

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
        # Bounce that is delivered after the reread happened before it, so its level is ignored.
        if follows_quiet or self._unsettled_level is not None:
            self._unsettled_level = down
        return changes + self._accept(down) if follows_quiet else changes

    def settle(self, down: bool, now_ms: int) -> list[Change]:
        """Takes the reread level. If it changed with no event, waits for the event first."""
        if down not in (self.down, self._unsettled_level) and not self._waited:
            self.reread_at, self._waited = now_ms + GRACE_MS, True
            return []
        self._unsettled_level = self.reread_at = None
        return self._accept(down)

    def _accept(self, down: bool) -> list[Change]:
        changed, self.down = down != self.down, down
        return [(down, int(self._last_edge_ms))] if changed else []
