"""Finds the programs that some tests drive.

`make test` installs none of them. A test that needs one bears a marker from pyproject.toml, or lies
in tests/browser or tests/hardware, so that the make target which installs the program runs it.
"""

import os
import shutil
from pathlib import Path

import pytest

MICROPYTHON = Path(__file__).parents[2] / ".tools/micropython/bin"


def missing(reason):
    """Skips the test, or in CI fails it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require(*names):
    """The first of these that is installed. Debian keeps servers off an ordinary user's PATH."""
    places = [str(MICROPYTHON), os.environ.get("PATH", ""), "/usr/sbin", "/usr/local/sbin"]
    paths = (shutil.which(name, path=os.pathsep.join(places)) for name in names)
    return next(filter(None, paths), None) or missing(f"{names[0]} is not installed")
