"""The LED panel: it knows how it is wired, and shows whatever bytes reach it.

This follows the strip from LED to LED, and shares no code with the controller's panel map. So
a fault in either shows on the screen, as it would on the bench.
"""

from collections.abc import Callable, Iterator
from itertools import product

from pegboard.devices.chain import ChainSection
from pegboard.devices.sections import LedsSection

Place = tuple[int, int]


class Panel:
    """`width` and `height` are as a player sees them, with the panel mounted as `rotate` says."""

    def __init__(self, wiring: LedsSection) -> None:
        self.width, self.height = wiring.width, wiring.height
        self.frames = 0
        self.on_frame: Callable[[], None] = lambda: None
        self._places = _hand_wired(wiring.map) if wiring.map else list(_tiled(wiring))
        for _ in range(wiring.rotate // 90):
            self._turn_anticlockwise()
        self._colour_order = str(wiring.colour_order) if isinstance(wiring, ChainSection) else "rgb"
        self.latched = bytes(len(self._colour_order) * len(self._places))

    def receive(self, wire: bytes) -> None:
        """One burst on the data line. LEDs that it does not reach keep their light."""
        reached = min(len(wire) - len(wire) % len(self._colour_order), len(self.latched))
        self.latched = bytes(wire[:reached]) + self.latched[reached:]
        self.frames += 1
        self.on_frame()

    @property
    def colours(self) -> list[int]:
        """0xRRGGBB for each LED, first LED first. A white channel adds to all three."""
        order = self._colour_order
        channels = {name: self.latched[at :: len(order)] for at, name in enumerate(order)}
        if white := channels.get("w"):
            for name in "rgb":
                lights = zip(channels[name], white, strict=True)
                channels[name] = bytes(min(255, own + added) for own, added in lights)
        triples = zip(channels["r"], channels["g"], channels["b"], strict=True)
        return [red << 16 | green << 8 | blue for red, green, blue in triples]

    @property
    def pixels(self) -> list[int]:
        """0xRRGGBB for each place, top left first."""
        picture = [0] * (self.width * self.height)
        for place, colour in zip(self._places, self.colours, strict=True):
            if place is not None:
                picture[place[1] * self.width + place[0]] = colour
        return picture

    def _turn_anticlockwise(self) -> None:
        self._places = [place and (place[1], self.width - 1 - place[0]) for place in self._places]
        self.width, self.height = self.height, self.width


def _hand_wired(lines: tuple[tuple[int, ...], ...]) -> list[Place | None]:
    places = {led: (x, y) for y, line in enumerate(lines) for x, led in enumerate(line)}
    return [places.get(led) for led in range(max(places) + 1)]


def _tiled(wiring: LedsSection) -> Iterator[Place | None]:
    width, height = wiring.width // wiring.tiles[0], wiring.height // wiring.tiles[1]
    for top, left in product(range(0, wiring.height, height), range(0, wiring.width, width)):
        yield from _walk(range(left, left + width), range(top, top + height), wiring)


def _walk(xs: range, ys: range, wiring: LedsSection) -> Iterator[Place]:
    xs = xs[::-1] if "right" in wiring.start else xs
    ys = ys[::-1] if "bottom" in wiring.start else ys
    by_rows = wiring.order == "rows"
    runs, along = (ys, xs) if by_rows else (xs, ys)
    for run in runs:
        yield from ((step, run) if by_rows else (run, step) for step in along)
        if wiring.snake:
            along = along[::-1]
