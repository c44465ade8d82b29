"""The pin factory under the real gpiozero, on a stand-in for the kernel's line requests."""

import errno
import threading
import time
from contextlib import closing
from queue import SimpleQueue

import pytest
from gpiozero import Button, InputDevice, PinFixedPull

from pegboard.devices.gpio import pin_factory
from pegboard.devices.gpio.chip import open_header
from pegboard.devices.gpio.device import open_pins
from pegboard.devices.hardware import monotonic_ms
from pegboard.play.controls import Control, Down, Up
from tests.controller.devices.bench import Bench
from tests.controller.devices.kernel import Kernel
from tests.support.daemon import eventually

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
    assert "buttons" not in [thread.name for thread in threading.enumerate()]


@pytest.fixture
def bench(kernel):
    bench = Bench().start(pins=open_pins)
    yield bench
    bench.driver.close()


@pytest.fixture
def idle_reader(monkeypatch):
    """The factory's thread never gets a turn."""
    monkeypatch.setattr(pin_factory.GpiodFactory, "_read_until_closed", lambda self: None)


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
    presses = SimpleQueue()
    with open_pins() as factory, Button(17, pin_factory=factory) as button:
        button.when_pressed = lambda: presses.put(threading.current_thread().name)
        assert not button.is_pressed

        kernel.move(17, True, time.monotonic_ns())

        assert (presses.get(timeout=30), button.is_pressed) == ("buttons", True)
        assert kernel.holders == {17: "pegboard"}


def test_a_pin_can_be_used_again_and_keeps_its_fixed_pull(kernel):
    with open_pins() as factory:
        with pytest.raises(PinFixedPull):
            InputDevice(2, pull_up=False, pin_factory=factory)

        assert not InputDevice(2, pull_up=True, pin_factory=factory).is_active


def test_a_poll_hears_the_edges_that_the_thread_has_not_read(idle_reader, kernel, bench):
    for line, low, at_ms in [(15, True, 100), (3, True, 150), (15, False, 267), (3, False, 900)]:
        kernel.move(line, low, at_ms * MS + 999_000)
    bench.clock.now_ms = 1000

    inputs = bench.driver.poll(1000)

    assert inputs == [Down(MENU), Down(OK), Up(MENU), Up(OK)]
    assert [each.at_ms for each in inputs] == [100, 150, 267, 900]


def test_the_kernels_queue_holds_twenty_bouncing_taps(idle_reader, kernel, bench):
    for change in range(40):
        for bounce in range(5):
            kernel.move(3, (change + bounce) % 2 == 0, (100 + 50 * change + bounce) * MS)
    bench.clock.now_ms = 5000

    assert [type(each) for each in bench.driver.poll(5000)] == [Down, Up] * 20


def test_a_line_that_fails_is_a_fault_and_sets_no_thread_spinning(kernel, bench):
    request = kernel.requests[3]
    request.error = OSError(errno.ENODEV, "No such device")

    kernel.move(3, True, 0)

    eventually(lambda: "buttons" not in [thread.name for thread in threading.enumerate()])
    assert request.reads == 1
    bench.driver.poll(0)
    assert bench.faults == ["buttons_failed"]


@pytest.mark.parametrize(("consumer", "named"), [("gpioset", "gpioset"), ("", "the kernel")])
def test_a_busy_line_is_named_with_its_holder(kernel, consumer, named):
    kernel.holders[17] = consumer

    with closing(Bench().open(pins=open_pins).driver) as driver:
        assert f"(GPIO 17: {named} holds it)" in str(*driver.faults)
