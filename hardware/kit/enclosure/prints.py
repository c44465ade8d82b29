"""The STL files: each part turned the way that it prints without supports, and set on the bed."""

from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold
from trimesh import Trimesh
from trimesh.exchange.stl import export_stl

from hardware.kit import keypad
from hardware.kit.enclosure import cables, case, controls, display, mounts
from hardware.kit.enclosure.dimensions import Dimensions
from hardware.kit.enclosure.shapes import box, grown, joined, triangles

UPRIGHT, FACE_DOWN, ON_ITS_BACK = (0, 0, 0), (0, 180, 0), (-90, 0, 0)


@dataclass(frozen=True, slots=True)
class Print:
    name: str
    solid: Manifold

    @property
    def extents(self) -> tuple[float, float, float]:
        *_, width, length, height = self.solid.bounding_box()
        return width, length, height

    def stl(self) -> bytes:
        corners = triangles(self.solid).reshape(-1, 3)
        mesh = Trimesh(corners, np.arange(len(corners)).reshape(-1, 3), process=False)
        return bytes(export_stl(mesh))


def prints(size: Dimensions) -> list[Print]:
    return [
        _on_bed("coupon", controls.coupon(size)),
        *_samples(size),
        _on_bed("collar", cables.collar(size, mounts.ZERO), FACE_DOWN),
        _on_bed("console", case.console(size)),
        _on_bed("tray", case.tray(size)),
        _on_bed("deck", display.deck(size)),
        _on_bed("grid", display.grid(size), FACE_DOWN),
        _on_bed("diffuser", display.diffuser(size)),
        _on_bed("face", display.face(size), FACE_DOWN),
        _on_bed("lid", controls.lid(size), FACE_DOWN),
        _on_bed("lid-encoder", controls.lid(size, encoder=True), FACE_DOWN),
        _on_bed("knob", controls.knob(size), FACE_DOWN),
        _on_bed("shield", controls.shield(size), ON_ITS_BACK),
        *_caps(size),
    ]


def _samples(size: Dimensions) -> list[Print]:
    """Four cells by four, cut from the display's plates, to try the light with."""
    cells = grown((size.pitch, 5 * size.pitch), size.cell_wall / 2)
    cut = box(cells, cells, (0, size.top))
    return [
        _on_bed("sample-grid", display.grid(size) ^ cut, FACE_DOWN),
        _on_bed("sample-diffuser", display.diffuser(size) ^ cut),
        _on_bed("sample-face", display.face(size) ^ cut, FACE_DOWN),
    ]


def _caps(size: Dimensions) -> list[Print]:
    """The colour caps get a file each, as each takes its own filament."""
    caps = {key.control: controls.cap(size, key) for key in keypad.layout()}
    plain = joined(solid for control, solid in caps.items() if not control.colour)
    coloured = [_on_bed(f"cap-{name}", solid) for name, solid in caps.items() if name.colour]
    return [_on_bed("caps", plain), *coloured]


def _on_bed(name: str, solid: Manifold, turn: tuple[int, int, int] = UPRIGHT) -> Print:
    # STL holds single precision, in which the slivers left by booleans would collapse.
    turned = solid.rotate(turn).as_original().simplify(0.001)
    left, near, bottom, *_ = turned.bounding_box()
    return Print(name, turned.translate((-left, -near, -bottom)))
