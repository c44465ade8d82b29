"""Frames, from the real driver to the pulses on the LEDs' pin."""

from random import Random
from statistics import median

from pegboard.devices.pico.driver import SerialDriver
from pegboard.play.controls import Control, Down
from pegboard_firmware.firmware import SILENCE_MS, WATCHDOG_MS
from pegboard_firmware.lines import encode
from pegboard_firmware.messages import PAINT, pack_run
from pegboard_sim.switches import BOUNCE_MS
from tests.pico.rig import BUZZER, board_on, linked_bench_on, random_strip, stall, wait_until

CUT_LINE = encode(PAINT.pack() + pack_run(0, bytes(300)))[:200]


def show(bench, pico, strip):
    """Gives the milliseconds from the driver's `show` until the LEDs have latched the picture."""
    started_ms = bench.clock.now_ms
    bench.driver.show(strip)
    wait_until(bench, lambda: pico.frames[-1].strip == strip)
    return pico.frames[-1].at_ms - started_ms


def test_every_full_frame_is_on_the_leds_within_35_ms(plug_in, image):
    pico, random = plug_in(image), Random(1)
    bench = linked_bench_on(pico)

    full = [show(bench, pico, random_strip(random)) for _ in range(50)]
    rest = pico.frames[-1].strip[1:]
    single = [show(bench, pico, (colour, *rest)) for colour in range(20)]

    print(f"256 LEDs changed: median {median(full):.1f} ms, longest {max(full):.1f} ms")
    print(f"One LED changed: median {median(single):.1f} ms, longest {max(single):.1f} ms")
    assert max(full) <= 35
    assert pico.frames[-1].widths_ns == {320, 800}


def test_the_largest_panel_fits_in_memory_and_in_the_time_allowed(plug_in, image):
    pico = plug_in(image)
    bench = linked_bench_on(pico, "leds.width = 64\nleds.height = 64\nleds.max_milliamps = 50000")
    timeouts = bench.driver.counters["link_timeouts"]

    took_ms = show(bench, pico, random_strip(Random(1), leds=4096))

    print(f"4,096 LEDs changed: {took_ms:.0f} ms")
    assert bench.driver.counters["link_timeouts"] == timeouts


def test_every_frame_of_a_win_is_shown_while_its_fanfare_plays(plug_in, image, monkeypatch):
    pico, drawn = plug_in(image), []
    board = board_on(pico, BUZZER)
    board.start("master-easy", secret="1234")
    board.enter("1234")
    show_strip = SerialDriver.show
    monkeypatch.setattr(
        SerialDriver, "show", lambda self, strip: (drawn.append(strip), show_strip(self, strip))
    )

    pressed_ms = board.clock.now_ms
    board.press(Control.OK, 60, 4500)
    wanted = [tuple(strip) for strip in drawn]
    board.wait(50)

    latched = iter(frame.strip for frame in pico.frames)
    print(f"A win drew {len(wanted)} frames")
    assert board.status.phase == "won"
    assert len(wanted) > 20
    assert pico.buzzer_edges[-1][0] > pressed_ms + 300
    assert all(strip in latched for strip in wanted)


def test_a_still_picture_is_sent_to_the_leds_again_every_three_seconds(plug_in, image):
    pico, strip = plug_in(image), random_strip(Random(1))
    bench = linked_bench_on(pico)
    show(bench, pico, strip)

    bench.wait(3200)

    first, again = pico.frames[-2:]
    assert first.strip == again.strip == strip
    assert 2900 < again.at_ms - first.at_ms < 3200


def test_a_line_cut_short_holds_up_neither_the_buttons_nor_the_next_frame(plug_in, image):
    pico = plug_in(image)
    bench = linked_bench_on(pico)
    pico.write(CUT_LINE)
    stall(bench, 20)

    bench.move(Control.OK, True)
    pressed_ms = bench.clock.now_ms
    # The timer scans every 4 ms, and a scan that falls in the bounce can find the contact open.
    stall(bench, BOUNCE_MS + 5)
    inputs = bench.driver.poll(bench.clock.now_ms)
    took_ms = show(bench, pico, random_strip(Random(1)))

    print(f"After a cut line: a press in {inputs[0].at_ms - pressed_ms} ms, a frame {took_ms:.0f}")
    assert inputs == [Down(Control.OK)]
    assert took_ms < 100


def test_a_host_that_dies_in_mid_line_loses_its_picture_and_restarts_nothing(plug_in, image):
    pico = plug_in(image)
    bench = linked_bench_on(pico)
    show(bench, pico, random_strip(Random(1)))
    pico.write(CUT_LINE)

    stall(bench, SILENCE_MS + 20)
    assert [pixel for pixel in pico.frames[-1].strip if pixel] == [0x181818]

    stall(bench, WATCHDOG_MS - SILENCE_MS + 200)
    assert pico.resets == 0
    pico.enter_raw_repl()
