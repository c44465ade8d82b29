import pytest

from hardware.kit import power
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
        ({"limit_kilohms": 95}, "limiter, which must not act"),
        ({"limit_kilohms": 150}, "5 V tracks"),
        ({"supply_volts": 7.5}, "Into the Pi's regulator"),
        ({"supply_volts": 15}, "limiter, which must stay on"),
        ({"led_amps": 1.701}, "From the LEDs' regulator"),
        ({"divider_ratio": 8.2}, "limiter, which must stay on"),
        ({"divider_ratio": 15}, "cut off"),
        ({"soft_start_farads": 1e-9}, "Inrush"),
        ({"panel_farads": 1000e-6}, "Load on the LEDs' regulator"),
        ({"supply_amps": 2}, "To open the fuse"),
        ({"fuse_amps": 1}, "fuse, which must hold"),
        ({"fuse_amps": 4}, "weakest part"),
        ({"pi_amps": 1.25}, "At the Pi"),
    ],
    ids=str,
)
def test_a_wrong_choice_fails_its_corner(change, fails):
    assert fails in failures(**change)


def test_a_limit_that_the_daemon_does_not_warn_of_costs_only_the_regulators_margin():
    assert PowerPath().led_amps <= KIT_MILLIAMPS / 1000 <= power.REGULATOR_AMPS
    assert failures(led_amps=KIT_MILLIAMPS / 1000) in ("", "From the LEDs' regulator")


def test_the_limiter_cuts_off_near_14_volts():
    assert 1.39 * (1 + PowerPath().divider_ratio) == pytest.approx(14, abs=0.2)


def test_a_white_frame_is_far_more_than_the_limiter_passes():
    most_watts = power.limiter_amps(PowerPath().limit_kilohms)[1] * power.LIMITER_MOST_VOLTS

    assert 3 * most_watts < power.WHITE_AMPS * power.REGULATOR_VOLTS


def test_wire_resistance_agrees_with_the_copper_tables():
    assert power.wire_ohms(18, metres=1000) == pytest.approx(20.95, rel=0.01)
    assert power.wire_ohms(22, metres=1000) == pytest.approx(52.96, rel=0.01)
