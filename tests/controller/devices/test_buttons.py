"""Buttons and the encoder behave alike on the Pi's pins and on a Pico's."""

from collections import Counter

import pytest

from pegboard.play.controls import KIT, Control, Down, FoundDown, Turn, Up
from tests.controller.devices.bench import Bench

OK, MENU = Control.OK, Control.MENU
ENCODER = "buttons.encoder = [12, 16]\n"

pytestmark = pytest.mark.parametrize("driver", ["ws281x", "serial"])


def test_every_button_is_on_its_own_pin(driver):
    bench = Bench(driver).start()

    for control in KIT:
        bench.tap(control)

    assert bench.take() == [edge(control) for control in KIT for edge in (Down, Up)]


def test_a_smaller_build_keeps_the_names_of_its_buttons(driver):
    small = "buttons.slots = [2, 3, 4, 5]\nbuttons.ok = 26\nbuttons.colours = [6, 12]\n"
    tiny = 'game.level = "tiny"\nlevels.tiny = {pegs = 2, colours = 2}'
    bench = Bench(driver, small + tiny).start()

    bench.tap("colour2")
    bench.tap("ok")

    assert bench.take() == [Down(Control.COLOUR2), Up(Control.COLOUR2), Down(OK), Up(OK)]


def test_a_press_counts_before_its_bounce_is_over(driver):
    bench = Bench(driver).start()

    bench.move(OK, True)

    assert bench.take() == [Down(OK)]


def test_bounce_neither_doubles_nor_loses_30_ms_taps(driver):
    bench = Bench(driver).start()

    for _ in range(200):
        bench.tap(OK, down_ms=30, quiet_ms=30)

    assert bench.take() == [Down(OK), Up(OK)] * 200


def test_a_tap_shorter_than_its_bounce_leaves_nothing_down(driver):
    bench = Bench(driver).start()

    for down_ms in range(1, 25):
        bench.tap(OK, down_ms)

    assert bench.take() == [Down(OK), Up(OK)] * 24


def test_five_buttons_at_once_each_count_once(driver):
    bench, chord = Bench(driver).start(), list(KIT)[5:10]

    for down in (True, False) * 20:
        for control in chord:
            bench.move(control, down)
        bench.wait(30)

    assert Counter(bench.take()) == {edge(each): 20 for each in chord for edge in (Down, Up)}


def test_a_button_down_at_power_on_is_no_press_and_blocks_no_other(driver):
    bench = Bench(driver)
    bench.rig.switches.move(MENU, True)
    bench.clock.now_ms = 20
    bench.rig.poll(20)

    bench.open().tap(OK)
    bench.wait(5000)
    bench.move(MENU, False)

    assert bench.take() == [FoundDown(frozenset({MENU})), Down(OK), Up(OK), Up(MENU)]


@pytest.mark.parametrize("step", ["", "half", "quarter"])
def test_each_click_of_a_bouncing_encoder_counts_once(driver, step):
    bench = Bench(driver, ENCODER + f"buttons.encoder_{step}_step = true" * bool(step)).start()

    for clicks in (3, -40, 1, -1, 50):
        bench.rig.switches.turn(clicks)
        bench.wait(1100)

        assert bench.take() == [Turn(1 if clicks > 0 else -1)] * abs(clicks)


def test_a_driver_can_be_opened_again(driver):
    bench = Bench(driver).start()
    bench.tap(OK)
    bench.driver.close()

    bench.start().tap(MENU)

    assert bench.take() == [Down(MENU), Up(MENU)]
