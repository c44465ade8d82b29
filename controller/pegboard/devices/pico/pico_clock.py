"""Converts the Pico's times to the board's.

A report says when the Pico sent it. That was before it arrived and, if it answers a question, after
the question was asked. The offset between the clocks is kept within those bounds, which each
heartbeat tightens to a few milliseconds. So no rate of drift is assumed, and a report that is read
late moves nothing.
"""

from pegboard_firmware.messages import TIME_MASK


class PicoClock:
    def __init__(self) -> None:
        self._pico_ms = 0
        self._board_ms: int | None = None

    def note_report(self, pico_ms: int, arrived_ms: int, asked_ms: int | None) -> int:
        """Takes the newest report's time, and gives that on the board's clock."""
        board_ms = arrived_ms
        if self._board_ms is not None:
            board_ms = min(board_ms, self._board_ms + elapsed_ms(self._pico_ms, pico_ms))
        if asked_ms is not None:
            board_ms = max(board_ms, asked_ms)
        self._pico_ms, self._board_ms = pico_ms, board_ms
        return board_ms


def elapsed_ms(earlier: int, later: int) -> int:
    """The time between two of the Pico's times, which wrap."""
    return (later - earlier) & TIME_MASK
