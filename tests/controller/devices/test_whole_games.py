"""Whole games, from the switches to the panel, through each driver."""

from functools import partial
from random import Random

import pytest

from pegboard.play.controls import Control
from tests.controller.devices.bench import DRIVERS
from tests.firmware.noise import cut_mid_frame, noisy
from tests.support.board import PlayedBoard

ROWS = ["1122", "3344", "5566", "1324"]


def start(driver):
    board = PlayedBoard(f'leds.driver = "{driver}"')
    board.start("breaker-medium", secret="1234")
    return board


def film(driver):
    """Every frame of one game, and when the panel got it."""
    board, frames = start(driver), []
    # A Pico waits longer than the Pi for a contact to settle, so hurried taps would differ in time.
    board.quick_tap = partial(board.quick_tap, then_ms=60)
    panel, began_ms = board.rig.panel, board.clock()
    panel.on_frame = lambda: frames.append((board.clock() - began_ms, panel.pixels))
    board.play_rows(ROWS)
    board.hold("copy")
    board.double("slot2")
    board.turn(3)
    board.play_rows(["1234"])
    board.wait(2000)
    assert board.status.phase == "won"
    return frames


def guesses(board):
    return [row.guess for row in board.status.rows]


def test_the_same_game_lights_the_same_leds_through_every_driver():
    ws281x, spi, serial = map(film, DRIVERS)

    assert len(ws281x) > 100
    assert spi == ws281x
    assert serial == ws281x


@pytest.mark.parametrize("driver", ["ws281x", "spi"])
def test_a_game_is_played_and_saved_while_the_leds_fail_and_then_they_show_it(driver, tmp_path):
    board = PlayedBoard(f'leds.driver = "{driver}"', data_dir=tmp_path)
    board.start("breaker-medium", secret="1234")
    board.rig.strip_conditions.show_fails = True

    board.play_rows(ROWS[:2])
    board.wait(60_000)
    (problem,) = board.status.health.problems
    assert "Input/output error" in problem

    board.rig.strip_conditions.show_fails = False
    board.wait(1000)
    assert board.status.health.ok
    assert board.leds == board.board.publisher.leds()
    board.pull_plug()
    assert guesses(board) == ROWS[:2]


@pytest.mark.parametrize(("down_ms", "kept"), [(167, []), (700, [1])])
@pytest.mark.parametrize("press_is_heard", [True, False])
def test_a_stall_turns_no_tap_into_a_hold_and_no_hold_into_a_tap(down_ms, kept, press_is_heard):
    board = start("ws281x")
    board.enter("12..")
    rig, began_ms = board.rig, board.clock()

    rig.switches.move(Control.SLOT1, down=True)
    if press_is_heard:
        board.wait(50)
    board.clock.now_ms = began_ms + down_ms
    rig.poll(board.clock())
    rig.switches.move(Control.SLOT1, down=False)
    board.clock.now_ms += 800
    board.wait(0)

    assert (list(board.status.kept), board.status.health.ok) == (kept, True)


def test_a_game_outlives_100_unplugs_in_mid_frame():
    board, random = start("serial"), Random(1)
    pico = board.rig.pico
    board.play_rows(ROWS[:2])
    board.enter("12..")
    before = board.status

    for _ in range(100):
        cut_mid_frame(pico, random.randrange(300), keeps_power=random.random() < 0.5)
        while pico.cable.device:
            board.wait(60)
        assert "Pico" in board.status.health.problems[0]
        pico.plug_in()
        board.wait(300)
        # Half a line that was left in the Pico costs the first greeting.
        board.wait(0 if board.status.health.ok else 300)
        assert board.status.health.ok

    after = board.status
    assert (after.rows, after.draft, after.slot) == (before.rows, before.draft, before.slot)
    assert after.health.ok
    board.play_rows(["..34"])
    assert (guesses(board), board.status.phase) == ([*ROWS[:2], "1234"], "won")


def test_an_unplug_in_mid_press_makes_no_hold():
    board = start("serial")
    board.enter("12..")

    board.down("slot1")
    board.wait(100)
    board.rig.pico.unplug()
    board.wait(2000)
    board.rig.pico.plug_in()
    board.wait(2000)
    board.up("slot1")
    board.wait(100)

    assert not board.status.kept
    board.hold("slot1")
    assert list(board.status.kept) == [1]


def test_a_noisy_cable_changes_nothing_in_a_game_that_nobody_touches():
    board = start("serial")
    board.play_rows(ROWS[:2])
    board.enter("1234")
    cable = board.rig.pico.cable

    cable.noise_up = cable.noise_down = noisy(Random(1), chance=0.3)
    board.wait(60_000)
    cable.noise_up = cable.noise_down = bytes
    board.wait(10_000)

    assert (guesses(board), board.status.draft, board.status.health.ok) == (ROWS[:2], "1234", True)
    board.tap("ok")
    assert board.status.phase == "won"
