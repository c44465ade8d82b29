"""Works out how a panel is wired, from what a person sees of a few patterns."""

from dataclasses import replace
from itertools import product
from typing import TypeVar

from pegboard.devices.sections import LedsSection
from pegboard.display.panel_map import GAP, Corner, Order, PanelMap, Tile
from pegboard.setup.selftest.dialogue import Dialogue, Findings, Prompter
from pegboard.setup.selftest.leds import (
    BACKGROUND,
    BLUE,
    GREEN,
    RED,
    LedFault,
    LedTest,
    described_colours,
)

T = TypeVar("T")
Place = tuple[int, int]

_RUN_SHOWN = 3
_WIRING_KEYS = ("width", "height", "tiles", "rotate", "start", "order", "snake", "map")

_OTHER_SHAPE = (
    "The panel is not laid out as the settings say. Check leds.width, leds.height and leds.tiles, "
    "or give each LED its place in leds.map."
)
_WRONG_MAP = "The picture is wrong under leds.map. Check the map against the strip, from LED 0."


class PanelTest(LedTest):
    partly_lit = (
        "Part of the panel stays dark. Check leds.width and leds.height, then the first dark LED, "
        "and the wire from each panel's DOUT to the next one's DIN."
    )

    def __init__(self, leds: LedsSection, prompter: Prompter, findings: Findings) -> None:
        super().__init__(leds, prompter, findings)
        self._leds = leds = _as_seen(leds)
        across, down = leds.tiles
        self._tile = Tile(leds.width // across, leds.height // down)
        self._tile_leds = self._tile.width * self._tile.height

    def _find_wiring(self) -> Dialogue[LedsSection]:
        while True:
            found = yield from self._with_colour_order(self._leds)
            if found.map is not None and (yield from self._looks_right(found.panel_map)):
                return found
            if sorted(found.panel_map.leds) != list(range(found.width * found.height)):
                raise LedFault(_WRONG_MAP)
            found = _with_tiles(found, (yield from self._find_tiles()))
            if (yield from self._looks_right(found.panel_map)):
                return found
            options = {"yes": None, "no": LedFault(_OTHER_SHAPE)}
            yield from self._ask("Go through the panel's questions again?", {}, options)

    def _find_tiles(self) -> Dialogue[dict[Place, Tile]]:
        """Each tile by its column and row, in the order of the chain."""
        across, down = self._leds.tiles
        tiles: dict[Place, Tile] = {}
        for first in range(0, across * down * self._tile_leds, self._tile_leds):
            left = [(x, y) for y, x in product(range(down), range(across)) if (x, y) not in tiles]
            place = left[0] if len(left) == 1 else (yield from self._find_place(first, left))
            tiles[place] = yield from self._find_tile(first)
        return tiles

    def _find_place(self, first: int, places: list[Place]) -> Dialogue[Place]:
        options = {f"row {y + 1}, column {x + 1}": (x, y) for x, y in places}
        question = "Which panel is blue, counting from the top left?"
        return self._ask_about_tile(question, first, [], options)

    def _find_tile(self, first: int) -> Dialogue[Tile]:
        corners = {corner.replace("-", " "): corner for corner in Corner}
        start = yield from self._ask_about_tile(
            "In which corner of the blue is the red LED?", first, [0], corners
        )
        orders = {"across": Order.ROWS, "up and down": Order.COLUMNS}
        order = yield from self._ask_about_tile(
            "Which way does the red line run?", first, list(range(_RUN_SHOWN)), orders
        )
        run = self._tile.width if order is Order.ROWS else self._tile.height
        distances = {"next to each other": False, "on opposite edges of the blue": True}
        snake = yield from self._ask_about_tile(
            "Where are the two red LEDs?", first, [0, run], distances
        )
        return self._tile._replace(start=start, order=order, snake=snake)

    def _ask_about_tile(
        self, question: str, first: int, marked: list[int], options: dict[str, T]
    ) -> Dialogue[T]:
        looks = {
            first + led: RED if led in marked else BACKGROUND for led in range(self._tile_leds)
        }
        all_options: dict[str, T | LedFault] = {**options}
        all_options["none of these"] = LedFault(_OTHER_SHAPE)
        return self._ask(question, looks, all_options)

    def _looks_right(self, panel: PanelMap) -> Dialogue[bool]:
        right, bottom = panel.width - 1, panel.height - 1
        looks = {}
        for place, led in enumerate(panel.leds):
            y, x = divmod(place, panel.width)
            if led != GAP and (x in (0, right) or y in (0, bottom)):
                looks[led] = RED if y == 0 else GREEN if x == 0 else BLUE
        question = (
            "Is only the edge lit: red along the top, green down the left, and the rest blue?"
        )
        return self._is_so(question, looks)

    def _note(self, found: LedsSection) -> None:
        before = self._settings
        is_as_set = before.rotate and found.panel_map == before.panel_map
        keys = (*(() if is_as_set else _WIRING_KEYS), "colour_order")
        if self._findings.note_changes("leds", before, found, keys):
            self._findings.differences.append(f"The panel {_described(found)}.")


def _as_seen(leds: LedsSection) -> LedsSection:
    """The panel as it is mounted, since that is how a person describes it."""
    if not leds.rotate:
        return leds
    panel = leds.panel_map
    starts = range(0, len(panel.leds), panel.width)
    return replace(
        leds,
        rotate=0,
        width=panel.width,
        height=panel.height,
        tiles=leds.tiles[::-1] if leds.rotate % 180 else leds.tiles,
        map=leds.map and tuple(panel.leds[start : start + panel.width] for start in starts),
    )


def _with_tiles(leds: LedsSection, tiles: dict[Place, Tile]) -> LedsSection:
    """Gives the settings for the tiles found.

    A map is needed unless the tiles are wired alike and chained in reading order.
    """
    places, tile = list(tiles), next(iter(tiles.values()))
    if set(tiles.values()) == {tile} and places == sorted(places, key=lambda place: place[::-1]):
        return replace(leds, start=tile.start, order=tile.order, snake=tile.snake, map=None)

    def led_at(x: int, y: int) -> int:
        place = (x // tile.width, y // tile.height)
        first = places.index(place) * tile.width * tile.height
        return first + tiles[place].led_at(x % tile.width, y % tile.height)

    lines = (tuple(led_at(x, y) for x in range(leds.width)) for y in range(leds.height))
    return replace(leds, map=tuple(lines))


def _described(leds: LedsSection) -> str:
    colours = described_colours(leds)
    if leds.map is not None:
        return f"needs a map of its LEDs{colours}"
    runs = "snakes along" if leds.snake else "runs one way along"
    return f"starts at the {leds.start.replace('-', ' ')}, {runs} its {leds.order}{colours}"
