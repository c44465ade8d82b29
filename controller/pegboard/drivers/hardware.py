"""The interface below the drivers. `pegboard run` and the simulator each build one `Hardware`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pegboard.drivers.driver import Clock, Wake
from pegboard.drivers.host import Host
from pegboard.drivers.pico.port import Port


@dataclass(frozen=True, slots=True)
class Hardware:
    """Factories for the board's parts. Each part is opened only by the driver that needs it."""

    pins: Callable[[], Any]
    """Gives a gpiozero pin factory that has `deliver_edges`, as `GpiodFactory` does."""
    open_strip: Callable[..., Any]
    """Has the signature of `rpi_ws281x.PixelStrip`."""
    open_spi: Callable[[], Any]
    """Gives a `spidev.SpiDev` that is not yet open."""
    open_serial: Callable[[str, Wake], Port]
    """Takes `serial.port`. It never raises or blocks: errors are raised by `read`."""
    clock: Clock
    host: Host
    wall_clock: Callable[[], datetime]
    """Gives the local time, with its offset. On a Pi it can be wrong, and can jump."""
