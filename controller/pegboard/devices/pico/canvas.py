"""The host's copy of the Pico's canvas, so that only what changed is sent."""

from binascii import crc32
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from operator import ne

from pegboard_firmware.lines import MAX_MESSAGE
from pegboard_firmware.messages import MAX_RUN_BYTES, PAINT, pack_run


class Canvas:
    def __init__(self, length: int, channels: int) -> None:
        self._channels = channels
        self._strip: tuple[int, ...] | None = (0,) * length
        self._bytes = bytearray(channels * length)

    @property
    def checksum(self) -> int:
        return crc32(self._bytes)

    def holds(self, strip: tuple[int, ...]) -> bool:
        return strip == self._strip

    def invalidate(self) -> None:
        """Marks the Pico's canvas as unknown, so that the next `paint` sends every LED."""
        self._strip = None

    def paint(self, strip: tuple[int, ...]) -> list[bytes]:
        """The messages that turn the Pico's canvas into this picture."""
        changed = _changed(self._strip, strip)
        self._strip, size = strip, self._channels
        for led in changed:
            self._bytes[size * led : size * (led + 1)] = strip[led].to_bytes(size)
        return _bundle(
            pack_run(start, self._bytes[size * start : size * end], size)
            for start, end in _spans(changed, MAX_RUN_BYTES // size)
        )


def _changed(old: Sequence[int] | None, new: Sequence[int]) -> Sequence[int]:
    leds = range(len(new))
    return leds if old is None else list(compress(leds, map(ne, old, new)))


def _spans(leds: Sequence[int], longest: int) -> Iterator[tuple[int, int]]:
    """Groups consecutive LEDs into ranges that each fit one message."""
    start = end = 0
    for led in leds:
        if led > end or led - start >= longest:
            if end > start:
                yield start, end
            start = led
        end = led + 1
    if end > start:
        yield start, end


def _bundle(runs: Iterable[bytes]) -> list[bytes]:
    messages: list[bytes] = []
    for run in runs:
        if not messages or len(messages[-1]) + len(run) > MAX_MESSAGE:
            messages.append(PAINT.pack())
        messages[-1] += run
    return messages
