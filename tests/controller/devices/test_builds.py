"""Devices in every mix, and the settings that they share."""

import json
import re

import pytest

from pegboard.cli import main
from pegboard.config import parse_settings
from pegboard.devices.hardware import monotonic_ms
from pegboard.devices.registry import DEVICES
from pegboard.display.limiter import LedType, sent
from pegboard.display.look import Look
from pegboard.errors import InputError
from pegboard.play.controls import Control, Down, Scheme, Turn, Up
from pegboard.play.sounds import Tone
from pegboard_sim.links import simulated_build
from pegboard_sim.rig import Rig
from pegboard_sim.twins.registry import TWINS
from tests.controller.devices.bench import DRIVERS, Bench

OK = Control.OK
SWITCHES = ("gpio", "serial")


def test_every_device_has_a_twin():
    assert all(DEVICES[name].name == name in TWINS[name].plays for name in DEVICES)


@pytest.mark.parametrize("sound", ["pwm", "serial"])
@pytest.mark.parametrize("buttons", SWITCHES)
@pytest.mark.parametrize("leds", DRIVERS)
def test_any_buttons_go_with_any_display_and_sound(leds, buttons, sound):
    pin = 7 if sound == "pwm" else 21
    settings = f'buttons.driver = "{buttons}"\nbuzzer = {{driver = "{sound}", pin = {pin}}}'
    bench = Bench(leds, settings).start()

    bench.show(bench.picture(1))
    bench.tap("ok")
    bench.wait(10_000)
    bench.driver.play([Tone(440, 100)])
    bench.wait(50)

    assert bench.take() == [Down(OK), Up(OK)]
    assert (bench.pixels, bench.rig.buzzer.hertz, bench.faults) == (bench.picture(1), 440, [])


def test_losing_the_leds_pico_leaves_a_press_on_the_pi_alone():
    bench = Bench("serial", 'buttons.driver = "gpio"').start()
    bench.move("ok", down=True)

    bench.pico.unplug()
    bench.wait(100)
    assert bench.faults == ["link_lost"]
    bench.show(bench.picture(1))
    bench.pico.plug_in()
    bench.wait(2000)
    bench.move("ok", down=False)

    assert bench.take() == [Down(OK), Up(OK)]
    assert (bench.faults, bench.pixels) == ([], bench.picture(1))


def test_losing_the_buttons_pico_lets_go_of_them_and_leaves_the_leds_working():
    bench = Bench("spi", 'buttons.driver = "serial"').start()
    bench.move("ok", down=True)

    bench.pico.unplug()
    bench.wait(100)
    bench.show(bench.picture(1))

    assert bench.take()[-1].controls == frozenset()
    assert (bench.faults, bench.pixels) == (["link_lost"], bench.picture(1))


@pytest.mark.parametrize("buttons", SWITCHES)
def test_active_high_buttons_and_knob(buttons):
    bench = Bench("spi", f'buttons = {{driver = "{buttons}", scheme = "knob", active = "high"}}')
    assert bench.open().take()[0].controls == frozenset()

    bench.tap("ok")
    bench.rig.switches.turn(1)
    bench.wait(100)

    assert bench.take() == [Down(OK), Up(OK), Turn(1)]


@pytest.mark.parametrize("buttons", SWITCHES)
def test_buttons_wired_high_do_nothing_under_the_default_settings(buttons):
    keys = f'buttons.driver = "{buttons}"\nbuttons.scheme = "colours"'
    bench = Bench("spi", f'{keys}\nbuttons.active = "high"')
    bench.settings = Bench("spi", keys).settings

    bench.start().tap("colour1")

    assert bench.take() == []


@pytest.mark.parametrize(("order", "wire"), [("grbw", "02010300"), ("wrgb", "00010203")])
@pytest.mark.parametrize("driver", DRIVERS)
def test_an_rgbw_strip_gets_four_bytes_an_led(driver, order, wire):
    bench = Bench(driver, f'leds.colour_order = "{order}"').start()

    bench.show([0x010203] * 256)
    assert bench.rig.panel.latched.hex() == wire * 256

    bench.show(bench.picture(1))
    assert bench.pixels == bench.picture(1)


@pytest.mark.parametrize(("degrees", "corner"), [(0, 0), (90, 11), (180, 191), (270, 180)])
def test_rotate_turns_the_picture_clockwise(degrees, corner):
    bench = Bench("spi", f"leds.width = 12\nleds.snake = false\nleds.rotate = {degrees}").start()
    config, picture = bench.settings.play_config, bench.picture(1)

    bench.show(picture)

    assert bench.rig.panel.colours[corner] == picture[0]
    assert bench.pixels == picture
    assert (config.layout.width, config.layout.height) == ((16, 12) if degrees % 180 else (12, 16))


def test_a_display_has_its_own_rounding_and_least_value():
    faint, orange = Look(0.001, 0.001, 0), Look(1, 0.2, 0)

    assert sent(faint, 77, LedType(least_lit=2)) == 0x020200
    assert sent(orange, 255, LedType(step=8, least_lit=8)) == 0xF83000


@pytest.mark.parametrize("driver", SWITCHES)
@pytest.mark.parametrize(
    ("scheme", "buttons"),
    [
        ("cycle", "slot1 slot2 slot3 slot4 ok"),
        ("knob", "ok"),
        ("colours", "colour1 colour2 colour3 colour4 colour5 colour6"),
        ("arrows", "ok left right up down"),
    ],
)
def test_a_scheme_alone_gives_its_controls_and_no_others(driver, scheme, buttons):
    settings = parse_settings(f'buttons = {{driver = "{driver}", scheme = "{scheme}"}}')

    for on_pico in (None, False, True):
        keypad = simulated_build(settings, on_pico).play_config.keypad
        assert (keypad.scheme, keypad.buttons) == (Scheme(scheme), tuple(buttons.split()))
        assert keypad.has_encoder == (scheme == "knob")


def test_other_controls_can_be_named_in_any_scheme():
    buttons = parse_settings('buttons = {scheme = "knob", back = 5, power_off = 6}').buttons

    assert buttons.pins == {"ok": 3, "back": 5, "power_off": 6}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('buttons = {scheme = "cycle", slots = [4, 17]}', "at least 4 entries in buttons.slots"),
        ('buttons = {scheme = "colours", colours = [4]}', "at least 6 entries in buttons.colours"),
        ('buttons = {scheme = "arrows", hint = 4}', "which buttons.hint uses too"),
        ('buttons.active = "high"', "(colour10) is GPIO 2, which the Pi always pulls up"),
        ('buttons.ok = "3"', "buttons.ok must give each pin as a whole number"),
        ('buttons.driver = "spi"', "buttons.driver must be 'gpio'"),
        ("leds.rotate = 45", "leds.rotate must be 0, 90, 180 or 270"),
        ('leds = {driver = "spi", pin = 18}', "the spi driver sends on GPIO 10. Use 10."),
    ],
)
def test_a_build_that_cannot_work_is_refused(text, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)):
        parse_settings(text)


def test_a_piezo_on_one_chip_select_frees_the_other():
    assert parse_settings("buzzer.pin = 7\nbuttons.hint = 8").needs.spi_pins == {9, 10, 11}


@pytest.mark.parametrize("flags", [[], ["--real-leds"]])
def test_a_script_lights_the_real_display_only_if_asked(tmp_path, monkeypatch, capsys, flags):
    real, frames = Rig(parse_settings(""), monotonic_ms), []
    real.panel.on_frame = lambda: frames.append([f"{led:06x}" for led in real.panel.colours])
    monkeypatch.setattr("pegboard_sim.real_leds.real_hardware", lambda: real.hardware)
    (tmp_path / "script").write_text("tap colour1\nstrip\nleds\n")

    assert main(["sim", "--script", str(tmp_path / "script"), *flags]) == 0

    strip, leds = map(json.loads, capsys.readouterr().out.splitlines())
    assert strip[-16:] == leds["pixels"][-16:][::-1] != strip[-16:][::-1]
    assert frames[-2:] == ([strip, ["000000"] * 256] if flags else [])
