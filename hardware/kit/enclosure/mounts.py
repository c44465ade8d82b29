"""What stands on the case's floor, and what comes through the tray's back wall."""

from dataclasses import dataclass

from hardware.kit.board import Point, Span
from hardware.kit.builds import Host

STANDOFF, PI_THICKNESS = 4.0, 1.6


@dataclass(frozen=True, slots=True)
class Mount:
    """A Pi's outline, the holes that it is screwed down by, and the x of its power socket."""

    x: Span
    y: Span
    holes: tuple[Point, ...]
    power_socket: float
    ribbon_length: float

    @property
    def header(self) -> Point:
        return self.x[1] - 32.5, self.y[0] + 3.5


# Every model has its header towards the player, in line with J4, its card to the right and its
# power socket towards the back. A Zero lies in the console, and a larger Pi in the tray.
ZERO = Mount((30, 95), (-43.5, -13.5), ((33.5, -40), (91.5, -40)), 41, 150)
LARGE_PI = Mount(
    (10, 95), (12.5, 68.5), ((33.5, 16), (91.5, 16), (33.5, 65), (91.5, 65)), 83.8, 200
)
PIS = {Host.ZERO: ZERO, Host.LARGE_PI: LARGE_PI}

# Pillars that carry the circuit board, clear of its parts and joints, the hosts and the ribbon.
PILLARS = (
    *((3, -5.5), (31, -5.5), (100, -5.5)),
    *((2, -42), (31, -55), (94, -49.5), (125, -63), (158, -42)),
    *((28, -82), (95.5, -82), (157, -80)),
)

# On the back wall, as (x, z).
JACK, ROCKER, USB_PORT = (146.0, 14.0), (118.0, 14.6), (84.0, 10.0)

# Each of these is a bridge on the tray's floor for a cable tie.
TIES = ((126.0, 110.0), (USB_PORT[0], 150.0))
