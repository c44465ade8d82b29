"""Each host's bill of materials: what to order, in the packs it is sold in, at estimated prices.

The circuit board's parts come from their fields in KiCad, and the rest from here.
"""

import csv
import io
from dataclasses import dataclass
from math import ceil

from hardware.kit import power
from hardware.kit.board import BOARD, Part
from hardware.kit.builds import PANEL, Build, Host
from hardware.kit.enclosure import assembly, case, mounts
from hardware.kit.enclosure.dimensions import Dimensions

FILES = {
    Host.ZERO: "parts/pi.csv",
    Host.LARGE_PI: "parts/large-pi.csv",
    Host.PICO: "parts/pico.csv",
}
HEADINGS = (
    *("ref", "part", "what matters", "example", "distributor", "needed", "with encoder"),
    *("in a pack", "estimated EUR a pack", "estimated EUR"),
)


@dataclass(frozen=True, slots=True)
class Product:
    name: str
    rating: str
    example: str
    pack: int
    pack_euros: float
    distributor: str = ""

    def euros(self, needed: int) -> float:
        return ceil(needed / self.pack) * self.pack_euros


@dataclass(frozen=True, slots=True)
class Line:
    product: Product
    needed: int
    refs: tuple[str, ...] = ()


def bill_of_materials(build: Build) -> list[Line]:
    host = _pico() if build.host is Host.PICO else _pi(build.host)
    return [*host, *_wired(), *_board(build), *_fasteners(build), *_materials()]


def estimated_euros(build: Build) -> float:
    return sum(line.product.euros(line.needed) for line in bill_of_materials(build))


def board_joints(build: Build) -> int:
    return sum(len(part.pads) for part in build.parts)


def as_csv(host: Host) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(HEADINGS)
    for line, with_encoder in zip(
        bill_of_materials(Build(host)), bill_of_materials(Build(host, encoder=True)), strict=True
    ):
        item = line.product
        if line.needed or with_encoder.needed:
            what = " ".join(line.refs or with_encoder.refs), item.name, item.rating, item.example
            prices = f"{item.pack_euros:.2f}", f"{item.euros(line.needed):.2f}"
            writer.writerow(
                [*what, item.distributor, line.needed, with_encoder.needed, item.pack, *prices]
            )
    return text.getvalue()


def _line(needed: int, name: str, rating: str, example: str, pack: int, euros: float) -> Line:
    return Line(Product(name, rating, example, pack, euros), needed)


def _pi(host: Host) -> list[Line]:
    ribbon = f"40 ways, {mounts.PIS[host].ribbon_length / 10:g} cm, keyed socket at each end"
    zero = [_line(1, "Raspberry Pi", "With its header soldered on", "Zero 2 WH", 1, 22)]
    larger = [
        _line(1, "Raspberry Pi", "A 3, 4 or 5, with any memory", "Pi 4, 1 GB", 1, 42),
        _line(1, "Supply for the Pi", "The official one for the model", "15 W USB-C", 1, 9),
    ]
    return [
        *(zero if host is Host.ZERO else larger),
        _line(1, "microSD card", "16 GB or more", "A1 class", 1, 8),
        _line(1, "Ribbon", ribbon, "Pi GPIO cable", 1, 3),
    ]


def _pico() -> list[Line]:
    return [
        _line(1, "Raspberry Pi Pico", "RP2040, with its headers soldered on", "Pico H", 1, 6),
        _line(1, "USB lead", "Carries data; 1.5 m", "Micro-B", 1, 4),
    ]


def _wired() -> list[Line]:
    panel = (
        f"5 V, flexible, {PANEL.width} x {PANEL.height} at {Dimensions().pitch:g} mm pitch; "
        "its own power leads of 22 AWG or thicker"
    )
    supply = (
        f"{power.SUPPLY_VOLTS:g} V, {power.SUPPLY_AMPS:g} A, regulated, safety approved, with "
        "overload protection; 5.5 x 2.1 mm plug, centre positive"
    )
    amps = f"{power.WEAKEST_INLET_AMPS:g} A or more"
    fuse = f"{power.PowerPath().fuse_amps:g} A, of a known make, opens at {power.FUSE_OPENS:.0%}"
    return [
        _line(1, "LED panel", panel, "WS2812B matrix", 1, 18),
        _line(1, "Panel lead", "Mates with the panel's DIN; 30 cm or more", "JST SM, 3 pins", 5, 4),
        _line(1, "Supply", supply, "Mean Well GST36E12-P1J (U for the US)", 1, 18),
        _line(1, "Power socket", f"{amps}, 5.5 x 2.1 mm, for a 12 mm hole", "DC-099", 5, 6),
        _line(1, "Rocker switch", f"{amps} at 12 V, for a 19 x 13 mm hole", "KCD1-101", 5, 3),
        Line(Product("Mini blade fuse", fuse, "Littelfuse 0297002", 5, 2.5, "DigiKey F986-ND"), 1),
        _line(1, "Twin wire", "18 AWG copper, red and black, 2 m", "UL1007", 1, 3),
    ]


def _board(build: Build) -> list[Line]:
    """Every product has a line, needed or not, so that the builds' lists run in step."""
    refs: dict[Product, list[str]] = {
        _product(part): [] for part in BOARD.parts.values() if part.is_bought
    }
    for part in build.parts:
        refs[_product(part)].append(part.ref)
    width, depth = (high - low for low, high in (BOARD.x, BOARD.y))
    bare = f"{width:g} x {depth:g} mm, two layers, 1.6 mm, 35 µm copper; with postage"
    return [
        _line(1, "Circuit board", bare, "pcb/gerbers.zip", 5, 22),
        *(Line(item, len(found), tuple(found)) for item, found in refs.items()),
    ]


def _product(part: Part) -> Product:
    fields = part.fields
    name, _, rating = fields["Description"].partition(": ")
    pack, euros = int(fields["Pack"]), float(fields["Pack EUR"])
    return Product(name, rating, fields["MPN"], pack, euros, fields["Distributor"])


def _fasteners(build: Build) -> list[Line]:
    size = Dimensions()
    display, lid, joints = map(len, (size.display_screws, size.lid_screws, case.joint_bolts(size)))
    mount = mounts.PIS.get(build.host)
    small = len(BOARD.screws) + (len(mount.holes) if mount else 0)
    insert = f"M3, up to 6 mm long, for a {size.insert_hole:g} mm hole"
    return [
        _line(display, "Display screw", f"M3 x {assembly.DISPLAY_SCREW}", "ISO 7380", 10, 2),
        _line(lid + joints, "Lid or joint screw", f"M3 x {assembly.LID_SCREW}", "ISO 7380", 10, 2),
        _line(joints, "Nut", "M3", "ISO 4032", 10, 1),
        _line(display + lid, "Heat-set insert", insert, "M3 x 5.7 brass", 50, 6),
        _line(small, "Board screw", "M2 x 5, self-tapping, 3.5 mm head", "PA 2 x 5", 50, 2),
        _line(len(mounts.TIES), "Cable tie", "2.5 x 100 mm", "Nylon", 100, 1.5),
        _line(8, "Rubber foot", "Adhesive, 3 mm high", "Bumper", 12, 2),
    ]


def _materials() -> list[Line]:
    return [
        _line(1, "Filament for the case", "Black, 1 kg", "PETG", 1, 20),
        _line(1, "Filament for diffuser and caps", "White, 250 g", "PETG", 1, 9),
        _line(1, "Heat-shrink sleeve", "4 mm, 1 m", "2:1 polyolefin", 1, 1),
        _line(1, "Double-sided tape", "Thin, not foam", "Tissue tape", 1, 2),
        _line(1, "Label sheet", "A4 or Letter, for the overlay", "Self-adhesive paper", 10, 4),
    ]
