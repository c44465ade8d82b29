"""The sense-hat driver, on a twin with the kernel's gamma rule."""

import os
import re
import struct
import sys

import numpy as np
import pytest

from pegboard.config import parse_settings
from pegboard.devices.sense_hat import Framebuffer, SenseHatSection
from pegboard.display.limiter import full_scale, sent
from pegboard.display.theme import THEMES
from pegboard.errors import InputError
from pegboard.play.choices import BRIGHTNESS_STEPS
from pegboard_sim.twins.sense_hat import KERNEL_GAMMA, SenseHatTwin
from tests.controller.devices.bench import Bench
from tests.support.board import PlayedBoard
from tests.support.colour import least_distance

BUTTONS = 'buttons.driver = "serial"\n'
RAMP = [0x080808 * (led % 32) for led in range(64)]


def new_bench():
    bench = Bench("sense-hat", BUTTONS)
    return bench, bench.rig.twin(SenseHatTwin)


@pytest.mark.parametrize("brightness", BRIGHTNESS_STEPS)
def test_every_peg_key_and_empty_hole_of_a_three_peg_game_shows(brightness):
    board = PlayedBoard(
        f'{BUTTONS}leds = {{driver = "sense-hat", brightness = {brightness}}}\n'
        "levels.three = {pegs = 3, colours = 6, rows = 6}"
    )
    board.start("three", "123")
    board.play_rows(["132", "456"])
    board.wait(3000)

    pixels = board.rig.panel.pixels
    lines = board.board.state.config.layout.places(board.board.state.level).lines
    pegs = [pixels[hole[0]] for line in lines[:6] for hole in line.pegs]
    white, other_white, black = sorted((pixels[key[0]] for key in lines[0].keys), reverse=True)
    assert list(pixels) == board.board.lights.frame
    assert all(pegs)
    assert len({*pegs[:6], pegs[-1]}) == 7
    assert white == other_white
    assert len({black, white, pixels[lines[1].keys[0][0]]}) == 3


@pytest.mark.parametrize("theme", THEMES)
def test_the_ten_colours_and_the_empty_hole_differ_at_every_brightness(theme):
    bench, _ = new_bench()
    led_type, seen = SenseHatSection.led_type, []
    bench.start()

    for scale in (full_scale(brightness, led_type) for brightness in range(5, 101)):
        bench.show([sent(look, scale, led_type) for look in THEMES[theme].pegs] + [0] * 53)
        seen.append([np.array(list(led.to_bytes(3))) / scale for led in bench.pixels[:11]])

    assert least_distance(seen) >= 10


def test_each_channel_has_its_32_levels():
    bench, hat = new_bench()
    picture = [led & mask for led, mask in zip(RAMP, [0xFF00FF] * 32 + [0xFF00] * 32, strict=True)]

    bench.start().show(picture)
    assert bench.pixels == picture

    hat.gamma = KERNEL_GAMMA
    hat.refresh()
    assert not any(bench.pixels[:6]), "under the kernel's own table, the faint ones are dark"


@pytest.mark.parametrize("table", [KERNEL_GAMMA, bytes(level // 3 for level in range(32))])
def test_closing_darkens_the_leds_and_puts_the_gamma_table_back(table):
    bench, hat = new_bench()
    hat.gamma = table
    bench.start().show(RAMP)

    bench.driver.close()

    assert (hat.gamma, any(hat.memory)) == (table, False)


def test_the_table_that_a_killed_board_left_is_not_kept():
    bench, hat = new_bench()
    bench.start().show(RAMP)

    bench.open().driver.close()

    assert (hat.gamma, any(hat.memory)) == (KERNEL_GAMMA, False)


def test_a_hat_that_is_missing_or_closed_is_named_and_comes_back():
    bench, hat = new_bench()
    hat.remove()
    bench.start().show(RAMP)
    assert "no Sense HAT is found" in bench.driver.faults[0].detail

    hat.fit()
    hat.in_video_group = False
    bench.wait(1000)
    assert "usermod -aG video" in bench.driver.faults[0].detail

    hat.in_video_group = True
    bench.wait(1000)
    assert (bench.faults, bench.pixels) == ([], RAMP)

    hat.remove()
    bench.wait(3000)
    assert bench.faults == ["leds_failed"]

    hat.fit()
    bench.wait(1000)
    assert (bench.faults, bench.pixels) == ([], RAMP)


@pytest.mark.skipif(sys.platform != "linux", reason="framebuffers are Linux's")
def test_the_real_file_passes_a_table_to_the_kernel_and_back():
    """A terminal's size stands for the gamma table, as both are bytes behind an ioctl."""
    from termios import TIOCGWINSZ, TIOCSWINSZ

    ends, size, read = os.openpty(), struct.pack("4H", 8, 8, 0, 0), bytearray(8)
    with Framebuffer(os.ttyname(ends[1])) as file:
        file.ioctl(TIOCSWINSZ, bytearray(size))
        file.ioctl(TIOCGWINSZ, read)
    for end in ends:
        os.close(end)

    assert read == size


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (BUTTONS + "leds.width = 16", "a Sense HAT is 8x8"),
        (
            'buttons.scheme = "arrows"\nbuttons.ok = 3',
            "buttons.ok is GPIO 3, which the Sense HAT uses too",
        ),
    ],
)
def test_a_build_that_the_hat_cannot_be_part_of_is_refused(text, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)):
        parse_settings(f'leds.driver = "sense-hat"\n{text}')
