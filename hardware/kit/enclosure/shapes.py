"""A small vocabulary over Manifold: outlines, and solids given by where they begin and end."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from fontTools.pens.basePen import decomposeQuadraticSegment
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont
from manifold3d import CrossSection, Manifold, OpType
from numpy.typing import NDArray

from hardware.kit import fonts
from hardware.kit.board import Point, Span


def rectangle(x: Span, y: Span) -> CrossSection:
    return CrossSection.square((x[1] - x[0], y[1] - y[0])).translate((x[0], y[0]))


def around(centre: float, size: float) -> Span:
    return centre - size / 2, centre + size / 2


def grown(span: Span, by: float) -> Span:
    return span[0] - by, span[1] + by


def disc(diameter: float, at: Point = (0, 0), sides: int = 32) -> CrossSection:
    return CrossSection.circle(diameter / 2, sides).translate(at)


def discs(diameter: float, points: Iterable[Point]) -> CrossSection:
    return merged(disc(diameter, point, sides=24) for point in points)


def rounded(x: Span, y: Span, radius: float) -> CrossSection:
    corners = [(across, along) for across in grown(x, -radius) for along in grown(y, -radius)]
    return merged(disc(2 * radius, corner, sides=48) for corner in corners).hull()


def merged(outlines: Iterable[CrossSection]) -> CrossSection:
    return CrossSection.batch_boolean(list(outlines), OpType.Add)


def prism(outline: CrossSection, z: Span) -> Manifold:
    return outline.extrude(z[1] - z[0]).translate((0, 0, z[0]))


def box(x: Span, y: Span, z: Span) -> Manifold:
    return prism(rectangle(x, y), z)


def across(profile: CrossSection, x: Span) -> Manifold:
    """A profile in (y, z), drawn out from left to right."""
    return prism(profile, x).rotate((90, 0, 90))


def along(profile: CrossSection, y: Span) -> Manifold:
    """A profile in (x, z), drawn out from front to back."""
    return prism(profile, (-y[1], -y[0])).rotate((90, 0, 0))


def joined(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def triangles(solid: Manifold) -> NDArray[np.float64]:
    mesh = solid.to_mesh64()
    return np.asarray(mesh.vert_properties[mesh.tri_verts, :3])


def lettering(text: str, height: float) -> CrossSection:
    """Bold text centred on the origin."""
    glyphs, advance = [], 0
    for character in text:
        outline, width = _glyph(character)
        glyphs.append(outline.translate((advance, 0)))
        advance += width
    line = merged(glyphs)
    left, bottom, right, top = line.bounds()
    return line.translate((-(left + right) / 2, -(bottom + top) / 2)).scale(height / (top - bottom))


@cache
def _glyph(character: str) -> tuple[CrossSection, int]:
    with TTFont(fonts.ENGRAVED) as font:
        glyphs = font.getGlyphSet()
        glyph, pen = glyphs[font.getBestCmap()[ord(character)]], DecomposingRecordingPen(glyphs)
        glyph.draw(pen)
    return CrossSection.even_odd(_contours(pen.value)), glyph.width


def _contours(strokes: list[tuple[str, tuple[Point, ...]]]) -> list[list[Point]]:
    contours: list[list[Point]] = []
    for verb, points in strokes:
        if verb == "moveTo":
            contours.append([points[0]])
        elif verb == "lineTo":
            contours[-1].append(points[0])
        elif verb == "qCurveTo":
            for control, end in decomposeQuadraticSegment(points):
                contours[-1] += _curve(contours[-1][-1], control, end)
    return contours


def _curve(start: Point, control: Point, end: Point) -> list[Point]:
    weights = np.array([((1 - t) ** 2, 2 * t * (1 - t), t**2) for t in (1 / 3, 2 / 3, 1)])
    return [(x, y) for x, y in weights @ np.array([start, control, end])]
