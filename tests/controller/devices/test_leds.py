"""The three ways to the LEDs, and the faults of the two that use the Pi's own pins."""

import atexit
import re
import sys
import threading
from itertools import product

import pytest

from pegboard.devices.refresh import REPEAT_MS
from pegboard.devices.spi import BUFSIZ, frame_bytes, max_leds, open_spi
from pegboard.devices.ws281x import open_strip
from pegboard.errors import Failure
from pegboard.play.controls import Control, Down, Up
from pegboard_sim.pulses import ws281x_zero_ns
from tests.controller.devices.bench import DRIVERS, Bench
from tests.firmware.timing import GENERATIONS, ORIGINAL, V5, pulses

PANELS = {
    "reference": "",
    "stacked": 'leds.height = 32\nleds.tiles = [1, 2]\nleds.colour_order = "rgb"',
    "columns": 'leds.order = "columns"\nleds.start = "bottom-right"\nleds.snake = false',
    "large": "leds.width = 64\nleds.height = 42\nleds.max_milliamps = 50000",
}
WIRED = ("ws281x", "spi")
LARGEST = "leds.width = 64\nleds.height = 64\nleds.max_milliamps = 50000"
PWM = "leds.pin = 18\nbuttons.hint = 10"


def pi(bench, revision):
    bench.rig.host.files["/proc/cpuinfo"] = f"CPU revision\t: 3\nRevision\t: {revision}\n"
    return bench


def cause(bench):
    (fault,) = bench.driver.faults
    assert fault.word == "leds_failed"
    return fault.detail


@pytest.mark.parametrize(
    ("driver", "panel"), [*product(DRIVERS, PANELS), ("ws281x", "largest"), ("serial", "largest")]
)
def test_the_panel_shows_each_picture_and_goes_dark_on_closing(driver, panel):
    bench = Bench(driver, PANELS.get(panel, LARGEST)).start()

    for seed in range(3):
        bench.show(bench.picture(seed))
        assert bench.pixels == bench.picture(seed)
    bench.driver.close()

    assert not any(bench.pixels)


@pytest.mark.parametrize(
    ("revision", "driver"),
    [
        ("902120", "ws281x"),  # Zero 2 W
        ("a020d3", "ws281x"),  # 3B+
        ("c03114", "ws281x"),  # 4B
        ("000e", "ws281x"),  # B
        ("9020e1", "spi"),  # A later 3A+
        ("d04170", "spi"),  # 5
        ("", "spi"),
    ],
)
def test_auto_picks_ws281x_only_where_that_library_knows_the_board(revision, driver):
    bench = pi(Bench(), revision)
    bench.rig.strip_conditions.known_board = driver == "ws281x"

    assert bench.start().driver.display_name == driver


def test_a_pi_5_wired_for_pwm_is_told_to_move_the_wire():
    bench = pi(Bench(settings=PWM), "d04170")
    bench.rig.strip_conditions.known_board = False

    assert "wire the LEDs to GPIO 10" in cause(bench.open())


@pytest.mark.parametrize("driver", ["auto", "spi"])
def test_a_machine_that_is_no_pi_is_pointed_to_the_simulator(driver):
    bench = Bench(driver)
    bench.rig.host.files.clear()

    with pytest.raises(Failure, match="pegboard sim"):
        bench.open()


@pytest.mark.parametrize(
    ("driver", "settings", "condition", "value", "words"),
    [
        ("ws281x", "", "known_board", False, 'leds.driver = "spi"'),
        ("ws281x", PWM, "root", False, "need root"),
        *[(driver, "", "spi_on", False, "dtparam=spi=on") for driver in WIRED],
        *[(driver, "", "in_spi_group", False, "usermod -aG spi") for driver in WIRED],
        *[(driver, "", "show_fails", True, "failed: Input/output error") for driver in WIRED],
    ],
)
def test_a_fault_at_the_start_gives_its_cause_and_spares_the_buttons_until_the_leds_come_back(
    driver, settings, condition, value, words
):
    bench = Bench(driver, settings)
    setattr(bench.rig.strip_conditions, condition, value)

    bench.start().show(bench.picture(1))
    bench.wait(5000)
    bench.tap("ok")
    assert words in cause(bench)
    assert bench.take() == [Down(Control.OK), Up(Control.OK)]

    setattr(bench.rig.strip_conditions, condition, not value)
    bench.wait(10_000)
    assert (bench.faults, bench.pixels) == ([], bench.picture(1))


def test_ws281x_blames_the_buffer_when_it_is_to_blame():
    bench = Bench("ws281x", "leds.height = 32")
    bench.rig.host.files[BUFSIZ] = "4096\n"

    assert "spidev.bufsiz=32768" in cause(bench.open())


def test_ws281x_works_without_spidev_and_then_blames_nothing_falsely():
    def not_installed():
        raise Failure("spidev is not installed")

    bench = Bench("ws281x").start(open_spi=not_installed)
    assert bench.faults == []
    bench.rig.strip_conditions.show_fails = True

    bench.show(bench.picture(1))

    assert "SPI transfer error" in cause(bench)


@pytest.mark.parametrize(("condition", "most_starts"), [("known_board", 12), ("spi_on", 0)])
def test_rpi_ws281x_which_leaks_at_each_refusal_is_seldom_started(condition, most_starts):
    bench, starts = Bench("ws281x"), []
    setattr(bench.rig.strip_conditions, condition, False)

    simulated = bench.rig.host.use(open_strip)

    def watched(*arguments, **options):
        starts.append(arguments)
        return simulated(*arguments, **options)

    bench.open(open_strip=watched).wait(3_600_000)

    assert len(starts) <= most_starts


def test_the_exit_hook_that_would_crash_is_taken_away(monkeypatch):
    hooks = []
    monkeypatch.setattr(atexit, "register", hooks.append)
    monkeypatch.setattr(atexit, "unregister", hooks.remove)
    bench = Bench("ws281x")
    bench.rig.strip_conditions.known_board = False

    assert (bench.open().faults, hooks) == (["leds_failed"], [])


def test_the_second_pwm_channel_serves_its_pins():
    bench = Bench("ws281x", "leds.pin = 13\nbuttons.slots = [4, 17, 27, 22, 5, 6, 10]").start()

    bench.show(bench.picture(1))

    assert bench.pixels == bench.picture(1)


@pytest.mark.parametrize(
    ("panel", "bufsiz", "words"),
    [
        ("reference", "4096\n", "6,624 bytes.*holds 4,096.*bufsiz=32768"),
        ("reference", None, "holds 4,096"),
        ("large", "32768\n", "bufsiz=65536"),
    ],
)
def test_a_buffer_that_would_cut_the_frame_is_refused(panel, bufsiz, words):
    bench = Bench("spi", PANELS[panel])
    bench.rig.host.files[BUFSIZ] = bufsiz

    assert re.search(words, cause(bench.open()))


@pytest.mark.parametrize("leds", [max_leds(3), max_leds(3) + 1])
def test_a_frame_is_one_transfer_or_refused_however_large_the_kernels_buffer(leds):
    rows = [[*range(first, first + 16)] for first in range(leds - 256, leds, 16)]
    bench = Bench("spi", f"leds.map = {rows}\nleds.max_milliamps = 50000")
    bench.rig.host.files[BUFSIZ] = "131072\n"

    bench.start().driver.show([0x010203] * leds)

    if leds == max_leds(3):
        assert (bench.faults, bench.rig.panel.latched) == ([], b"\2\1\3" * leds)
    else:
        assert ("2,710 LEDs at most" in cause(bench), bench.rig.panel.frames) == (True, 0)


def test_the_simulated_spidev_does_cut_a_write_at_65535_bytes():
    bench = Bench("spi", LARGEST)
    device = bench.rig.host.use(open_spi)()
    device.open(0, 0)
    device.max_speed_hz = 6_250_000

    device.writebytes2(b"\xc0" * 24 * 3072)

    assert bench.rig.panel.frames == 2


def test_the_simulated_spidev_does_garble_a_frame_that_is_one_led_too_long():
    bench = Bench("spi")
    bench.rig.strip_conditions.spi_buffer = frame_bytes(3 * 255) - 240

    bench.start().show(bench.picture(1))

    assert bench.pixels != bench.picture(1)


@pytest.mark.parametrize("driver", WIRED)
def test_a_failing_write_is_named_and_tried_again_while_the_buttons_work(driver):
    bench = Bench(driver).start()
    bench.rig.strip_conditions.show_fails = True

    bench.show(bench.picture(1))
    bench.tap("ok")
    assert cause(bench) == "the SPI transfer failed: Input/output error"
    assert bench.take() == [Down(Control.OK), Up(Control.OK)]

    bench.rig.strip_conditions.show_fails = False
    bench.wait(1000)
    assert (bench.faults, bench.pixels) == ([], bench.picture(1))


@pytest.mark.parametrize(("short_ones", "suits"), [("false", {ORIGINAL, V5}), ("true", {V5})])
def test_pulses_in_the_spi_bytes_suit_the_generations_that_the_docs_name(short_ones, suits):
    bench = Bench("spi", f"leds.short_ones = {short_ones}\nleds.colour_order = 'rgb'")
    device, transfers = bench.rig.host.use(open_spi)(), []
    device.writebytes2 = transfers.append
    bench.open(open_spi=lambda: device)
    strip = bench.picture(1)

    bench.driver.show(strip)

    levels = [int(bit) for byte in transfers[-1] for bit in f"{byte:08b}"]
    line = pulses(levels, ns_a_sample=1e9 / device.max_speed_hz)
    sent = b"".join(pixel.to_bytes(3) for pixel in strip)
    assert {leds for leds in GENERATIONS if leds.read(line) == sent} == suits
    assert (device.mode, len(transfers[-1])) == (0, frame_bytes(3 * 256))


@pytest.mark.parametrize(
    ("settings", "clock_hertz"),
    [("", 250e6), ("", 400e6), ("", 500e6), (PWM, 19.2e6), (PWM, 54e6)],
    ids=["SPI on a Pi 3", "SPI at 400 MHz", "SPI on a Pi 4", "PWM on a Pi 3", "PWM on a Pi 4"],
)
def test_the_rate_asked_of_rpi_ws281x_divides_into_pulses_for_both_generations(
    settings, clock_hertz
):
    bench, asked = Bench("ws281x", settings), {}

    simulated = bench.rig.host.use(open_strip)

    def watched(*arguments, **options):
        asked.update(options)
        return simulated(*arguments, **options)

    bench.open(open_strip=watched)

    levels = [1, 0, 0, 1, 1, 0] * 4 + [0] * 1000
    line = pulses(levels, ws281x_zero_ns(asked["freq_hz"], clock_hertz, on_spi=not settings))
    assert [leds.read(line) for leds in GENERATIONS] == [b"\x55", b"\x55"]


def test_the_simulated_panel_does_go_white_at_the_librarys_own_rate():
    bench = Bench("ws281x")

    simulated = bench.rig.host.use(open_strip)

    def at_800_khz(*arguments, **options):
        return simulated(*arguments, **options | {"freq_hz": 800_000})

    assert set(bench.open(open_strip=at_800_khz).pixels) == {0xFFFFFF}


@pytest.mark.parametrize("driver", WIRED)
@pytest.mark.parametrize("is_dark", [False, True])
def test_a_garbled_panel_is_fixed_by_a_repeat_of_the_frame(driver, is_dark):
    bench = Bench(driver).start()
    picture = [0] * 256 if is_dark else bench.picture(1)
    bench.show(picture)

    for _ in range(3):
        bench.rig.panel.receive(b"\xff" * 30)
        bench.wait(REPEAT_MS)

        assert bench.pixels == picture


@pytest.mark.parametrize(("driver", "lets_others_run"), [("ws281x", False), ("spi", True)])
def test_the_simulated_strips_hold_the_interpreter_as_their_libraries_do(driver, lets_others_run):
    bench, turns, done = Bench(driver).start(), [], threading.Event()
    bench.rig.strip_conditions.spends_wire_time = True

    def take_turns():
        while not done.wait(0.001):
            turns.append(1)

    def others_run_during_a_frame():
        before = len(turns)
        bench.driver.show([0] * 256)
        return len(turns) > before

    interval, other = sys.getswitchinterval(), threading.Thread(target=take_turns)
    # Now a thread gets a turn only when another lets go of the lock by itself.
    sys.setswitchinterval(1000)
    other.start()
    try:
        seen = any(others_run_during_a_frame() for _ in range(1000 if lets_others_run else 10))
    finally:
        sys.setswitchinterval(interval)
        done.set()
        other.join()

    assert seen == lets_others_run
