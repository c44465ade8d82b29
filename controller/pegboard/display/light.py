"""Turns a painted canvas into values. It is the only way, so nothing can get round the limiter."""

from collections.abc import Sequence
from functools import lru_cache

from pegboard.display.canvas import Canvas
from pegboard.display.limiter import LedType, limited_scale, load_of, sent
from pegboard.display.panel_map import GAP, PanelMap


def light(
    canvas: Canvas, brightness: int, panel: PanelMap, max_milliamps: int, led_type: LedType
) -> Sequence[int]:
    """Gives 0xRRGGBB for each LED, first LED first."""
    backdrop, moving = canvas.backdrop, [*canvas.glows.values(), *canvas.reserved]

    def load(scale: int) -> int:
        still = _backdrop_load(backdrop, scale, led_type) if backdrop else 0
        return still + load_of(moving, scale, led_type)

    scale = limited_scale(load, brightness, panel.length, max_milliamps, led_type)
    return _values(canvas, panel, scale, led_type)


def _values(canvas: Canvas, panel: PanelMap, scale: int, led_type: LedType) -> list[int]:
    backdrop = canvas.backdrop
    values = (
        _backdrop_values(backdrop, panel, scale, led_type).copy()
        if backdrop
        else [0] * panel.length
    )
    for pixel, glow in canvas.glows.items():
        if (led := panel.leds[pixel]) != GAP:
            values[led] = sent(glow.now, scale, led_type)
    return values


_backdrop_values = lru_cache(maxsize=4)(_values)


@lru_cache(maxsize=32)
def _backdrop_load(backdrop: Canvas, scale: int, led_type: LedType) -> int:
    return load_of(backdrop.glows.values(), scale, led_type)
