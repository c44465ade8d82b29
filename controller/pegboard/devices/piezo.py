"""The `pwm` device: a piezo on a pin of the Pi's, sounded by the kernel's pwm-gpio driver.

The kernel times the wave, so nothing that holds up Python can break it, and it stops its timer
when the wave is off.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pegboard.devices.base import RETRY_MS, Clock, Device, Driver, Wake
from pegboard.devices.checks import (
    INSTALL,
    Check,
    Finding,
    Inspection,
    fault,
    ok,
)
from pegboard.devices.hardware import Hardware
from pegboard.devices.host import Host
from pegboard.devices.needs import PI, Needs, Pin
from pegboard.errors import Failure
from pegboard.faults import Fault, FaultCode
from pegboard.play.sounds import Tone

_NS_PER_SECOND = 10**9
_FIRST_PERIOD_NS = 1_000_000
# Exporting the PWM makes new files, and the kernel sends a change event for the chip.
_UDEV_RULE = """\
SUBSYSTEM=="pwm", DEVPATH=="{device}/*", ACTION=="add|change", \\
    RUN+="/bin/chgrp -R gpio %S%p", RUN+="/bin/chmod -R g=u %S%p"\
"""


class Piezo(Device):
    name = "pwm"
    makes_sound = True

    @property
    def needs(self) -> Needs:
        folder = pwm_device(self._pin)
        return Needs(
            raspberry_pi=True,
            pins=(Pin(PI, self._pin, "buzzer.pin", frees_chip_selects=True),),
            overlays=(f"dtoverlay=pwm-gpio,gpio={self._pin}",),
            groups=("gpio",),
            udev_rules=(_UDEV_RULE.format(device=folder.removeprefix("/sys")),),
            udev_subsystems=("pwm",),
            unit_directives=(f"ReadWritePaths=-{folder}",),
        )

    @property
    def checks(self) -> Sequence[Check]:
        return [Check("piezo", self._check_pwm, fixed_by_reboot=True)]

    def open(self, hardware: Hardware, wake: Wake) -> Driver:
        return TonePlayer(partial(SquareWave, hardware.host, self._pin), hardware.clock)

    @property
    def _pin(self) -> int:
        return int(self.roles.buzzer.pin)

    def _check_pwm(self, ctx: Inspection) -> Iterator[Finding]:
        if (chip := pwm_chip(ctx.machine, self._pin)) is None:
            problem = f"The kernel has no pwm-gpio device on GPIO {self._pin}."
            yield fault(problem, ctx.overlay_fix("pwm-gpio"))
        elif ctx.denies_write("gpio", f"{chip}/export"):
            yield fault(f"{chip} is closed to the group gpio.", f"Run {INSTALL}.")
        else:
            yield ok(f"The kernel makes its wave on GPIO {self._pin}.")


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


class TonePlayer(Driver):
    """Plays tones in turn. A late poll shortens the next tone, so delays do not add up."""

    def __init__(self, open_wave: Callable[[], SquareWave], clock: Clock) -> None:
        self._faults: tuple[Fault, ...] = ()
        self._due_ms: int | None = None
        self._open_wave, self._clock = open_wave, clock
        self._wave: SquareWave | None = None
        self._tones: deque[tuple[int, int]] = deque()
        self._sound(clock())

    @property
    def faults(self) -> tuple[Fault, ...]:
        return self._faults

    def play(self, tones: Sequence[Tone]) -> None:
        now_ms = ends_ms = self._clock()
        self._tones = deque((ends_ms := ends_ms + tone.ms, tone.hertz) for tone in tones)
        self._sound(now_ms)

    def poll(self, now_ms: int) -> None:
        if self._due_ms is not None and now_ms >= self._due_ms:
            self._sound(now_ms)

    def deadline(self) -> int | None:
        return self._due_ms

    def close(self) -> None:
        self.play(())

    def _sound(self, now_ms: int) -> None:
        while self._tones and self._tones[0][0] <= now_ms:
            self._tones.popleft()
        self._due_ms, hertz = self._tones[0] if self._tones else (None, 0)
        try:
            self._wave = self._wave or self._open_wave()
            self._wave.set(hertz)
        except Failure as failure:
            self._wave, self._due_ms = None, now_ms + RETRY_MS
            self._faults = (Fault(FaultCode.SOUND_FAILED, str(failure)),)
        else:
            self._faults = ()
