"""The real parts, for `pegboard run`. Each library is imported when its part is opened."""

import os
import time
from collections.abc import Callable
from datetime import datetime
from typing import Any

from pegboard.drivers.gpiochip import import_gpiod, open_header
from pegboard.drivers.hardware import Hardware
from pegboard.drivers.host import DesktopHost, Host
from pegboard.drivers.pico.finding import PortOpener
from pegboard.drivers.pin_factory import GpiodFactory
from pegboard.errors import Failure


def monotonic_ms() -> int:
    """Gives the time in milliseconds.

    On Linux this is CLOCK_MONOTONIC, with which the kernel stamps the buttons' edges.
    """
    # On Windows, time.monotonic ticks only every 16 ms before Python 3.13.
    return time.perf_counter_ns() // 1_000_000


def local_time() -> datetime:
    return datetime.now().astimezone()


def real_hardware(host: Host | None = None) -> Hardware:
    return Hardware(
        open_pins, _open_strip, _open_spi, PortOpener(), monotonic_ms, host or Host(), local_time
    )


def host_for_play(stop: Callable[[], None], host: Host | None = None) -> Host:
    """Chooses the host. Only a Pi, or a machine that runs the service, is really powered off."""
    host = host or Host()
    return host if host.model or "NOTIFY_SOCKET" in os.environ else DesktopHost(stop)


def open_pins() -> GpiodFactory:
    gpiod = import_gpiod()
    return GpiodFactory(gpiod, open_header(gpiod))


def _open_spi() -> Any:
    try:
        from spidev import SpiDev
    except ImportError:
        raise Failure("spidev is not installed") from None
    return SpiDev()


def _open_strip(*arguments: Any, **options: Any) -> Any:
    try:
        from rpi_ws281x import PixelStrip
    except ImportError:
        raise Failure("rpi_ws281x is not installed") from None
    return PixelStrip(*arguments, **options)
