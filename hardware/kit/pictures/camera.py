"""Photographs solids on a table with Mitsuba, and labels the picture."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import atan, degrees, dist
from typing import Any

import mitsuba as mi
import numpy as np
from manifold3d import Manifold
from PIL import Image, ImageColor, ImageDraw, ImageFont

from hardware.kit import fonts
from hardware.kit.drawings.paper import GREY, INK
from hardware.kit.enclosure.shapes import box, triangles

Vector = tuple[float, float, float]
Shape = Any

CAPTION = "A rendering of the design. It has not been built."
TABLE, POINTER = "#eeebe5", "#e0a000"
SAMPLES = 36

mi.set_variant("scalar_rgb")


@dataclass(frozen=True, slots=True)
class Camera:
    """`span` is how many millimetres the picture's width takes in, at the target."""

    eye: Vector
    target: Vector
    span: float
    width: int
    height: int

    def photograph(self, shapes: Iterable[Shape]) -> Image.Image:
        table = painted(box((-2000, 2000), (-2000, 2000), (-1, 0)), TABLE)
        sensor = {
            "type": "perspective",
            "fov": degrees(2 * atan(self._slope)),
            "to_world": self._pose,
            "film": {
                "type": "hdrfilm",
                "width": self.width,
                "height": self.height,
                "rfilter": {"type": "tent"},
            },
            "sampler": {"type": "multijitter", "sample_count": SAMPLES},
        }
        scene = {
            "type": "scene",
            "integrator": {"type": "path", "max_depth": 3},
            "sensor": sensor,
            "sky": {"type": "envmap", "bitmap": _sky()},
            **{f"shape{number}": shape for number, shape in enumerate([table, *shapes])},
        }
        light = mi.render(mi.load_dict(scene, optimize=False))
        picture = Image.fromarray(np.array(mi.util.convert_to_bitmap(light)))
        margin = self.width // 60
        font = ImageFont.truetype(fonts.REGULAR, margin)
        ImageDraw.Draw(picture).text((margin, self.height - margin), CAPTION, GREY, font, "ls")
        return picture

    def label(
        self, picture: Image.Image, words: str, point: Vector, shift: tuple[int, int]
    ) -> None:
        """Draws a line from a point in the scene to some words, `shift` pixels away."""
        left, up, depth = self._pose.inverse() @ mi.ScalarPoint3f(*point)
        scale = self.width / 2 / self._slope / depth
        x, y = self.width / 2 - left * scale, self.height / 2 - up * scale
        end, rightwards = (x + shift[0], y + shift[1]), shift[0] > 0
        draw, font = ImageDraw.Draw(picture), ImageFont.truetype(fonts.REGULAR, 21)
        draw.line([(x, y), end], POINTER, 3)
        draw.circle((x, y), 5, POINTER)
        place = (end[0] + (8 if rightwards else -8), end[1])
        draw.text(place, words, INK, font, anchor="lm" if rightwards else "rm")

    @property
    def _pose(self) -> Any:
        return mi.ScalarTransform4f().look_at(self.eye, self.target, (0, 0, 1))

    @property
    def _slope(self) -> float:
        return self.span / 2 / dist(self.eye, self.target)


def painted(solid: Manifold, colour: str) -> Shape:
    return _mesh(solid, bsdf={"type": "diffuse", "reflectance": _linear(colour)})


def glowing(solid: Manifold, colour: str) -> Shape:
    return _mesh(solid, emitter={"type": "area", "radiance": _linear(colour), "sampling_weight": 0})


def sticker(
    picture: Image.Image, cut: Image.Image, centre: Vector, width: float, depth: float
) -> Shape:
    """A picture that lies flat, and is cut away wherever `cut` is white."""
    pixels = np.asarray(picture)[::-1]
    inked = 1 - np.asarray(cut, np.float32)[::-1, :, :1] / 255
    ink = {"type": "diffuse", "reflectance": {"type": "bitmap", "bitmap": mi.Bitmap(pixels.copy())}}
    return {
        "type": "rectangle",
        "to_world": mi.ScalarTransform4f().translate(centre).scale((width / 2, depth / 2, 1)),
        "bsdf": {
            "type": "mask",
            "opacity": {"type": "bitmap", "bitmap": mi.Bitmap(inked)},
            "ink": ink,
        },
    }


def _sky() -> Any:
    """Light from all round, and more of it from above the player's left shoulder."""
    down, around = np.meshgrid(
        np.linspace(0, np.pi, 32), np.linspace(0, 2 * np.pi, 64), indexing="ij"
    )
    towards = np.sin(down) * np.sin(around), np.cos(down), -np.sin(down) * np.cos(around)
    light = 0.6 + 1.5 * (np.dstack(towards) @ (-0.3, -0.5, 0.81)).clip(0) ** 6
    return mi.Bitmap(np.dstack([light] * 3).astype(np.float32))


def _mesh(solid: Manifold, **plugins: dict[str, Any]) -> Shape:
    corners, properties = triangles(solid).reshape(-1, 3), mi.Properties()
    for name, plugin in plugins.items():
        properties[name] = mi.load_dict(plugin)
    mesh = mi.Mesh("solid", len(corners), len(corners) // 3, props=properties)
    buffers = mi.traverse(mesh)
    buffers["vertex_positions"] = corners.astype(np.float32).ravel()
    buffers["faces"] = np.arange(len(corners), dtype=np.uint32)
    buffers.update()
    return mesh


def _linear(colour: str) -> dict[str, Any]:
    return {"type": "rgb", "value": [(part / 255) ** 2.2 for part in ImageColor.getrgb(colour)]}
