"""The layouts. A scene says what to show, and a layout says where, or why it cannot."""

from pegboard.display.layouts.base import Layout, LayoutName
from pegboard.display.layouts.grid import Grid
from pegboard.display.layouts.holes import Holes
from pegboard.display.layouts.large import Large
from pegboard.display.layouts.narrow import Narrow

__all__ = ["Grid", "Holes", "Large", "Layout", "LayoutName", "Narrow"]
