"""Opens the kernel's event devices, and sleeps on them, so that idle keys cost nothing."""

import os
import platform
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from selectors import EVENT_READ, DefaultSelector
from threading import Thread
from typing import Any

from pegboard.devices.evdev.listing import LISTING
from pegboard.devices.host import import_library
from pegboard.errors import Failure


class Kernel:
    """Calls `on_plug` when any device comes or goes. Callbacks run on a thread of its own."""

    def __init__(self, on_plug: Callable[[], None]) -> None:
        if platform.system() != "Linux":
            raise Failure('buttons.driver = "evdev" needs Linux. Here, try pegboard sim.')
        if not find_spec("evdev"):
            raise Failure(f"evdev is not installed. Run {sys.executable} -m pip install evdev.")
        self._owned = ExitStack()
        self._files = self._owned.enter_context(DefaultSelector())
        closed, self._closer = socket.socketpair()
        self._files.register(self._owned.enter_context(closed), EVENT_READ)
        # The list polls as readable once after each change. A kernel with no input has none.
        with suppress(OSError):
            listing = os.open(LISTING, os.O_RDONLY)
            self._owned.callback(os.close, listing)
            self.watch(listing, on_plug)
        self._thread = Thread(target=self._call_until_closed, name="buttons", daemon=True)
        self._thread.start()

    @property
    def is_watching(self) -> bool:
        return self._thread.is_alive()

    def open(self, path: str) -> Any:
        """Gives an `evdev.InputDevice`. The import is slow, so it waits until there is one."""
        return import_library("evdev").InputDevice(path)

    def ioctl(self, fd: int, request: int, argument: bytes) -> None:
        import_library("fcntl").ioctl(fd, request, argument)

    def watch(self, fd: int, on_readable: Callable[[], None]) -> None:
        self._files.register(fd, EVENT_READ, on_readable)

    def unwatch(self, fd: int) -> None:
        self._files.unregister(fd)

    def close(self) -> None:
        self._closer.close()
        self._thread.join()
        self._owned.close()

    def _call_until_closed(self) -> None:
        while all(calls := [key.data for key, _ in self._files.select()]):
            for call in calls:
                call()
