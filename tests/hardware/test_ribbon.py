"""The guide's checks of the ribbon, on every way that its plug can sit on the Pi's header.

The plug joins the circuit board's nets to the Pi's, and a meter beeps between two joined nets. It
does not beep through a part: the least resistance on a signal is 330 ohms.
"""

import re
from itertools import product
from typing import NamedTuple

import pytest
from gpiozero.pins.pi import PiBoardInfo

from hardware.kit import ROOT
from hardware.kit.board import BOARD

J4 = {int(pin): net for pin, net in BOARD.parts["J4"].nets.items()}
PADS = {f"`{part.value}`": part.nets["1"] for part in BOARD.parts.values() if part.ref[:2] == "TP"}
# The board with no revision mark has no pads to probe, and grounds wire 20.
UNMARKED_J4 = J4 | {20: "GND"}
UNMARKED_PLACES = {
    "Q1's middle pad": "+5V_PI",
    "J3's `GND`": "GND",
    "J4's square joint": J4[1],
    "The shell of a USB socket on the Pi": "Pi GND",
    "The Pi's pin 1": "Pi 3V3",
    "The Pi's pin 2": "Pi 5V",
}
COLUMNS = 20
PIS = {"Zero 2 W": 0x902120, "Pi 3": 0xA020D3, "Pi 4": 0xC03111, "Pi 5": 0xC04170}


class Plug(NamedTuple):
    """Turning the plug half round both reverses its ends and swaps its rows."""

    ends_reversed: bool = False
    rows_swapped: bool = False
    along: int = 0
    across: int = 0

    def pi_pin(self, wire):
        """The Pi's pin that this pin of J4 reaches, or None if its socket hangs over the edge."""
        column, row = divmod(wire - 1, 2)
        column = (COLUMNS - 1 - column if self.ends_reversed else column) + self.along
        row = (1 - row if self.rows_swapped else row) + self.across
        return 2 * column + row + 1 if column in range(COLUMNS) and row in range(2) else None


RIGHT = Plug()
TURNED = Plug(ends_reversed=True, rows_swapped=True)
# The longest shifts miss the header, like a plug that is left out.
PLUGS = [
    Plug(*way)
    for way in product((False, True), (False, True), range(-COLUMNS, COLUMNS + 1), (-1, 0, 1))
]


class Bench:
    """A Pi and a circuit board, with the checks that a page of the guide gives for them."""

    def __init__(self, revision, page="README.md", wires=J4, places=PADS):
        pins = PiBoardInfo.from_revision(revision).headers["J8"].pins
        self._pi_nets = {number: f"Pi {pin.name}" for number, pin in pins.items()}
        self._wires, self._places = wires, places
        guide = (ROOT / page).read_text("utf-8")
        self.checks = re.findall(r"^\| (.+) \| (.+) \| (Beeps|Silent) \|$", guide, re.MULTILINE)

    def joined(self, plug, *shorts):
        """For each net on either side, the set of nets that it is joined to."""
        groups = {net: {net} for net in (*self._wires.values(), *self._pi_nets.values())}
        reached = ((net, plug.pi_pin(wire)) for wire, net in self._wires.items())
        for one, other in (*((net, self._pi_nets[pin]) for net, pin in reached if pin), *shorts):
            group = groups[one] | groups[other]
            groups |= dict.fromkeys(group, group)
        return groups

    def failed(self, plug, *shorts):
        """The numbers of the checks that fail, from 1."""
        joined = self.joined(plug, *shorts)
        return {
            number
            for number, (one, other, meter) in enumerate(self.checks, 1)
            if (self._places[one] in joined[self._places[other]]) != (meter == "Beeps")
        }

    def is_harmful(self, plug):
        """Whether either side's 5 V meets a ground or a signal."""
        joined, supplies = self.joined(plug), {"+5V_PI", "Pi 5V"}
        return any(joined[supply] - supplies for supply in supplies)


@pytest.fixture(params=PIS)
def revision(request):
    return PIS[request.param]


def test_only_the_right_plug_passes(revision):
    bench = Bench(revision)

    assert [plug for plug in PLUGS if not bench.failed(plug)] == [RIGHT]
    assert [RIGHT.pi_pin(wire) for wire in J4] == list(J4)
    assert not bench.is_harmful(RIGHT)


def test_only_the_right_plug_passes_on_a_board_with_no_revision_mark(revision):
    bench = Bench(revision, "variants.md", UNMARKED_J4, UNMARKED_PLACES)

    assert [plug for plug in PLUGS if not bench.failed(plug)] == [RIGHT]


def test_each_check_finds_harm_that_the_others_miss(revision):
    bench = Bench(revision)
    failures = [bench.failed(plug) for plug in PLUGS if bench.is_harmful(plug)]

    assert len(bench.checks) == 3
    assert bench.failed(RIGHT, (J4[4], J4[6])) == {1}
    assert {2} in failures
    assert {3} in failures


@pytest.mark.parametrize(
    ("plug", "pin_of"),
    [
        (TURNED, lambda wire: 41 - wire),
        (TURNED._replace(along=-1), lambda wire: 39 - wire),
        (Plug(along=-2), lambda wire: wire - 4),
        (Plug(along=1), lambda wire: wire + 2),
    ],
    ids=["turned", "turned and one out", "two out", "one out"],
)
def test_likely_mistakes_are_harmful_and_caught(revision, plug, pin_of):
    assert all(plug.pi_pin(wire) == pin_of(wire) for wire in range(5, 39))
    assert Bench(revision).is_harmful(plug)
    assert Bench(revision).failed(plug)


def test_the_pads_need_no_part_and_can_be_reached_with_the_board_on_the_lid():
    probes = [part for part in BOARD.parts.values() if part.ref[:2] == "TP"]

    assert [(part.is_bought, part.underside) for part in probes] == [(False, True)] * 5
