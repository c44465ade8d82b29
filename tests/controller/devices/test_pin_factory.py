"""The pin factory under the real gpiozero, on a stand-in for the kernel's line requests."""

import errno
import time
from contextlib import closing
from select import select

import pytest
from gpiozero import Button, InputDevice, PinFixedPull

from pegboard.devices.gpio import pin_factory
from pegboard.devices.gpio.chip import open_header
from pegboard.devices.gpio.device import open_pins
from pegboard.devices.hardware import monotonic_ms
from pegboard.play.controls import Control, Down, Up
from tests.controller.devices.bench import Bench
from tests.controller.devices.kernel import Kernel

gpiod = pytest.importorskip("gpiod")

MS = 1_000_000
OK, MENU = Control.OK, Control.MENU


@pytest.fixture
def kernel(monkeypatch):
    kernel = Kernel(gpiod, {"/dev/gpiochip0": "pinctrl-bcm2711"})
    monkeypatch.setattr("pegboard.devices.gpio.device.import_gpiod", lambda: kernel.module)
    monkeypatch.setattr(pin_factory, "get_pi_revision", lambda: 0xC03114)
    yield kernel
    assert (kernel.requests, kernel.open_chips) == ({}, 0)


@pytest.fixture
def bench(kernel):
    bench = Bench().start(pins=open_pins)
    yield bench
    bench.driver.close()


def is_readable(bench):
    return bool(select(bench.driver.files, [], [], 0)[0])


@pytest.mark.parametrize(
    ("labels", "number"),
    [
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-rp1", 4: "gpio-brcmstb@107d508500"}, 0),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
    ],
)
def test_the_header_is_found_by_its_label(labels, number):
    kernel = Kernel(gpiod, {f"/dev/gpiochip{each}": label for each, label in labels.items()})

    assert open_header(kernel.module).path == f"/dev/gpiochip{number}"
    assert kernel.open_chips == 1


def test_the_boards_clock_is_the_one_that_stamps_the_kernels_events(kernel, bench):
    before_ms = time.clock_gettime_ns(time.CLOCK_MONOTONIC) // MS
    now_ms = monotonic_ms()

    assert before_ms <= now_ms <= time.clock_gettime_ns(time.CLOCK_MONOTONIC) // MS
    assert kernel.requests[3].settings.event_clock is gpiod.line.Clock.MONOTONIC


def test_gpiozeros_own_button_works_on_it(kernel):
    presses = []
    with open_pins() as factory, Button(17, pin_factory=factory) as button:
        button.when_pressed = lambda: presses.append(17)
        assert not button.is_pressed

        kernel.move(17, True, time.monotonic_ns())
        factory.deliver_edges()

        assert (presses, button.is_pressed) == ([17], True)
        assert kernel.holders == {17: "pegboard"}


def test_a_pin_can_be_used_again_and_keeps_its_fixed_pull(kernel):
    with open_pins() as factory:
        with pytest.raises(PinFixedPull):
            InputDevice(2, pull_up=False, pin_factory=factory)

        assert not InputDevice(2, pull_up=True, pin_factory=factory).is_active


def test_a_poll_hears_every_queued_edge_with_its_own_time(kernel, bench):
    for line, low, at_ms in [(15, True, 100), (3, True, 150), (15, False, 267), (3, False, 900)]:
        kernel.move(line, low, at_ms * MS + 999_000)
    bench.clock.now_ms = 1000

    inputs = bench.driver.poll(1000)

    assert inputs == [Down(MENU), Down(OK), Up(MENU), Up(OK)]
    assert [each.at_ms for each in inputs] == [100, 150, 267, 900]


def test_the_drivers_file_is_readable_from_an_edge_until_the_next_poll(kernel, bench):
    at_rest = is_readable(bench)
    kernel.move(3, True, 0)
    pressed = is_readable(bench)
    bench.driver.poll(0)

    assert (at_rest, pressed, is_readable(bench)) == (False, True, False)


def test_the_kernels_queue_holds_twenty_bouncing_taps(kernel, bench):
    for change in range(40):
        for bounce in range(5):
            kernel.move(3, (change + bounce) % 2 == 0, (100 + 50 * change + bounce) * MS)
    bench.clock.now_ms = 5000

    assert [type(each) for each in bench.driver.poll(5000)] == [Down, Up] * 20


def test_a_line_that_fails_is_a_fault_and_sets_no_loop_spinning(kernel, bench):
    request = kernel.requests[3]
    request.error = OSError(errno.ENODEV, "No such device")

    kernel.move(3, True, 0)

    bench.driver.poll(0)
    bench.driver.poll(0)

    assert (request.reads, is_readable(bench)) == (1, False)
    assert bench.faults == ["buttons_failed"]


@pytest.mark.parametrize(("consumer", "named"), [("gpioset", "gpioset"), ("", "the kernel")])
def test_a_busy_line_is_named_with_its_holder(kernel, consumer, named):
    kernel.holders[17] = consumer

    with closing(Bench().open(pins=open_pins).driver) as driver:
        assert f"(GPIO 17: {named} holds it)" in str(*driver.faults)
