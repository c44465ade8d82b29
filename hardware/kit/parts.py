"""Each host's bill of materials: what to order, in the packs it is sold in, at estimated prices."""

import csv
import io
from dataclasses import dataclass
from math import ceil

from hardware.kit import power
from hardware.kit.builds import PANEL, Build, Host
from hardware.kit.enclosure import assembly, case, mounts
from hardware.kit.enclosure.dimensions import Dimensions
from hardware.kit.pcb import circuit, packages, placement

HEADINGS = (
    *("ref", "part", "what matters", "example", "needed", "with encoder"),
    *("in a pack", "estimated EUR a pack", "estimated EUR"),
)


@dataclass(frozen=True, slots=True)
class Product:
    name: str
    rating: str
    example: str
    pack: int
    pack_euros: float

    def euros(self, needed: int) -> float:
        return ceil(needed / self.pack) * self.pack_euros


@dataclass(frozen=True, slots=True)
class Line:
    product: Product
    needed: int
    refs: tuple[str, ...] = ()


def _resistor(value: str) -> Product:
    return Product(f"Resistor, {value}", "1%, 0.25 W, body up to 6.5 mm", "Metal film", 25, 1)


def _electrolytic(value: str) -> Product:
    rating = "8 mm across, up to 13 mm high, 3.5 mm between legs"
    return Product(f"Capacitor, {value}", rating, "Radial electrolytic", 1, 0.5)


# The board's parts are bought by their value, or else by their package.
_BY_VALUE = {
    "330": _resistor("330 Ω"),
    "10k": _resistor("10 kΩ"),
    "120k": _resistor("120 kΩ"),
    "100nF": Product("Capacitor, 100 nF", "50 V, 5 mm between legs", "X7R ceramic", 10, 1),
    "100µF 35V": _electrolytic("100 µF 35 V"),
    "330µF 16V": _electrolytic("330 µF 16 V"),
    "SB540": Product("Schottky diode", "5 A, 40 V, DO-201AD", "SB540", 1, 0.5),
    "TPS25921A": Product(
        "Current limiter", "A, which retries, not L; SOIC-8", "TI TPS25921ADR", 1, 1.5
    ),
    "TSR 2-2450": Product("Regulator", "5 V ±2%, 2 A", "Traco TSR 2-2450", 1, 12),
    "LM74700": Product("Ideal diode controller", "SOT-23-6", "TI LM74700QDBVRQ1", 1, 1.5),
    "IRLZ44N": Product("MOSFET", "N-channel, TO-220", "Infineon IRLZ44N", 1, 1),
    "74AHCT125": Product("Level shifter", "AHCT, not AHC or HC; DIP-14", "TI SN74AHCT125N", 1, 1),
}
_BY_PACKAGE = {
    packages.SWITCH: Product(
        "Tactile switch", "6 x 6 mm, 5 mm high, four legs", "Omron B3F-1020", 25, 6
    ),
    packages.ENCODER: Product(
        "Rotary encoder", "Detents, 6 mm D shaft of 20 mm", "Alps EC11E", 1, 3
    ),
    packages.PIEZO: Product(
        "Piezo", "Passive, 12 mm, 5 mm between legs", "TDK PS1240P02BT", 1, 0.7
    ),
    packages.FUSE_HOLDER: Product("Fuse holder", "For a mini blade fuse", "Keystone 3568", 1, 1.2),
    packages.TERMINAL_2: Product(
        "Screw terminal, 2 ways", "5.08 mm", "Phoenix MKDS 1,5/2-5,08", 1, 1
    ),
    packages.TERMINAL_4: Product(
        "Screw terminal, 4 ways", "5.08 mm", "Phoenix MKDS 1,5/4-5,08", 1, 2
    ),
    packages.BOX_HEADER: Product(
        "Box header", "2 x 20, 2.54 mm, upright, no latches", "IDC", 1, 0.7
    ),
    packages.SOCKET_STRIP: Product("Socket strip", "1 x 20, 2.54 mm", "Pico header set", 2, 1.5),
}


def bill_of_materials(build: Build) -> list[Line]:
    host = _pi() if build.host is Host.PI else _pico()
    return [*host, *_wired(), *_board(build), *_fasteners(), *_materials()]


def estimated_euros(build: Build) -> float:
    return sum(line.product.euros(line.needed) for line in bill_of_materials(build))


def board_joints(build: Build) -> int:
    return sum(part.package.joints for part in circuit.fitted(build))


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
            writer.writerow([*what, line.needed, with_encoder.needed, item.pack, *prices])
    return text.getvalue()


def _line(needed: int, name: str, rating: str, example: str, pack: int, euros: float) -> Line:
    return Line(Product(name, rating, example, pack, euros), needed)


def _pi() -> list[Line]:
    return [
        _line(1, "Raspberry Pi", "With its header soldered on", "Zero 2 WH", 1, 22),
        _line(1, "microSD card", "16 GB or more", "A1 class", 1, 8),
        _line(1, "Ribbon", "40 ways, 20 cm, keyed socket at each end", "Pi GPIO cable", 1, 3),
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
    fuse = f"{circuit.FUSE_AMPS} A, of a known make, opens at {power.FUSE_OPENS:.0%}"
    return [
        _line(1, "LED panel", panel, "WS2812B matrix", 1, 18),
        _line(1, "Panel lead", "Mates with the panel's DIN; 30 cm or more", "JST SM, 3 pins", 5, 4),
        _line(1, "Supply", supply, "Mean Well GST36E12-P1J (U for the US)", 1, 18),
        _line(1, "Power socket", f"{amps}, 5.5 x 2.1 mm, for a 12 mm hole", "DC-099", 5, 6),
        _line(1, "Rocker switch", f"{amps} at 12 V, for a 19 x 13 mm hole", "KCD1-101", 5, 3),
        _line(1, "Mini blade fuse", fuse, "Littelfuse 0297002", 5, 2.5),
        _line(1, "Twin wire", "18 AWG copper, red and black, 2 m", "UL1007", 1, 3),
    ]


def _board(build: Build) -> list[Line]:
    refs: dict[Product, list[str]] = {
        item: [] for item in (*_BY_PACKAGE.values(), *_BY_VALUE.values())
    }
    for part in circuit.fitted(build):
        refs[_BY_VALUE.get(part.value) or _BY_PACKAGE[part.package]].append(part.ref)
    width, depth = (high - low for low, high in (placement.BOARD_X, placement.BOARD_Y))
    bare = f"{width:g} x {depth:g} mm, two layers, 1.6 mm, 35 µm copper; with postage"
    return [
        _line(1, "Circuit board", bare, "pcb/gerbers.zip", 5, 22),
        *(
            Line(item, len(found), tuple(sorted(found, key=lambda ref: (len(ref), ref))))
            for item, found in refs.items()
        ),
    ]


def _fasteners() -> list[Line]:
    size = Dimensions()
    display, lid, joints = map(len, (size.display_screws, size.lid_screws, case.joint_bolts(size)))
    small = len(placement.SCREWS) + len(mounts.FULL_SIZE.holes)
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
