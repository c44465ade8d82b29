import atexit
from functools import cache
from itertools import combinations, pairwise
from math import dist

import numpy as np
import pytest
import trimesh

from hardware.kit import ROOT, keypad
from hardware.kit.builds import PANEL, Build, Host
from hardware.kit.enclosure import bought, cables, case, controls, display, mounts
from hardware.kit.enclosure.assembly import DISPLAY_SCREW, LID_SCREW, assemble, lid_pieces
from hardware.kit.enclosure.dimensions import BED, Dimensions
from hardware.kit.enclosure.prints import prints
from hardware.kit.enclosure.shapes import box, disc, discs, joined, merged, prism
from pegboard.play.controls import SLOTS

SIZE = Dimensions()
PRINTS = {part.name: part for part in prints(SIZE)}
OTHER_PARTS = Dimensions(
    panel_thickness=0.8, capacitor_height=0.9, switch_height=4.3, diffuser=2, fit=0.4
)
LONGEST_BRIDGE = 17
SWITCH_TRAVEL = 0.45


@cache
def pieces(build, size=SIZE):
    return assemble(size, build)


@atexit.register
def _let_go():
    """manifold3d reports every solid that is still held at exit as a leak."""
    PRINTS.clear()
    pieces.cache_clear()


def clashes(solids):
    boxes = {name: np.reshape(solid.bounding_box(), (2, 3)) for name, solid in solids.items()}
    return [
        (one, other)
        for one, other in combinations(solids, 2)
        if (boxes[one][0] < boxes[other][1] - 1e-6).all()
        and (boxes[other][0] < boxes[one][1] - 1e-6).all()
        and (solids[one] ^ solids[other]).volume() > 0.001
    ]


def needs_support(solid, step=0.5):
    """Heights with an overhang beyond 45 degrees that is no short bridge between two supports."""
    heights = np.arange(0.07, solid.bounding_box()[5], step)
    layers = [solid.slice(height) for height in heights]
    return [
        height
        for height, (below, layer) in zip(heights[1:], pairwise(layers), strict=True)
        if (layer - below).area() > 0.01
        and not all(
            is_bridge(patch, below) for patch in (layer - below.offset(step * 1.05)).decompose()
        )
    ]


def is_bridge(patch, below):
    left, near, right, far = patch.bounds()
    if patch.offset(-0.25).is_empty():
        return True
    supports = patch.offset(0.8) ^ below
    spanned = (patch - supports.hull()).area() < 0.1 * patch.area()
    return spanned and max(right - left, far - near) <= LONGEST_BRIDGE


@pytest.mark.parametrize("name", PRINTS)
def test_committed_mesh_is_watertight_current_and_fits_the_bed(name):
    mesh = trimesh.load_mesh(ROOT / "stl" / f"{name}.stl")

    assert mesh.is_volume
    assert mesh.volume == pytest.approx(PRINTS[name].solid.volume(), abs=0.5), "run make hardware"
    assert mesh.extents == pytest.approx(PRINTS[name].extents, abs=0.001)
    assert mesh.bounds[0] == pytest.approx([0, 0, 0], abs=0.001)
    assert max(mesh.extents) <= BED


@pytest.mark.parametrize("name", PRINTS)
def test_part_prints_without_supports(name):
    assert needs_support(PRINTS[name].solid) == []


@pytest.mark.parametrize("name", sorted(PRINTS.keys() - {"caps"}))
def test_part_is_one_piece(name):
    assert len(PRINTS[name].solid.decompose()) == 1


def test_a_part_the_wrong_way_up_or_a_shelf_would_need_supports():
    shelf = box((0, 3), (0, 10), (0, 10)) + box((0, 8), (0, 10), (8, 10))

    assert needs_support(PRINTS["lid"].solid.rotate((180, 0, 0)).translate((0, 0, 9.5)))
    assert needs_support(shelf)


@pytest.mark.parametrize(
    ("build", "size"),
    [
        (Build(), SIZE),
        (Build(Host.LARGE_PI, encoder=True), SIZE),
        (Build(Host.PICO, encoder=True), SIZE),
        (Build(), OTHER_PARTS),
    ],
    ids=["reference", "pi 4 and encoder", "pico and encoder", "other measurements"],
)
def test_assembled_pieces_ribbon_and_wires_do_not_intersect(build, size):
    assert clashes(pieces(build, size) | {"shield": controls.shield(size)}) == []


@pytest.mark.parametrize("mount", mounts.PIS.values())
def test_the_room_for_the_ribbon_takes_its_whole_length(mount):
    assert cables.length(cables.ribbon_path(SIZE, mount)) >= mount.ribbon_length


def test_a_bulkhead_in_the_way_of_j1s_wires_is_found(monkeypatch):
    monkeypatch.setattr(case, "WIRE_SILL", SIZE.deck_level)

    assert clashes({"console": case.console(SIZE), "wires": cables.wires(SIZE)})


def turned(solid, x, y):
    return solid.translate((-x, -y, 0)).rotate((0, 0, 180)).translate((x, y, 0))


@pytest.mark.parametrize("host", mounts.PIS)
def test_the_collar_stops_a_plug_that_is_turned_or_a_pin_out_and_fits_one_way_itself(host):
    board, header = pieces(Build(host)), mounts.PIS[host].header
    steps = [(2.54 * x, 2.54 * y, 0) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    plugs = [
        plug.translate(step)
        for plug in (board["plug"], turned(board["plug"], *header))
        for step in steps
    ]

    admitted = [n for n, plug in enumerate(plugs) if (plug ^ board["collar"]).volume() < 0.001]

    assert admitted == [steps.index((0, 0, 0))]
    assert (turned(board["collar"], *header) ^ board["pi"]).volume() > 10


@pytest.mark.parametrize("size", [SIZE, OTHER_PARTS], ids=["reference", "other measurements"])
def test_every_switch_is_carried_from_below(size):
    board = pieces(Build(), size)
    sunk = board["circuit board"].translate((0, 0, -0.01))
    contacts = (sunk ^ board["console"]).project().decompose()
    centres = [np.reshape(contact.bounds(), (2, 2)).mean(axis=0) for contact in contacts]

    for key in keypad.layout():
        assert (disc(1, key.centre) - merged(contacts).hull()).is_empty(), key.control
        assert min(dist(key.centre, centre) for centre in centres) < 40, key.control


def test_the_samples_for_trying_the_light_are_a_small_part_of_the_plates():
    for name in ("grid", "diffuser", "face"):
        sample, plate = PRINTS[f"sample-{name}"], PRINTS[name]

        assert sample.extents[2] == pytest.approx(plate.extents[2])
        assert sample.solid.volume() < plate.solid.volume() / 12


def test_a_case_too_low_for_the_parts_is_found():
    assert ("Q1", "console") in clashes(pieces(Build(), Dimensions(deck_level=16)))


def test_the_fuse_lifts_out_with_the_lid_and_then_a_zeros_card_slides_out():
    lifted = lid_pieces(SIZE, Build())
    moving = {*lifted, "ribbon", "wires"}
    staying = joined(solid for name, solid in pieces(Build()).items() if name not in moving)
    upwards = joined(
        (solid + solid.translate((0, 0, 60))).hull()
        for name, solid in lifted.items()
        if name in ("circuit board", "F1", "J4", "Q1")
    )
    card = bought.card(SIZE, mounts.ZERO)

    assert (upwards ^ staying).volume() < 0.001
    assert ((card + card.translate((0, 0, 60))).hull() ^ staying).volume() < 0.001


@pytest.mark.parametrize("key", keypad.layout(), ids=lambda key: key.control)
def test_cap_presses_its_own_switch_and_cannot_fall_out(key):
    board = pieces(Build())
    cap = board[key.control]
    pressed = cap.translate((0, 0, -SWITCH_TRAVEL))
    plunger = prism(disc(bought.PLUNGER, key.centre, 24), (0, SIZE.cap_level))

    assert (pressed ^ board[key.switch.ref]).volume() == pytest.approx(
        plunger.slice(1).area() * SWITCH_TRAVEL
    )
    assert (pressed ^ board["lid"]).is_empty()
    assert (cap.translate((0, 0, SIZE.cap_play + 0.1)) ^ board["lid"]).volume() > 0.5


def test_slot_caps_stand_under_the_peg_columns():
    board = pieces(Build())
    peg_columns = [SIZE.pixel(column, 0)[0] for column in PANEL.peg_columns]

    caps = [np.mean(board[slot].bounding_box()[0::3]) for slot in SLOTS]

    assert caps == pytest.approx(peg_columns)


def test_cell_walls_begin_below_the_tops_of_the_leds():
    assert SIZE.grid_level < bought.leds(SIZE).bounding_box()[5]


@pytest.mark.parametrize(
    ("screw", "post"), [(DISPLAY_SCREW, SIZE.deck_level), (LID_SCREW, SIZE.lid_level)]
)
def test_screws_reach_well_into_their_inserts_without_bottoming(screw, post):
    assert 4 <= post - (SIZE.top - screw) < case.INSERT_DEPTH


def code_line():
    """The windows in which a code is typed, where they open on the face."""
    centres = [SIZE.pixel(column, PANEL.height - 1) for column in PANEL.peg_columns]
    return prism(discs(display.WINDOW * SIZE.pitch, centres), (SIZE.top + 0.01, SIZE.top + 0.02))


def sight_lines(target, bearing, elevation):
    """All the ways from a target to a far eye. The codemaker's bearing is 180 degrees."""
    bearing, elevation = np.radians((bearing, elevation))
    level = np.cos(elevation) * np.array([np.sin(bearing), np.cos(bearing)])
    return (target + target.translate(300 * np.array([*level, np.sin(elevation)]))).hull()


def in_view(target, bearing, elevation):
    """The area of a target that shows past the shield, to a far eye."""

    def outline(solid):
        return solid.rotate((0, 0, bearing)).rotate((90 - elevation, 0, 0)).project()

    screen = controls.shield(SIZE) ^ sight_lines(target, bearing, elevation)
    return (outline(target) - outline(screen).offset(0.01)).area()


@pytest.mark.parametrize("bearing", [-100, -90, -45, 0, 45, 90, 100])
def test_shield_hides_the_code_being_typed_from_behind_the_sides_and_above(bearing):
    for elevation in (2, 15, 30, 45, 60, 75, 90):
        assert in_view(code_line(), bearing, elevation) == 0, elevation


def test_shield_hides_every_cap_from_behind_and_from_the_sides():
    caps = joined(pieces(Build())[key.control] for key in keypad.layout())
    caps = caps.trim_by_plane((0, 0, 1), SIZE.top + 0.01)

    for view in ((90, 2), (-90, 2), (0, 15), (0, 30), (0, 45)):
        assert in_view(caps, *view) == 0, view


def test_the_codemaker_sees_the_code_under_the_shield():
    for elevation in (25, 50):
        assert (sight_lines(code_line(), 180, elevation) ^ controls.shield(SIZE)).is_empty()
    assert in_view(code_line(), 180, 45) > 200
