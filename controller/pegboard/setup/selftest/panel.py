"""Works out how the panel is wired, from what a person sees of a few patterns.

The patterns address the strip itself, so they hold whatever the settings say about the wiring.
"""

from dataclasses import replace
from itertools import product
from typing import TypeVar

from pegboard.config.sections import LedDriver, LedsSection
from pegboard.config.wiring import SPI_DATA_PIN
from pegboard.display.look import Look, dim
from pegboard.display.panel_map import GAP, ColourOrder, Corner, Order, PanelMap, Tile
from pegboard.setup.selftest.dialogue import Dialogue, Findings, Pattern, Prompter

T = TypeVar("T")
Place = tuple[int, int]

RED, GREEN, BLUE = Look(1, 0, 0), Look(0, 1, 0), Look(0, 0, 1)
_BACKGROUND = dim(BLUE, 0.15)
_RUN_SHOWN = 3
_WIRING_KEYS = ("start", "order", "snake", "colour_order", "map")

_DARK = (
    "The panel stays dark. Check its supply and fuse, the common ground, and that the data wire "
    "goes through the level shifter to DIN, not DOUT."
)
_PARTLY_LIT = (
    "Part of the panel stays dark. Check leds.width and leds.height, then the first dark LED, "
    "and the wire from each panel's DOUT to the next one's DIN."
)
_GARBLED = (
    "The LEDs misread their data. Run pegboard doctor, and check the level shifter and the common "
    'ground. Under ws281x, try leds.driver = "spi". RGBW LEDs are not supported.'
)
_OTHER_SHAPE = (
    "The panel is not laid out as the settings say. Check leds.width, leds.height and leds.tiles, "
    "or give each LED its place in leds.map."
)
_STRAY = "The first LED stays lit, because rpi_ws281x stretches the first pulse of each frame."
_USE_SPI = "The spi driver does not. It needs a larger SPI buffer, which pegboard doctor checks."
_MOVE_TO_SPI = 'Wire the LEDs to GPIO 10, and set leds.pin = 10 and leds.driver = "spi".'
_IGNORE_STRAY = "Count the LED that stays lit as whichever colour fits. "
_WRONG_MAP = "The picture is wrong under leds.map. Check the map against the strip, from LED 0."


class _PanelFault(Exception):
    """What was seen rules out every wiring."""


class PanelTest:
    def __init__(self, leds: LedsSection, prompter: Prompter, findings: Findings) -> None:
        self._leds, self._prompter, self._findings = leds, prompter, findings
        self._colour_order = leds.colour_order
        across, down = leds.tiles
        self._tile = Tile(leds.width // across, leds.height // down)
        self._tile_leds = self._tile.width * self._tile.height

    def run(self, driver: str) -> Dialogue[None]:
        try:
            if driver == LedDriver.WS281X:
                yield from self._check_first_led()
            self._note((yield from self._find_wiring()))
        except _PanelFault as fault:
            self._findings.faults.append(str(fault))

    def _check_first_led(self) -> Dialogue[None]:
        options: dict[str, bool | _PanelFault] = {
            "yes": True,
            "one is lit, most likely green": False,
            "several are lit": _PanelFault(_GARBLED),
        }
        if (yield from self._ask("Is every LED dark, even the first in the chain?", {}, options)):
            return
        self._prompter = replace(self._prompter, preface=_IGNORE_STRAY)
        if self._leds.pin == SPI_DATA_PIN:
            self._findings.differences.append(f"{_STRAY} {_USE_SPI}")
            self._findings.changes["leds", "driver"] = LedDriver.SPI
        else:
            self._findings.faults.append(f"{_STRAY} {_MOVE_TO_SPI}")

    def _find_wiring(self) -> Dialogue[LedsSection]:
        while True:
            self._colour_order = yield from self._find_colour_order()
            found = replace(self._leds, colour_order=self._colour_order)
            if found.map is not None and (yield from self._looks_right(found.panel_map)):
                return found
            if sorted(found.panel_map.leds) != list(range(found.width * found.height)):
                raise _PanelFault(_WRONG_MAP)
            found = _with_tiles(found, (yield from self._find_tiles()))
            if (yield from self._looks_right(found.panel_map)):
                return found
            options = {"yes": None, "no": _PanelFault(_OTHER_SHAPE)}
            yield from self._ask("Go through the panel's questions again?", {}, options)

    def _find_colour_order(self) -> Dialogue[ColourOrder]:
        first = yield from self._colour_of(RED, "What colour is the whole panel?")
        second = yield from self._colour_of(GREEN, "What colour has it changed to?")
        if first == second:
            raise _PanelFault(_GARBLED)
        return next(order for order in ColourOrder if order.startswith(first + second))

    def _colour_of(self, on_wire: Look, question: str) -> Dialogue[str]:
        options: dict[str, str | _PanelFault] = {
            "red": "r",
            "green": "g",
            "blue": "b",
            "it is dark": _PanelFault(_DARK),
            "only part of it is lit": _PanelFault(_PARTLY_LIT),
            "white, mixed or flickering": _PanelFault(_GARBLED),
        }
        everything = dict.fromkeys(range(self._leds.panel_map.length), on_wire)
        return self._ask(question, everything, options)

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
        distances = {"side by side": False, "on opposite edges of the blue": True}
        snake = yield from self._ask_about_tile(
            "Where are the two red LEDs?", first, [0, run], distances
        )
        return replace(self._tile, start=start, order=order, snake=snake)

    def _ask_about_tile(
        self, question: str, first: int, marked: list[int], options: dict[str, T]
    ) -> Dialogue[T]:
        looks = {
            first + led: RED if led in marked else _BACKGROUND for led in range(self._tile_leds)
        }
        all_options: dict[str, T | _PanelFault] = {**options}
        all_options["none of these"] = _PanelFault(_OTHER_SHAPE)
        return self._ask(question, self._on_wire(looks), all_options)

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
        return self._prompter.choose(question, self._on_wire(looks), {"yes": True, "no": False})

    def _ask(
        self, question: str, pattern: Pattern, options: dict[str, T | _PanelFault]
    ) -> Dialogue[T]:
        answer = yield from self._prompter.choose(question, pattern, options)
        if isinstance(answer, _PanelFault):
            raise answer
        return answer

    def _on_wire(self, looks: Pattern) -> Pattern:
        channels = ["rgb".index(name) for name in self._colour_order]
        return {led: Look(*(look[each] for each in channels)) for led, look in looks.items()}

    def _note(self, found: LedsSection) -> None:
        changes = {
            ("leds", key): getattr(found, key)
            for key in _WIRING_KEYS
            if getattr(found, key) != getattr(self._leds, key)
        }
        if changes:
            self._findings.differences.append(f"The panel {_described(found)}.")
            self._findings.changes |= changes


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
    colours = f"takes its colours as {leds.colour_order}"
    if leds.map is not None:
        return f"needs a map of its LEDs, and {colours}"
    runs = "snakes along" if leds.snake else "runs one way along"
    return f"starts at the {leds.start.replace('-', ' ')}, {runs} its {leds.order}, and {colours}"
