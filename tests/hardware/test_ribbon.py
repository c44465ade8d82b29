"""The guide's checks of the ribbon, on every way that its plug can sit on the Pi's header.

The plug joins the circuit board's nets to the Pi's, and a meter beeps between two joined nets. It
does not beep through a part: the least resistance on a signal is 330 ohms.
"""

import re
from itertools import product
from typing import NamedTuple

import pytest
from gpiozero.pins.pi import PiBoardInfo

from hardware.kit.enclosure.dimensions import Dimensions
from hardware.kit.outputs import ROOT
from hardware.kit.pcb import placement
from hardware.kit.pcb.circuit import PARTS
from hardware.kit.pcb.headers import PI_POWER

J4 = {int(pin): net for pin, net in PARTS["J4"].nets.items()}
COLUMNS = 20
ZERO_2_W, PI_4 = 0x902120, 0xC03111
TAB, PAD = "Q1's tab", "Q1's middle pad"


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
    """A Pi and the circuit board, with the checks that the guide gives for them."""

    def __init__(self, revision, probe):
        pins = PiBoardInfo.from_revision(revision).headers["J8"].pins
        self._pi_nets = {number: f"Pi {pin.name}" for number, pin in pins.items()}
        guide = (ROOT / "README.md").read_text("utf-8").replace(TAB, probe)
        self.checks = re.findall(r"^\| (.+) \| (.+) \| (Beeps|Silent) \|$", guide, re.MULTILINE)
        # A TO-220's tab is its middle pin.
        self._places = {
            probe: PARTS["Q1"].nets["2"],
            "J3's `GND`": PARTS["J3"].nets["2"],
            "The metal shell of a USB socket on the Pi": "Pi GND",
            "The Pi's pin 2": self._pi_nets[2],
        }

    def joined(self, plug):
        """For each net on either side, the set of nets that it is joined to."""
        groups = {net: {net} for net in (*J4.values(), *self._pi_nets.values())}
        for wire, net in J4.items():
            if pin := plug.pi_pin(wire):
                group = groups[net] | groups[self._pi_nets[pin]]
                groups |= dict.fromkeys(group, group)
        return groups

    def failed(self, plug):
        """The numbers of the checks that fail, from 1."""
        joined = self.joined(plug)
        return {
            number
            for number, (one, other, meter) in enumerate(self.checks, 1)
            if (self._places[one] in joined[self._places[other]]) != (meter == "Beeps")
        }

    def is_harmful(self, plug):
        """Whether either side's 5 V meets a ground or a signal."""
        joined, supplies = self.joined(plug), {PI_POWER, "Pi 5V"}
        return any(joined[supply] - supplies for supply in supplies)


@pytest.fixture(params=[(ZERO_2_W, TAB), (PI_4, PAD)], ids=["Zero 2 W", "Pi 3, 4 or 5"])
def bench(request):
    return Bench(*request.param)


def test_only_a_plug_with_no_wire_on_a_wrong_pin_passes(bench):
    """A plug crimped with its rows swapped can have one row right and the other on nothing."""
    even_row_only = Plug(rows_swapped=True, across=1)

    assert [plug for plug in PLUGS if not bench.failed(plug)] == [RIGHT, even_row_only]
    assert [RIGHT.pi_pin(wire) for wire in J4] == list(J4)
    assert all(even_row_only.pi_pin(wire) == (None if wire % 2 else wire) for wire in J4)
    assert not bench.is_harmful(RIGHT)
    assert not bench.is_harmful(even_row_only)


def test_without_any_one_check_a_harmful_plug_would_pass(bench):
    failures = [bench.failed(plug) for plug in PLUGS if bench.is_harmful(plug)]

    assert len(bench.checks) == 3
    assert [number for number in (1, 2, 3) if {number} not in failures] == []


@pytest.mark.parametrize(
    ("plug", "pin_of", "failed"),
    [
        (TURNED, lambda wire: 41 - wire, {2, 3}),
        (TURNED._replace(along=-1), lambda wire: 39 - wire, {3}),
        (Plug(along=-2), lambda wire: wire - 4, {3}),
        (Plug(along=1), lambda wire: wire + 2, {2}),
    ],
    ids=["turned", "turned and one out", "two out", "one out"],
)
def test_likely_mistakes_are_harmful_and_caught(bench, plug, pin_of, failed):
    assert all(plug.pi_pin(wire) == pin_of(wire) for wire in range(5, 39))
    assert bench.is_harmful(plug)
    assert bench.failed(plug) == failed


def test_the_guide_for_larger_pis_names_a_pad_that_the_board_has():
    variant = " ".join((ROOT / "variants.md").read_text("utf-8").split())
    (landmark,) = re.findall(rf"touch {PAD}: .*? the words `(.*?)`", variant)

    assert "(README.md#check-the-ribbon)" in variant
    assert landmark in [label.text for label in placement.labels(Dimensions())]
