"""KiCad's own verdict on the schematic and the board, and whether their exports are current."""

import io
import re
import shutil
import subprocess
import zipfile

import pypdfium2
import pytest

from hardware.kit import ROOT, kicad
from hardware.kit.board import BOARD
from tests.support.programs import missing


@pytest.fixture(autouse=True, scope="module")
def _kicad_is_here():
    done = subprocess.run(["sh", ROOT / "kicad.sh", "true"], capture_output=True, text=True)
    if done.returncode:
        missing(done.stderr)


@pytest.fixture
def spoil(tmp_path, monkeypatch):
    """Changes a copy of the project, and gives the kinds of violation that KiCad then finds."""
    shutil.copytree(ROOT / "pcb", tmp_path / "pcb")
    for script in ROOT.glob("*.sh"):
        shutil.copy(script, tmp_path)
    monkeypatch.setattr(kicad, "ROOT", tmp_path)

    def violations(suffix, *changes):
        path = tmp_path / "pcb" / f"pegboard.kicad_{suffix}"
        for pattern, replacement in changes:
            path.write_text(re.sub(pattern, replacement, path.read_text("utf-8"), count=1), "utf-8")
        with pytest.raises(kicad.KiCadFailed) as refusal:
            kicad.check()
        return set(re.findall(r"^\[(\w+)\]", str(refusal.value), re.MULTILINE))

    return violations


def files_in(packed):
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def words_in(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return sorted(document[0].get_textpage().get_text_range().split())


def test_the_project_passes_every_check():
    kicad.check()


def test_a_board_that_breaks_a_design_rule_fails(spoil):
    narrow = r"(\(segment[^w]*\(width) 0.25", r"\1 0.19"
    on_a_joint = r'(gr_text "PEGBOARD.*\s+\(at) [\d.]+ [\d.]+', r"\1 65 59.75"

    assert spoil("pcb", narrow, on_a_joint) >= {"track_width", "silk_over_copper"}


def test_a_loose_pin_in_the_schematic_fails(spoil):
    assert spoil("sch", (r"(?s)\t\(no_connect\n.*?\n\t\)\n", "")) == {"pin_not_connected"}


def test_a_board_that_differs_from_its_schematic_fails(spoil):
    assert spoil("sch", ('"Value" "120k"', '"Value" "150k"')) == {"footprint_symbol_mismatch"}


def test_committed_gerbers_are_current_and_whole():
    committed = files_in((ROOT / "pcb" / "gerbers.zip").read_bytes())
    plotted = files_in(kicad.gerbers())
    stale = [name for name in plotted | committed if plotted.get(name) != committed.get(name)]
    surface_pads = [pad for ref in ("U2", "U5") for pad in BOARD.parts[ref].pads]

    assert stale == [], "run make hardware"
    assert sorted(name.split(".")[1] for name in committed) == [
        *("drl", "drl", "gbl", "gbo", "gbp", "gbs", "gm1", "gtl", "gto", "gtp", "gts")
    ]
    assert committed["pegboard-B_Paste.gbp"].count(b"D03*") == len(surface_pads)


def test_committed_placement_and_schematic_are_current():
    pcb = ROOT / "pcb"

    assert kicad.placement().split() == (pcb / "placement.csv").read_bytes().split()
    assert words_in(kicad.schematic()) == words_in(pcb / "schematic.pdf")


def test_our_reading_of_the_board_puts_every_pad_where_kicad_plots_it():
    files = files_in((ROOT / "pcb" / "gerbers.zip").read_bytes())
    copper = files["pegboard-B_Cu.gbl"].decode()
    flashes = re.findall(r"%TO\.P,(\w+),(\w+)[^X]*?\n(?:.*\n)*?X(-?\d+)Y(-?\d+)D03", copper)
    plotted = {(ref, pin, round(int(x), -2), round(int(y), -2)) for ref, pin, x, y in flashes}

    assert len(plotted) > 250
    assert plotted <= {
        (part.ref, pad.number, *(round(mm * 1e6) for mm in pad.at))
        for part in BOARD.parts.values()
        for pad in part.pads
    }
