"""Picos that do not run the present firmware when the driver meets them."""

from pegboard.play.controls import Control, Down, Up
from tests.pico.emulator import MICROPYTHON
from tests.pico.rig import bench_on, linked_bench_on, wait_until


def takes_a_tap(bench):
    bench.take()
    bench.tap(Control.OK)
    return bench.take() == [Down(Control.OK), Up(Control.OK)]


def test_a_pico_left_in_the_raw_repl_is_led_back_to_the_firmware(plug_in, image):
    pico = plug_in(image)
    pico.run(700)
    pico.enter_raw_repl()

    bench = linked_bench_on(pico)

    assert (bench.faults, pico.resets) == ([], 0)
    assert takes_a_tap(bench)


def test_the_watchdog_restarts_a_pico_that_hangs(plug_in, image):
    pico = plug_in(image)
    bench = linked_bench_on(pico)
    pico.enter_raw_repl()
    pico.write(b"import time; time.sleep(60)\x04")

    wait_until(bench, lambda: bench.driver.counters["link_connections"] == 2)

    assert pico.resets == 1
    assert takes_a_tap(bench)


def test_an_old_firmware_is_told_to_be_flashed(plug_in, old_image):
    bench = bench_on(plug_in(old_image))

    wait_until(bench, lambda: bench.faults)

    assert bench.faults == ["link_version"]
    assert "(protocol 1, not 3)" in str(bench.driver.faults[0])
    assert "pegboard flash" in str(bench.driver.faults[0])


def test_a_pico_with_only_micropython_is_told_to_be_flashed(plug_in):
    bench = bench_on(plug_in(MICROPYTHON))

    wait_until(bench, lambda: bench.faults)

    assert bench.faults == ["link_version"]
    assert "only MicroPython answers" in str(bench.driver.faults[0])
