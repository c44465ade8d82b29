"""Real MicroPython, on a pty, within a Pico's heap."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import require

ROOT = Path(__file__).parents[2]
FIRMWARE = ROOT / "firmware"
PICO_HEAP = "heapsize=190k"


def micropython(*arguments, root=FIRMWARE, env=(), **options):
    """Starts MicroPython with `root` as the Pico's file system."""
    path = [root, Path(__file__).with_name("modules"), ROOT / "sim"]
    return subprocess.Popen(
        [require("micropython"), "-X", PICO_HEAP, *arguments],
        cwd=root,
        env={"MICROPYPATH": ":".join(map(str, path)), **dict(env)},
        **options,
    )


def raw_pty():
    """The Pico's end, the host's end, and the name of the host's."""
    tty = pytest.importorskip("tty", reason="needs a pty")
    pico_end, host_end = os.openpty()
    tty.setraw(host_end)
    return pico_end, host_end, os.ttyname(host_end)
