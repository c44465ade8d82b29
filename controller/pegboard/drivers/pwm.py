"""A square wave on a pin of the Pi's, made by the kernel's pwm-gpio driver and set through sysfs.

The kernel times the wave, so nothing that holds up Python can break it, and it stops its timer
when the wave is off.
"""

from pegboard.drivers.host import Host
from pegboard.errors import Failure

_NS_PER_SECOND = 10**9
_FIRST_PERIOD_NS = 1_000_000


def pwm_device(pin: int) -> str:
    """The folder of the device that `dtoverlay=pwm-gpio` makes, which is numbered in hex."""
    return f"/sys/devices/platform/pwm_gpio@{pin:x}"


def pwm_chip(host: Host, pin: int) -> str | None:
    """The folder of the pin's PWM chip, or None if the kernel has none."""
    folder = f"{pwm_device(pin)}/pwm"
    return next((f"{folder}/{name}" for name in host.entries(folder)), None)


class SquareWave:
    """A PWM output. Opening it silences a wave left by a killed daemon. Errors are `Failure`."""

    def __init__(self, host: Host, pin: int) -> None:
        if (chip := pwm_chip(host, pin)) is None:
            raise Failure(f"the kernel has no pwm-gpio device on GPIO {pin}")
        self._host, self._pin, self._chip = host, pin, chip
        if "pwm0" not in host.entries(chip):
            self._write("export", 0)
        self._period_ns = int(host.read(f"{chip}/pwm0/period") or 0)
        # Older kernels refuse every other write while the period is 0.
        self._set_period(self._period_ns or _FIRST_PERIOD_NS)
        self.set(0)

    def set(self, hertz: int) -> None:
        """Sets the frequency. 0 is silence."""
        if hertz:
            self._set_period(round(_NS_PER_SECOND / hertz))
        self._write("pwm0/enable", int(hertz > 0))

    def _set_period(self, period_ns: int) -> None:
        """Sets the period and the duty cycle, in the order that keeps the duty below the period."""
        writes = [("pwm0/period", period_ns), ("pwm0/duty_cycle", period_ns // 2)]
        for name, value in writes if period_ns >= self._period_ns else reversed(writes):
            self._write(name, value)
        self._period_ns = period_ns

    def _write(self, name: str, value: int) -> None:
        try:
            self._host.write_attribute(f"{self._chip}/{name}", str(value))
        except OSError as error:
            raise Failure(f"the PWM on GPIO {self._pin} cannot be set: {error.strerror}") from None
