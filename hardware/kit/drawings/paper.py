"""A sheet to draw on in millimetres, which comes out as a true-size PDF or as a picture."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf
from typing import Literal

import numpy as np
import pypdfium2
from manifold3d import CrossSection
from PIL import Image
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from hardware.kit import fonts
from hardware.kit.board import Point

Align = Literal["left", "centre", "right"]

INK, GREY, WHITE = "#1d2129", "#667080", "#ffffff"
SMALLEST_TYPE = 2.1

registerFont(TTFont("regular", fonts.REGULAR))
registerFont(TTFont("bold", fonts.BOLD))


class Paper:
    def __init__(self, width: float, height: float) -> None:
        self.width = width
        self._file = io.BytesIO()
        # Invariant leaves the date out, so an unchanged drawing makes an unchanged file.
        self._canvas = Canvas(self._file, (width * mm, height * mm), invariant=True)
        self._canvas.setTitle("Pegboard")
        self._begin_page()

    def turn_page(self) -> None:
        self._canvas.showPage()
        self._begin_page()

    def _begin_page(self) -> None:
        self._canvas.scale(mm, mm)
        self._canvas.setLineCap(1)
        self._canvas.setLineJoin(1)

    @contextmanager
    def origin(self, x: float, y: float) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.translate(x, y)
        yield
        self._canvas.restoreState()

    def text(
        self,
        words: str,
        at: Point,
        size: float,
        colour: str = INK,
        align: Align = "centre",
        *,
        bold: bool = False,
        room: float = inf,
    ) -> None:
        """Writes a line, with `at` level with the middle of its capitals.

        A line that is wider than `room` is set smaller, and refused if it would be hard to read.
        """
        canvas, font = self._canvas, "bold" if bold else "regular"
        share = {"left": 0, "centre": 0.5, "right": 1}[align]
        if (width := canvas.stringWidth(words, font, size)) > room:
            size *= room / width
            if size < SMALLEST_TYPE:
                raise ValueError(f"Too long for {room:g} mm: {words}")
        canvas.setFont(font, size)
        canvas.setFillColor(colour)
        left = at[0] - share * canvas.stringWidth(words, font, size)
        canvas.drawString(left, at[1] - 0.36 * size, words)

    def line(self, points: Sequence[Point], width: float, colour: str = INK) -> None:
        path = self._canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        self._canvas.setStrokeColor(colour)
        self._canvas.setLineWidth(width)
        self._canvas.drawPath(path)

    def dot(self, at: Point, diameter: float, colour: str) -> None:
        self._canvas.setFillColor(colour)
        self._canvas.circle(*at, diameter / 2, stroke=0, fill=1)

    def fill(self, outline: CrossSection, colour: str) -> None:
        path = self._canvas.beginPath()
        for first, *rest in outline.to_polygons():
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
            path.close()
        self._canvas.setFillColor(colour)
        self._canvas.drawPath(path, stroke=0, fill=1)

    def trace(self, outline: CrossSection, width: float, colour: str = INK) -> None:
        for polygon in outline.to_polygons():
            self.line([(x, y) for x, y in (*polygon, polygon[0])], width, colour)

    def pdf(self) -> bytes:
        """Ends the drawing."""
        self._canvas.save()
        return self._file.getvalue()

    def image(self, pixels_wide: int) -> Image.Image:
        """Ends the drawing, and gives its pages side by side, each as wide as asked."""
        with pypdfium2.PdfDocument(self.pdf()) as document:
            pages = [page.render(pixels_wide / (self.width * mm)).to_pil() for page in document]
            return Image.fromarray(np.hstack([page.convert("RGB") for page in pages]))
