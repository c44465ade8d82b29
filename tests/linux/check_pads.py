"""From uinput's devices, through the evdev library, to the LEDs' wire."""

import re

import pytest

from tests.linux.conftest import PAD_SETTINGS, SETTINGS
from tests.linux.pads import (
    ABS_Z,
    CHEAP_GAMEPAD,
    EV_ABS,
    EV_KEY,
    KEY_A,
    KEY_C,
    KEY_LEFTCTRL,
    KEYBOARD,
    NUMBER_PAD,
)

MISSING = "not connected"


def assert_plays_a_game(board, scheme):
    board.call("typed")

    guesses = board.play_to_the_end()

    status = board.status
    assert (status["phase"], status["secret"], status["scheme"]) == ("won", guesses[-1], scheme)
    assert status["health"]["ok"]
    assert board.call("typed") == ""


@pytest.mark.parametrize(
    ("product", "scheme"),
    [(NUMBER_PAD, "colours"), (CHEAP_GAMEPAD, "arrows")],
    ids=["digits", "axes"],
)
def test_a_pad_plays_a_game_with_no_key_named(pad_pi, product, scheme):
    assert MISSING in pad_pi.faults

    pad_pi.plug_and_wait(product)

    assert_plays_a_game(pad_pi, scheme)
    assert re.search(f"^ok +keys .* {scheme}", pad_pi.as_owner("sudo pegboard doctor"), re.M)


def test_a_keyboard_is_the_consoles_until_it_is_named_and_then_plays_a_game(pad_pi):
    pad_pi.call("typed")
    pad_pi.plug(KEYBOARD)
    pad_pi.call("wait", 2)
    pad_pi.type("12")
    assert (pad_pi.call("typed"), pad_pi.status["draft"]) == ("12", "....")
    assert f'"{KEYBOARD.name}"' in pad_pi.as_owner("sudo pegboard doctor", status=1)

    pad_pi.write(SETTINGS, PAD_SETTINGS + b'device = "usb keyboard"\n')
    pad_pi.shell("systemctl restart pegboard")
    pad_pi.wait_until_up()

    assert_plays_a_game(pad_pi, "full")


def test_a_pad_is_unplugged_with_a_key_down_and_plugged_in_again(pad_pi):
    pad_pi.plug_and_wait(NUMBER_PAD)
    pid = pad_pi.pid
    pad_pi.type("12")
    open_files = pad_pi.shell(f"ls -l /proc/{pid}/fd | grep -c /dev/input")

    pad_pi.call("perform", [pad_pi.edges("colour3")[0], 0.1])
    pad_pi.call("unplug", pad_pi.device)
    pad_pi.until(lambda: MISSING in pad_pi.faults, 5)
    assert NUMBER_PAD.name in pad_pi.faults
    # This takes the pad's event number.
    pad_pi.plug(KEYBOARD)
    pad_pi.plug_and_wait(NUMBER_PAD)
    pad_pi.call("typed")
    pad_pi.type("3")

    assert (pad_pi.status["draft"], pad_pi.call("typed"), pad_pi.pid) == ("1233", "", pid)
    assert pad_pi.shell(f"ls -l /proc/{pid}/fd | grep -c /dev/input") == open_files == "1"


def test_keys_are_timed_by_the_kernel_and_survive_an_overflow(pad_pi):
    pad_pi.plug_and_wait(CHEAP_GAMEPAD)
    down, up = pad_pi.edges("ok")
    stall, resume = ["STOP", pad_pi.pid], ["CONT", pad_pi.pid]
    chatter = [[pad_pi.device, EV_ABS, ABS_Z, 120 + n % 2] for n in range(1000)]

    pad_pi.call("perform", [down, 0.1, stall, up, *chatter, resume, 1.5])
    after_a_lost_release = pad_pi.status["menu_item"]
    pad_pi.call("perform", [stall, down, 0.9, up, resume, 0.5])
    after_a_hold = pad_pi.status["menu_item"]

    assert after_a_lost_release is None
    assert after_a_hold is not None


def test_from_a_terminal_the_keyboard_plays_and_still_reaches_the_console(pad_pi):
    pad_pi.plug(KEYBOARD)
    pad_pi.shell("systemctl stop pegboard; usermod -aG input maker")
    pad_pi.as_owner(f"sh -c 'sudo cat {SETTINGS} > board.toml'")
    pad_pi.as_owner("pegboard run --config board.toml >/dev/null 2>&1 &")
    pad_pi.wait_until_up()
    pad_pi.call("typed")

    pad_pi.type("12")
    control = [pad_pi.device, EV_KEY, KEY_LEFTCTRL]
    pad_pi.call("perform", [*pad_pi.stroke(KEY_A), [*control, 1], *pad_pi.stroke(KEY_C), 0.2])

    assert (pad_pi.status["draft"], pad_pi.call("typed")) == ("12..", "12a\x03")


def test_a_board_with_a_pad_or_without_seldom_wakes(pad_pi, report):
    def wake_ups():
        pad_pi.call("wait", 2)
        return pad_pi.call("wake_ups", pad_pi.pid, 10)

    without = wake_ups()
    pad_pi.plug_and_wait(CHEAP_GAMEPAD)
    with_a_pad = wake_ups()

    report(f"Wake-ups a second on evdev: {without:.1f} with no pad, {with_a_pad:.1f} with one")
    assert max(without, with_a_pad) < 50
