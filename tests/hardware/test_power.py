import pytest

from hardware.kit import power
from hardware.kit.pcb import circuit
from hardware.kit.power import PowerPath
from pegboard.devices.chain import KIT_MILLIAMPS


def failures(**changes):
    return " / ".join(check.figure for check in PowerPath(**changes).checks() if not check.holds)


@pytest.mark.parametrize("check", PowerPath().checks(), ids=lambda check: check.figure)
def test_power_path_holds_at_each_corner(check):
    assert check.holds


@pytest.mark.parametrize(
    ("change", "fails"),
    [
        ({"limit_kilohms": 100}, "limiter, which must not act"),
        ({"limit_kilohms": 150}, "5 V tracks"),
        ({"supply_volts": 7.5}, "Into the Pi's regulator"),
        ({"supply_volts": 19}, "At the limiter"),
        ({"supply_amps": 2}, "To open the fuse"),
        ({"fuse_amps": 1}, "fuse, which must hold"),
        ({"fuse_amps": 4}, "weakest part"),
        ({"pi_amps": 1.25}, "At the Pi"),
    ],
    ids=str,
)
def test_a_wrong_choice_fails_its_corner(change, fails):
    assert fails in failures(**change)


def test_the_daemon_warns_above_the_highest_limit_that_holds():
    assert failures(led_amps=KIT_MILLIAMPS / 1000) == ""
    assert failures(led_amps=(KIT_MILLIAMPS + 1) / 1000)


def test_a_white_frame_is_far_more_than_the_limiter_passes():
    most_watts = power.limiter_amps(circuit.LIMIT_KILOHMS)[1] * power.LIMITER_MOST_VOLTS

    assert 3 * most_watts < power.WHITE_AMPS * power.REGULATOR_VOLTS


def test_the_regulator_can_start_into_the_capacitor_and_the_panels_own():
    microfarads = 1.2 * circuit.LED_MICROFARADS + 0.1 * power.LEDS

    assert microfarads < power.REGULATOR_MOST_MICROFARADS


def test_wire_resistance_agrees_with_the_copper_tables():
    assert power.wire_ohms(18, metres=1000) == pytest.approx(20.95, rel=0.01)
    assert power.wire_ohms(22, metres=1000) == pytest.approx(52.96, rel=0.01)
