"""Buttons and the encoder, from bouncing pins to the game, while frames keep the Pico busy."""

from random import Random

import pytest

from pegboard.play.controls import KIT, Control, Down, Up
from tests.pico.rig import board_on, linked_bench_on, send_frames, stall

TICKS_WRAP_MS = 1 << 30
ENCODERS = {4: "", 2: "buttons.encoder_half_step = true", 1: "buttons.encoder_quarter_step = true"}


def bouncing(random, at_ms, pin, closed, bounce_ms):
    """An edge, and three rebounds at any times within `bounce_ms`."""
    times = [at_ms, *sorted(at_ms + random.uniform(0, bounce_ms) for _ in range(6))]
    return [(time, pin, closed == (nth % 2 == 0)) for nth, time in enumerate(times)]


def test_200_bouncing_taps_during_frames_are_each_counted_once_and_timed(plug_in, image):
    pico, random = plug_in(image), Random(1)
    bench = linked_bench_on(pico)
    controls = list(KIT)[::2][:8]
    made = {control: [] for control in controls}
    for control, times in made.items():
        at_ms, pin = bench.clock.now_ms, bench.settings.buttons.pins[control]
        for closed in [True, False] * 25:
            times.append(at_ms := at_ms + random.uniform(30, 60))
            pico.move_switches(bouncing(random, at_ms, pin, closed, bounce_ms=10))
    frames = len(pico.frames)

    send_frames(bench, round(max(map(max, made.values()))) - bench.clock.now_ms + 50)

    inputs, errors = bench.take(), []
    for control, times in made.items():
        seen = [each for each in inputs if each.control is control]
        assert seen == [Down(control), Up(control)] * 25
        errors += [each.at_ms - at_ms for each, at_ms in zip(seen, times, strict=True)]
    frames = len(pico.frames) - frames
    print(f"In {frames} frames, edges were dated {min(errors):.0f} to {max(errors):.0f} ms late")
    assert frames > 80
    assert max(map(abs, errors)) < 30


@pytest.mark.parametrize("steps_per_click", ENCODERS)
def test_a_quick_encoder_is_counted_during_frames(plug_in, image, steps_per_click):
    pico, random = plug_in(image), Random(1)
    bench = linked_bench_on(pico, f"buttons.encoder = [26, 27]\n{ENCODERS[steps_per_click]}")

    def turn(first, second):
        cycle = [(first, True), (second, True), (first, False), (second, False)]
        for step, (pin, closed) in enumerate(cycle * 10, start=1):
            at_ms = bench.clock.now_ms + 3 * step
            pico.move_switches(bouncing(random, at_ms, pin, closed, bounce_ms=1))
        send_frames(bench, 200)
        return sum(each.clicks for each in bench.take())

    assert (turn(26, 27), turn(27, 26)) == (40 // steps_per_click, -40 // steps_per_click)


def test_across_a_stall_of_the_host_a_tap_stays_a_tap_and_a_hold_a_hold(plug_in, image):
    wraps_at_ms = 1500
    board = board_on(plug_in(image, uptime_ms=TICKS_WRAP_MS - wraps_at_ms))
    board.start("master-easy")
    board.enter("12")

    def press_across_a_stall(control, down_ms):
        board.down(control)
        board.wait(50)
        stall(board, down_ms - 50)
        board.rig.switches.move(control, False)
        stall(board, 850 - down_ms)
        board.wait(20)

    assert board.clock.now_ms < wraps_at_ms - 100
    board.wait(wraps_at_ms - 100 - board.clock.now_ms)
    press_across_a_stall(Control.SLOT1, 167)
    assert (board.status.slot, board.status.kept) == (1, ())

    press_across_a_stall(Control.SLOT2, 700)
    assert board.status.kept == (2,)
