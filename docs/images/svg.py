"""Writes SVG as plain text, which needs no library and which a test can compare."""

from html import escape


class Svg:
    def __init__(self, width, height, title):
        self._size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        self._parts = [f"<title>{escape(title)}</title>"]

    def __str__(self):
        start = f'<svg xmlns="http://www.w3.org/2000/svg" {self._size} font-family="sans-serif">'
        return "\n".join([start, *self._parts, "</svg>\n"])

    def box(self, x, y, width, height, fill, radius=0, **style):
        self._add("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, **style)

    def disc(self, x, y, radius, fill, **style):
        self._add("circle", cx=x, cy=y, r=radius, fill=fill, **style)

    def line(self, points, colour, width=2.5):
        joined = " ".join(f"{x:g},{y:g}" for x, y in points)
        style = {"stroke": colour, "stroke_width": width, "stroke_linejoin": "round"}
        self._add("polyline", points=joined, fill="none", **style)

    def text(self, x, y, words, anchor="middle", size=13, fill="#1c1c20"):
        """Writes a line of text whose middle is at the height `y`."""
        self._add(
            "text", words, x=x, y=y + size * 0.35, text_anchor=anchor, font_size=size, fill=fill
        )

    def _add(self, tag, words="", **attributes):
        listed = " ".join(
            f'{name.replace("_", "-")}="{round(value, 1) if isinstance(value, float) else value}"'
            for name, value in attributes.items()
        )
        self._parts.append(
            f"<{tag} {listed}>{escape(words)}</{tag}>" if words else f"<{tag} {listed}/>"
        )
