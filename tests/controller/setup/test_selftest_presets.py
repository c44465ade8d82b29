"""`selftest --write` finishes each preset, on a rig that is wired in some other way."""

from itertools import count, product
from random import Random

import pytest

from pegboard.config import load_settings, parse_settings
from pegboard.config.presets import NAMES, Preset
from pegboard.play.controls import ARROWS
from pegboard.setup.selftest.dialogue import Findings
from pegboard.setup.settings_file import save_changes
from tests.controller.setup.person import Person

BREADBOARD, KNOB, CLASSIC = (Preset(name).text for name in ("breadboard", "knob", "classic"))
SENSE_HAT, WLED = Preset("sense-hat").text, Preset("wled").text
FREE_PINS = [*range(2, 7), *range(12, 28)]
CYCLE = '[buttons]\nscheme = "cycle"\n'


def comments(text):
    return [line.partition("#")[2] for line in text.splitlines() if "#" in line]


@pytest.fixture
def finished(tmp_path):
    """The settings that `--write` leaves, with which a second test must find nothing."""

    def run(settings, wiring, keys=()):
        def test(text):
            person = Person(text, wiring)
            person.keys = dict(keys)
            return person.run()

        file = tmp_path / "board.toml"
        file.write_text(settings)
        findings = test(settings)
        assert findings.faults == []
        save_changes(file, findings.changes)
        assert comments(file.read_text()) == comments(settings)
        assert test(file.read_text()) == Findings()
        return load_settings(file)

    return run


def chain(visits, ways, rows=10):
    """The [leds] of a chain that visits these parts, and goes through the rows in these ways."""
    leds, text = count(), '[leds]\nlayout = "holes"\n'

    def run(leftwards):
        return sorted([next(leds) for _ in range(4)], reverse=leftwards)

    for part in visits.split():
        if part in ("code", "entry"):
            text += f"{part} = {run(ways[0][1])}\n"
            continue
        lines = []
        for pegs_first, leftwards in (ways * rows)[:rows]:
            pegs, keys = [run(leftwards), run(leftwards)][:: 1 if pegs_first else -1]
            lines.append(f"{{ pegs = {pegs}, keys = {keys} }}")
        text += f"rows = [{', '.join(lines if part == 'up' else lines[::-1])}]\n"
    return CYCLE + text


def holes_of(settings):
    return settings.leds.rows, settings.leds.code, settings.leds.entry


@pytest.mark.parametrize("name", NAMES)
def test_a_preset_built_as_its_recipe_says_has_nothing_to_report(name):
    person = Person(Preset(name).text)

    assert person.run() == Findings()
    assert "are all the LEDs lit alike?" in person.prompts[-1]
    assert person.peak_milliamps <= person.settings.leds.max_milliamps


@pytest.mark.parametrize("seed", range(4))
def test_five_buttons_are_found_on_any_pins_and_the_panel_any_way_up(finished, seed):
    *slots, ok = Random(seed).sample(FREE_PINS, 5)
    wiring = BREADBOARD.replace("[4, 17, 27, 22]", str(slots)).replace("ok = 3", f"ok = {ok}")
    wiring = wiring.replace("top-left", "bottom-right").replace("snake = false", "snake = true")

    assert finished(BREADBOARD, wiring) == parse_settings(wiring)


def test_buttons_are_found_on_any_of_a_picos_pins(finished):
    settings = f'leds.driver = "serial"\n{CYCLE}'
    wiring = f"{settings}slots = [28, 0, 14, 9]\nok = 26"

    assert finished(settings, wiring) == parse_settings(wiring)


@pytest.mark.parametrize(
    ("encoder", "ok"), [([27, 17], 3), ([3, 27], 17), ([24, 23], 25), ([17, 22], 27), ([5, 6], 3)]
)
@pytest.mark.parametrize("step", ["", "encoder_half_step = true\n"])
def test_a_knob_is_found_on_any_pins(finished, encoder, ok, step):
    wiring = KNOB.replace("[17, 27]", str(encoder)).replace("ok = 3", f"{step}ok = {ok}")

    assert finished(KNOB, wiring) == parse_settings(wiring)


def test_a_pin_that_is_busy_or_tied_down_is_passed_over():
    person = Person(BREADBOARD, BREADBOARD.replace("ok = 3", "ok = 26"))
    person.rig.pins.busy |= {2, 14}
    person.rig.pins.switch(21, closed=True, at_ms=0)

    findings = person.run()

    assert (findings.faults, findings.changes) == ([], {("buttons", "ok"): 26})
    assert findings.differences == ["ok is wired to GPIO 26, and the settings have GPIO 3."]


def test_no_other_pin_is_claimed_while_every_press_is_heard():
    person = Person(BREADBOARD)

    person.run()

    assert {pin.name for pin in person.rig.pins.pins} == {f"GPIO{n}" for n in (3, 4, 17, 22, 27)}


def test_a_button_that_is_on_no_pin_is_dead():
    person = Person(BREADBOARD)
    person.dead = {"slot2"}

    assert person.run() == Findings(["slot2 is dead. Check its wires to GPIO 17 and to ground."])


@pytest.mark.parametrize("visits", ["up code", "code down"])
@pytest.mark.parametrize("first", list(product([True, False], repeat=2)), ids=str)
@pytest.mark.parametrize("snakes", [True, False])
def test_every_usual_chain_of_a_wooden_board_is_found(finished, visits, first, snakes):
    wiring = chain(visits, [first, tuple(each != snakes for each in first)])
    wiring += 'colour_order = "rgb"'

    found = finished(CLASSIC, wiring)

    assert holes_of(found) == holes_of(parse_settings(wiring))
    assert found.leds.colour_order == "rgb"


@pytest.mark.parametrize(
    ("assumed", "real", "rows"),
    [
        ("up", "down", 3),
        ("up", "up", 1),
        ("up code entry", "entry up code", 4),
        ("up code entry", "code down entry", 4),
    ],
)
def test_boards_of_other_shapes_are_found(finished, assumed, real, rows):
    wiring = chain(real, [(False, True)], rows)

    found = finished(chain(assumed, [(True, False)], rows), wiring)

    assert holes_of(found) == holes_of(parse_settings(wiring))


def test_an_unusual_chain_is_kept_if_it_is_right_and_is_a_fault_if_not():
    rows = (f"{{ pegs = [{n}, {n + 1}], keys = [{n + 7}, {n + 8}] }}" for n in (0, 2, 4))
    board = "levels.two.pegs = 2\n" + CYCLE + "[leds]\nrows = [{}]"
    pegs_then_keys = board.format(", ".join(rows))
    rows = (f"{{ pegs = [{n}, {n + 1}], keys = [{n + 2}, {n + 3}] }}" for n in (0, 4, 9))

    assert Person(pegs_then_keys).run() == Findings()
    findings = Person(board.format(", ".join(rows)), pegs_then_keys).run()
    assert findings.changes == {}
    assert "none of the usual patterns" in findings.faults[0]


@pytest.mark.parametrize("settings", [BREADBOARD, CLASSIC], ids=["panel", "holes"])
def test_an_led_in_the_middle_that_has_lost_a_colour_shows_in_the_last_check(settings):
    person = Person(settings)
    panel, blue_of_led_35 = person.rig.panel, 3 * 35 + 2
    receive = panel.receive
    panel.receive = lambda wire: receive(wire[:blue_of_led_35] + b"\0" + wire[blue_of_led_35 + 1 :])

    (fault,) = person.run().faults

    assert "dark or tinted" in fault


def test_a_sense_hat_that_stands_upside_down_gets_its_picture_and_joystick_turned(finished):
    keys = dict(zip(ARROWS, ("KEY_RIGHT", "KEY_LEFT", "KEY_DOWN", "KEY_UP"), strict=True))
    wiring = SENSE_HAT + "rotate = 180"

    found = finished(SENSE_HAT, wiring, keys)

    assert found.buttons.pins == keys | {"ok": "KEY_ENTER"}
    assert found.leds.panel_map == parse_settings(wiring).leds.panel_map


def test_a_pads_keys_are_learned_and_those_that_it_lacks_are_left_out(finished):
    keys = {"ok": "BTN_EAST", "back": "BTN_SOUTH", "hint": None, "copy": None}

    found = finished(WLED, WLED + "snake = true", keys)

    assert found.buttons.pins.keys() == {*ARROWS, "ok", "back", "menu"}
    assert (found.buttons.ok, found.buttons.back) == ("BTN_EAST", "BTN_SOUTH")
    assert found.leds.snake


def test_the_keys_that_stand_for_a_knob_are_learned(finished):
    settings = WLED.replace("[buttons]", '[buttons]\nscheme = "knob"')
    keys = {"anticlockwise": "BTN_WEST", "clockwise": "BTN_NORTH"}

    found = finished(settings, settings, keys | dict.fromkeys(("left", "copy", "hint")))

    assert found.buttons.encoder == ("BTN_WEST", "BTN_NORTH")


@pytest.mark.parametrize(
    ("keys", "fault"),
    [({"up": None}, "No key was heard for up"), ({"up": "KEY_ENTER"}, "ok and up have one key")],
)
def test_a_needed_key_that_is_dead_or_given_twice_changes_nothing(keys, fault):
    person = Person(SENSE_HAT)
    person.keys = keys

    findings = person.run()

    assert findings.changes == {}
    assert [found.startswith(fault) for found in findings.faults] == [True]


def test_the_terminals_own_enter_key_skips_no_question():
    person = Person('buttons = {driver = "evdev", device = "keyboard"}')
    person.run(until="key for ok")

    person.rig.switches.move_key("KEY_ENTER", down=True)
    person.type("\n")
    person.rig.switches.move_key("KEY_ENTER", down=False)

    assert "key for copy" in person.prompts[-1]
    assert person.run() == Findings()


def test_a_matrix_that_stays_dark_is_not_blamed_on_a_level_shifter():
    person = Person(WLED)
    person.run(until="Are the LEDs lit")

    person.type("they are dark")

    (fault,) = person.session.findings.faults
    assert "pegboard doctor" in fault
    assert "shifter" not in fault
