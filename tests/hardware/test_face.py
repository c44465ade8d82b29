"""The face's windows, which are all alike as words run across them, and which /sim draws too."""

import re
from importlib.resources import files

import numpy as np
import pytest

from hardware.kit.builds import PANEL
from hardware.kit.enclosure import bought, display
from hardware.kit.enclosure.dimensions import Dimensions

SIZE = Dimensions()


def windows(plate, level):
    """The width and depth of each hole in a plate, other than its screw holes, by its centre."""
    outline = plate.slice(level)
    corners = [np.reshape(hole.bounds(), (2, 2)) for hole in (outline.hull() - outline).decompose()]
    found = {tuple(box.mean(axis=0).round(3)): tuple((box[1] - box[0]).round(3)) for box in corners}
    return {centre: size for centre, size in found.items() if 0 < centre[0] < SIZE.panel_width}


def face_windows():
    return windows(display.face(SIZE), SIZE.face_level + 1)


def test_every_led_has_its_own_cell_and_window():
    leds = bought.leds(SIZE).decompose()
    centres = {tuple(np.reshape(led.bounding_box(), (2, 3)).mean(axis=0)[:2]) for led in leds}

    assert len(centres) == PANEL.width * PANEL.height
    assert windows(display.grid(SIZE), SIZE.grid_level + 1).keys() == centres
    assert face_windows().keys() == centres


def test_the_simulators_page_has_the_same_windows():
    styles = (files("pegboard_sim") / "web" / "static" / "device.css").read_text("utf-8")
    (percent,) = re.findall(r"--window: ([\d.]+)%", styles)
    masks = re.findall(r"\.leds\b[^{]*\{[^}]*?\bmask:([^;]*);", styles)
    ((width, depth),) = set(face_windows().values())

    assert width == depth == pytest.approx(SIZE.pitch * float(percent) / 100)
    assert masks
    assert all("radial-gradient" in mask and "var(--window)" in mask for mask in masks)
