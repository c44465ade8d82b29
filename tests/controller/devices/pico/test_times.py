"""Each edge reaches the game with the time at which the Pico saw it."""

from random import Random

import pytest

from pegboard.devices.pico.pico_clock import PicoClock
from pegboard.play.controls import Control, Down, FoundDown, Turn, Up
from pegboard_firmware.messages import TIME_MASK
from tests.controller.devices.bench import Bench

OK = Control.OK


@pytest.fixture
def bench():
    return Bench("serial", "buttons.encoder = [26, 27]").start()


def stall(bench, ms):
    """Lets time pass for the Pico and the switches, but not for the host."""
    bench.clock.now_ms += ms
    bench.rig.poll(bench.clock.now_ms)


def timed(inputs):
    return [(each, each.at_ms) for each in inputs]


@pytest.mark.parametrize("start_ms", [100, 1750, 5000], ids=["before", "at the wrap", "after"])
@pytest.mark.parametrize("stall_ms", [800, 10_000])
def test_a_release_during_a_stall_keeps_its_time(bench, start_ms, stall_ms):
    bench.wait(start_ms)
    bench.move(OK, True)
    stall(bench, 167)
    bench.rig.switches.move(OK, False)
    stall(bench, stall_ms)

    bench.wait(0)

    assert timed(bench.take()) == [(Down(OK), start_ms), (Up(OK), start_ms + 167)]


def test_a_tap_across_the_start_of_the_waiting_sign_is_whole(bench):
    stall(bench, 2950)
    bench.rig.switches.move(OK, True)
    stall(bench, 100)
    bench.rig.switches.move(OK, False)
    stall(bench, 2000)

    bench.wait(0)

    assert timed(bench.take()) == [(Down(OK), 2950), (Up(OK), 3050)]


def test_a_turn_during_a_stall_keeps_its_time(bench):
    bench.rig.switches.turn(1)
    stall(bench, 900)

    bench.wait(0)

    assert timed(bench.take()) == [(Turn(1), 20)]


def test_a_release_whose_report_was_lost_keeps_its_time(bench):
    bench.move(OK, True)
    bench.wait(60)
    fates = iter([b""])
    bench.pico.cable.noise_up = lambda data: next(fates, data)

    bench.move(OK, False)
    bench.wait(100)

    assert timed(bench.take()) == [(Down(OK), 0), (Up(OK), 60)]


def test_a_stall_just_before_the_port_is_read_does_not_date_later_presses_early(bench):
    polled_ms = bench.clock.now_ms
    stall(bench, 800)
    bench.rig.switches.move(OK, True)

    assert timed(bench.driver.poll(polled_ms)) == [(Down(OK), 800)]


def test_a_backlog_that_may_have_lost_its_end_calls_off_the_last_press(bench):
    for number in range(101):
        bench.rig.switches.move(OK, number % 2 == 0)
        stall(bench, 50)

    bench.wait(0)

    assert bench.take()[-3:] == [Up(OK), Down(OK), FoundDown(frozenset({OK}))]


# A crystal is out by 50 parts in a million, and a time daemon may slew Linux's clock by 83,000.
@pytest.mark.parametrize("parts_a_million", [-83_000, -50, 0, 50, 83_000])
def test_an_hour_of_drift_adds_up_to_no_more_than_one_heartbeats_worth(parts_a_million):
    clock, random, errors = PicoClock(), Random(1), []

    def pico_ms(board_ms):
        return round(board_ms * (1 + parts_a_million / 1e6) - 60_000) & TIME_MASK

    for asked_ms in range(0, 3_600_000, 1000):
        answered_ms = asked_ms + random.randint(1, 5)
        clock.note_report(pico_ms(answered_ms), answered_ms + random.randint(0, 5), asked_ms)
        pressed_ms = asked_ms + 500
        errors.append(clock.note_report(pico_ms(pressed_ms), pressed_ms + 400, None) - pressed_ms)

    assert max(map(abs, errors)) <= 6 + abs(parts_a_million) / 2000
