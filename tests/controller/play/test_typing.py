"""The gestures that build a row."""

import pytest

from pegboard.play.controls import Control, Down, FoundDown
from pegboard.play.step import step
from tests.support.board import PlayedBoard


@pytest.fixture(autouse=True)
def _game(board):
    board.start("master-easy", secret="1234")


def typed(board):
    return board.status.draft, board.status.slot


def test_a_colour_moves_on_to_the_next_empty_hole_and_wraps_round(board):
    board.tap("slot3", "colour1")
    assert typed(board) == ("..1.", 4)

    board.tap("colour2")
    assert typed(board) == ("..12", 1)

    board.tap("colour3", "colour4")
    assert typed(board) == ("3412", 2)

    board.tap("colour5")
    assert typed(board) == ("3512", 2)


def test_a_slot_pressed_twice_gives_up_its_peg(board):
    board.enter("1234")

    board.double("slot2")

    assert typed(board) == ("1.34", 2)


@pytest.mark.parametrize(("apart_ms", "draft"), [(350, "1.34"), (351, "1234")])
def test_twice_means_within_350_ms(board, apart_ms, draft):
    board.enter("1234")

    board.quick_tap("slot2", then_ms=apart_ms - 30)
    board.tap("slot2")

    assert board.status.draft == draft


def test_a_press_in_between_makes_two_single_presses(board):
    board.enter("1234")

    for name in ("slot2", "colour6", "slot2"):
        board.quick_tap(name)

    assert board.status.draft == "1634"


def test_a_hold_fires_after_600_ms_while_still_down(board):
    board.enter("12..")

    board.down("slot2")
    board.wait(599)
    assert board.status.kept == ()

    board.wait(1)
    assert board.status.kept == (2,)


def test_a_kept_peg_comes_back_in_the_next_rows(board):
    board.enter("1562")
    board.hold("slot1")

    board.tap("ok")
    assert typed(board) == ("1...", 2)

    board.play_rows([".333"])
    assert (board.status.draft, board.status.kept) == ("1...", (1,))


@pytest.mark.parametrize(
    "undo",
    [lambda b: b.hold("slot1"), lambda b: b.tap("slot1", "colour5"), lambda b: b.double("slot1")],
    ids=["held again", "changed", "taken out"],
)
def test_a_keep_ends(board, undo):
    board.enter("1562")
    board.hold("slot1")

    undo(board)

    assert board.status.kept == ()


def test_holding_a_colour_spotlights_it_and_leaves_the_row_as_it_was(board):
    board.play_rows(["1212"])
    board.enter("3...")
    board.hold("slot1")
    board.tap("slot1")
    red, yellow = board.line(15, [0, 1])

    board.down("colour2")
    board.wait(1000)

    assert (*typed(board), board.status.kept) == ("3...", 1, (1,))
    assert board.pixel(1, 15) == yellow
    assert 0 < sum(board.pixel(0, 15)) < sum(red) / 5

    board.up("colour2")
    assert board.pixel(0, 15) == red


def test_a_held_colour_takes_back_only_its_own_peg(board):
    board.down("colour1")
    board.quick_tap("colour2")

    board.wait(1000)

    assert board.status.draft == ".2.."


def test_copy_highlights_each_older_row_and_then_none(board):
    board.play_rows(["1111", "2222"])
    seen = []

    for _ in range(4):
        board.tap("copy")
        seen.append(board.status.highlight)

    assert seen == [2, 1, None, 2]


def test_a_slot_copies_the_highlighted_peg_into_the_selected_hole(board):
    board.play_rows(["3456", "1111"])

    board.tap("slot2", "copy", "copy", "slot4")

    assert (*typed(board), board.status.highlight) == (".6..", 3, None)


def test_a_press_that_copied_starts_no_hold_and_no_double_press(board):
    board.play_rows(["3456"])

    board.tap("copy")
    board.hold("slot1")
    board.tap("copy")
    board.double("slot2")

    assert (*typed(board), board.status.kept) == ("34..", 2, ())


@pytest.mark.parametrize(("taps", "row"), [(0, "11.1"), (2, "3456")])
def test_holding_copy_copies_a_whole_row(board, taps, row):
    board.play_rows(["3456", "11.1"])
    board.enter("2222")
    board.tap(*["copy"] * taps)

    board.hold("copy")

    assert (board.status.draft, board.status.highlight) == (row, None)


@pytest.mark.parametrize(("clicks", "draft"), [(1, "1..."), (3, "3..."), (7, "1..."), (-1, "6...")])
def test_the_encoder_steps_the_selected_hole_through_the_levels_colours(board, clicks, draft):
    board.turn(clicks)

    assert typed(board) == (draft, 1)


def test_the_encoder_passes_the_empty_hole_where_that_is_a_colour():
    board = PlayedBoard("[buttons]\nencoder = [19, 26]")
    board.start("super-blank")

    board.turn(8)
    assert board.status.draft == "8...."

    board.turn(1)
    assert board.status.draft == "....."


@pytest.mark.parametrize(
    ("gesture", "control", "notice"),
    [
        ("tap", "ok", "row_empty"),
        ("tap", "colour7", "no_such_colour"),
        ("hold", "colour7", "no_such_colour"),
        ("tap", "slot5", "no_such_slot"),
        ("tap", "copy", "nothing_to_copy"),
        ("hold", "copy", "nothing_to_copy"),
        ("hold", "slot1", "nothing_to_keep"),
    ],
)
def test_a_press_that_does_nothing_gets_a_cue_and_a_notice(board, gesture, control, notice):
    marker = board.pixel(7, 15)

    getattr(board, gesture)(control)
    assert (board.status.notice, board.status.draft) == (notice, "....")
    assert board.pixel(7, 15) != marker

    board.tap("colour1")
    assert board.status.notice is None
    assert board.pixel(7, 15) == marker


def test_five_buttons_at_once_each_count_once(board):
    board.start("master-extreme")
    chord = [f"colour{number}" for number in range(1, 6)]

    for name in chord:
        board.down(name)
    board.wait(40)
    for name in chord:
        board.up(name)
    board.wait(700)

    assert board.status.draft == "12345.."


def test_a_stuck_button_blocks_no_other_and_is_named(board):
    board.down("colour6")
    board.wait(30_000)

    board.play_rows(["1234"])
    assert board.status.phase == "won"
    assert "colour6" in board.status.health.problems[0]

    board.up("colour6")
    assert board.status.health.ok


def test_the_panel_shows_a_stuck_button_until_it_comes_up(board):
    def corner_over_a_pulse():
        return {board.wait(200) or tuple(map(any, board.line(0, (14, 15)))) for _ in range(6)}

    board.down("slot2")
    board.wait(30_000)
    assert corner_over_a_pulse() == {(True, False), (False, True)}

    board.up("slot2")
    assert corner_over_a_pulse() == {(False, False)}


def test_an_error_in_one_press_costs_no_other_in_its_batch(board, monkeypatch):
    def step_unless_red(state, event, now_ms):
        if event == Down(Control.COLOUR1):
            raise RuntimeError("a bug")
        return step(state, event, now_ms)

    monkeypatch.setattr("pegboard.daemon.board.step", step_unless_red)
    board.down("slot2")
    board.wait(50)
    for control, down in (Control.COLOUR1, True), (Control.SLOT2, False), (Control.COLOUR3, True):
        board.rig.switches.move(control, down=down)

    with pytest.raises(RuntimeError):
        board.wait(0)
    board.wait(0)

    assert [pressed.control for pressed in board.board.state.buttons.down] == ["colour3"]
    assert board.status.draft == ".3.."


@pytest.mark.parametrize("driver", ["ws281x", "serial"])
@pytest.mark.parametrize("apart_ms", [15, 20, 22])
def test_no_30_ms_tap_is_lost_or_doubled_however_it_bounces(driver, apart_ms):
    board = PlayedBoard(f'[leds]\ndriver = "{driver}"')
    board.wait(100)

    for _ in range(400):
        board.quick_tap("slot1", then_ms=apart_ms)

    assert board.board.publisher.vitals().counters["presses"] == 400


@pytest.mark.parametrize("row", ["....", "1236"])
def test_a_palm_resting_on_the_colours_leaves_the_row_as_it_was(board, row):
    board.enter(row)
    before = board.board.state.phase.draft

    for name in ("colour5", "colour6", "colour1"):
        board.down(name)
        board.wait(10)
    board.wait(1000)

    assert board.board.state.phase.draft == before


@pytest.mark.parametrize("down_ms", [650, 900])
def test_a_slow_press_of_a_colour_places_its_peg(board, down_ms):
    for colour in "1234":
        board.press(Control(f"colour{colour}"), down_ms, then_ms=100)

    assert board.status.draft == "1234"


def test_a_longer_hold_time_lengthens_every_hold_and_a_scripts_too():
    board = PlayedBoard("[game]\nhold_ms = 2000")

    board.press(Control.COLOUR1, 2300, then_ms=100)
    board.press(Control.SLOT1, 1900, then_ms=400)
    assert (board.status.draft, board.status.kept) == ("1...", ())

    board.hold("slot1")
    board.hold("colour2")
    assert (board.status.draft, board.status.kept) == ("1...", (1,))


def test_keeping_a_peg_does_not_move_the_selection(board):
    board.tap("colour3", "colour4")

    board.hold("slot1")
    board.tap("colour5")

    assert (board.status.draft, board.status.kept) == ("345.", (1,))


def test_a_slot_held_while_its_colour_is_chosen_keeps_nothing(board):
    board.down("slot3")
    board.tap("colour5")
    board.up("slot3")

    assert (board.status.draft, board.status.kept) == ("..5.", ())


@pytest.mark.parametrize(
    "move", [lambda b: b.tap("colour3"), lambda b: b.turn(1), lambda b: b.tap("hint")]
)
def test_typing_or_a_hint_ends_the_highlight(board, move):
    board.play_rows(["1555"])
    board.tap("copy")

    move(board)

    assert board.status.highlight is None


def test_a_slot_selects_again_once_typing_has_ended_the_highlight(board):
    board.play_rows(["1555"])

    board.tap("copy", "colour3", "colour3", "colour4", "colour4", "slot2", "colour5")

    assert board.status.draft == "3544"


@pytest.mark.parametrize("row", ["1111", "secret"])
def test_a_double_tap_of_ok_plays_the_row_with_no_notice(board, row):
    board.enter(board.secret() if row == "secret" else row)

    board.double("ok")

    assert (len(board.status.rows), board.status.notice) == (1, None)


def stall(board, milliseconds):
    """Time passes, and the board's thread does not run."""
    board.clock.now_ms += milliseconds


@pytest.mark.parametrize(("down_ms", "is_given_up"), [(167, False), (700, True)])
def test_a_press_across_a_stall_is_as_long_as_it_really_was(board, down_ms, is_given_up):
    board.play_rows(["1111"])
    board.open_item("give_up")
    board.down("ok")

    stall(board, down_ms)
    board.rig.switches.move(Control.OK, down=False)
    stall(board, 800)
    board.wait(100)

    assert (board.status.phase == "lost") == is_given_up


def test_a_link_lost_during_a_stall_fires_no_hold(board):
    board.open_item("power_off")
    board.down("ok")

    stall(board, 800)
    board.board.handle(FoundDown())

    assert not board.board.state.powering_off
