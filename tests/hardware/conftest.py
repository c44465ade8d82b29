import pytest

from hardware.kit.outputs import ROOT
from hardware.kit.pcb import kicad
from tests.support.programs import missing


@pytest.fixture
def committed_board():
    """The committed KiCad file, for tests that need KiCad."""
    if not kicad.is_installed():
        missing(kicad.MISSING)
    return (ROOT / "pcb" / "pegboard.kicad_pcb").read_bytes()
