"""Reads the circuit board's KiCad file: its parts, nets, tracks and outline. KiCad is not needed.

Positions are the enclosure's: millimetres from the board's drill origin, seen from above, with y
away from the player.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import cos, dist, radians, sin
from pathlib import Path
from typing import Any

import sexpdata

from hardware.kit import ROOT

Point = tuple[float, float]
Span = tuple[float, float]
Node = list[Any]
Placing = Callable[[Node], Point]

_PREFIXES = {"n": 1e-9, "µ": 1e-6, "k": 1e3}


@dataclass(frozen=True, slots=True)
class Pad:
    """`function` is the pin's name in the schematic. A drilled pad has a joint on the far side."""

    number: str
    net: str
    function: str
    at: Point
    diameter: float
    drilled: bool


@dataclass(frozen=True, slots=True)
class Part:
    """`x` and `y` bound its body, as the footprint draws it on the fabrication layer."""

    ref: str
    footprint: str
    fields: dict[str, str]
    is_bought: bool
    underside: bool
    pads: list[Pad]
    x: Span
    y: Span

    @property
    def value(self) -> str:
        return self.fields["Value"]

    @property
    def amount(self) -> float:
        """The value as a number, in ohms, farads or amps: `120k` is 120,000."""
        number, prefix = re.findall(r"([\d.]+)(.?)", self.value)[0]
        return float(number) * _PREFIXES.get(prefix, 1)

    @property
    def centre(self) -> Point:
        return round(sum(self.x) / 2, 4), round(sum(self.y) / 2, 4)

    @property
    def nets(self) -> dict[str, str]:
        return {pad.number: pad.net for pad in self.pads}


@dataclass(frozen=True, slots=True)
class Track:
    net: str
    width: float
    ends: tuple[Point, Point]


@dataclass(frozen=True, slots=True)
class Board:
    """`labels` is the text printed on either side, with where it stands."""

    parts: dict[str, Part]
    tracks: list[Track]
    labels: list[tuple[str, Point]]
    x: Span
    y: Span

    @property
    def screws(self) -> list[Point]:
        holes = (part for part in self.parts.values() if part.footprint.startswith("MountingHole:"))
        return [hole.pads[0].at for hole in holes]

    def part_marked(self, value: str) -> Part:
        (part,) = (part for part in self.parts.values() if part.value == value)
        return part

    def pins_on(self, net: str) -> set[str]:
        """Gives the pins that a net joins, such as `U1.14`."""
        parts = self.parts.values()
        return {f"{part.ref}.{pad.number}" for part in parts for pad in part.pads if pad.net == net}

    def widest_track(self, pad: Pad) -> float:
        return max(
            track.width
            for track in self.tracks
            if track.net == pad.net and any(dist(end, pad.at) < pad.diameter for end in track.ends)
        )


def read(path: Path) -> Board:
    root = sexpdata.loads(path.read_text("utf-8"), nil=None, true=None)
    left, top = _get(_get(root, "setup"), "aux_axis_origin")

    def place(at: Node) -> Point:
        return round(at[0] - left, 4), round(top - at[1], 4)

    nets = dict(_each(root, "net"))
    parts = sorted((_part(node, place) for node in _each(root, "footprint")), key=_in_order)
    tracks = [
        Track(
            nets[_get(node, "net")[0]],
            _get(node, "width")[0],
            (place(_get(node, "start")), place(_get(node, "end"))),
        )
        for node in _each(root, "segment")
    ]
    labels = [(node[0], place(_get(node, "at"))) for node in _each(root, "gr_text")]
    outline = _bounds(map(place, _drawn(root, "gr", "Edge.Cuts")))
    return Board({part.ref: part for part in parts}, tracks, labels, *outline)


def _part(node: Node, on_board: Placing) -> Part:
    x, y, *turn = _get(node, "at")
    angle = radians(sum(turn))

    def place(at: Node) -> Point:
        across, down = at[:2]
        turned = across * cos(angle) + down * sin(angle), down * cos(angle) - across * sin(angle)
        return on_board([x + turned[0], y + turned[1]])

    fields = {name: text for name, text, *_ in _each(node, "property") if type(name) is str}
    underside = _get(node, "layer") == ["B.Cu"]
    pads = [_pad(pad, place) for pad in _each(node, "pad")]
    body = [place(at) for at in _drawn(node, "fp", "B.Fab" if underside else "F.Fab")]
    is_bought = sexpdata.Symbol("exclude_from_bom") not in _get(node, "attr")
    bounds = _bounds(body or [pad.at for pad in pads])
    return Part(fields["Reference"], node[0], fields, is_bought, underside, pads, *bounds)


def _pad(node: Node, place: Placing) -> Pad:
    net, function = ((_get(node, name) or [""])[-1] for name in ("net", "pinfunction"))
    at, size = place(_get(node, "at")), max(_get(node, "size"))
    return Pad(node[0], net, function, at, size, drilled=bool(_get(node, "drill")))


def _drawn(node: Node, prefix: str, layer: str) -> Iterator[Node]:
    """Gives the corners of all that is drawn on a layer, and the extremes of its circles."""
    for kind in ("line", "rect", "arc", "poly", "circle"):
        for shape in _each(node, f"{prefix}_{kind}"):
            if _get(shape, "layer") != [layer]:
                continue
            if kind == "poly":
                yield from _each(_get(shape, "pts"), "xy")
            elif kind == "circle":
                x, y = _get(shape, "center")
                radius = dist((x, y), _get(shape, "end"))
                yield from ([x - radius, y - radius], [x + radius, y + radius])
            else:
                yield from (_get(shape, "start"), _get(shape, "end"))


def _bounds(points: Iterable[Point]) -> tuple[Span, Span]:
    x, y = zip(*points, strict=True)
    return (min(x), max(x)), (min(y), max(y))


def _in_order(part: Part) -> tuple[str, int]:
    letters = part.ref.rstrip("0123456789")
    return letters, int(part.ref.removeprefix(letters))


def _each(node: Node, name: str) -> Iterator[Node]:
    """Gives what follows the name, in each child that has that name."""
    return (child[1:] for child in node if isinstance(child, list) and str(child[0]) == name)


def _get(node: Node, name: str) -> Node:
    return next(_each(node, name), [])


BOARD = read(ROOT / "pcb" / "pegboard.kicad_pcb")
