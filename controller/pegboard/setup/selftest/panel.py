"""Works out how the panel is wired, from what a person sees of a few patterns.

The patterns address the strip itself, so they hold whatever the settings say about the wiring.
"""

from dataclasses import replace
from itertools import product
from typing import TypeVar

from pegboard.devices.base import Remedy
from pegboard.devices.chain import ChainSection, ColourOrder
from pegboard.devices.sections import LedsSection
from pegboard.display.look import Look, dim
from pegboard.display.panel_map import GAP, Corner, Order, PanelMap, Tile
from pegboard.setup.selftest.dialogue import Dialogue, Findings, Pattern, Prompter

T = TypeVar("T")
Place = tuple[int, int]

RED, GREEN, BLUE = Look(1, 0, 0), Look(0, 1, 0), Look(0, 0, 1)
_BACKGROUND = dim(BLUE, 0.15)
_RUN_SHOWN = 3
_WIRING_KEYS = ("width", "height", "tiles", "rotate", "start", "order", "snake", "map")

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
    'ground. Try another leds.driver. RGBW LEDs need a leds.colour_order such as "grbw".'
)
_OTHER_SHAPE = (
    "The panel is not laid out as the settings say. Check leds.width, leds.height and leds.tiles, "
    "or give each LED its place in leds.map."
)
_IGNORE_STRAY = "Count the LED that stays lit as whichever colour fits. "
_WRONG_MAP = "The picture is wrong under leds.map. Check the map against the strip, from LED 0."


class _PanelFault(Exception):
    """What was seen rules out every wiring."""


class PanelTest:
    def __init__(self, leds: LedsSection, prompter: Prompter, findings: Findings) -> None:
        self._settings, self._prompter, self._findings = leds, prompter, findings
        self._leds = leds = _as_seen(leds)
        # Each colour that is really lit, by the colour that the settings mean.
        self._lit_by = {name: name for name in "rgb"}
        across, down = leds.tiles
        self._tile = Tile(leds.width // across, leds.height // down)
        self._tile_leds = self._tile.width * self._tile.height

    def run(self, stray_led: Remedy | None) -> Dialogue[None]:
        try:
            if stray_led:
                yield from self._check_first_led(stray_led)
            self._note((yield from self._find_wiring()))
        except _PanelFault as fault:
            self._findings.faults.append(str(fault))

    def _check_first_led(self, remedy: Remedy) -> Dialogue[None]:
        options: dict[str, bool | _PanelFault] = {
            "yes": True,
            "one is lit, most likely green": False,
            "several are lit": _PanelFault(_GARBLED),
        }
        if (yield from self._ask("Is every LED dark, even the first in the chain?", {}, options)):
            return
        self._prompter = replace(self._prompter, preface=_IGNORE_STRAY)
        if remedy.driver:
            self._findings.differences.append(remedy.text)
            self._findings.changes["leds", "driver"] = remedy.driver
        else:
            self._findings.faults.append(remedy.text)

    def _find_wiring(self) -> Dialogue[LedsSection]:
        while True:
            found = self._leds
            if isinstance(found, ChainSection):
                order = yield from self._find_colour_order(found.colour_order)
                found = replace(found, colour_order=order)
            if found.map is not None and (yield from self._looks_right(found.panel_map)):
                return found
            if sorted(found.panel_map.leds) != list(range(found.width * found.height)):
                raise _PanelFault(_WRONG_MAP)
            found = _with_tiles(found, (yield from self._find_tiles()))
            if (yield from self._looks_right(found.panel_map)):
                return found
            options = {"yes": None, "no": _PanelFault(_OTHER_SHAPE)}
            yield from self._ask("Go through the panel's questions again?", {}, options)

    def _find_colour_order(self, assumed: ColourOrder) -> Dialogue[ColourOrder]:
        first = yield from self._colour_of(RED, "What colour is the whole panel?")
        second = yield from self._colour_of(GREEN, "What colour has it changed to?")
        if first == second:
            raise _PanelFault(_GARBLED)
        (third,) = set("rgb") - {first, second}
        self._lit_by = {"r": first, "g": second, "b": third}
        return ColourOrder("".join(self._lit_by.get(channel, channel) for channel in assumed))

    def _colour_of(self, look: Look, question: str) -> Dialogue[str]:
        options: dict[str, str | _PanelFault] = {
            "red": "r",
            "green": "g",
            "blue": "b",
            "it is dark": _PanelFault(_DARK),
            "only part of it is lit": _PanelFault(_PARTLY_LIT),
            "white, mixed or flickering": _PanelFault(_GARBLED),
        }
        everything = dict.fromkeys(range(self._leds.panel_map.length), look)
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
        return self._ask(question, self._corrected(looks), all_options)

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
        return self._prompter.choose(question, self._corrected(looks), {"yes": True, "no": False})

    def _ask(
        self, question: str, pattern: Pattern, options: dict[str, T | _PanelFault]
    ) -> Dialogue[T]:
        answer = yield from self._prompter.choose(question, pattern, options)
        if isinstance(answer, _PanelFault):
            raise answer
        return answer

    def _corrected(self, looks: Pattern) -> Pattern:
        channels = ["rgb".index(name) for name in self._lit_by.values()]
        return {led: Look(*(look[each] for each in channels)) for led, look in looks.items()}

    def _note(self, found: LedsSection) -> None:
        before = self._settings
        keys = ["colour_order"] if isinstance(found, ChainSection) else []
        if not before.rotate or found.panel_map != before.panel_map:
            keys[:0] = _WIRING_KEYS
        changes = {
            ("leds", key): list(value) if key == "tiles" else value
            for key in keys
            if (value := getattr(found, key)) != getattr(before, key)
        }
        if changes:
            self._findings.differences.append(f"The panel {_described(found)}.")
            self._findings.changes |= changes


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
    colours = (
        f", and takes its colours as {leds.colour_order}" if isinstance(leds, ChainSection) else ""
    )
    if leds.map is not None:
        return f"needs a map of its LEDs{colours}"
    runs = "snakes along" if leds.snake else "runs one way along"
    return f"starts at the {leds.start.replace('-', ' ')}, {runs} its {leds.order}{colours}"
