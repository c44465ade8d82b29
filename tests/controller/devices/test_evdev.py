"""Keyboards and pads, through the real driver, on the simulated kernel."""

import re
from dataclasses import replace

import pytest

from pegboard.cli import main
from pegboard.config import parse_settings
from pegboard.devices.evdev.listing import LISTING, WORD_BITS, list_nodes
from pegboard.devices.host import Host
from pegboard.errors import InputError
from pegboard.play.choices import Mode
from pegboard.play.controls import ARROWS, Control, Down, FoundDown, KeypadChanged, Scheme, Turn, Up
from pegboard.play.events import NewGame
from pegboard_sim.evdev.products import (
    ARCADE_ENCODER,
    GAMEPAD,
    KEYBOARD,
    MAINLINE_SENSE_HAT,
    NUMBER_PAD,
    SENSE_HAT,
)
from pegboard_sim.host import SimulatedHost
from pegboard_sim.simulation import Simulation
from pegboard_sim.twins.evdev import EvdevTwin
from tests.controller.devices.bench import Bench

OK, LEFT, RIGHT = Control.OK, Control.LEFT, Control.RIGHT
EVDEV = '[buttons]\ndriver = "evdev"\n'


class Desk(Bench):
    """A board with these products plugged in. The hand is on the last one."""

    def __init__(self, *products, settings="", is_service=True):
        super().__init__("spi", EVDEV + settings)
        twin = self.rig.twin(EvdevTwin)
        self.kernel, self.hand = twin.kernel, twin.hand
        self.rig.host.is_service = is_service
        self.kernel.unplug(self.hand.plugged)
        self.plugged = [self.plug(product) for product in products]

    def plug(self, product):
        self.hand.plugged = self.kernel.plug(product)
        return self.hand.plugged

    def key(self, key, down):
        self.hand.move_key(key, down)
        self.wait(50)

    def type(self, *keys):
        for key in keys:
            self.key(key, True)
            self.key(key, False)

    def send(self, name, *values):
        for value in values:
            self.hand.plugged.send(name, value)
            self.kernel.run_thread()
            self.wait(10)

    def pressed(self):
        return " ".join(each.control for each in self.take() if isinstance(each, Down))

    def keypad(self):
        changes = [each.keypad for each in self.take() if isinstance(each, KeypadChanged)]
        return changes[-1] if changes else self.settings.buttons.keypad


@pytest.mark.parametrize(
    ("product", "scheme", "keys", "controls"),
    [
        (KEYBOARD, "full", "KEY_0 KEY_W KEY_ENTER KEY_BACKSPACE", "colour10 slot2 ok back"),
        (NUMBER_PAD, "colours", "KEY_KP3 KEY_KPENTER KEY_KPMINUS", "colour3 ok hint"),
        (GAMEPAD, "arrows", "ABS_HAT0Y- ABS_X+ BTN_SOUTH BTN_START", "up right ok menu"),
        (ARCADE_ENCODER, "arrows", "ABS_X- ABS_Y+ BTN_TRIGGER", "left down ok"),
        (SENSE_HAT, "arrows", "KEY_UP KEY_ENTER", "up ok"),
        (MAINLINE_SENSE_HAT, "arrows", "BTN_DPAD_LEFT BTN_SELECT", "left ok"),
    ],
)
def test_each_kind_works_with_no_key_named(product, scheme, keys, controls):
    desk = Desk(product, is_service=False).open()
    assert desk.keypad().scheme == scheme

    desk.type(*keys.split())

    assert (desk.pressed(), desk.faults) == (controls, [])


@pytest.mark.parametrize("product", [SENSE_HAT, ARCADE_ENCODER])
def test_a_pad_offers_no_button_that_it_may_lack(product):
    assert set(Desk(product).open().keypad().buttons) - {Control.BACK} == {*ARROWS, OK}


@pytest.mark.parametrize("scheme", Scheme)
@pytest.mark.parametrize("device", ["", 'device = "keyboard"'])
def test_every_scheme_has_default_keys(scheme, device):
    bench = Bench("spi", f'{EVDEV}scheme = "{scheme}"\n{device}').open()
    assert bench.take() == [FoundDown()]
    assert bench.settings.buttons.keypad.scheme is scheme

    for control in bench.settings.buttons.keypad.buttons:
        bench.tap(control)
        assert bench.take() == [Down(control), Up(control)]


def test_a_device_with_too_few_keys_for_the_scheme_keeps_its_own():
    assert Desk(SENSE_HAT, settings='scheme = "colours"').open().keypad().scheme is Scheme.ARROWS


def test_keys_turn_the_knob():
    desk = Desk(SENSE_HAT, settings='scheme = "knob"').start()

    desk.type("KEY_RIGHT", "KEY_LEFT")

    assert desk.take() == [Turn(1), Turn(-1)]


def test_a_named_key_takes_the_place_of_the_usual_one():
    desk = Desk(NUMBER_PAD, settings='ok = " key_kpplus"').start()

    desk.type("KEY_KPENTER", "KEY_KPPLUS", "KEY_KP1")

    assert desk.pressed() == "ok colour1"


def test_named_keys_that_make_a_scheme_are_the_only_ones():
    named = 'device = "usb"\nslots = ["KEY_A", "KEY_S", "KEY_D", "KEY_F"]\nok = "KEY_G"'
    desk = Desk(KEYBOARD, settings=named).open()
    assert desk.keypad().scheme is Scheme.CYCLE

    desk.type("KEY_S", "KEY_M", "KEY_1", "KEY_KP1", "KEY_G")

    assert desk.pressed() == "slot2 ok"


def test_a_number_pad_that_passes_for_a_keyboard_plays_as_a_number_pad():
    desk = Desk(replace(KEYBOARD, name="HID 04d9:1203"), settings='device = "04d9"').start()

    desk.type("KEY_KP2")

    changed, *pressed = desk.take()
    assert changed.keypad.scheme is Scheme.COLOURS
    assert pressed == [Down(Control.COLOUR2), Up(Control.COLOUR2)]


def test_a_number_pad_may_have_several_nodes_and_send_navigation_keys():
    product = replace(KEYBOARD, name="USB KeyPad")
    desk = Desk(product, product).start()

    desk.type("KEY_END", "KEY_UP", "KEY_ENTER")

    assert desk.pressed() == "colour1 colour8 ok"


def test_a_service_grabs_a_pad_and_leaves_a_keyboard_that_is_not_named():
    desk = Desk(KEYBOARD).start()
    assert desk.faults == ["pad_missing"]
    desk.type("KEY_1")
    pad = desk.plug(NUMBER_PAD)
    desk.wait(1000)

    desk.type("KEY_KP2")

    assert (desk.pressed(), desk.faults) == ("colour2", [])
    assert (desk.plugged[0].console, pad.console) == (["KEY_1"], [])


@pytest.mark.parametrize("is_service", [True, False])
def test_only_a_service_takes_a_named_keyboard_away(is_service):
    desk = Desk(KEYBOARD, settings='device = "usb  KEYB"', is_service=is_service).start()

    desk.key("KEY_LEFTCTRL", True)
    desk.type("KEY_C")
    desk.key("KEY_LEFTCTRL", False)
    desk.type("KEY_H")

    assert desk.pressed() == "hint"
    assert desk.plugged[0].console == ([] if is_service else ["KEY_LEFTCTRL", "KEY_C", "KEY_H"])


def test_a_terminals_keyboard_does_not_play_beside_a_pad_or_after_it():
    desk = Desk(GAMEPAD, KEYBOARD, is_service=False).start()

    desk.type("KEY_1")
    desk.kernel.unplug(desk.plugged[0])
    desk.wait(1000)
    desk.type("KEY_1")

    assert (desk.pressed(), desk.faults) == ("", ["pad_missing"])


def test_unplugged_with_a_key_down_and_plugged_in_again():
    desk = Desk(NUMBER_PAD).start()
    desk.key("KEY_KPENTER", True)

    desk.kernel.unplug(desk.plugged[0])
    desk.wait(0)
    assert desk.take() == [Down(OK), FoundDown()]
    assert "(USB Number Pad)" in str(desk.driver.faults[0])
    desk.plug(KEYBOARD)
    desk.plug(NUMBER_PAD).send("KEY_KP1", 1)
    desk.wait(1000)
    assert (desk.take(), desk.faults) == ([FoundDown(frozenset({Control.COLOUR1}))], [])
    desk.type("KEY_KPENTER")

    assert desk.take() == [Down(OK), Up(OK)]


@pytest.mark.parametrize(
    ("attribute", "value", "reason"),
    [("may_be_opened", False, "group input"), ("grabber", "a program", "another program")],
)
def test_a_device_that_cannot_be_had_is_named_and_tried_again(attribute, value, reason):
    desk = Desk(GAMEPAD)
    (pad,) = desk.plugged
    usual = getattr(pad, attribute)
    setattr(pad, attribute, value)

    assert desk.open().take() == [FoundDown()]
    assert re.search(f"Wireless Controller: .*{reason}", str(desk.driver.faults[0]))
    assert pad.files == []
    setattr(pad, attribute, usual)
    desk.wait(1000)
    desk.type("BTN_SOUTH")

    assert (desk.pressed(), desk.faults) == ("ok", [])


def test_two_keys_of_one_control_make_one_press():
    desk = Desk(GAMEPAD).start()

    for key, down in ("ABS_X-", 1), ("ABS_HAT0X-", 1), ("ABS_X-", 0), ("ABS_HAT0X-", 0):
        desk.key(key, down)

    assert [(type(each), each.at_ms) for each in desk.take()] == [(Down, 0), (Up, 150)]


def test_a_shaky_stick_presses_once_and_a_flick_lets_go_first():
    desk = Desk(ARCADE_ENCODER).open()
    assert desk.take()[0] == FoundDown()

    desk.send("ABS_X", 127, 128, 190, 210, 195, 215, 255, 0, 127)

    assert desk.take() == [Down(RIGHT), Up(RIGHT), Down(LEFT), Up(LEFT)]


def test_repeats_and_chatter_do_not_wake_the_board():
    desk = Desk(ARCADE_ENCODER).start()
    desk.key("BTN_TRIGGER", True)
    polls = desk.polls

    desk.send("BTN_TRIGGER", *[2] * 20)
    desk.send("ABS_Z", *[120, 131] * 20)

    assert (desk.polls, desk.take()) == (polls, [Down(OK)])


@pytest.mark.parametrize("products", [(), (GAMEPAD,)])
def test_an_idle_driver_asks_for_no_poll(products):
    desk = Desk(*products)
    driver = desk.settings.devices[0].open(desk.rig.hardware, desk.wake)

    driver.poll(0)

    assert driver.deadline() is None


def test_a_press_keeps_its_own_time_across_a_stall():
    desk = Desk(GAMEPAD).start()

    for desk.clock.now_ms, value in (100, 1), (180, 0):
        desk.plugged[0].send("BTN_SOUTH", value)
    desk.clock.now_ms = 2000

    assert [each.at_ms for each in desk.driver.poll(2000)] == [100, 180]


def test_after_an_overflow_the_keys_are_read_again():
    desk = Desk(ARCADE_ENCODER).start()
    desk.key("BTN_TRIGGER", True)
    (pad,) = desk.plugged

    pad.send("BTN_TRIGGER", 0)
    pad.send("ABS_Y", 127)
    for value in [0, 255] * 50:
        pad.send("ABS_X", value)
    desk.send("ABS_Z", 127)
    desk.send("ABS_X", 127)

    assert desk.take() == [Down(OK), FoundDown(frozenset({RIGHT})), Up(RIGHT)]


def test_any_keys_name_can_be_heard_but_for_num_lock():
    desk, heard = Desk(GAMEPAD, NUMBER_PAD).start(), []
    desk.driver.hear_keys(heard.append)

    desk.type("KEY_KP7")
    desk.hand.plugged = desk.plugged[0]
    desk.type("BTN_TL", "ABS_Y-")

    assert heard == ["KEY_KP7", "BTN_TL", "ABS_Y-"]


def test_closing_gives_the_keys_back():
    desk = Desk(NUMBER_PAD).start()

    desk.driver.close()
    desk.type("KEY_KPENTER")

    assert desk.plugged[0].console == ["KEY_KPENTER"]


def test_a_number_pad_hides_and_breaks_a_code_with_blanks():
    settings = parse_settings(EVDEV + 'device = "Numpad"')
    board = Simulation(settings, first=NewGame(settings.playable_level("super-blank"), Mode.DUEL))
    code = (Control.COLOUR1, RIGHT, Control.COLOUR2, RIGHT, Control.COLOUR3, Control.OK)

    for control in code + code:
        board.tap(control)

    status = board.status
    assert (status.scheme, status.phase, status.secret) == ("colours", "won", "1.2.3")


def test_a_game_goes_on_with_another_kind_of_device():
    settings = parse_settings(EVDEV)
    board = Simulation(settings, first=NewGame(secret=(1, 2, 3, 4)))
    twin = board.rig.twin(EvdevTwin)
    board.tap(Control.UP)
    board.tap(RIGHT)

    twin.kernel.unplug(twin.hand.plugged)
    twin.hand.plugged = twin.kernel.plug(NUMBER_PAD)
    board.wait(1000)
    for key in "KEY_KP2", "KEY_KP3", "KEY_KP4", "KEY_KPENTER":
        for down in True, False:
            twin.hand.move_key(key, down)
            board.wait(100)

    assert (board.status.scheme, board.status.phase) == ("colours", "won")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ok = 28", "buttons.ok must name each key as the kernel does, in quotes"),
        ('ok = "kp_enter"', 'as in "KEY_KPENTER". Found "kp_enter"'),
        ('left = "ABS_X"', 'as in "ABS_X'),
        ('ok = "KEY_NUMLOCK"', "buttons.ok cannot be Num Lock"),
        ('ok = "BTN_A"\nback = "BTN_SOUTH"', "names BTN_SOUTH twice"),
        ('scheme = "cycle"\nslots = ["KEY_A"]', "at least 4 entries in buttons.slots"),
        ('active = "high"', 'It goes with buttons.driver = "gpio"'),
    ],
)
def test_a_mistake_in_the_settings_names_its_fix(line, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse_settings(EVDEV + line)


@pytest.mark.skipif(WORD_BITS != 64, reason="The kernel writes a bitmap in the reader's words")
def test_the_kernels_list_is_read():
    host = SimulatedHost()
    host.files[LISTING] = (
        'I: Bus=0003 Vendor=0079 Product=0011 Version=0110\nN: Name="USB  Gamepad "\nU: Uniq=\n'
        "H: Handlers=js0 event12 \nB: PROP=0\nB: EV=1b\nB: KEY=100000000 0 0 0 0\nB: ABS=2\n\n"
    )

    (node,) = list_nodes(host)

    assert (node.path, node.name) == ("/dev/input/event12", "USB Gamepad")
    assert node.keys == {"BTN_TRIGGER", "ABS_Y-", "ABS_Y+"}


@pytest.mark.parametrize(
    ("products", "lines"),
    [
        ((), ["Nothing is plugged in. The keys of a gamepad:", "  OK +BTN_SOUTH, BTN_TRIGGER.*"]),
        ((NUMBER_PAD, SENSE_HAT), ["USB Number Pad", "  Red +KEY_KP1", "  OK +KEY_ENTER"]),
    ],
)
def test_controls_says_which_key_is_which(monkeypatch, capsys, tmp_path, products, lines):
    monkeypatch.setattr(Host, "read", staticmethod(Desk(*products).rig.host.files.get))
    (tmp_path / "board.toml").write_text(EVDEV)

    assert main(["controls", "--config", str(tmp_path / "board.toml")]) == 0

    said = capsys.readouterr().out
    assert [line for line in lines if not re.search(f"^{line}$", said, re.M)] == []
