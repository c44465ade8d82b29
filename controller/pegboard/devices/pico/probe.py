"""Asks a Pico which firmware it runs, without touching its pins or starting its watchdog."""

import time

from pegboard.devices.pico.finding import connect
from pegboard_firmware.lines import Reader, encode
from pegboard_firmware.messages import GREETING, HELLO, VERSION

_ANSWER_SECONDS = 0.2


def firmware_version(device: str, timeout_seconds: float = 2.0) -> int | None:
    """Gives the protocol version, or None if nothing answers. Blocks, and may raise `OSError`."""
    token, reader = time.monotonic_ns() % 0xFFFF_FFFF + 1, Reader()
    give_up_at = time.monotonic() + timeout_seconds
    with connect(device, read_seconds=_ANSWER_SECONDS) as port:
        while time.monotonic() < give_up_at:
            port.write(b"\r" + encode(HELLO.pack(VERSION, token)))
            for fields in map(GREETING.unpack, reader.feed(port.read(1024))):
                if fields and fields[1] == token:
                    return fields[0]
    return None
