from itertools import product
from random import Random

import pytest

from pegboard.config import load_settings, parse_settings
from pegboard.devices.chain import ColourOrder
from pegboard.display.panel_map import Corner, Order
from pegboard.play.controls import KIT, Control
from pegboard.setup.selftest.dialogue import Findings
from pegboard.setup.settings_file import save_changes
from tests.controller.setup.person import Person

SMALL = """
levels.tiny = {pegs = 2, colours = 2}
game.level = "tiny"
[buttons]
slots = [4, 17]
colours = [19, 26]
[leds]
"""
ENCODER = "[buttons]\nencoder = [19, 26]\n"
STEPS = ["", "encoder_half_step = true", "encoder_quarter_step = true"]
LAYOUTS = [
    f'start = "{start}"\norder = "{order}"\nsnake = {snake}\n'
    for start, order, snake in product(Corner, Order, ("true", "false"))
]


@pytest.fixture
def fixed(tmp_path):
    """The settings once the self-test's findings have been saved."""

    def run(settings, wiring):
        findings = Person(settings, wiring).run()
        assert findings.faults == []
        (tmp_path / "board.toml").write_text(settings)
        save_changes(tmp_path / "board.toml", findings.changes)
        return load_settings(tmp_path / "board.toml")

    return run


@pytest.mark.parametrize("driver", ["ws281x", "spi", "serial"])
def test_a_sound_board_has_nothing_to_report(driver):
    person = Person(f'leds.driver = "{driver}"')

    findings = person.run()

    assert (findings.faults, findings.differences, findings.changes) == ([], [], {})
    assert [prompt.split()[1][:-1] for prompt in person.prompts[:21]] == list(KIT)


@pytest.mark.parametrize("leds", ['driver = "wled"\nhost = "matrix.test"', 'driver = "sense-hat"'])
def test_a_display_with_no_wires_is_tested_and_turned_upright(fixed, leds):
    settings = f'buttons.driver = "serial"\n[leds]\n{leds}\n'
    turned = f"{settings}rotate = 90"

    assert fixed(settings, settings) == parse_settings(settings)
    assert fixed(settings, turned).leds.panel_map == parse_settings(turned).leds.panel_map


@pytest.mark.parametrize(("assumed", "real"), [("grbw", "rgbw"), ("wrgb", "wbgr")])
def test_the_order_of_an_rgbw_strip_is_found(fixed, assumed, real):
    found = fixed(f'leds.colour_order = "{assumed}"', f'leds.colour_order = "{real}"')

    assert found.leds.colour_order == real


@pytest.mark.parametrize(("assumed", "real"), [(90, 90), (180, 180), (90, 270), (180, 0)])
def test_a_rotated_panel_ends_upright_and_is_left_alone_if_it_was(fixed, assumed, real):
    settings, wiring = (f"leds.height = 10\nleds.rotate = {turn}" for turn in (assumed, real))
    level = '\ngame.level = "original"'

    found = fixed(settings + level, wiring + level).leds

    assert found.panel_map == parse_settings(wiring + level).leds.panel_map
    assert found.rotate == (assumed if assumed == real else 0)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_wiring_of_a_panel_is_found(fixed, layout):
    settings = f"{SMALL}width = 6\nheight = 7\n"
    for colours in (order for order in ColourOrder if "w" not in order):
        wiring = f'{settings}{layout}colour_order = "{colours}"'

        assert fixed(settings, wiring).leds == parse_settings(wiring).leds


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("tiles", [[1, 2], [2, 2]])
def test_every_wiring_of_like_tiles_is_found(fixed, layout, tiles):
    settings = f"{SMALL}width = 8\nheight = 10\ntiles = {tiles}\n"

    assert fixed(settings, settings + layout).leds == parse_settings(settings + layout).leds


def test_tiles_that_are_turned_or_chained_backwards_get_a_map(fixed):
    settings = f"{SMALL}width = 6\nheight = 8\ntiles = [1, 2]\n"
    upper = [[47 - 6 * y - x for x in range(6)] for y in range(4)]
    lower = [[4 * x + y for x in range(6)] for y in range(4)]
    wiring = f"{settings}map = {upper + lower}"

    assert fixed(settings, wiring).leds == parse_settings(wiring).leds
    assert fixed(wiring, wiring).leds == parse_settings(wiring).leds
    assert fixed(wiring, settings).leds == parse_settings(settings).leds


def test_a_hand_wired_map_that_shows_a_wrong_picture_is_left_alone():
    rows = [[7 * y + x for x in range(6)] for y in range(6)]
    settings = f"{SMALL}width = 6\nheight = 6\nmap = "

    findings = Person(f"{settings}{rows}", f"{settings}{rows[::-1]}").run()

    assert findings.changes == {}
    assert "wrong under leds.map" in findings.faults[0]


@pytest.mark.parametrize(
    ("wiring", "fault"),
    [
        ("height = 32", "Part of the panel stays dark"),
        ("tiles = [2, 1]", "not laid out as the settings say"),
        ("width = 32\nheight = 8", "not laid out as the settings say"),
    ],
)
def test_a_panel_of_another_shape_is_a_fault_and_changes_nothing(wiring, fault):
    findings = Person(SMALL, SMALL + wiring).run()

    assert findings.changes == {}
    assert [fault in found for found in findings.faults] == [True]


def test_data_on_the_wrong_pin_is_a_dark_panel():
    findings = Person('leds.driver = "serial"', 'leds = {driver = "serial", pin = 26}').run()

    assert findings.faults[0].startswith("The panel stays dark")


@pytest.mark.parametrize("limit", [277, 500, 2000])
def test_no_pattern_gets_round_the_current_limit(limit):
    person = Person(f"{SMALL}brightness = 100\nmax_milliamps = {limit}")

    assert person.run().faults == []
    assert 0.9 * limit < person.peak_milliamps <= limit


def test_a_wrong_answer_shows_in_the_last_picture_and_can_be_put_right():
    person = Person(SMALL)
    person.run(until="corner")
    person.type("bottom")
    assert person.prompts[-1].startswith("Answer with 1 to 5.")
    person.type(" Bottom-Right\r\n")
    person.run(until="again?")
    person.type("y")

    findings = person.run()

    assert (findings.faults, findings.changes) == ([], {})


@pytest.mark.parametrize("line", ["", "0", "7", "²²", "9" * 5000, "\0"])
def test_an_answer_that_is_none_of_the_options_is_asked_for_again(line):
    person = Person(SMALL)
    person.run(until="What colour")

    person.type(line)

    assert person.prompts[-1].startswith("Answer with 1 to 6. What colour")


@pytest.mark.parametrize("uses_keyboard", [True, False])
def test_a_dead_button_is_named_with_its_pin(uses_keyboard):
    person = Person()
    person.dead, person.uses_keyboard = {"colour3"}, uses_keyboard

    assert person.run().faults == ["colour3 is dead. Check its wires to GPIO 23 and to ground."]


@pytest.mark.parametrize(("settings", "pin"), [("", "GPIO 14"), ('leds.driver = "serial"', "GP18")])
@pytest.mark.parametrize("since", ["the start", "Press slot3"])
def test_a_stuck_button_neither_hides_nor_blames_another(settings, pin, since):
    person = Person(settings)
    if since != "the start":
        person.run(until=since)
    person.rig.switches.move(Control.COPY, down=True)
    person.clock.now_ms += 50
    person.rig.poll(person.clock())

    (fault,) = person.run().faults

    assert fault.startswith(f"copy is stuck: {pin} stays low.")
    assert not any("Press copy" in prompt for prompt in person.prompts)


@pytest.mark.parametrize(("held_ms", "faults"), [(3000, []), (6000, ["ok is stuck"])])
def test_a_long_press_is_stuck_only_if_it_outlasts_the_request_to_let_go(held_ms, faults):
    person = Person()
    person.run(until="Press ok")
    person.rig.switches.move(Control.OK, down=True)
    person.wait(held_ms)
    person.rig.switches.move(Control.OK, down=False)
    person.wait(100)

    assert [fault.partition(":")[0] for fault in person.run().faults] == faults


def test_one_colour_answered_twice_is_asked_about_again():
    person = Person(SMALL)
    person.run(until="What colour have they changed to")

    person.type("1")
    findings = person.run()

    assert (findings.faults, findings.changes) == ([], {})


def test_a_slip_of_the_finger_is_no_swap():
    person = Person()
    person.slips = {"slot2": "slot3"}

    findings = person.run()

    assert (findings.faults, findings.changes) == ([], {})


def test_swapped_buttons_are_named_and_still_give_answers():
    person = Person("", "buttons.slots = [17, 4, 27, 22, 5, 6, 13]")
    person.uses_keyboard = False

    findings = person.run()

    assert findings.differences == [
        "slot1 and slot2 are swapped: slot1 is on GPIO 17, and slot2 on GPIO 4."
    ]
    assert findings.changes == {("buttons", "slots"): [17, 4, 27, 22, 5, 6, 13]}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("settings", ["", 'leds.driver = "serial"\n'])
def test_any_shuffle_of_the_wires_is_found(fixed, settings, seed):
    pins = Random(seed).sample(list(parse_settings(settings).buttons.pins.values()), 21)
    named = zip(("ok", "copy", "hint", "menu"), pins[17:], strict=True)
    wiring = f"{settings}[buttons]\nslots = {pins[:7]}\ncolours = {pins[7:17]}\n"
    wiring += "".join(f"{name} = {pin}\n" for name, pin in named)

    assert fixed(settings, wiring).buttons == parse_settings(wiring).buttons


def test_a_dead_button_gets_the_pin_that_its_usurper_left():
    person = Person("", "buttons = {ok = 15, menu = 3}")
    person.dead = {"menu"}

    findings = person.run()

    assert findings.changes == {("buttons", "ok"): 15, ("buttons", "menu"): 3}
    assert findings.faults == ["menu is dead. Check its wires to GPIO 3 and to ground."]


def test_bridged_buttons_are_named_and_not_remapped():
    person = Person()
    person.bridged = {"copy", "menu"}

    findings = person.run()

    assert findings.changes == {}
    assert findings.faults[0].startswith("copy pulls GPIO 14 and GPIO 15 low together")


def test_two_buttons_on_one_pin_are_a_fault():
    person = Person()
    person.rig.switches.pins[Control.HINT] = 3

    findings = person.run()

    assert findings.changes == {}
    assert findings.faults == ["hint shares GPIO 3 with another button. Move its wire to GPIO 18."]


@pytest.mark.parametrize("pins", [[19, 26], [26, 19]])
@pytest.mark.parametrize(("set_step", "true_step"), list(product(STEPS, repeat=2)))
def test_the_encoders_direction_and_step_are_found(fixed, pins, set_step, true_step):
    wiring = f"[buttons]\nencoder = {pins}\n{true_step}"

    found = fixed(ENCODER + set_step, wiring)

    assert found.buttons == parse_settings(wiring).buttons


@pytest.mark.parametrize("clicks", [1, 2, 3])
def test_an_encoder_that_clicks_at_every_step_is_found_wherever_it_rests(clicks):
    person = Person(ENCODER, ENCODER + STEPS[2])
    person.rig.switches.turn(clicks)
    person.clock.now_ms = 100
    person.rig.poll(100)

    findings = person.run()

    assert (findings.faults, findings.changes) == ([], {("buttons", "encoder_quarter_step"): True})


def test_a_first_led_that_stays_lit_is_fixed_by_spi_and_hides_no_other_finding(tmp_path):
    file, wiring = tmp_path / "board.toml", 'leds.start = "bottom-right"'
    person = Person("", wiring)
    person.rig.strip_conditions.stretches_first_pulse = True

    save_changes(file, person.run().changes)

    assert load_settings(file) == parse_settings(f'{wiring}\nleds.driver = "spi"')
    again = Person(file.read_text(), wiring)
    again.rig.strip_conditions.stretches_first_pulse = True
    assert again.run() == Findings()


@pytest.mark.parametrize("driver", ["spi", "serial"])
def test_only_ws281x_asks_about_the_first_led(driver):
    person = Person(f'leds.driver = "{driver}"')

    person.run()

    assert [prompt for prompt in person.prompts if "every LED dark" in prompt] == []


@pytest.mark.parametrize("settings", ["buzzer.pin = 7", 'buzzer.pin = 21\nleds.driver = "serial"'])
def test_the_piezo_plays_three_rising_notes_as_often_as_asked(settings):
    person = Person(settings)
    person.run(until="Did you hear")
    notes = person.notes_heard()
    assert sorted(set(notes)) == notes

    person.type("play")

    assert (person.run(), len(notes)) == (Findings(), 3)


def test_a_piezo_that_is_not_heard_is_a_fault():
    person = Person("buzzer.pin = 7")
    person.rig.buzzer.set = lambda hertz: None

    assert person.run().faults[0].startswith("The piezo is silent. Check its wires to GPIO 7")


def test_a_piezo_without_its_overlay_is_a_fault_that_cuts_no_other_test_short():
    findings = Person("buzzer.pin = 7", wiring="leds.snake = false").run()

    assert findings.changes == {("leds", "snake"): False}
    assert "no pwm-gpio device on GPIO 7" in findings.faults[0]


def test_a_dead_encoder_is_named():
    person = Person(ENCODER)
    person.knob_turns = False

    assert person.run().faults[0].startswith("The encoder is dead")


def test_the_end_of_the_input_ends_the_test():
    person = Person()
    person.run(until="slot3")

    person.type(None)

    assert person.session.findings is None
    assert person.session.error.startswith("Standard input closed")


@pytest.mark.parametrize("at", ["slot1", "corner"])
def test_a_pico_that_is_unplugged_is_not_taken_for_dead_buttons(at):
    person = Person('leds.driver = "serial"')
    person.run(until=at)

    person.rig.pico.unplug()

    assert person.run() is None
    assert "Pico" in person.session.error


def test_a_failing_led_write_ends_the_test():
    person = Person()
    person.run(until="Press menu")

    person.rig.strip_conditions.show_fails = True

    assert person.run() is None
    assert "LEDs" in person.session.error
