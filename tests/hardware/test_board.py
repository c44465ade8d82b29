"""Holds the circuit board's KiCad file to the `kit` preset, its hosts and its own print."""

import csv

import numpy as np
import pytest
from gpiozero.pins.pi import PiBoardInfo

from hardware.kit import ROOT, keypad
from hardware.kit.board import BOARD
from hardware.kit.builds import PANEL, Build, Host, kit_settings
from hardware.kit.drawings import wiring
from hardware.kit.enclosure import mounts

PARTS = BOARD.parts
PI_HEADER = PiBoardInfo.from_revision(0x902120).headers["J8"].pins
PICO_PADS = [*PARTS["J5"].pads, *PARTS["J6"].pads]


def net_of(host, gpio):
    pads, name = (
        (PICO_PADS, f"GP{gpio}") if host is Host.PICO else (PARTS["J4"].pads, f"GPIO{gpio}")
    )
    (pad,) = (pad for pad in pads if pad.function == name)
    return pad.net


def data_pin(settings):
    (number,) = (pin.number for pin in settings.needs.pins if pin.user == "leds.pin")
    return number


def beyond_resistor(net):
    """The net on the far side of the 330 ohms that a net runs into."""
    (resistor,) = (PARTS[pin.split(".")[0]] for pin in BOARD.pins_on(net) if pin[0] == "R")
    (other,) = set(resistor.nets.values()) - {net}
    assert resistor.amount == 330
    return other


def joined_to(pin):
    ref, number = pin.split(".")
    return BOARD.pins_on(PARTS[ref].nets[number])


@pytest.mark.parametrize("host", Host)
def test_the_boards_nets_are_the_kits_pins(host):
    settings = kit_settings(host)
    keys = {key.control: key for key in keypad.layout()}

    assert settings.buttons.pins.keys() == keys.keys()
    for control, gpio in settings.buttons.pins.items():
        contact = beyond_resistor(net_of(host, gpio))
        assert set(keys[control].switch.nets.values()) == {contact, "GND"}, control
    assert net_of(host, data_pin(settings)) == PARTS["U1"].nets["2"]
    assert beyond_resistor(PARTS["U1"].nets["3"]) == PARTS["J3"].nets["3"]
    assert beyond_resistor(net_of(host, settings.buzzer.pin)) == PARTS["BZ1"].nets["1"]
    assert (settings.leds.width, settings.leds.height) == (PANEL.width, PANEL.height)


@pytest.mark.parametrize("host", Host)
def test_the_encoder_is_on_the_first_two_colours_pins_and_keeps_their_resistors(host):
    nets = [net_of(host, gpio) for gpio in kit_settings(host).buttons.colours[:2]]
    fitted = {
        net
        for part in Build(host, encoder=True).parts
        if part.ref[0] == "R"
        for net in part.nets.values()
    }

    assert [beyond_resistor(net) for net in nets] == [PARTS["ENC1"].nets[pin] for pin in "AB"]
    assert set(nets) <= fitted


def test_the_picture_for_wiring_by_hand_has_the_kits_pins():
    settings = kit_settings()
    wanted = {gpio: control for control, gpio in settings.buttons.pins.items()}
    wanted |= {data_pin(settings): "LED data", settings.buzzer.pin: "piezo"}
    by_name = {f"GPIO{gpio}": words for gpio, words in wanted.items()} | {"GND": "ground"}

    drawn = {int(pad.number): wiring.purpose(pad)[0] for pad in PARTS["J4"].pads}

    assert drawn == {number: by_name.get(pin.name, "") for number, pin in PI_HEADER.items()}


def test_pi_header_agrees_with_gpiozero():
    names = {int(pad.number): pad.function for pad in PARTS["J4"].pads}

    assert names == {number: pin.name for number, pin in PI_HEADER.items()}


def test_pico_header_has_its_grounds_every_fifth_pin_and_its_gpios_in_order():
    names = [pad.function for pad in PICO_PADS]

    assert [pin for pin, name in enumerate(names, 1) if "GND" in name] == [*range(3, 41, 5)]
    assert [int(name[2:]) for name in names if name[:2] == "GP"] == [*range(23), 26, 27, 28]


def test_only_the_ideal_diode_feeds_a_pi_and_nothing_feeds_a_pico():
    assert joined_to("J4.2") == {"J4.2", "J4.4", "Q1.2", "U5.4", "C6.1", "TP5.1"}
    for supply_pin in ("J6.16", "J6.19", "J6.20"):
        assert joined_to(supply_pin) == {supply_pin}
    assert "Q1" not in [part.ref for part in Build(Host.LARGE_PI).parts]


def test_nothing_comes_before_the_fuse_and_the_leds_lie_behind_the_limiter():
    assert joined_to("J1.1") == {"J1.1", "F1.1"}
    assert joined_to("U3.1") == {"U3.1", "U2.5", "C7.1"}
    assert "U3.3" in joined_to("J3.1")


def test_the_limiter_has_the_parts_that_the_power_figures_assume():
    limiter = {pad.function: pad.net for pad in PARTS["U2"].pads}

    assert {ref: list(PARTS[ref].nets.values()) for ref in ("R22", "R26", "R27", "C8")} == {
        "R22": [limiter["ILIM"], "GND"],
        "R26": [limiter["IN"], limiter["OVP"]],
        "R27": [limiter["OVP"], "GND"],
        "C8": [limiter["SS"], "GND"],
    }


@pytest.mark.parametrize("ref", ["U3", "U4"])
def test_a_regulator_has_its_own_footprint_with_in_and_out_printed_at_their_pins(ref):
    part, nearest = PARTS[ref], {}
    for text, at in BOARD.labels:
        pad = min(part.pads, key=lambda pad: np.hypot(*np.subtract(pad.at, at)))
        if text in ("IN", "OUT") and np.hypot(*np.subtract(pad.at, at)) < 7:
            nearest[text] = pad.function

    assert part.footprint.endswith("TRACO_TSR2-xxxx_THT")
    assert nearest == {"IN": "Vin", "OUT": "Vout"}


@pytest.mark.parametrize("mount", mounts.PIS.values())
def test_the_ribbon_runs_straight_to_pin_1_of_the_pi(mount):
    x = {pad.number: pad.at[0] for pad in PARTS["J4"].pads}

    assert x["1"] > x["39"]
    assert PARTS["J4"].centre[0] == pytest.approx(mount.header[0], abs=1)


def test_the_sockets_take_a_pico_face_down_with_its_pins_running_anticlockwise():
    first, twentieth, next_one, last = (np.array(PICO_PADS[n].at) for n in (0, 19, 20, 39))

    assert twentieth - first == pytest.approx((-19 * 2.54, 0))
    # From above, through the board, anticlockwise looks clockwise.
    assert next_one - twentieth == pytest.approx((0, 7 * 2.54))
    assert last - first == pytest.approx((0, 7 * 2.54))


def test_the_placement_file_holds_the_reference_builds_parts():
    with (ROOT / "pcb" / "placement.csv").open(encoding="utf-8") as file:
        placed = {row["Ref"]: row["Side"] == "bottom" for row in csv.DictReader(file)}

    assert placed == {part.ref: part.underside for part in Build().parts}
