"""Makes the kit's meshes, sheets, lists and pictures, from its KiCad files and its case's model."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
