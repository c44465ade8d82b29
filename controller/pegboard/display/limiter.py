"""From looks to the values sent: brightness first, then the limit on current.

Both work by choosing one full scale for the whole frame, so colours keep their proportions.
Nothing that should be lit rounds to dark, and the estimate counts the values really sent.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from pegboard.display.look import Glow, Look

MILLIAMPS_PER_CHANNEL = 20
MILLIAMPS_IDLE = 1
_FULL = 255


# Compared by identity, as it is in the key of every cached value.
@dataclass(frozen=True, slots=True, eq=False)
class LedType:
    """How a display's LEDs take values, and what each draws.

    A channel's value is a multiple of `step`, and is either 0 or at least `least_lit`.
    Brightness spans the full scales from `least_scale` up, for LEDs that have few levels.
    """

    step: int = 1
    least_lit: int = 1
    least_scale: int = 0
    milliamps_per_channel: float = MILLIAMPS_PER_CHANNEL
    milliamps_idle: float = MILLIAMPS_IDLE

    def rounded(self, value: float, must_light: bool) -> int:
        steps = min(int(value / self.step + 0.5), _FULL // self.step)
        return max(steps * self.step, self.least_lit) if steps or must_light else 0


WS2812 = LedType()


def full_scale(brightness: int, led_type: LedType = WS2812) -> int:
    """The value of a white LED's channels, at a brightness in per cent."""
    return led_type.least_scale + ((_FULL - led_type.least_scale) * brightness + 50) // 100


@lru_cache(maxsize=4096)
def sent(look: Look, scale: int, led_type: LedType = WS2812) -> int:
    """The look as 0xRRGGBB. At scale 0, a last resort, a lit LED gets the least on one channel."""
    strongest = max(look)
    if not strongest:
        return 0
    if not scale:
        return led_type.least_lit << 16 >> 8 * look.index(strongest)
    return int.from_bytes(led_type.rounded(light * scale, light == strongest) for light in look)


def load_of(glows: Iterable[Glow], scale: int, led_type: LedType) -> int:
    """The sum of all channels' values at a scale, with every pulse counted at its peak."""
    return sum([_steps(glow, scale, led_type) for glow in glows])


def limited_scale(
    load: Callable[[int], int], brightness: int, leds: int, max_milliamps: int, led_type: LedType
) -> int:
    """The highest scale, up to the brightness, at which a frame's load is within the limit."""
    spare_milliamps = max_milliamps - leds * led_type.milliamps_idle
    budget = spare_milliamps * _FULL // led_type.milliamps_per_channel
    wanted = full_scale(brightness, led_type)
    return wanted if load(wanted) <= budget else bisect_right(range(1, wanted), budget, key=load)


def milliamps(pixels: Sequence[int], led_type: LedType = WS2812) -> int:
    """The estimated draw of LEDs that show these values."""
    steps = sum(sum(pixel.to_bytes(3)) for pixel in pixels if pixel)
    idle = len(pixels) * led_type.milliamps_idle
    return ceil(idle + steps * led_type.milliamps_per_channel / _FULL)


def least_milliamps(leds: int, led_type: LedType = WS2812) -> int:
    """The lowest limit under which every LED can still be lit."""
    return milliamps([led_type.least_lit] * leds, led_type)


@lru_cache(maxsize=4096)
def _steps(glow: Glow, scale: int, led_type: LedType) -> int:
    return max(sum(sent(look, scale, led_type).to_bytes(3)) for look in glow)
