"""The enclosure's sizes, in millimetres. Change a default here, then regenerate the kit."""

from dataclasses import dataclass

from hardware.kit.board import Point
from hardware.kit.builds import PANEL
from hardware.kit.enclosure.mounts import PI_THICKNESS, STANDOFF

BED = 220.0
M3_CLEARANCE = 3.4


@dataclass(frozen=True, slots=True)
class Dimensions:
    # Bought parts: measure yours.
    pitch: float = 10.0
    panel_thickness: float = 0.5
    capacitor_height: float = 1.1
    lead_window: float = 36.0
    switch_height: float = 5.0
    board_thickness: float = 1.6
    jack_hole: float = 12.4
    rocker_width: float = 13.2
    rocker_height: float = 19.4
    plug_length: float = 55.4
    plug_width: float = 6.1
    diffuser: float = 0.6

    # Your printer: try the coupon.
    fit: float = 0.3
    insert_hole: float = 4.0
    pilot_hole: float = 1.7
    cap_play: float = 0.3

    # The design.
    wall: float = 3.0
    floor: float = 2.4
    margin: float = 11.0
    post: float = 8.0
    corner: float = 8.0
    brow: float = 11.0
    console_depth: float = 90.0
    deck_level: float = 36.0
    deck: float = 3.0
    cell_wall: float = 1.2
    cell_depth: float = 8.0
    face: float = 1.6
    lid: float = 3.0
    flange: float = 1.2

    @property
    def panel_width(self) -> float:
        return PANEL.width * self.pitch

    @property
    def panel_length(self) -> float:
        return PANEL.height * self.pitch

    @property
    def middle(self) -> float:
        return self.panel_width / 2

    @property
    def inside(self) -> Point:
        """The inner faces of the left and right walls."""
        return -self.margin, self.panel_width + self.margin

    @property
    def outside(self) -> Point:
        return self.inside[0] - self.wall, self.inside[1] + self.wall

    @property
    def bay(self) -> Point:
        """Where the case round the panel begins and ends, front to back."""
        return -2 * self.fit, self.panel_length + 2 * self.fit

    @property
    def back(self) -> float:
        return self.bay[1] + self.brow

    @property
    def panel_level(self) -> float:
        return self.deck_level + self.deck

    @property
    def grid_level(self) -> float:
        """The cells' walls clear the capacitors, yet begin below the tops of the LEDs."""
        return self.panel_level + self.panel_thickness + self.capacitor_height

    @property
    def diffuser_level(self) -> float:
        return self.grid_level + self.cell_depth

    @property
    def face_level(self) -> float:
        return self.diffuser_level + self.diffuser

    @property
    def top(self) -> float:
        return self.face_level + self.face

    @property
    def lid_level(self) -> float:
        return self.top - self.lid

    @property
    def cap_level(self) -> float:
        return self.lid_level - self.cap_play - self.flange

    @property
    def board_level(self) -> float:
        """The top of the circuit board."""
        return self.cap_level - self.switch_height

    @property
    def board_underside(self) -> float:
        return self.board_level - self.board_thickness

    @property
    def pi_level(self) -> float:
        """The top of a Pi's own board."""
        return self.floor + STANDOFF + PI_THICKNESS

    @property
    def screw_lines(self) -> Point:
        return self.inside[0] + self.post / 2, self.inside[1] - self.post / 2

    @property
    def display_screws(self) -> list[Point]:
        length = self.panel_length
        return [(x, y) for x in self.screw_lines for y in (8, length / 2, length - 8)]

    @property
    def lid_screws(self) -> list[Point]:
        front = -self.console_depth + self.wall + self.post / 2 + 1
        return [(x, y) for x in self.screw_lines for y in (front, -8)]

    def pixel(self, column: int, row: int) -> Point:
        """The centre of an LED. Row 0 is the display's top row, the farthest from the player."""
        return (column + 0.5) * self.pitch, self.panel_length - (row + 0.5) * self.pitch
