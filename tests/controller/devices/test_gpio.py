"""The GPIO driver, when its process or its callback thread runs late, and when edges are lost."""

from random import Random

import pytest

from pegboard.play.controls import Control, Down, FoundDown, Turn, Up
from tests.controller.devices.bench import Bench

OK, MENU = Control.OK, Control.MENU
TAP = [Down(OK), Up(OK)]


def timed(inputs):
    return [(each, each.at_ms) for each in inputs]


def stall(bench, moves, until_ms):
    """The switches move, each at its time, while nothing in the process runs."""
    for at_ms, move in moves:
        bench.clock.now_ms = at_ms
        bench.rig.poll(at_ms)
        if isinstance(move, Turn):
            bench.rig.switches.turn(move.clicks)
        else:
            bench.rig.switches.move(move.control, isinstance(move, Down))
    bench.clock.now_ms = until_ms


def test_the_first_poll_after_a_stall_has_every_edge_in_order_and_with_its_own_time():
    bench = Bench(settings="buttons.encoder = [12, 16]").start()
    moves = [(100, Down(OK)), (130, Down(MENU)), (267, Up(OK)), (400, Turn(1)), (900, Up(MENU))]

    stall(bench, moves, until_ms=1000)

    # The knob reaches its detent after four steps of 5 ms.
    expected = [(move, at_ms + 20 * isinstance(move, Turn)) for at_ms, move in moves]
    assert timed(bench.driver.poll(1000)) == expected


@pytest.mark.parametrize("down_ms", range(1, 12))
def test_a_release_in_the_bounce_is_not_put_off_by_a_stall(down_ms):
    bench = Bench().start()

    stall(bench, [(100, Down(OK)), (100 + down_ms, Up(OK))], until_ms=1000)

    down, up = bench.driver.poll(1000)
    assert ([down, up], down.at_ms) == (TAP, 100)
    assert up.at_ms <= 110 + down_ms


def test_an_edge_after_the_time_of_a_poll_waits_for_the_next_and_asks_for_it():
    bench = Bench().start()
    stall(bench, [(100, Down(OK)), (900, Up(OK))], until_ms=1000)

    assert bench.driver.poll(99) == []
    assert bench.driver.deadline() == 100
    assert timed(bench.driver.poll(1000)) == [(Down(OK), 100), (Up(OK), 900)]


def test_an_edge_stamped_by_a_clock_that_runs_ahead_counts_as_now():
    bench = Bench().start()
    bench.wait(50)

    bench.rig.pins.switch(3, True, at_ms=10**9)

    assert timed(bench.driver.poll(50)) == [(Down(OK), 50)]


@pytest.mark.parametrize("seed", range(20))
def test_polls_that_come_in_fits_change_no_input_and_no_time(seed):
    bench, random = Bench(seed=seed).start(), Random(seed)
    moves, heard, now_ms = [], [], 0

    for move in [Down(OK), Down(MENU), Up(OK), Up(MENU)] * 10:
        moves.append((move, now_ms))
        stall(bench, [(now_ms, move)], now_ms)
        for _ in range(4):
            now_ms = bench.clock.now_ms = now_ms + random.randint(4, 12)
            heard += bench.driver.poll(now_ms) if random.random() < 0.3 else []

    assert timed(heard + bench.driver.poll(now_ms)) == moves


def test_a_release_whose_edge_is_lost_in_the_bounce_is_found_by_reading_again():
    bench = Bench().start()
    bench.move(OK, True)
    bench.rig.pins.pin(3).edges = "none"

    bench.move(OK, False)
    bench.wait(300)

    assert bench.take() == TAP


def test_a_pin_that_cannot_be_read_is_a_fault_that_names_no_button(monkeypatch):
    bench = Bench().start()
    pin = bench.rig.pins.pin(bench.settings.buttons.ok)
    bench.move(OK, True)
    bench.wait(11)

    def unreadable():
        raise OSError(f"cannot read {pin}")

    with monkeypatch.context() as patch:
        patch.setattr(pin, "_get_state", unreadable)
        bench.wait(100)
        assert [fault.detail for fault in bench.driver.faults] == ["OSError"]

    bench.wait(1000)
    assert bench.faults == []


def test_a_busy_pin_is_named_and_comes_back_while_the_rest_play():
    bench = Bench()
    bench.rig.pins.busy.add(14)

    bench.start().tap(OK)
    bench.wait(5000)
    assert bench.take() == TAP
    assert "(GPIO 14: another program holds it)" in str(*bench.driver.faults)

    bench.rig.pins.busy.clear()
    bench.wait(1000)
    bench.tap("copy")
    assert (bench.take(), bench.faults) == ([FoundDown(), Down(Control.COPY), Up(Control.COPY)], [])


def test_an_encoder_waits_for_both_of_its_pins():
    bench = Bench(settings='buttons = {scheme = "knob", encoder = [5, 6]}')
    bench.rig.pins.busy.add(6)
    bench.start()

    for closed in True, False:
        bench.rig.pins.switch(5, closed, bench.clock())
        bench.wait(100)
    bench.rig.pins.busy.clear()
    bench.wait(1000)
    bench.rig.switches.turn(1)
    bench.wait(100)

    assert (bench.take(), bench.faults) == ([FoundDown(), Turn(1)], [])


def test_an_idle_driver_is_polled_only_to_repeat_its_frame():
    bench = Bench(settings="buzzer.pin = 7").start()
    bench.tap(OK)
    polls = bench.polls

    bench.wait(60_000)

    assert bench.polls - polls == 20
