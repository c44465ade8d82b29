"""Every generated file, by its path under hardware/, with the way to make it."""

import io
from collections.abc import Callable
from functools import partial

from PIL import Image

from hardware.kit import ROOT, guide, kicad, parts
from hardware.kit.builds import Host
from hardware.kit.drawings import card, overlay, wiring
from hardware.kit.drawings.paper import Paper
from hardware.kit.enclosure.dimensions import Dimensions
from hardware.kit.enclosure.prints import prints
from hardware.kit.pictures import views
from pegboard.words import LANGUAGES, words_for

Outputs = dict[str, Callable[[], bytes]]

# These need KiCad.
BOARD_FILES: Outputs = {
    "pcb/gerbers.zip": kicad.gerbers,
    "pcb/placement.csv": kicad.placement,
    "pcb/schematic.pdf": kicad.schematic,
    "pcb/assembly.html": kicad.parts_list,
    "pcb/top.png": lambda: _board_picture("top"),
    "pcb/underside.png": lambda: _board_picture("bottom"),
}


def outputs(size: Dimensions) -> Outputs:
    meshes: Outputs = {f"stl/{part.name}.stl": part.stl for part in prints(size)}
    return texts() | meshes | documents(size) | BOARD_FILES | _pictures(size)


def texts() -> Outputs:
    """These come out the same, byte for byte, on every machine."""
    lists = {parts.FILES[host]: parts.as_csv(host) for host in Host}
    pages = {name: guide.refreshed((ROOT / name).read_text("utf-8")) for name in guide.PAGES}
    return {path: text.encode for path, text in (lists | pages).items()}


def documents(size: Dimensions) -> Outputs:
    return {f"sheets/{code}.pdf": partial(_sheets_pdf, size, code) for code in LANGUAGES}


def _pictures(size: Dimensions) -> Outputs:
    rendered = (views.assembled, views.shielded, views.exploded, views.inside)
    return {
        "images/sheets.png": lambda: _flat(_sheets(size, "en").image(800)),
        "images/wiring.png": lambda: _flat(wiring.header().image(1100)),
        **{f"images/{view.__name__}.jpg": partial(_rendered, view, size) for view in rendered},
    }


def _sheets(size: Dimensions, language: str) -> Paper:
    paper = Paper(*overlay.PAGE)
    card.draw_page(paper, words_for(language))
    paper.turn_page()
    overlay.draw_page(paper, size, words_for(language))
    return paper


def _sheets_pdf(size: Dimensions, language: str) -> bytes:
    return _sheets(size, language).pdf()


def _board_picture(side: str) -> bytes:
    board = Image.open(io.BytesIO(kicad.picture(side))).convert("RGBA")
    return _flat(Image.alpha_composite(Image.new("RGBA", board.size, "white"), board))


def _rendered(view: Callable[[Dimensions], Image.Image], size: Dimensions) -> bytes:
    return _saved(view(size), "JPEG", quality=85, subsampling=0)


def _flat(picture: Image.Image) -> bytes:
    """Line drawings lose nothing that shows to a palette, and half their size."""
    return _saved(picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE), "PNG")


def _saved(picture: Image.Image, kind: str, **options: int) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, optimize=True, **options)
    return file.getvalue()
