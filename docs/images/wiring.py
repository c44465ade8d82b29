"""Draws each wired preset's wiring, from its settings. From the top of the repository:

.venv/bin/python -m docs.images.wiring
"""

from pathlib import Path

from gpiozero.pins.pi import PiBoardInfo

from docs.images.svg import Svg
from pegboard.config.presets import Preset
from pegboard.display.panel_map import GAP

FOLDER = Path(__file__).parents[1] / "builds"
WIRED = ("breadboard", "knob", "classic")
SUPPLY_AMPS = 2

HEADER = PiBoardInfo.from_revision(0xC03114).headers["J8"].pins
PIN_3V3, BUTTONS_GROUND, LEDS_GROUND = 1, 9, 30

POWER, GROUND, DATA, SIGNAL, LOGIC = "#d62828", "#1c1c20", "#15803d", "#1d5be0", "#d97706"
PART, FAINT = "#eef0f4", "#6b7080"
PITCH, HEADER_X, HEADER_Y = 26, 290, 70
CHIP_X, PANEL_X, POWER_Y, GROUND_Y = 450, 730, 150, 500


def physical(gpio):
    """A GPIO's number on the header."""
    return next(number for number, pin in HEADER.items() if pin.name == f"GPIO{gpio}")


def place(number):
    row, column = divmod(number - 1, 2)
    return HEADER_X + column * PITCH, HEADER_Y + row * PITCH


def picture(name):
    settings = Preset(name).settings
    svg = Svg(960, 630, f"The wiring of the {name} preset")
    svg.box(0, 0, 960, 630, "#ffffff", 12)
    svg.box(HEADER_X - 15, HEADER_Y - 15, PITCH + 30, 19 * PITCH + 30, "#d5d8e0", 6)
    draw_controls = knob if settings.buttons.encoder else buttons
    used = draw_controls(svg, settings.buttons) | data_line(svg, settings.leds)
    supply(svg, settings.leds)
    chain(svg, settings.leds)
    header(svg, used)
    return str(svg)


def header(svg, used):
    """Draws the pins, each used one in its wire's colour."""
    svg.text(HEADER_X + PITCH / 2, 22, "The Pi's header, by physical pin number", size=15)
    svg.text(HEADER_X + PITCH / 2, 41, "This end is nearest the SD card", size=12, fill=FAINT)
    svg.text(HEADER_X + PITCH / 2, 600, "Even pins are at the Pi's edge", size=12, fill=FAINT)
    for number in HEADER:
        svg.disc(*place(number), 11, used.get(number, "#ffffff"))
        svg.text(*place(number), str(number), size=12, fill="#ffffff" if number in used else FAINT)


def buttons(svg, section):
    rail_x, (_, ground_y) = 90, place(BUTTONS_GROUND)
    pins = {physical(gpio): (control, gpio) for control, gpio in section.pins.items()}
    for number, (control, gpio) in pins.items():
        x, y = place(number)
        svg.line([(x, y), (160, y)], SIGNAL)
        svg.line([(130, y), (rail_x, y), (rail_x, ground_y)], GROUND)
        svg.line([(128, y - 7), (162, y - 7)], GROUND, 2)
        svg.line([(145, y - 7), (145, y - 13)], GROUND, 4)
        for end in 130, 160:
            svg.disc(end, y, 3.5, "#ffffff", stroke=GROUND, stroke_width=2)
        svg.text(rail_x - 12, y, str(control), "end")
        svg.text(220, y - 9, f"GPIO {gpio}", size=11, fill=FAINT)
    svg.line([place(BUTTONS_GROUND), (rail_x, ground_y)], GROUND)
    svg.text(220, ground_y - 9, "ground", size=11, fill=FAINT)
    svg.disc(rail_x, ground_y, 4, GROUND)
    return dict.fromkeys(pins, SIGNAL) | {BUTTONS_GROUND: GROUND}


def knob(svg, section):
    signals = dict(zip(("CLK", "DT", "SW"), (*section.encoder, section.ok), strict=True))
    legs = {physical(gpio): (leg, f"GPIO {gpio}", SIGNAL) for leg, gpio in signals.items()}
    legs |= {PIN_3V3: ("+", "3.3 V, never 5 V", LOGIC), BUTTONS_GROUND: ("GND", "ground", GROUND)}
    bottom = place(max(legs))[1] + 20
    svg.box(30, HEADER_Y - 20, 130, bottom - HEADER_Y + 20, PART, 6, stroke=FAINT)
    svg.disc(75, (HEADER_Y + bottom) / 2 - 20, 28, "#9a9ca3")
    svg.text(95, bottom + 16, "KY-040 knob")
    for number, (leg, role, colour) in legs.items():
        x, y = place(number)
        svg.line([(x, y), (160, y)], colour)
        svg.text(153, y, leg, "end")
        svg.text(217, y - 9, role, size=11, fill=FAINT)
    return {number: colour for number, (_, _, colour) in legs.items()}


def data_line(svg, leds):
    """Draws the way from the Pi through the level shifter to the first LED."""
    number = physical(leds.pin)
    (x, y), (ground_x, ground_y) = place(number), place(LEDS_GROUND)
    data_y, out_x = y + PITCH / 2, CHIP_X + 130
    svg.line([(x, y), (x + PITCH / 2, data_y), (PANEL_X, data_y)], DATA)
    svg.text(385, data_y - 10, f"GPIO {leds.pin}", size=11, fill=FAINT)
    turns = [(395, ground_y), (395, GROUND_Y)]
    svg.line([(ground_x, ground_y), *turns, (PANEL_X + 100, GROUND_Y)], GROUND)
    svg.text(364, ground_y - 9, "ground", size=11, fill=FAINT)

    svg.line([(CHIP_X + 65, POWER_Y), (CHIP_X + 65, data_y - 70)], POWER)
    svg.disc(CHIP_X + 65, POWER_Y, 4, POWER)
    for leg_x in CHIP_X + 35, CHIP_X + 95:
        svg.line([(leg_x, data_y + 60), (leg_x, GROUND_Y)], GROUND)
        svg.disc(leg_x, GROUND_Y, 4, GROUND)
    svg.box(CHIP_X, data_y - 70, 130, 130, PART, 6, stroke=FAINT)
    svg.text(CHIP_X + 65, data_y - 58, "14 (VCC)", size=12)
    svg.text(CHIP_X + 65, data_y - 28, "74AHCT125", size=15)
    svg.text(CHIP_X + 6, data_y, "2 (1A)", "start", 12)
    svg.text(out_x - 6, data_y, "3 (1Y)", "end", 12)
    svg.text(CHIP_X + 35, data_y + 48, "1 (1OE)", size=12)
    svg.text(CHIP_X + 95, data_y + 48, "7 (GND)", size=12)
    svg.text(
        CHIP_X + 65, GROUND_Y + 24, "Ground the chip's unused inputs too:", size=12, fill=FAINT
    )
    svg.text(CHIP_X + 65, GROUND_Y + 40, "legs 4, 5, 9, 10, 12 and 13", size=12, fill=FAINT)
    svg.box(662, data_y - 8, 46, 16, "#f3dfb8", 3, stroke=FAINT)
    svg.text(685, data_y - 20, "330 Ω")
    svg.text(PANEL_X - 2, data_y + 18, "DIN", "end", 12)
    return {number: DATA, LEDS_GROUND: GROUND}


def supply(svg, leds):
    x, right = PANEL_X + 100, 935
    svg.line([(x, 85), (x, 210)], POWER, 4)
    svg.line([(x, POWER_Y), (CHIP_X + 65, POWER_Y)], POWER)
    svg.line([(x + 70, 65), (right, 65), (right, GROUND_Y), (x, GROUND_Y), (x, 420)], GROUND, 4)
    svg.box(x - 125, 30, 205, 55, PART, 6, stroke=FAINT)
    svg.text(x - 22, 47, f"The LEDs' supply: 5 V, {SUPPLY_AMPS} A", size=14)
    svg.text(x, 74, "+", size=15, fill=POWER)
    svg.text(x + 70, 68, "\N{MINUS SIGN}", size=15)
    svg.box(x - 8, 98, 16, 36, "#ffffff", 3, stroke=POWER, stroke_width=2)
    svg.text(x - 16, 116, f"{SUPPLY_AMPS} A fuse", "end")
    svg.line([(x, 180), (880, 180)], POWER)
    svg.line([(889, 180), (right, 180)], GROUND)
    for plate_x, colour in (880, POWER), (889, GROUND):
        svg.line([(plate_x, 168), (plate_x, 192)], colour, 3)
    svg.text(884, 156, "1000 µF")
    svg.text(870, 170, "+", fill=POWER)
    for spot in (x, POWER_Y, 4.5, POWER), (x, 180, 4.5, POWER), (right, 180, 4.5, GROUND):
        svg.disc(*spot)
    svg.disc(x, GROUND_Y, 4.5, GROUND)
    svg.text(x - 8, 200, "5V", "end", 12)
    svg.text(x - 8, 436, "GND", "end", 12)
    svg.text(right, 580, f"Pegboard keeps the LEDs under {leds.max_milliamps:,} mA.", "end")
    svg.text(right, 600, "The Pi has a supply of its own. Join only their grounds.", "end")


def chain(svg, leds):
    """Draws the LEDs, and on a hand-wired board the way that the chain takes through them."""
    svg.box(PANEL_X, 210, 190, 215, PART, 6, stroke=FAINT)
    pitch, holes = (19, leds.width // 2) if leds.rows else (22, leds.width)
    left, top = PANEL_X + 95 - pitch * (leds.width - 1) / 2, 317.5 - pitch * (leds.height - 1) / 2
    cells = {
        led: divmod(at, leds.width) for at, led in enumerate(leds.panel_map.leds) if led != GAP
    }
    spots = [(left + pitch * x, top + pitch * y) for _, (y, x) in sorted(cells.items())]
    if leds.rows:
        data_y, edge_x = place(physical(leds.pin))[1] + PITCH / 2, PANEL_X + 5
        svg.line([(PANEL_X, data_y), (edge_x, data_y), (edge_x, spots[0][1]), *spots], DATA, 1.5)
    for led, spot in enumerate(spots):
        svg.disc(*spot, 6.5 if cells[led][1] < holes else 4, "#ffffff", stroke=FAINT)


if __name__ == "__main__":
    for preset in WIRED:
        (FOLDER / f"{preset}-wiring.svg").write_text(picture(preset), encoding="utf-8")
