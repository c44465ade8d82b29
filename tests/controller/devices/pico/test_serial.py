"""The serial driver, against the real firmware on a simulated Pico."""

import pytest

from pegboard.devices.pico import link
from pegboard.play.controls import Control, Down, FoundDown, Turn, Up
from pegboard_firmware import firmware
from pegboard_firmware.lines import encode
from pegboard_firmware.messages import GREETING, REPORT, VERSION
from tests.controller.devices.bench import Bench

OK, COPY = Control.OK, Control.COPY
TAP = [Down(OK), Up(OK)]


@pytest.fixture
def bench():
    bench = Bench("serial", "buttons.encoder = [26, 27]").start()
    bench.show(bench.picture(1))
    return bench


def listen(bench):
    """Keeps each write to the Pico."""
    writes = []
    bench.pico.cable.noise_down = lambda data: writes.append(data) or data
    return writes


def lose(count):
    """Noise that swallows the next writes."""
    fates = iter([b""] * count)
    return lambda data: next(fates, data)


def is_well(bench):
    bench.take()
    bench.tap(OK)
    return (bench.take(), bench.faults, bench.pixels) == (TAP, [], bench.picture(1))


def test_only_what_changed_is_sent(bench):
    writes, picture = listen(bench), bench.picture(1)
    picture[100] = 0x123456

    bench.show(picture)
    bench.show(picture)

    assert bench.pixels == picture
    assert len(b"".join(writes)) == 36


def test_no_byte_that_micropython_acts_on_is_ever_sent():
    bench = Bench("serial")
    writes = listen(bench)

    bench.start().show([0x010203, 0x040500] * 128)
    bench.driver.close()

    assert len(writes) > 3
    assert not set(b"".join(writes)) & {1, 2, 3, 4, 5}


def test_one_frame_is_under_way_at_a_time_and_the_newest_follows(bench):
    bench.rig.strip_conditions.spends_wire_time = True
    shown = []
    bench.rig.panel.on_frame = lambda: shown.append(bench.pixels)

    for seed in range(2, 10):
        bench.show(bench.picture(seed))
    bench.wait(100)

    assert shown == [bench.picture(seed) for seed in (2, 9)]


def test_a_full_frame_takes_as_long_as_on_the_emulated_pico(bench):
    bench.rig.strip_conditions.spends_wire_time = True

    bench.show(bench.picture(2))
    bench.wait(25)
    assert bench.pixels == bench.picture(1)

    bench.wait(10)
    assert bench.pixels == bench.picture(2)


def test_bouncing_taps_are_counted_while_frames_keep_the_pico_busy(bench):
    bench.rig.strip_conditions.spends_wire_time = True

    for number in range(200):
        for down in (True, False):
            bench.show(bench.picture(2 * number + down))
            bench.move(OK, down)
            bench.wait(30 + number % 7)

    assert bench.take() == TAP * 200


def test_an_idle_link_costs_one_heartbeat_a_second_and_repeats_the_frame_every_three(bench):
    polls, frames = bench.polls, bench.rig.panel.frames

    bench.wait(60_000)

    assert bench.polls - polls == 2 * 60
    assert bench.rig.panel.frames - frames == 20
    assert is_well(bench)


def test_a_pico_that_comes_late_is_a_fault_until_it_does():
    bench = Bench("serial")
    bench.pico.unplug()
    bench.open().show(bench.picture(1))
    bench.wait(5000)
    assert "no Pico" in str(bench.driver.faults[0])

    bench.pico.plug_in()
    bench.wait(1000)

    assert is_well(bench)


@pytest.mark.parametrize("keeps_power", [False, True])
def test_a_replug_restores_the_picture_and_the_buttons(bench, keeps_power):
    bench.move(OK, True)
    bench.pico.unplug(keeps_power)
    bench.wait(0)
    assert (bench.take(), bench.faults) == ([Down(OK), FoundDown()], ["link_lost"])

    bench.move(OK, False)
    bench.move(COPY, True)
    bench.rig.switches.turn(2)
    bench.show(bench.picture(2))
    bench.wait(4000)
    bench.pico.plug_in()
    bench.wait(1000)

    assert bench.take() == [FoundDown(frozenset({COPY}))]
    assert (bench.faults, bench.pixels) == ([], bench.picture(2))


def test_the_dead_port_is_closed_so_that_the_pico_gets_its_name_back():
    bench = Bench("serial", 'serial.port = "/dev/ttyACM0"').start()
    bench.show(bench.picture(1))

    bench.pico.unplug()
    bench.wait(1)
    bench.pico.plug_in()
    bench.wait(1000)

    assert is_well(bench)


def test_a_pico_that_returns_under_a_new_name_is_found(bench):
    bench.pico.unplug()
    bench.pico.plug_in()
    bench.wait(1000)

    assert bench.pico.cable.device == "/dev/ttyACM1"
    assert is_well(bench)


def test_what_the_pico_said_to_an_earlier_host_presses_nothing():
    bench = Bench("serial")
    reports = [REPORT.pack(0, 0, 0, 0, 1, 0, 0), REPORT.pack(1, 1, 5, 0, 1, 9, 9)]
    earlier = [GREETING.pack(VERSION, 77), *reports]
    bench.pico.cable.to_host(b"MicroPython v1.29.0\r\n" + b"".join(map(encode, earlier)))

    assert bench.open().take() == [FoundDown()]


def test_modem_manager_typing_at_the_port_does_no_harm():
    bench = Bench("serial")
    bench.pico.cable.to_pico(b"AT\rAT+GCAP\r~\x00x\xf0~" * 100)

    bench.open().show(bench.picture(1))

    assert is_well(bench)


@pytest.mark.parametrize("keys", [b"\x03", b"\x03\r\x01"], ids=["usual", "raw"])
def test_a_pico_left_at_either_prompt_is_led_back_to_the_firmware(keys):
    bench = Bench("serial")
    bench.pico.cable.to_pico(keys)

    bench.open().show(bench.picture(1))
    bench.wait(1500)

    assert is_well(bench)


def test_a_pico_without_the_firmware_is_told_to_flash():
    bench = Bench("serial")
    bench.pico.has_firmware = False
    bench.pico.unplug()
    bench.pico.plug_in()

    bench.open().wait(3000)

    assert "missing" in str(bench.driver.faults[0])
    assert "pegboard flash" in str(bench.driver.faults[0])


def test_firmware_of_another_version_is_named_and_not_used(monkeypatch):
    monkeypatch.setattr(firmware, "VERSION", VERSION + 1)
    bench = Bench("serial").open()

    bench.show(bench.picture(1))
    bench.tap(OK, quiet_ms=3000)

    assert (bench.faults, bench.take(), any(bench.pixels)) == (["link_version"], [], False)
    assert bench.pico.machine.resets_at is None


def test_the_watchdog_brings_back_firmware_that_hangs(bench):
    bench.pico.hang()
    bench.wait(4000)
    assert bench.faults == ["link_lost"]

    bench.wait(3000)

    assert is_well(bench)


def test_a_host_that_stalls_finds_the_waiting_sign_and_restores_its_picture(bench):
    bench.clock.now_ms += 10_000
    bench.rig.poll(bench.clock.now_ms)
    bench.rig.switches.move(COPY, True)
    assert [pixel for pixel in bench.pixels if pixel] == [0x181818]

    bench.wake()
    bench.wait(500)

    assert bench.take() == [Down(COPY)]
    assert is_well(bench)


def test_a_lost_line_of_a_frame_is_never_shown_and_is_sent_again(bench):
    bench.pico.cable.noise_down = lose(1)

    bench.show(bench.picture(2))
    assert bench.pixels == bench.picture(1)

    bench.wait(20)
    assert bench.pixels == bench.picture(2)
    assert bench.driver.counters["link_refused_frames"] == 1


def test_frames_that_never_arrive_whole_are_a_fault(bench):
    bench.pico.cable.noise_down = lambda line: line if len(line) < 100 else b""

    bench.show(bench.picture(2))
    bench.wait(1000)
    assert bench.faults == ["leds_failed"]

    bench.pico.cable.noise_down = bytes
    bench.wait(20)
    assert (bench.faults, bench.pixels) == ([], bench.picture(2))


def test_a_damaged_press_is_asked_for_again_within_the_tap(bench):
    fates = iter([b"#damaged\n"])
    bench.pico.cable.noise_up = lambda data: next(fates, data)

    bench.tap(OK, down_ms=30)

    assert bench.take() == TAP
    assert bench.driver.counters["link_damaged_lines"] == 1


@pytest.mark.parametrize(("hold_ms", "down_ms"), [(600, 60), (600, 820), (3000, 2520)])
def test_a_lost_release_is_found_before_it_would_be_a_hold(hold_ms, down_ms):
    bench = Bench("serial", f"game.hold_ms = {hold_ms}").start()
    bench.move(OK, True)
    bench.wait(down_ms)
    bench.pico.cable.noise_up = lose(1)

    bench.move(OK, False)
    bench.wait(100)

    assert bench.take() == TAP


def test_silence_during_a_press_calls_it_off_before_it_would_be_a_hold(bench):
    bench.move(OK, True)
    bench.pico.cable.noise_up = lose(100)

    bench.wait(400)

    assert bench.take() == [Down(OK), FoundDown(frozenset({OK}))]


def test_missed_changes_are_never_made_up_into_edges(bench):
    bench.pico.cable.noise_up = lose(2)

    bench.tap(OK, quiet_ms=20)
    bench.move(COPY, True)

    assert bench.take() == [FoundDown(frozenset({COPY}))]


def test_clicks_in_lost_reports_are_made_good(bench):
    bench.pico.cable.noise_up = lose(2)

    bench.rig.switches.turn(-3)
    bench.wait(100)

    assert bench.take() == [Turn(-3)]


def test_closing_darkens_leds_that_a_killed_process_left_lit(bench):
    bench.pico.unplug(keeps_power=True)
    bench.pico.plug_in()

    bench.driver = type(bench.driver)(bench.settings.devices, bench.rig.hardware, bench.wake)
    bench.driver.close()
    bench.rig.poll(60_000)

    assert not any(bench.pixels)


def test_the_counters_are_there_from_the_start_and_say_nothing_of_play(bench):
    before = bench.driver.counters

    bench.tap(OK)
    bench.show(bench.picture(2))

    assert bench.driver.counters == before
    assert tuple(before) == link.COUNTERS
