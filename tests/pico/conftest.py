"""Flash images with MicroPython and a firmware, and Picos that start from them.

The tests here are in check_*.py, so that `make test` leaves them to `make pico-test`.
"""

from contextlib import ExitStack

import pytest

from pegboard_firmware.messages import VERSION
from tests.firmware.real import FIRMWARE
from tests.pico.emulator import MICROPYTHON, Emulator


def image_of(version, path):
    """Writes the firmware, made to claim this protocol version, and saves the whole flash."""
    sources = FIRMWARE.glob("pegboard_firmware/*.py")
    files = {f"pegboard_firmware/{source.name}": source.read_bytes() for source in sources}
    files["pegboard_firmware/messages.py"] += b"VERSION = %d\n" % version
    files["main.py"] = b"import pegboard_firmware.main"
    with Emulator(MICROPYTHON) as pico:
        pico.enter_raw_repl()
        pico.execute("import os; os.mkdir('pegboard_firmware')")
        for name, source in files.items():
            pico.execute(f"with open({name!r}, 'wb') as file: file.write({source!r})")
        pico.save(path)
    return path


@pytest.fixture(scope="session")
def image(tmp_path_factory):
    return image_of(VERSION, tmp_path_factory.mktemp("flash") / "present.bin")


@pytest.fixture(scope="session")
def old_image(tmp_path_factory):
    return image_of(1, tmp_path_factory.mktemp("flash") / "old.bin")


@pytest.fixture
def plug_in():
    """Starts an emulated Pico, and stops it after the test."""
    with ExitStack() as stack:
        yield lambda image, **options: stack.enter_context(Emulator(image, **options))
