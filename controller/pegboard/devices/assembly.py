"""Opens a build's devices, and works them as one."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack

from pegboard.devices.base import Buttons, Device, Display, NamedKeys, Sound, Wake, earliest
from pegboard.devices.hardware import Hardware
from pegboard.errors import Failure
from pegboard.faults import Fault
from pegboard.play.controls import Input
from pegboard.play.sounds import Tone


class Drivers:
    """The open devices. Each is used only in the roles that the settings gave it.

    Raises `Failure`, with the fix, if this machine cannot have one of them.
    """

    def __init__(self, devices: Sequence[Device], hardware: Hardware, wake: Wake) -> None:
        host = hardware.host
        if host.model is None and any(device.needs.raspberry_pi for device in devices):
            raise Failure(
                "This machine is no Raspberry Pi. To play without a board, run pegboard sim. For "
                "a board on USB or the network, set buttons.driver and leds.driver."
            )
        self.display_device: Device | None = None
        self._buttons: Buttons | None = None
        self._display: Display | None = None
        self._sound: Sound | None = None
        self._drivers = []
        with ExitStack() as opened:
            for device in (each.on(host) for each in devices):
                driver, roles = device.open(hardware, wake), device.roles
                opened.callback(driver.close)
                self._drivers.append(driver)
                if roles.buttons and isinstance(driver, Buttons):
                    self._buttons = driver
                if roles.leds and isinstance(driver, Display):
                    self._display, self.display_device = driver, device
                if roles.buzzer and isinstance(driver, Sound):
                    self._sound = driver
            self._opened = opened.pop_all()

    @property
    def display_name(self) -> str:
        return self.display_device.name if self.display_device else ""

    @property
    def faults(self) -> tuple[Fault, ...]:
        return tuple([fault for driver in self._drivers for fault in driver.faults])

    @property
    def files(self) -> list[int]:
        return [file for driver in self._drivers for file in driver.files]

    @property
    def is_starting(self) -> bool:
        return any(driver.is_starting for driver in self._drivers)

    @property
    def counters(self) -> Mapping[str, int]:
        return {name: total for each in self._drivers for name, total in each.counters.items()}

    def poll(self, now_ms: int) -> Sequence[Input]:
        """Polls every driver, and gives the inputs since the last poll, oldest first."""
        for driver in self._drivers:
            driver.poll(now_ms)
        return self._buttons.take_inputs() if self._buttons else ()

    def hear_keys(self, listener: Callable[[str], None]) -> None:
        """Has `poll` tell the listener of each key, as in "KEY_KP1", if the buttons are keys."""
        if isinstance(self._buttons, NamedKeys):
            self._buttons.on_key = listener

    def deadline(self) -> int | None:
        return earliest(*[driver.deadline() for driver in self._drivers])

    def show(self, leds: Sequence[int]) -> None:
        if self._display:
            self._display.show(leds)

    def play(self, tones: Sequence[Tone]) -> None:
        if self._sound:
            self._sound.play(tones)

    def close(self) -> None:
        self._opened.close()
