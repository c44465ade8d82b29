"""A Sense HAT's LEDs, behind a framebuffer that acts as the kernel's rpisense-fb.c does."""

import errno
import os
import struct

from pegboard.devices.base import Roles
from pegboard.devices.sense_hat import Framebuffer
from pegboard_sim.twins.base import Bench, Twin

KERNEL_GAMMA = bytes.fromhex("0000000000000101020203030405060708090a0b0c0e0f1112141517191b1d1f")

_BYTES = 128
_GET_GAMMA, _SET_GAMMA, _RESET_GAMMA = 0xF100, 0xF101, 0xF102
_NAME_FILE = "/sys/class/graphics/fb1/name"


class SenseHatTwin(Twin):
    """The second framebuffer, after a monitor's. Its memory and its table outlive any program."""

    plays = ("sense-hat",)

    def __init__(self, bench: Bench, roles: Roles) -> None:
        super().__init__(bench, roles)
        self._files, self._panel = bench.host.files, bench.panel
        self.memory, self.gamma = bytearray(_BYTES), KERNEL_GAMMA
        self.in_video_group = True
        self._files["/sys/class/graphics/fb0/name"] = "vc4drmfb\n"
        self.fit()
        bench.host.stand_ins[Framebuffer] = self._open

    @property
    def is_fitted(self) -> bool:
        return _NAME_FILE in self._files

    def fit(self) -> None:
        self._files[_NAME_FILE] = "RPi-Sense FB\n"

    def remove(self) -> None:
        del self._files[_NAME_FILE]
        self.gamma = KERNEL_GAMMA

    def refresh(self) -> None:
        """Lights each LED at one of its 32 levels. Green's lowest bit is not used."""
        words = struct.unpack("<64H", self.memory)
        levels = (self.gamma[word >> shift & 0x1F] for word in words for shift in (11, 6, 0))
        self._panel.receive(bytes(8 * (level & 0x1F) for level in levels))

    def _open(self, path: str) -> "_File":
        if path != "/dev/fb1" or not self.is_fitted:
            raise _error(errno.ENOENT)
        if not self.in_video_group:
            raise _error(errno.EACCES)
        return _File(self)


class _File:
    def __init__(self, hat: SenseHatTwin) -> None:
        self._hat, self._position, self._is_open = hat, 0, True

    def seek(self, position: int) -> None:
        self._position = position

    def write(self, data: bytes) -> None:
        self._require_device()
        if (end := self._position + len(data)) > _BYTES:
            raise _error(errno.ENOSPC)
        self._hat.memory[self._position : end] = data
        self._position = end
        self._hat.refresh()

    def ioctl(self, request: int, argument: bytearray | int) -> None:
        self._require_device()
        hat = self._hat
        if request == _RESET_GAMMA and argument == 0:
            hat.gamma = KERNEL_GAMMA
        elif request not in (_GET_GAMMA, _SET_GAMMA):
            raise _error(errno.EINVAL)
        elif isinstance(argument, int) or len(argument) < len(hat.gamma):
            raise _error(errno.EFAULT)
        elif request == _GET_GAMMA:
            argument[: len(hat.gamma)] = hat.gamma
        else:
            hat.gamma = bytes(argument[: len(hat.gamma)])
        hat.refresh()

    def close(self) -> None:
        self._is_open = False

    def _require_device(self) -> None:
        if not self._is_open:
            raise _error(errno.EBADF)
        if not self._hat.is_fitted:
            raise _error(errno.ENODEV)


def _error(number: int) -> OSError:
    return OSError(number, os.strerror(number))
