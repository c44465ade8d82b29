"""Turns a painted canvas into values. It is the only way, so nothing can get round the limiter."""

from functools import lru_cache

from pegboard.display.canvas import Canvas
from pegboard.display.limiter import LedType, limited_scale, load_of, sent
from pegboard.display.panel_map import PanelMap


def light(
    canvas: Canvas, brightness: int, panel: PanelMap, max_milliamps: int, led_type: LedType
) -> tuple[int, ...]:
    """Gives 0xRRGGBB for each pixel, top left first."""
    backdrop, moving = canvas.backdrop, [*canvas.glows.values(), *canvas.reserved]

    def load(scale: int) -> int:
        still = _backdrop_load(backdrop, scale, led_type) if backdrop else 0
        return still + load_of(moving, scale, led_type)

    scale = limited_scale(load, brightness, panel.length, max_milliamps, led_type)
    pixels = _pixels(canvas, len(panel.leds), scale, led_type)
    for gap in panel.gaps:
        pixels[gap] = 0
    return tuple(pixels)


def _pixels(canvas: Canvas, size: int, scale: int, led_type: LedType) -> list[int]:
    backdrop = canvas.backdrop
    pixels = _backdrop_pixels(backdrop, size, scale, led_type).copy() if backdrop else [0] * size
    for place, glow in canvas.glows.items():
        pixels[place] = sent(glow.now, scale, led_type)
    return pixels


_backdrop_pixels = lru_cache(maxsize=4)(_pixels)


@lru_cache(maxsize=32)
def _backdrop_load(backdrop: Canvas, scale: int, led_type: LedType) -> int:
    return load_of(backdrop.glows.values(), scale, led_type)
