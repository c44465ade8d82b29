"""A panel's picture while it is being painted."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import TYPE_CHECKING

from pegboard.display.look import Glow, Look, steady
from pegboard.display.places import Spot, Spots
from pegboard.display.theme import Theme
from pegboard.play.choices import KeyStyle

if TYPE_CHECKING:
    from pegboard.display.layouts import Layout

Light = Look | Glow


class Canvas:
    """Holds the lit pixels in `glows`, by their index from the top left.

    They lie over `backdrop`, a finished canvas that many frames share, so that a frame costs only
    what moves. `reserved` is light that is not on show now, but that the current limit must allow
    for, or the picture would dim and brighten as it scrolls.

    Pegs, keys and signals go on a layout's spots. Text and pictures go by `x` and `y`, in dots of
    `zoom` pixels each way, of which there are `width` by `height`.
    """

    def __init__(self, layout: "Layout", theme: Theme, key_style: KeyStyle) -> None:
        self.layout = layout
        self.theme = theme
        self.key_style = key_style
        self.glows: dict[int, Glow] = {}
        self.backdrop: Canvas | None = None
        self.reserved: list[Glow] = []
        self.zoom = layout.zoom
        self.width, self.height = layout.width // self.zoom, layout.height // self.zoom

    def cropped(self, width: int) -> "Canvas":
        """The same picture, of which only the first columns can be painted."""
        part = copy(self)
        part.width = width
        return part

    def fill(self, spot: Spot, light: Light) -> None:
        self.fill_each((spot,), (light,))

    def fill_each(self, spots: Spots, lights: Iterable[Light]) -> None:
        """Paints spots in turn, until they or the lights run out."""
        glows = self.glows
        for spot, light in zip(spots, lights, strict=False):
            glow = light if isinstance(light, Glow) else steady(light)
            for pixel in spot:
                glows[pixel] = glow

    def put(self, x: int, y: int, light: Light) -> None:
        self.line(x, y, (light,))

    def line(self, x: int, y: int, lights: Iterable[Light]) -> None:
        """Paints from left to right. What falls off the panel is dropped."""
        if not 0 <= y < self.height:
            return
        zoom, stride, glows = self.zoom, self.layout.width, self.glows
        dot = self.layout.block(0, y * zoom, zoom, zoom) if zoom > 1 else (y * stride,)
        for column, light in enumerate(lights, start=x):
            if 0 <= column < self.width:
                glow = light if isinstance(light, Glow) else steady(light)
                for pixel in dot:
                    glows[pixel + column * zoom] = glow

    def stamp(self, x: int, y: int, art: str, lights: Mapping[str, Light], size: int = 1) -> None:
        """Paints a small picture, given as words of one character a dot, from the top down."""
        for down, line in enumerate(art.split()):
            for across, dot in enumerate(line):
                for below in range(size if dot in lights else 0):
                    self.line(x + across * size, y + down * size + below, [lights[dot]] * size)
