"""Messages as checksummed lines: `#`, the base64 of the message and its CRC-32, a line feed.

No line holds the bytes 0x01 to 0x05, which MicroPython acts on, and its prompt takes a line for a
comment. Junk spoils only the line that it falls in. A reader keeps one line's worth at most.
"""

import struct
from binascii import a2b_base64, b2a_base64, crc32

# Each line costs a Pico 3 ms, in which it scans no buttons. Two of these hold a 16x16 picture.
MAX_MESSAGE = 389
_CRC_BYTES = 4
MAX_LINE = 1 + (MAX_MESSAGE + _CRC_BYTES) * 4 // 3


def encode(message: bytes) -> bytes:
    return b"#" + b2a_base64(message + _checksum(message))


class Reader:
    def __init__(self) -> None:
        self.damaged = 0
        self.unfinished = b""

    def feed(self, data: bytes) -> list[bytes]:
        """Gives the valid messages that these bytes complete."""
        lines = (self.unfinished + data).split(b"\n")
        self.unfinished = lines.pop()[-MAX_LINE:]
        messages = [message for message in map(_decode, lines) if message]
        self.damaged += len(lines) - len(messages)
        return messages


def _decode(line: bytes) -> bytes | None:
    start = line.rfind(b"#")
    if start < 0 or len(line) - start > MAX_LINE:
        return None
    try:
        body = a2b_base64(line[start + 1 :])
    except ValueError:
        return None
    message = body[:-_CRC_BYTES]
    return message if body[-_CRC_BYTES:] == _checksum(message) else None


def _checksum(message: bytes) -> bytes:
    return struct.pack(">I", crc32(message))
