"""Few buttons: every scheme can do everything, and one slip costs nothing."""

from collections import Counter
from datetime import date
from pathlib import Path

import pytest

from pegboard.engine import Code, score
from pegboard.play.choices import MenuItem
from pegboard.play.menu import items
from pegboard.puzzles import ladder
from tests.support.board import PlayedBoard
from tests.support.displays import holes
from tests.support.hands import hands_for

FEW = ["cycle", "knob", "colours", "arrows"]
SCHEMES = ["full", *FEW]
DAY = date(2030, 1, 31)


def sit_at(scheme, more="", **options):
    settings = f'[game]\nlevel = "original"\n[buttons]\nscheme = "{scheme}"\n{more}'
    board = PlayedBoard(settings, today=DAY, **options)
    return board, hands_for(board)


def guesses(board):
    return [row.guess for row in board.status.rows]


def mark_truly(board, hands, secret):
    hands.give_keys(*score(Code.parse(secret), Code.parse(board.status.draft)))


# Each of these leaves a board in one phase, with something to lose.
def guessing(board, hands):
    board.start(secret="1234")
    hands.play("1122", "3344")


def hiding(board, hands):
    board.start(mode="duel", secret="1234")
    hands.play("1234")
    hands.next_game()


def solving(board, hands):
    board.start(puzzle=1)


def marking(board, hands):
    board.start(mode="reverse")
    mark_truly(board, hands, "6543")


def revealing(board, hands):
    marking(board, hands)
    hands.use("give_up")


def ended(board, hands):
    board.start(mode="daily")
    hands.play("1111", board.secret())
    board.wait(20_000)


PHASES = [guessing, hiding, solving, marking, revealing, ended]
from_every_phase = pytest.mark.parametrize("reach", PHASES)
in_every_scheme = pytest.mark.parametrize("scheme", SCHEMES)
with_few_buttons = pytest.mark.parametrize("scheme", FEW)


@in_every_scheme
@from_every_phase
def test_the_menu_opens_and_leaves_and_changes_nothing(scheme, reach):
    board, hands = sit_at(scheme)
    reach(board, hands)
    before = hands.state.phase

    hands.toggle_menu()
    was_open = hands.state.menu is not None
    hands.toggle_menu()

    assert (was_open, hands.state.menu, hands.state.phase) == (True, None, before)


@in_every_scheme
@from_every_phase
def test_a_player_a_level_and_a_mode_can_be_chosen_and_the_board_switched_off(scheme, reach):
    board, hands = sit_at(scheme)
    reach(board, hands)

    hands.become("blue")
    hands.choose("level", "mini")
    hands.choose("mode", "solo")
    chosen = board.status
    hands.use("power_off")

    assert (chosen.player, chosen.level.id, chosen.mode) == ("blue", "mini", "solo")
    assert hands.state.powering_off


@in_every_scheme
@from_every_phase
def test_a_games_number_can_be_typed(scheme, reach):
    board, hands = sit_at(scheme)
    reach(board, hands)

    hands.go_to(MenuItem.NUMBER)
    if scheme == "knob":
        for digit in (0, 0, 2, 1):
            hands.tap("ok")
            hands.step((), digit)
    else:
        hands.step(hands.value_keys, 2)
        hands.step(hands.item_keys, 1)
        hands.step(hands.value_keys, 1)
    hands.tap(hands.ok)
    hands.confirm()
    hands.play(board.secret())

    assert board.status.number == 21


@in_every_scheme
@pytest.mark.parametrize(
    ("reach", "phase"), [(guessing, "lost"), (marking, "revealing"), (revealing, "lost")]
)
def test_giving_up(scheme, reach, phase):
    board, hands = sit_at(scheme)
    reach(board, hands)

    hands.use("give_up")

    assert board.status.phase == phase


@in_every_scheme
@pytest.mark.parametrize("reach", [guessing, hiding, revealing])
def test_a_peg_can_be_corrected(scheme, reach):
    board, hands = sit_at(scheme)
    reach(board, hands)

    hands.type("6513")
    hands.type("6543")
    hands.send()

    assert (guesses(board)[-1] if reach is guessing else board.secret()) == "6543"


@in_every_scheme
def test_a_hint_fills_the_row_and_can_be_played(scheme):
    board, hands = sit_at(scheme)
    guessing(board, hands)

    hands.use("hint")
    hinted = board.status.draft
    if scheme == "knob":
        hands.type(hinted)
    hands.send()

    assert (guesses(board)[-1], board.status.hinted_rows) == (hinted, (3,))


@in_every_scheme
def test_a_puzzles_hint_gives_a_peg_and_its_answer_wins(scheme):
    board, hands = sit_at(scheme)
    solving(board, hands)

    hands.use("hint")
    shown = hands.state.phase.shown
    hands.play(str(ladder()[0].answer))

    assert sum(map(bool, shown)) == 1
    assert (board.status.phase, board.status.stars) == ("won", 1)


@with_few_buttons
@pytest.mark.parametrize("reach", [guessing, solving, marking, revealing, ended])
def test_old_rows_can_be_looked_back_at(scheme, reach):
    board, hands = sit_at(scheme)
    reach(board, hands)
    before, rows = hands.state.phase, len(board.status.rows)

    hands.use("look_back")
    seen = [board.status.highlight]
    hands.step(hands.value_keys if scheme == "arrows" else hands.item_keys, -1)
    seen.append(board.status.highlight)
    hands.tap(hands.ok)

    assert seen == [rows, max(rows - 1, 1)]
    assert (board.status.highlight, hands.state.phase) == (None, before)


@with_few_buttons
@pytest.mark.parametrize("reach", [hiding, ended])
def test_covered_pegs_can_be_peeked_at_for_a_moment(scheme, reach):
    board, hands = sit_at(scheme)
    reach(board, hands)

    hands.use("peek")
    peeked = hands.state.is_peeking
    board.wait(4000)

    assert (peeked, hands.state.is_peeking) == (True, False)


@with_few_buttons
@pytest.mark.parametrize(("reach", "rows"), [(marking, 0), (revealing, 1)])
def test_keys_can_be_undone(scheme, reach, rows):
    board, hands = sit_at(scheme)
    reach(board, hands)

    hands.use("undo_keys")

    assert (board.status.phase, len(board.status.rows)) == ("marking", rows)


@with_few_buttons
def test_the_menu_begins_with_the_missing_buttons(scheme):
    board, hands = sit_at(scheme)
    guessing(board, hands)
    in_a_game = items(hands.state)[:3]
    marking(board, hands)

    assert in_a_game == ["hint", "look_back", "level"]
    assert items(hands.state)[:3] == ["look_back", "undo_keys", "level"]


@with_few_buttons
@pytest.mark.parametrize("item", [MenuItem.GIVE_UP, MenuItem.POWER_OFF])
def test_a_costly_choice_starts_on_no_however_often_ok_is_pressed(scheme, item):
    board, hands = sit_at(scheme)
    guessing(board, hands)
    hands.go_to(item)

    hands.tap(hands.ok)
    asked = board.status.question
    hands.tap(*[hands.ok] * 5)

    assert (asked.about, asked.yes) == ("hold_to_confirm", False)
    assert (board.status.phase, hands.state.powering_off) == ("guessing", False)


@pytest.mark.parametrize("scheme", ["cycle", "knob", "arrows"])
def test_a_double_tap_plays_one_row_and_a_slow_press_none(scheme):
    board, hands = sit_at(scheme)
    board.start(secret="1234")
    hands.type("1122")

    board.hold("ok")
    board.hold("ok")
    after_slow_presses = guesses(board)
    board.double("ok")

    assert (after_slow_presses, guesses(board)) == ([], ["1122"])


def test_a_cycle_slot_steps_at_each_press_however_fast():
    board, _ = sit_at("cycle")
    board.start("master-easy")
    seen = []

    for _ in range(8):
        board.quick_tap("slot2")
        seen.append(board.status.draft[1])

    assert "".join(seen) == "123456.1"


def test_the_knob_hurries_through_the_holes_but_not_past_the_last():
    board, hands = sit_at("knob")
    hands.type("1122")
    board.turn(1)

    for _ in range(5):
        board.quick_tap("ok", then_ms=100)
    hurried = guesses(board)
    board.wait(400)
    board.tap("ok")

    assert (hurried, guesses(board)) == ([], ["1122"])


def test_turning_at_the_knobs_last_stop_goes_back():
    board, hands = sit_at("knob")
    hands.type("1122")

    board.turn(-1)
    board.turn(1)

    assert (board.status.slot, board.status.draft) == (4, "1123")


def test_a_full_row_of_colours_waits_a_moment_in_which_any_press_takes_a_peg_back():
    board, hands = sit_at("colours")

    hands.tap("colour1", "colour1", "colour2", "colour3", "colour5")
    board.wait(5000)
    taken_back = (board.status.draft, guesses(board))
    hands.tap("colour2")
    board.wait(1000)

    assert (taken_back, guesses(board)) == (("112.", []), ["1122"])


def test_colours_with_an_ok_wait_for_it_and_cannot_play_blanks():
    board, hands = sit_at("colours", "colours = [4, 17, 27, 22, 5, 6, 13, 19]\nok = 3")

    hands.type("1122")
    board.wait(5000)
    waited = guesses(board)
    hands.tap("ok")

    offered = [level.id for level in hands.state.config.levels]
    assert (waited, guesses(board)) == ([], ["1122"])
    assert ("super" in offered, "super-blank" in offered) == (True, False)


@pytest.mark.parametrize("scheme", ["cycle", "knob", "arrows"])
def test_a_hidden_code_starts_at_random_so_that_presses_tell_nothing(scheme):
    board, hands = sit_at(scheme)
    starts = Counter()

    for _ in range(60):
        board.start(mode="solo")
        board.start(mode="duel")
        starts.update(enumerate(hands.state.phase.draft.pegs))

    assert set(starts) == {(hole, colour) for hole in range(4) for colour in range(1, 7)}


@with_few_buttons
def test_a_named_button_does_what_it_does_on_the_kit(scheme):
    board, hands = sit_at(scheme, "hint = 19\nmenu = 20\npower_off = 21")

    hands.tap("hint")
    hinted = board.status.draft
    hands.tap("menu")
    is_open = board.status.menu
    hands.hold("power_off")

    assert ("." not in hinted, is_open, hands.state.powering_off) == (True, True, True)


def test_a_slow_red_and_then_a_green_take_no_hint():
    board, hands = sit_at("colours")

    hands.hold("colour1")
    hands.tap("colour6", "colour6")
    board.wait(2000)

    assert (board.status.draft, guesses(board)) == ("....", [])


@with_few_buttons
def test_a_scheme_alone_is_enough_beside_a_sense_hat(scheme):
    board, hands = sit_at(scheme, '[leds]\ndriver = "sense-hat"')

    hands.play(board.secret())

    assert board.status.phase == "won"


def test_the_status_names_a_hand_wired_menu_while_a_code_is_hidden_but_no_peg():
    board, hands = sit_at("cycle", holes(10, code=True))
    board.start(mode="duel")
    before = board.status
    hands.type("1234")
    typed = board.status

    hands.go_to(MenuItem.PLAYER)

    assert (typed, board.status.menu_item, board.status.draft) == (before, "player", None)


@in_every_scheme
def test_a_typical_game_takes_the_presses_that_the_manual_says(scheme):
    board, hands = sit_at(scheme)
    board.start(secret="3625")

    hands.play("1122", "3344", "3556", "3265", "3625")

    manual = (Path(__file__).parents[3] / "docs/buttons.md").read_text(encoding="utf-8")
    assert board.status.phase == "won"
    assert f"`{scheme}` {hands.presses}" in manual, hands.presses
