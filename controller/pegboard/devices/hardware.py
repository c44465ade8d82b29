"""What lies below every device. `pegboard run` and the simulator each build one `Hardware`."""

import sys
import time
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from pegboard.devices.host import DesktopHost, Host


class Hardware(NamedTuple):
    host: Host
    clock: Callable[[], int]
    wall_clock: Callable[[], datetime]
    """Gives the local time, with its offset. On a Pi it can be wrong, and can jump."""


def monotonic_ms() -> int:
    """Gives the time in milliseconds.

    On Linux this is CLOCK_MONOTONIC, with which the kernel stamps the buttons' edges.
    """
    # On Windows, time.monotonic ticks only every 16 ms before Python 3.13.
    return time.perf_counter_ns() // 1_000_000


def local_time() -> datetime:
    if sys.platform != "win32":
        # The C library reads the time zone again only when asked to.
        time.tzset()
    return datetime.now().astimezone()


def real_hardware(host: Host | None = None) -> Hardware:
    return Hardware(host or Host(), monotonic_ms, local_time)


def host_for_play(stop: Callable[[], None], host: Host | None = None) -> Host:
    """Chooses the host. Only a Pi, or a machine that runs the service, is really powered off."""
    host = host or Host()
    return host if host.model or host.is_service else DesktopHost(stop)
