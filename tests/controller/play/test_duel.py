import pytest

from pegboard.play.controls import Control
from tests.support.board import PlayedBoard


@pytest.fixture(autouse=True)
def _match(board):
    board.start("mini", mode="duel")


def points(board):
    return [player.points for player in board.status.match.players]


def public(board):
    publisher = board.board.publisher
    return board.status, publisher.leds(), publisher.vitals()


def test_a_whole_match(board):
    assert (board.status.phase, board.status.match.codemaker) == ("setting", 0)
    board.play_rows(["1123", "4444", "5555", "1123"])
    assert (board.status.phase, points(board), board.status.match.round) == ("won", [3, 0], 1)

    board.next_game()
    assert (board.status.phase, board.status.match.codemaker) == ("setting", 1)
    board.play_rows(["6666", *["1111"] * 6])
    assert (board.status.phase, points(board)) == ("lost", [3, 6])
    assert (board.status.match.over, board.status.match.winner) == (True, 1)

    board.next_game()
    assert (points(board), board.status.match.round) == ([0, 0], 1)


def test_a_match_on_the_track_ends_when_a_pair_of_rounds_passes_71():
    board = PlayedBoard('[game]\nrounds = "track"')
    board.start("master-extreme", mode="duel")
    ends = []

    for _ in range(6):
        board.play_rows(["1234567"])
        board.open_item("give_up")
        board.hold("ok")
        ends.append((points(board), board.status.match.over, board.status.match.winner))
        board.next_game()

    assert ends[-2:] == [([90, 60], False, None), ([90, 90], True, None)]


def test_a_peg_is_covered_half_a_second_after_it_is_placed_and_holding_copy_peeks(board):
    board.quick_tap("colour1")
    red = board.pixel(0, 15)
    board.quick_tap("colour2", then_ms=470)

    cover = board.pixel(0, 15)
    assert board.pixel(1, 15) == cover != red

    board.down("copy")
    board.wait(600)
    assert board.pixel(0, 15) == red

    board.up("copy")
    assert board.pixel(0, 15) == cover


def test_a_stuck_copy_button_does_not_show_the_code_for_ever(board):
    board.tap("colour1")
    cover = board.pixel(0, 15)

    board.down("copy")
    board.wait(30_000)

    assert board.pixel(0, 15) == cover


def test_an_illegal_code_is_refused_and_the_panel_points_at_the_repeats(board):
    board.start("master-easy", mode="duel")

    board.play_rows(["1213"])

    first, second, third = board.line(15, range(3))
    assert board.status.phase == "setting"
    assert first == third == board.pixel(7, 15) != second


def test_keeping_and_hints_are_off_and_the_breaker_starts_afresh(board):
    board.enter("1234")
    board.hold("slot3")
    board.hold("hint")
    board.tap("ok")
    assert (board.status.draft, board.status.slot, board.status.kept) == ("....", 1, ())

    board.tap("hint")
    assert (board.status.draft, board.status.notice) == ("....", "not_in_a_match")


def test_an_empty_hole_is_a_colour_in_super_blanks_code(board):
    board.start("super-blank", mode="duel")

    board.tap("ok")
    assert board.status.phase == "setting"

    board.play_rows(["1.2.3", "1..45"])
    assert (board.status.rows[0].black, board.status.rows[0].white) == (2, 1)


def test_no_press_changes_anything_public_while_the_code_is_hidden(board):
    before = public(board)

    board.tap("colour1", "colour9", "ok", "copy", "menu", "slot2", "slot2", "slot2", "copy", "ok")
    assert public(board) == before

    board.tap("menu")
    board.down("colour3")
    board.wait(700_000)
    assert public(board) == before


def test_the_typing_leaves_no_trace_in_what_is_public_afterwards():
    def after_hiding(*presses):
        board = PlayedBoard()
        board.start("super-blank", mode="duel")
        board.tap(*presses, "ok")
        return public(board)

    assert after_hiding("colour1") == after_hiding("colour2", "colour3", "slot7", "colour4")


def test_a_colour_that_stuck_during_the_hiding_is_named_only_after_the_game(board):
    board.enter("123.")
    board.down("colour4")
    board.quick_tap("ok")

    board.wait(31_000)
    assert (board.status.phase, board.status.health.ok) == ("guessing", True)

    board.play_rows(["1111"] * 6)
    assert "colour4" in board.status.health.problems[0]


def test_the_markers_take_the_colour_of_the_player_whose_turn_it_is(board):
    first = board.pixel(7, 15)

    board.play_rows(["1234"])
    second = board.pixel(7, 15)
    board.play_rows(["1234"])
    board.next_game()

    assert board.pixel(7, 15) == second != first


def test_no_refusal_points_at_a_codes_empty_holes():
    board = PlayedBoard("[game]\nconfirm_incomplete = true")
    board.start("super-blank", mode="duel")

    board.play_rows(["1.2.3"])

    assert board.status.phase == "setting"
    assert len(set(board.line(15, range(5)))) == 1


def test_a_slow_press_always_places_a_codemakers_peg(board):
    for colour in "1234":
        board.press(Control(f"colour{colour}"), 3000, then_ms=100)
    board.tap("ok")

    assert board.secret() == "1234"


def test_a_covered_code_looks_the_same_wherever_its_empty_holes_are():
    def covered(code, *presses):
        board = PlayedBoard()
        board.start("super-blank", mode="duel")
        board.enter(code)
        board.tap(*presses)
        board.wait(600 * (not presses))
        return board.leds

    assert covered("12.45") == covered("12345") == covered("1....")
    assert covered("12.45", "copy") == covered("12345", "copy")


def test_a_hidden_peg_shows_only_on_the_bottom_line():
    def while_peeking(code):
        board = PlayedBoard()
        board.start("mini", mode="duel")
        board.enter(code)
        board.down("copy")
        board.wait(700)
        return board.rig.panel.pixels

    pairs = zip(while_peeking("1234"), while_peeking("5656"), strict=True)

    assert [divmod(i, 16) for i, (a, b) in enumerate(pairs) if a != b] == [
        (15, x) for x in range(4)
    ]


def test_a_colour_that_stuck_during_the_hiding_stays_private_after_a_replug():
    board = PlayedBoard('[leds]\ndriver = "serial"')
    board.start("mini", mode="duel")
    board.enter("123.")
    board.down("colour5")
    board.tap("ok")

    board.rig.pico.unplug()
    board.wait(2000)
    board.rig.pico.plug_in()
    board.wait(35_000)

    assert board.board.state.buttons.is_down(Control.COLOUR5)
    assert (board.status.phase, board.status.health.problems) == ("guessing", ())


@pytest.mark.parametrize(
    ("rows", "edge"),
    [((3, 2), (0, 0)), ((2, 3), (1, 1)), ((2, 2), (0, 1))],
    ids=["first", "second", "draw"],
)
def test_the_panel_announces_the_result_before_ok_can_clear_it(board, rows, edge):
    def hue(pixel):
        return tuple(round(2 * value / max(pixel)) for value in pixel)

    hues = []
    for played in rows:
        hues.append(hue(board.pixel(7, 15)))
        board.play_rows(["1234", *["1111"] * (played - 1), "1234"])
        if not board.status.match.over:
            board.next_game()

    for _ in range(4):
        assert (hue(board.pixel(8, 0)), hue(board.pixel(8, 15))) == (hues[edge[0]], hues[edge[1]])
        board.quick_tap("ok", then_ms=420)
    assert board.status.match.over


def test_leaving_the_last_round_gives_it_up_and_the_match_is_unfinished(stored_board):
    board = stored_board
    board.start("mini", mode="duel")
    board.play_rows(["1234", "1111", "1234"])
    board.next_game()
    board.play_rows(["1234", "1111"])

    board.choose("level", "super")

    (stored,) = board.database.matches(5, unfinished=True)
    assert (stored.match.points, stored.is_finished) == ((2, 6), False)
