"""Finds Picos among the serial ports, and opens them with pyserial."""

import errno
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from typing import Any

from pegboard.devices.base import Wake
from pegboard.devices.pico.port import Port, ThreadedPort

AUTO = "auto"
MICROPYTHON_USB_ID = (0x2E8A, 0x0005)

# USB ignores the rate, except that 1200 sends a Pico to its bootloader.
_BAUD = 115_200
_WRITE_SECONDS = 1.0
_IN_USE = "is in use by another program"
_OPEN_ERRORS = {
    errno.ENOENT: "is not there",
    errno.EACCES: "is closed to this user, who must be in the group dialout",
    errno.EAGAIN: _IN_USE,
    errno.EBUSY: _IN_USE,
}


def pico_ports(ports: Iterable[Any] | None = None) -> list[str]:
    """The devices of the Picos that run MicroPython, among pyserial's `comports()`."""
    if ports is None:
        from serial.tools.list_ports import comports

        ports = comports()
    return sorted(port.device for port in ports if (port.vid, port.pid) == MICROPYTHON_USB_ID)


def connect(device: str, read_seconds: float = 0) -> Any:
    """Opens a pyserial port, or raises an `OSError` that says why it cannot."""
    from serial import Serial

    try:
        return Serial(
            device, _BAUD, timeout=read_seconds, write_timeout=_WRITE_SECONDS, exclusive=True
        )
    except Exception as error:
        # Not all that pyserial raises is an OSError.
        raise OSError(f"{device} {_open_error(error)}") from None


class PortOpener:
    """Opens a Pico's port. It looks anew each time, as names change, and tries several in turn."""

    def __init__(self, find: Callable[[], list[str]] = pico_ports) -> None:
        self._find = find
        self._attempts = count()

    def __call__(self, name: str, wake: Wake) -> Port:
        return ThreadedPort(partial(self._connect, name), wake)

    def _connect(self, name: str) -> Any:
        devices = self._find() if name.casefold() == AUTO else [name]
        if not devices:
            raise OSError("no Pico with MicroPython is on USB")
        return connect(devices[next(self._attempts) % len(devices)])


open_serial = PortOpener()
"""Takes `serial.port`. It never raises or blocks: errors are raised by `read`."""


def _open_error(error: Exception) -> str:
    # On Windows pyserial gives the cause only as text, and a port in use denies access.
    if "PermissionError(" in str(error):
        return _IN_USE
    return _OPEN_ERRORS.get(getattr(error, "errno", 0), f"cannot be opened: {error}")
