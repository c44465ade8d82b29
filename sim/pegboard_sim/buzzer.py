"""The simulated piezo, and the files through which a Pi's kernel drives it."""

import errno
import os
from collections import deque

from pegboard.devices.base import Clock
from pegboard.devices.piezo import pwm_device

_CHANGES_KEPT = 1024


class Buzzer:
    """A simulated piezo.

    `hertz` is 0 in silence. `changes` holds the latest, each as (time_ms, hertz).
    """

    def __init__(self, clock: Clock) -> None:
        self.hertz = 0
        self.changes: deque[tuple[int, int]] = deque(maxlen=_CHANGES_KEPT)
        self._clock = clock

    def set(self, hertz: int) -> None:
        if hertz != self.hertz:
            self.hertz = hertz
            self.changes.append((self._clock(), hertz))


class PwmChip:
    """The sysfs folder of a pwm-gpio device, which refuses what Linux 6.6 refuses."""

    def __init__(self, pin: int, buzzer: Buzzer) -> None:
        self.folder = f"{pwm_device(pin)}/pwm/pwmchip2"
        self.is_writable = True
        self._buzzer = buzzer
        self._channel: dict[str, int] = {}

    @property
    def files(self) -> dict[str, str]:
        channel = {f"pwm0/{name}": f"{value}\n" for name, value in self._channel.items()}
        return {f"{self.folder}/{name}": text for name, text in {"export": "", **channel}.items()}

    def write(self, path: str, text: str) -> None:
        _require(path in self.files, errno.ENOENT)
        _require(self.is_writable, errno.EACCES)
        _require(text.strip().isdecimal(), errno.EINVAL)
        name, value = path.rpartition("/")[2], int(text)
        if name == "export":
            _require(value == 0, errno.ENODEV)
            _require(not self._channel, errno.EBUSY)
            self._channel = {"period": 0, "duty_cycle": 0, "enable": 0}
        else:
            self._apply(**self._channel | {name: value})

    def _apply(self, period: int, duty_cycle: int, enable: int) -> None:
        _require(period > 0 and duty_cycle <= period and enable in (0, 1), errno.EINVAL)
        self._channel = {"period": period, "duty_cycle": duty_cycle, "enable": enable}
        self._buzzer.set(round(10**9 / period) if enable and 0 < duty_cycle < period else 0)


def _require(condition: bool, error_number: int) -> None:
    if not condition:
        raise OSError(error_number, os.strerror(error_number))
