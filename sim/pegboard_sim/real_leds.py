"""Lights the real display in the settings too, for `pegboard sim --real-leds`.

The display has a thread and the real clock to itself. So it is refreshed while a script waits for
its next line, and its pace is not that of virtual time.
"""

from collections.abc import Sequence
from threading import Event, Thread

from pegboard.config import Settings
from pegboard.daemon.board import Board
from pegboard.daemon.loop import Loop
from pegboard.devices.assembly import Drivers
from pegboard.devices.base import Roles
from pegboard.devices.hardware import real_hardware
from pegboard.devices.registry import DEVICES
from pegboard.faults import Fault

_FLUSH_SECONDS = 5


class RealLeds:
    """Opens the display alone: its device's buttons and sound are left untouched."""

    def __init__(self, settings: Settings) -> None:
        hardware = real_hardware()
        device = DEVICES[settings.leds.driver](Roles(leds=settings.leds, serial=settings.serial))
        self._loop = Loop(hardware.clock)
        self._drivers = Drivers([device], hardware, self._loop.inbox.wake)
        self._latest: Sequence[int] | None = None
        self._shown: Sequence[int] | None = None
        self.faults: tuple[Fault, ...] = ()
        self._started = Event()
        self._thread = Thread(target=self._loop.run, args=[self], name="real-leds", daemon=True)
        self._thread.start()

    def follow(self, board: Board) -> None:
        board.lights.also_show_on(self)
        board.other_faults.append(lambda: self.faults)

    def show(self, leds: Sequence[int]) -> None:
        """A frame that the display has had no time for is skipped."""
        self._latest = leds
        self._loop.inbox.wake()

    def flush(self) -> None:
        """Waits until the display has been given the latest frame."""
        # A display that is slow to start, as behind a name's look-up, is waited for only once.
        self._started.wait(_FLUSH_SECONDS)
        self._started.set()
        done = Event()
        self._loop.inbox.post(self._pass_frame_on)
        self._loop.inbox.post(done.set)
        done.wait(_FLUSH_SECONDS)

    def close(self) -> None:
        self.flush()
        self._loop.stop()
        self._thread.join()
        self._drivers.close()

    def poll(self, now_ms: int) -> None:
        self._loop.inbox.drain()
        self._drivers.poll(now_ms)
        self._pass_frame_on()

    def deadline(self) -> int | None:
        return self._drivers.deadline()

    def _pass_frame_on(self) -> None:
        if (latest := self._latest) is not None and latest is not self._shown:
            self._shown = latest
            self._drivers.show(latest)
        self.faults = self._drivers.faults
        if not self._drivers.is_starting:
            self._started.set()
