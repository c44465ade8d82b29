"""The power path's ratings, and what they come to at its corners.

The constants are grouped by how well they are known: power.md says where each was read. Each corner
takes every tolerance at whichever end is worse for it.
"""

from dataclasses import dataclass
from math import pi

import numpy as np

from hardware.kit.board import BOARD
from hardware.kit.builds import PANEL, kit_settings
from pegboard.display.limiter import MILLIAMPS_IDLE, MILLIAMPS_PER_CHANNEL

# From the makers' documents.
REGULATOR_VOLTS, REGULATOR_TOLERANCE, REGULATOR_AMPS = 5.0, 0.02, 2.0
REGULATOR_LEAST_INPUT, REGULATOR_MOST_MICROFARADS = 6.5, 600
EFFICIENCY = (0.89, 0.94)
# The limiter's least and greatest current, by its resistor in kilohms.
LIMITER_TABLE = {95.3: (0.93, 1.062), 150.0: (1.43, 1.7)}
LIMITER_MOST_VOLTS, LIMITER_BEARS_VOLTS = 18.0, 20.0
# At its over-voltage pin: the least at which it turns on again, and the most at which it cuts off.
CUT_OFF_PIN_VOLTS = (1.30, 1.43)
# The most current that charges the soft-start capacitor, times the gain from there to the output.
SOFT_START_AMPS = 1.2e-6 * 4.92
IDEAL_DIODE_VOLTS, MOSFET_OHMS = 0.02, 0.022
PI_VOLTS = (4.75, 5.25)
# Twice what a Zero 2 W typically takes.
PI_AMPS = 0.7

# Unchecked: usual figures for such parts, or allowances.
SUPPLY_VOLTS, SUPPLY_TOLERANCE, SUPPLY_AMPS = 12.0, 0.05, 3.0
FUSE_CARRIES, FUSE_OPENS = 0.75, 1.35
WEAKEST_INLET_AMPS = 5.0
INLET_OHMS, DIODE_VOLTS, LIMITER_OHMS = 0.2, (0.3, 0.55), 0.15
LOAD_REGULATION, RESISTOR_TOLERANCE = 0.01, 0.01
CONTACT_OHMS, CAPACITOR_TOLERANCE = 0.02, 0.2
LED_FARADS, LAPTOP_VOLTS = 100e-9, 20.0
# The share of its rating that a regulator may give all day.
DERATING = 0.85
SHIFTER_LEAST_VOLTS = 4.5
PANEL_DEGREES_PER_WATT, ROOM_DEGREES, PANEL_MOST_DEGREES = 2.0, 30, 70

LEDS = PANEL.width * PANEL.height
WHITE_AMPS = LEDS * (MILLIAMPS_IDLE + 3 * MILLIAMPS_PER_CHANNEL) / 1000
_RAIL_LOW = REGULATOR_VOLTS * (1 - REGULATOR_TOLERANCE - LOAD_REGULATION)
_RAIL_HIGH = REGULATOR_VOLTS * (1 + REGULATOR_TOLERANCE)
# The narrowest track at the parts that carry the whole of the supply's or the panel's current.
_POWER_WIDTH = min(
    BOARD.widest_track(pad)
    for ref, net in (
        ("J1", "/INLET"),
        ("J2", "/FUSED"),
        ("D1", "/SWITCHED"),
        ("D1", "+12V"),
        ("U3", "+5V_LED"),
        ("J3", "+5V_LED"),
    )
    for pad in BOARD.parts[ref].pads
    if pad.net == net
)


@dataclass(frozen=True, slots=True)
class Check:
    """One figure at one corner, with the bounds that it must keep."""

    corner: str
    figure: str
    value: float
    unit: str
    least: float | None = None
    most: float | None = None

    @property
    def holds(self) -> bool:
        too_low = self.least is not None and self.value < self.least
        return not too_low and not (self.most is not None and self.value > self.most)


def wire_ohms(awg: int, metres: float) -> float:
    diameter_mm: float = 0.127 * 92 ** ((36 - awg) / 39)
    return metres * 0.0172 / (pi * diameter_mm**2 / 4)


def track_amps(width_mm: float, rise_degrees: float = 10) -> float:
    """Gives what an outer track of 35 µm copper carries, by the formula of IPC-2221."""
    square_mils = width_mm * 0.035 / 0.0254**2
    return float(0.048 * rise_degrees**0.44 * square_mils**0.725)


def limiter_amps(kilohms: float) -> tuple[float, float]:
    """Gives the least and the greatest limit, between the rows of the data sheet's table."""
    least, most = zip(*LIMITER_TABLE.values(), strict=True)
    return (
        float(np.interp(kilohms * (1 - RESISTOR_TOLERANCE), list(LIMITER_TABLE), least)),
        float(np.interp(kilohms * (1 + RESISTOR_TOLERANCE), list(LIMITER_TABLE), most)),
    )


@dataclass(frozen=True, slots=True)
class PowerPath:
    """The kit's choices, from its settings and its board. Change one to see what it would do."""

    led_amps: float = kit_settings().leds.max_milliamps / 1000
    pi_amps: float = PI_AMPS
    supply_volts: float = SUPPLY_VOLTS
    supply_amps: float = SUPPLY_AMPS
    fuse_amps: float = BOARD.parts["F1"].amount
    limit_kilohms: float = BOARD.parts["R22"].amount / 1000
    divider_ratio: float = BOARD.parts["R26"].amount / BOARD.parts["R27"].amount
    soft_start_farads: float = BOARD.parts["C8"].amount
    limited_farads: float = BOARD.parts["C7"].amount
    panel_farads: float = BOARD.parts["C3"].amount

    def checks(self) -> list[Check]:
        return [
            *self._switching_on(),
            *self._low_supply(),
            *self._white_frame(),
            *self._short(),
            *self._both_supplies(),
            *self._wrong_supply(),
        ]

    def _switching_on(self) -> list[Check]:
        """At worst, the regulator's output follows the limiter's ramp, and both charge at once."""
        corner, larger = "Switching on", 1 + CAPACITOR_TOLERANCE
        load = larger * self.panel_farads + LEDS * LED_FARADS
        volts_a_second = SOFT_START_AMPS / (self.soft_start_farads * (1 - CAPACITOR_TOLERANCE))
        inrush = (
            larger * self.limited_farads + load
        ) * volts_a_second + LEDS * MILLIAMPS_IDLE / 1000
        return [
            Check(
                corner,
                "Inrush through the limiter",
                inrush,
                "A",
                most=limiter_amps(self.limit_kilohms)[0],
            ),
            Check(
                corner,
                "Load on the LEDs' regulator",
                load * 1e6,
                "µF",
                most=REGULATOR_MOST_MICROFARADS,
            ),
        ]

    def _low_supply(self) -> list[Check]:
        corner, led_input, pi_input = "Low supply, LEDs at their limit", 0.0, 0.0
        # A regulator draws more as its input sags. A few rounds settle that.
        for _ in range(20):
            bus = self._bus_volts(led_input + pi_input)
            led_input = _input_amps(self.led_amps, bus - led_input * LIMITER_OHMS)
            pi_input = _input_amps(self.pi_amps, bus)
        steady, untripped = self.fuse_amps * FUSE_CARRIES, limiter_amps(self.limit_kilohms)[0]
        leads = 2 * (wire_ohms(18, 0.3) + wire_ohms(22, 0.15))
        panel = _RAIL_LOW - self.led_amps * leads
        return [
            Check(
                corner,
                "From the LEDs' regulator",
                self.led_amps,
                "A",
                most=DERATING * REGULATOR_AMPS,
            ),
            Check(
                corner, "Through the limiter, which must not act", led_input, "A", most=untripped
            ),
            Check(corner, "Through the fuse", led_input + pi_input, "A", most=steady),
            Check(corner, "At the panel", panel, "V", least=SHIFTER_LEAST_VOLTS),
            Check(corner, "At the Pi", self._pi_volts(), "V", *PI_VOLTS),
        ]

    def _white_frame(self) -> list[Check]:
        """The limiter passes its most. A frame that stays just under that is the hottest."""
        corner, limit = "White frame, or a short in the panel", limiter_amps(self.limit_kilohms)[1]
        total = limit + _input_amps(self.pi_amps, self._bus_volts(self.supply_amps))
        watts = limit * (self._highest_supply - DIODE_VOLTS[0]) * EFFICIENCY[1]
        degrees = ROOM_DEGREES + watts * PANEL_DEGREES_PER_WATT
        track = track_amps(_POWER_WIDTH)
        return [
            Check(corner, "Through the fuse, which must hold", total, "A", most=self.fuse_amps),
            Check(
                corner,
                "Into the Pi's regulator",
                self._bus_volts(total),
                "V",
                REGULATOR_LEAST_INPUT,
            ),
            Check(
                corner, "Most that can last in the 5 V tracks", watts / _RAIL_LOW, "A", most=track
            ),
            Check(
                corner, f"The panel, if {watts:.0f} W lasts", degrees, "°C", most=PANEL_MOST_DEGREES
            ),
        ]

    def _short(self) -> list[Check]:
        corner, opens = "Short on the 12 V side", self.fuse_amps * FUSE_OPENS
        weakest = min(WEAKEST_INLET_AMPS, track_amps(_POWER_WIDTH))
        return [
            Check(corner, "To open the fuse, from the supply", opens, "A", most=self.supply_amps),
            Check(corner, "The same, in the weakest part or track", opens, "A", most=weakest),
        ]

    def _both_supplies(self) -> list[Check]:
        """The ideal diode keeps the Pi's own supply out of the board, so the higher one wins."""
        corner = "High supply, and the Pi's own too"
        return [
            Check(
                corner,
                "At the limiter, which must stay on",
                self._highest_supply - DIODE_VOLTS[0],
                "V",
                most=self._cut_off_volts()[0],
            ),
            Check(
                corner, "From the board to the Pi", _RAIL_HIGH - IDEAL_DIODE_VOLTS, "V", *PI_VOLTS
            ),
        ]

    def _wrong_supply(self) -> list[Check]:
        corner = f"A laptop's {LAPTOP_VOLTS:g} V supply"
        return [
            Check(
                corner,
                "The LEDs are cut off by",
                self._cut_off_volts()[1],
                "V",
                most=LIMITER_MOST_VOLTS,
            ),
            Check(
                corner,
                "At the limiter, which must survive",
                LAPTOP_VOLTS - DIODE_VOLTS[0],
                "V",
                most=LIMITER_BEARS_VOLTS,
            ),
        ]

    def _cut_off_volts(self) -> tuple[float, float]:
        """Gives the least input at which the limiter may be off, and the most at which it is on."""
        spread = (1 + RESISTOR_TOLERANCE) / (1 - RESISTOR_TOLERANCE)
        least, most = CUT_OFF_PIN_VOLTS
        return least * (1 + self.divider_ratio / spread), most * (1 + self.divider_ratio * spread)

    @property
    def _highest_supply(self) -> float:
        return self.supply_volts * (1 + SUPPLY_TOLERANCE)

    def _bus_volts(self, amps: float) -> float:
        """Gives the voltage after the diode, from a supply at the bottom of its tolerance."""
        return self.supply_volts * (1 - SUPPLY_TOLERANCE) - DIODE_VOLTS[1] - amps * INLET_OHMS

    def _pi_volts(self) -> float:
        way = wire_ohms(28, 0.2) + 2 * CONTACT_OHMS
        ribbon = way / _ways("+5V_PI") + way / _ways("GND")
        # Twice the MOSFET's rated resistance allows for heat, and for the tracks.
        return (
            _RAIL_LOW
            - max(IDEAL_DIODE_VOLTS, self.pi_amps * 2 * MOSFET_OHMS)
            - self.pi_amps * ribbon
        )


def _input_amps(output_amps: float, input_volts: float) -> float:
    return output_amps * _RAIL_HIGH / EFFICIENCY[0] / input_volts


def _ways(net: str) -> int:
    return list(BOARD.parts["J4"].nets.values()).count(net)


def table() -> list[list[str]]:
    rows, corner = [["Corner", "Figure", "Comes to", "Allowed"]], ""
    for check in PowerPath().checks():
        value = f"{check.value:.{0 if check.unit in ('°C', 'µF') else 2}f} {check.unit}"
        heading = "" if check.corner == corner else check.corner
        rows.append([heading, check.figure, value, f"{_bounds(check)} {check.unit}"])
        corner = check.corner
    return rows


def _bounds(check: Check) -> str:
    if check.most is None:
        return f"from {check.least:.3g}"
    return f"up to {check.most:.3g}" if check.least is None else f"{check.least} to {check.most}"
