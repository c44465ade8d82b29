"""Tones, from the serial driver to the simulated piezo."""

import pytest

from pegboard.play.sounds import Tone
from tests.controller.devices.bench import Bench

TUNE = [Tone(440, 100), Tone(0, 50), Tone(880, 30)]


@pytest.fixture
def bench():
    return Bench("serial", "buzzer.pin = 21").start()


def heard(bench):
    return list(bench.rig.buzzer.changes)


def test_tones_and_rests_sound_in_turn(bench):
    bench.driver.play(TUNE)
    bench.wait(1000)

    assert heard(bench) == [(0, 440), (100, 0), (150, 880), (180, 0)]


@pytest.mark.parametrize(
    ("tones", "rest"), [([Tone(1000, 10)], [(20, 1000), (30, 0)]), ([], [(20, 0)])]
)
def test_new_tones_replace_what_is_sounding(bench, tones, rest):
    bench.driver.play(TUNE)
    bench.wait(20)

    bench.driver.play(tones)
    bench.wait(1000)

    assert heard(bench) == [(0, 440), *rest]


def test_closing_silences_the_piezo(bench):
    bench.driver.play(TUNE)

    bench.driver.close()

    assert heard(bench) == [(0, 440), (0, 0)]


def test_tones_for_a_pico_that_is_away_are_not_played_late(bench):
    bench.pico.unplug()
    bench.wait(10)

    bench.driver.play(TUNE)
    bench.pico.plug_in()
    bench.wait(3000)

    assert (heard(bench), bench.faults) == ([], [])


def test_a_build_with_no_piezo_sends_nothing():
    bench, writes = Bench("serial").start(), []
    bench.pico.cable.noise_down = lambda data: writes.append(data) or data

    bench.driver.play(TUNE)

    assert writes == []


@pytest.mark.parametrize("is_lost", [False, True])
def test_the_counters_say_nothing_of_the_tones(bench, is_lost):
    before = bench.driver.counters

    bench.pico.cable.noise_down = lambda data: data[:-5] if is_lost else data
    bench.driver.play(TUNE)
    bench.pico.cable.noise_down = bytes
    bench.wait(5000)

    assert bench.driver.counters == before
