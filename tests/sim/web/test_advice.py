"""The advice under the board, and the gestures beside it, on every scheme."""

from itertools import product

import pytest

from pegboard.config import parse_settings
from pegboard.play import schemes
from pegboard.play.bindings import Context, How
from pegboard.play.choices import MenuItem
from pegboard.view.gestures import gestures_in
from pegboard.words import ENGLISH
from pegboard_sim.advice import advice_for
from tests.support.keypads import SCHEMES


def advice(bench):
    bench.seen()
    return in_words(bench.remote.views.full.value.advice)


def in_words(said):
    tips = (
        f"{ENGLISH.translate(tip.gesture)}: {ENGLISH.translate(tip.effect)}" for tip in said.tips
    )
    return " | ".join([*map(ENGLISH.translate, said.sentences), *tips])


@pytest.mark.parametrize(
    ("scheme", "for_a_row", "for_keys", "for_the_menu"),
    [
        (
            "full",
            "Fill the row with colours",
            "Slot 1 or Slot 2: black or white | Copy: clear | OK: done",
            "Slot 1 or Slot 2: item | Hint or Copy: value | OK: apply | Menu: leave",
        ),
        (
            "cycle",
            "Press each hole's button",
            "A slot: black, white or none | OK: done",
            "Slot 1 or Slot 2: item | Slot 3 or Slot 4: value | OK: apply | OK, held: leave",
        ),
        (
            "knob",
            "Turn the knob for a colour",
            "Turn the knob: black, white or none | OK: next hole",
            "Turn the knob: item | OK: open | OK, held: leave",
        ),
        (
            "colours",
            "A full row plays itself",
            "Red or Yellow or Blue: black, white or none | Yellow to Green, held: take back",
            "Red or Yellow: item | Blue or Orange: value | Green: apply | Red, held: leave",
        ),
        (
            "arrows",
            "Up and Down choose a colour",
            "Down or Up: black, white or none | Left or Right: a hole | OK: done",
            "Left or Right: item | Down or Up: value | OK: apply | OK, held: leave",
        ),
    ],
)
def test_it_names_the_builds_own_buttons(open_bench, scheme, for_a_row, for_keys, for_the_menu):
    bench = open_bench(SCHEMES[scheme])
    assert for_a_row in advice(bench)

    bench.start("original", mode="reverse")
    assert advice(bench).endswith(f"its keys. | {for_keys}")

    bench.remote.toggle_menu().result(60)
    assert advice(bench) == for_the_menu


@pytest.mark.parametrize("scheme", SCHEMES)
def test_every_mode_and_menu_item_has_words_and_a_way_on(open_bench, scheme):
    bench = open_bench(SCHEMES[scheme])

    def says_something():
        state = bench.board.state
        return bool(in_words(advice_for(state, schemes.contexts_of(state, bench.clock()))))

    for mode in bench.settings.play_config.modes:
        bench.start("original", mode=mode)
        assert says_something(), mode
    bench.play("1122")
    bench.remote.toggle_menu().result(60)
    for item in MenuItem:
        bench.remote.go_to_item(item).result(60)
        assert says_something(), item


@pytest.mark.parametrize("scheme", SCHEMES)
def test_each_gesture_in_the_help_is_one_that_the_game_hears_just_then(scheme):
    keypad = parse_settings(SCHEMES[scheme]).buttons.keypad
    special = (Context.LOOKING_BACK, Context.AT_END, Context.FULL_ROW, Context.PLAYERS)

    for first, second in product(special, (Context.TYPING, Context.MARKING, Context.MENU)):
        contexts = (first, second, Context.ALWAYS)
        for gesture in gestures_in(keypad, contexts):
            for control in gesture.controls or [None]:
                meaning = schemes._meaning(keypad, contexts, control)
                heard = {How.TWICE: meaning.twice, How.HOLD: meaning.hold}
                assert heard.get(gesture.how, meaning.press).verb is gesture.action


def test_the_spare_knob_that_scripts_turn_is_in_no_help(bench):
    bench.type("menu")

    assert "knob" not in advice(bench)
    assert "turn" not in {gesture["how"] for gesture in bench.seen()["gestures"]}
    assert "gesture.turn" not in bench.web.http.get("/api/controls").text


def test_a_hint_is_called_one(bench):
    bench.type("hint")

    assert advice(bench) == "This row is a hint, so the game now counts as aided. | OK: done"


@pytest.mark.parametrize(
    ("scheme", "how"), [("full", "press a later hole's slot"), ("knob", "after the last colour")]
)
@pytest.mark.parametrize("mode", ["solo", "duel"])
def test_a_level_with_blanks_says_how_to_leave_a_hole_empty(open_bench, scheme, how, mode):
    bench = open_bench(SCHEMES[scheme])
    bench.start("super-blank", mode=mode)

    assert how in advice(bench)
    assert "Fill the row" not in advice(bench)


def test_the_rows_ran_out(bench):
    bench.start("mini", secret="1234")
    bench.play(*["1111"] * bench.status.level.rows)

    assert ENGLISH.translate(bench.status.headline) == "The rows ran out"
