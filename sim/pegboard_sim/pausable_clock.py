"""A real clock that can be made to wait, so that a late message changes no gesture."""

from pegboard.devices.base import Clock


class PausableClock:
    """Runs as its source does, but never past its limit. Time spent there is left out for good."""

    def __init__(self, source: Clock) -> None:
        self._source = source
        # The time left out, and the limit. One value, as other threads read the clock too.
        self._setting: tuple[int, int | None] = (0, None)

    def __call__(self) -> int:
        return self._time_at(self._source())

    @property
    def paused_ms(self) -> int:
        """How long it has stood still, in all."""
        real_ms = self._source()
        return real_ms - self._time_at(real_ms)

    def pause_at(self, limit_ms: int | None) -> None:
        """Sets the limit, or lifts it. One that has passed stops the clock where it is."""
        real_ms = self._source()
        now_ms = self._time_at(real_ms)
        self._setting = (real_ms - now_ms, None if limit_ms is None else max(limit_ms, now_ms))

    def _time_at(self, real_ms: int) -> int:
        left_out_ms, limit_ms = self._setting
        return real_ms - left_out_ms if limit_ms is None else min(real_ms - left_out_ms, limit_ms)
