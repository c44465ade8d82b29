"""The `sense-hat` device: the 8x8 LEDs of a Raspberry Pi Sense HAT, through their framebuffer.

The kernel passes each value through a gamma table, whose first six entries are dark. Frames are
linear already, so a linear table takes its place while the device is open.
"""

import errno
import struct
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from io import FileIO

from pydantic.dataclasses import dataclass

from pegboard.devices.base import Device, Driver, Wake
from pegboard.devices.checks import INSTALL, Check, Finding, Inspection, fault, ok
from pegboard.devices.hardware import Hardware
from pegboard.devices.host import Host
from pegboard.devices.needs import I2C_PINS, PI, Needs, Pin
from pegboard.devices.refresh import RefreshedDisplay
from pegboard.devices.sections import NO_EXTRA_KEYS, LedsSection, Side
from pegboard.display.limiter import LedType
from pegboard.errors import Failure

SENSE_HAT = "the Sense HAT"
JOYSTICK_PIN = 23

_SIDE = 8
_FRAMEBUFFERS, _CONSOLES = "/sys/class/graphics", "/sys/class/vtconsole"
_NAME = "RPi-Sense FB"
_GET_GAMMA, _SET_GAMMA, _RESET_GAMMA = 0xF100, 0xF101, 0xF102
_LINEAR = bytes(range(32))
_RGB565 = struct.Struct(f"<{_SIDE * _SIDE}H")
_IS_HAT = f'SUBSYSTEM=="graphics", ATTR{{name}}=="{_NAME}"'
_UNBIND_CONSOLE = f"for c in {_CONSOLES}/*; do grep -q frame $$c/name && echo 0 > $$c/bind; done; :"
_UDEV_RULES = (
    f'{_IS_HAT}, GROUP="video", MODE="0660"',
    "# With no monitor the Sense HAT is the first framebuffer, and the console would draw on it.",
    f'{_IS_HAT}, KERNEL=="fb0", RUN+="/bin/sh -c \'{_UNBIND_CONSOLE}\'"',
)


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class SenseHatSection(LedsSection):
    # The LEDs have 32 levels, and ten colours need eight of them.
    led_type = LedType(
        step=8, least_lit=8, least_scale=56, milliamps_per_channel=1, milliamps_idle=0
    )
    uses_i2c = True

    width: Side = _SIDE
    height: Side = _SIDE

    def __post_init__(self) -> None:
        if (self.width, self.height) != (_SIDE, _SIDE) or self.map or self.rows:
            raise ValueError("a Sense HAT is 8x8. Remove leds.width, height, map and rows")


class Framebuffer(FileIO):
    def __init__(self, path: str) -> None:
        super().__init__(path, "r+")

    def ioctl(self, request: int, argument: bytearray | int) -> None:
        if sys.platform == "win32":
            raise OSError(errno.ENOSYS, "Windows has no framebuffers")
        import fcntl

        fcntl.ioctl(self, request, argument)


class SenseHat(Device):
    name = "sense-hat"
    leds_section = SenseHatSection
    known_as = ("sensehat", "hat")

    @property
    def needs(self) -> Needs:
        return Needs(
            raspberry_pi=True,
            pins=tuple(Pin(PI, pin, SENSE_HAT) for pin in (*I2C_PINS, JOYSTICK_PIN)),
            i2c=True,
            overlays=("dtoverlay=rpi-sense",),
            groups=("video",),
            udev_rules=_UDEV_RULES,
            udev_subsystems=("graphics",),
        )

    @property
    def checks(self) -> Sequence[Check]:
        return [
            Check("Sense HAT", _check_hat, fixed_by_reboot=True),
            Check("console", _check_console),
        ]

    def open(self, hardware: Hardware, wake: Wake) -> Driver:
        return RefreshedDisplay(partial(_Leds, hardware.host), _SIDE * _SIDE, hardware.clock)


class _Leds:
    def __init__(self, host: Host) -> None:
        if (path := _find(host)) is None:
            raise Failure(f"no Sense HAT is found; fit it with the power off, and run {INSTALL}")
        try:
            self._file = host.use(Framebuffer)(path)
        except PermissionError:
            raise Failure(
                f"this user may not use {path}; run sudo usermod -aG video $USER and log in again"
            ) from None
        self._own_gamma = bytearray(len(_LINEAR))
        try:
            self._file.ioctl(_GET_GAMMA, self._own_gamma)
            self._file.ioctl(_SET_GAMMA, bytearray(_LINEAR))
        except OSError as error:
            self._file.close()
            raise Failure(f"the Sense HAT's gamma table cannot be set: {error.strerror}") from None

    def write(self, leds: Sequence[int]) -> None:
        words = [led >> 8 & 0xF800 | led >> 5 & 0x07C0 | led >> 3 & 0x001F for led in leds]
        self._file.seek(0)
        self._file.write(_RGB565.pack(*words))

    def close(self) -> None:
        """Puts the gamma table back. A linear one was left by a board that was killed."""
        with closing(self._file):
            if self._own_gamma == _LINEAR:
                self._file.ioctl(_RESET_GAMMA, 0)
            else:
                self._file.ioctl(_SET_GAMMA, self._own_gamma)


def _find(host: Host) -> str | None:
    """The HAT's device file, whose number depends on the monitors."""
    for entry in host.entries(_FRAMEBUFFERS):
        if (host.read(f"{_FRAMEBUFFERS}/{entry}/name") or "").strip() == _NAME:
            return f"/dev/{entry}"
    return None


def _check_hat(ctx: Inspection) -> Iterator[Finding]:
    if (path := _find(ctx.machine)) is None:
        fix = f"Fit it with the power off. If it is fitted: {ctx.overlay_fix('rpi-sense')}"
        yield fault("The kernel has found none.", fix)
    elif ctx.denies_write("video", path):
        yield fault(f"{path} is closed to the group video.", f"Run {INSTALL}.")
    else:
        yield ok(f"Its LEDs are {path}.")


def _check_console(ctx: Inspection) -> Iterator[Finding]:
    host = ctx.machine
    is_on_first_framebuffer = any(
        "frame buffer" in (host.read(f"{_CONSOLES}/{entry}/name") or "")
        and (host.read(f"{_CONSOLES}/{entry}/bind") or "").strip() == "1"
        for entry in host.entries(_CONSOLES)
    )
    if is_on_first_framebuffer and _find(host) == "/dev/fb0":
        yield fault("With no monitor, it draws on the Sense HAT.", f"Run {INSTALL}.")
    else:
        yield ok("It does not draw on the Sense HAT.")
