"""The whole board: every printed and bought piece of a build, by name, in its place."""

from manifold3d import Manifold

from hardware.kit import keypad
from hardware.kit.builds import Build, Host
from hardware.kit.enclosure import bought, cables, case, controls, display, mounts
from hardware.kit.enclosure.dimensions import Dimensions

Pieces = dict[str, Manifold]

DISPLAY_SCREW, LID_SCREW = 20, 10


def assemble(size: Dimensions, build: Build) -> Pieces:
    pieces = lid_pieces(size, build) | tub_pieces(size) | display_pieces(size)
    pieces["wires"] = cables.wires(size)
    if mount := mounts.PIS.get(build.host):
        pieces |= pi_pieces(size, mount) | {"ribbon": cables.ribbon(size, mount)}
    return pieces


def lid_pieces(size: Dimensions, build: Build) -> Pieces:
    """All that lifts out with the lid. The circuit board's parts go by their references."""
    keys = keypad.layout(encoder=build.encoder)
    return {
        "lid": controls.lid(size, encoder=build.encoder),
        "lid screws": bought.top_screws(size, size.lid_screws, LID_SCREW),
        "circuit board": bought.circuit_board(size),
        "joints": bought.joints(size, build.parts),
        **{part.ref: bought.board_part(size, part) for part in build.parts},
        **{key.control.value: controls.cap(size, key) for key in keys},
        **({"knob": controls.knob(size)} if build.encoder else {}),
        **({"pico": bought.pico(size)} if build.host is Host.PICO else {}),
    }


def display_pieces(size: Dimensions) -> Pieces:
    return {
        "deck": display.deck(size),
        "panel": bought.panel(size),
        "leds": bought.leds(size),
        "grid": display.grid(size),
        "diffuser": display.diffuser(size),
        "face": display.face(size),
        "display screws": bought.top_screws(size, size.display_screws, DISPLAY_SCREW),
    }


def tub_pieces(size: Dimensions) -> Pieces:
    return {
        "console": case.console(size),
        "tray": case.tray(size),
        "joint screws": bought.joint_screws(size),
        "jack": bought.jack(size),
        "rocker": bought.rocker(size),
    }


def pi_pieces(size: Dimensions, mount: mounts.Mount) -> Pieces:
    """A larger Pi comes with its own supply's plug."""
    pieces = {
        "pi": bought.pi(size, mount),
        "plug": cables.plug(size, mount),
        "collar": cables.collar(size, mount),
    }
    if mount is mounts.LARGE_PI:
        pieces |= {"sockets": bought.pi_sockets(size), "usb plug": bought.usb_plug(size, mount)}
    return pieces
