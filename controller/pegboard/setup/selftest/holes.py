"""Works out which LED lies under each hole of a hand-wired board.

The settings give the number of rows and pegs. If their LEDs are in the wrong places, the test
follows the chain through its first two rows, and takes it that the rest go by turns like those.
"""

from dataclasses import replace
from itertools import count, cycle
from typing import NamedTuple, TypeVar

from pegboard.devices.sections import LedsSection, RowOfHoles
from pegboard.display.look import Look
from pegboard.setup.selftest.dialogue import Dialogue, Pattern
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
Run = tuple[int, ...]
"""The LEDs of one row's pegs, or of its keys."""

_UNUSUAL = (
    "The chain follows none of the usual patterns. Check that leds.rows, leds.code and leds.entry "
    "have as many rows as the board, or name each hole's LED there by hand."
)


class _Way(NamedTuple):
    """How the chain goes through a row."""

    pegs_first: bool
    leftwards: bool

    def row(self, first: Run, second: Run) -> RowOfHoles:
        pegs, keys = (first, second) if self.pegs_first else (second, first)
        return RowOfHoles(*(run[::-1] if self.leftwards else run for run in (pegs, keys)))


class HolesTest(LedTest):
    partly_lit = (
        "Some holes stay dark. Check the first dark LED, the wire to its DIN from the LED before, "
        "and that leds.rows has every row."
    )

    def _find_wiring(self) -> Dialogue[LedsSection]:
        while True:
            found = yield from self._with_colour_order(self._settings)
            if (yield from self._looks_right(found)):
                return found
            found = yield from self._follow_chain(found)
            if (yield from self._looks_right(found)):
                return found
            options = {"yes": None, "no": LedFault(_UNUSUAL)}
            yield from self._ask("Go through the board's questions again?", {}, options)

    def _looks_right(self, leds: LedsSection) -> Dialogue[bool]:
        looks: dict[int, Look] = {}
        for pegs in (*(row.pegs for row in leds.rows), leds.code, leds.entry):
            looks |= {led: BLUE if hole else RED for hole, led in enumerate(pegs or ())}
        for row in leds.rows:
            looks |= dict.fromkeys(row.keys, GREEN)
        question = "In every row, is the left peg red, with blue pegs beside it and any keys green?"
        if not (yield from self._is_so(question, looks)):
            return False
        looks = dict.fromkeys(leds.code or (), RED) | dict.fromkeys(leds.rows[0].pegs, BLUE)
        hidden = ", and only the hidden row red" if leds.code else ""
        return (yield from self._is_so(f"Is only the row of the first guess blue{hidden}?", looks))

    def _follow_chain(self, leds: LedsSection) -> Dialogue[LedsSection]:
        holes = len(leds.rows[0].pegs)
        runs = (tuple(range(first, first + holes)) for first in count(0, holes))
        parts = yield from self._find_order(leds)
        lone: dict[str, Run] = {}
        for part in parts:
            if part in ("code", "entry"):
                run = next(runs)
                lone[part] = run[::-1] if (yield from self._runs_leftwards(run)) else run
                continue
            pairs = [(next(runs), next(runs)) for _ in leds.rows]
            ways = []
            for first, second in pairs[:2]:
                ways.append((yield from self._find_way(first, second)))
            rows = [way.row(*pair) for way, pair in zip(cycle(ways), pairs, strict=False)]
            rows = rows if part == "up" else rows[::-1]
        code, entry = lone.get("code"), lone.get("entry")
        return replace(leds, rows=tuple(rows), code=code, entry=entry, map=None)

    def _find_order(self, leds: LedsSection) -> Dialogue[list[str]]:
        """The order in which the chain visits `code`, `entry`, and the rows going up or down."""
        options = {"in the row of the first guess": ["up", "code", "entry"]}
        if len(leds.rows) > 1:
            options["in the row of the last guess"] = ["down", "entry", "code"]
        if leds.code:
            options["in the hidden row"] = ["code", "down", "entry"]
        if leds.entry:
            options["in the row to type in"] = ["entry", "up", "code"]
        parts = yield from self._ask_usual("Where is the one lit LED?", {0: RED}, options)
        return [part for part in parts if getattr(leds, part, True)]

    def _find_way(self, first: Run, second: Run) -> Dialogue[_Way]:
        pegs_first = yield from self._ask_usual(
            "Which holes are lit?",
            dict.fromkeys(first, BLUE),
            {"one row's pegs": True, "one row's keys": False},
        )
        return _Way(pegs_first, (yield from self._runs_leftwards(first if pegs_first else second)))

    def _runs_leftwards(self, pegs: Run) -> Dialogue[bool]:
        looks = dict.fromkeys(pegs, BACKGROUND) | {pegs[0]: RED}
        options = {"the left one": False, "the right one": True}
        return self._ask_usual("Which of the lit pegs is red?", looks, options)

    def _ask_usual(self, question: str, pattern: Pattern, options: dict[str, T]) -> Dialogue[T]:
        return self._ask(question, pattern, {**options, "none of these": LedFault(_UNUSUAL)})

    def _note(self, found: LedsSection) -> None:
        keys = ("rows", "code", "entry", "colour_order")
        if self._findings.note_changes("leds", self._settings, found, keys):
            self._findings.differences.append(f"The chain {_described(found)}.")


def _described(leds: LedsSection) -> str:
    rows = sorted(leds.rows, key=lambda row: row.pegs)[:2]
    snakes = len({row.pegs[0] < row.pegs[1] for row in rows}) > 1
    first = "pegs" if rows[0].pegs < rows[0].keys else "keys"
    runs = "snakes along" if snakes else "runs one way along"
    return f"{runs} the rows, {first} first{described_colours(leds)}"
