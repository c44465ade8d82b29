"""Tones on the Pi, down to the simulated kernel's PWM files."""

import pytest

from pegboard.config import parse_settings
from pegboard.devices.host import Host
from pegboard.devices.piezo import SquareWave, pwm_device
from pegboard.errors import InputError
from pegboard.play.controls import Control, Down, Up
from pegboard.play.sounds import Tone
from pegboard_sim.links import simulated_build
from tests.controller.devices.bench import Bench

PIEZO = "buzzer.pin = 7"
ON_PICO = 'leds.driver = "serial"\n'


@pytest.fixture
def bench():
    return Bench(settings=PIEZO).start()


def changes(bench):
    return list(bench.rig.buzzer.changes)


def test_tones_and_rests_follow_one_another_over_leaps_either_way(bench):
    bench.driver.play([Tone(4000, 30), Tone(110, 100), Tone(0, 20), Tone(4001, 50), Tone(262, 5)])
    bench.wait(1000)

    assert changes(bench) == [(0, 4000), (30, 110), (130, 0), (150, 4001), (200, 262), (205, 0)]
    assert bench.faults == []


@pytest.mark.parametrize(
    ("tones", "then"), [([Tone(880, 10)], [(50, 880), (60, 0)]), ([], [(50, 0)])]
)
def test_a_new_call_replaces_what_is_sounding(bench, tones, then):
    bench.driver.play([Tone(440, 100), Tone(660, 100)])
    bench.wait(50)

    bench.driver.play(tones)
    bench.wait(1000)

    assert changes(bench) == [(0, 440), *then]


def test_frames_and_presses_leave_a_tone_unbroken(bench):
    bench.driver.play([Tone(440, 500)])

    for seed in range(10):
        bench.show(bench.picture(seed))
        bench.tap("ok", 30, 30)

    assert changes(bench) == [(0, 440), (500, 0)]


def test_a_late_poll_keeps_the_beat(bench):
    bench.driver.play([Tone(440, 100), Tone(550, 100), Tone(660, 100)])

    bench.clock.now_ms = 250
    bench.driver.poll(250)
    bench.wait(1000)

    assert changes(bench) == [(0, 440), (250, 660), (300, 0)]


def test_closing_silences_it(bench):
    bench.driver.play([Tone(440, 5000)])

    bench.driver.close()

    assert changes(bench) == [(0, 440), (0, 0)]


def test_opening_silences_what_a_killed_daemon_left_sounding():
    bench = Bench(settings=PIEZO)
    SquareWave(bench.rig.host, 7).set(110)

    bench.open()

    assert (changes(bench), bench.faults) == ([(0, 110), (0, 0)], [])


def test_a_board_with_no_piezo_is_silent_and_well():
    bench = Bench().start()

    bench.driver.play([Tone(440, 100)])

    assert (changes(bench), bench.faults) == ([], [])


@pytest.mark.parametrize(
    ("is_there", "cause"), [(False, "no pwm-gpio device on GPIO 7"), (True, "Permission denied")]
)
def test_a_missing_or_closed_device_is_a_fault_that_fixes_by_itself(is_there, cause):
    bench = Bench(settings=PIEZO)
    host, chip = bench.rig.host, bench.rig.host.pwm
    host.pwm, chip.is_writable = chip if is_there else None, False

    bench.start().driver.play([Tone(440, 100)])
    bench.tap("ok")
    assert (bench.faults, bench.take()) == (["sound_failed"], [Down(Control.OK), Up(Control.OK)])
    assert cause in str(bench.driver.faults[0])

    host.pwm, chip.is_writable = chip, True
    bench.wait(1000)
    assert (bench.faults, changes(bench)) == ([], [])
    bench.driver.play([Tone(440, 100)])
    assert bench.rig.buzzer.hertz == 440


def test_the_wave_is_square_in_real_files_under_a_device_that_is_numbered_in_hex(
    tmp_path, monkeypatch
):
    assert pwm_device(26).endswith("/pwm_gpio@1a")
    channel = tmp_path / "pwm/pwmchip3/pwm0"
    channel.mkdir(parents=True)
    monkeypatch.setattr("pegboard.devices.piezo.pwm_device", lambda pin: tmp_path.as_posix())

    SquareWave(Host(), 26).set(2000)

    files = {file.name: file.read_text() for file in channel.iterdir()}
    assert files == {"period": "500000", "duty_cycle": "250000", "enable": "1"}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("buzzer.pin = 17", r"GPIO 17, which buttons.slots \(slot2\) uses too. Free pins: 7, 8\."),
        ("buzzer.pin = 9", "which SPI needs"),
        ("buzzer.pin = 0", "which a Pi does not offer"),
        ("buttons.ok = 7", "which SPI needs.*Free pins: 3\\."),
        (ON_PICO + PIEZO, r"GP7, which buttons.colours \(colour1\) uses too. Free pins: 21, 26"),
        (ON_PICO + "buzzer.pin = 25", "which a Pico does not offer"),
    ],
)
def test_its_pin_is_checked_against_the_others(settings, words):
    with pytest.raises(InputError, match=words):
        parse_settings(settings)


@pytest.mark.parametrize(
    ("settings", "on_pico", "pin"),
    [
        ("", None, 7),
        ("buzzer.pin = 8", None, 8),
        (PIEZO, True, 21),
        (ON_PICO + "buttons.ok = 21", None, 17),
        ("leds.pin = 18\nbuttons = {hint = 10, ok = 7, copy = 8}", None, 3),
    ],
)
def test_the_simulator_wires_a_piezo_to_a_spare_pin(settings, on_pico, pin):
    assert simulated_build(parse_settings(settings), on_pico).buzzer.pin == pin
