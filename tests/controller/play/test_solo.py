"""Playing rows, the guards against slips, and hints."""

import pytest

from pegboard.daemon.solver_client import solve
from pegboard.solver import suggest
from tests.support.board import PlayedBoard
from tests.support.rules import WORKED_EXAMPLES


@pytest.mark.parametrize(("level", "code", "guess", "black", "white"), WORKED_EXAMPLES)
def test_worked_example(board, level, code, guess, black, white):
    board.start(level, secret=code)

    board.play_rows([guess])

    (row,) = board.status.rows
    keys = board.line(15, range(8, 8 + len(code)))
    unearned = len(code) - black - white
    assert (row.guess, row.black, row.white) == (guess, black, white)
    assert keys == [(77, 0, 0)] * black + [(1, 1, 1)] * unearned + [(77, 77, 77)] * white


def test_last_row_must_be_full(board):
    board.start("breaker-medium", secret="1234")
    board.play_rows(["5555"] * 7)

    board.enter("12.4")
    board.tap("ok")

    assert (board.status.notice, board.status.draft) == ("row_incomplete", "12.4")
    assert len(board.status.rows) == 7


def test_the_cue_points_at_the_empty_holes(board):
    board.start("original")
    board.enter("3.3.")

    board.tap("ok")

    blue, empty, *rest = board.line(15, range(4))
    assert rest == [blue, empty]
    assert empty == board.pixel(7, 15)


@pytest.mark.parametrize(("last", "phase"), [("1234", "won"), ("1243", "lost")])
def test_the_last_row_decides_and_the_code_is_then_shown(board, last, phase):
    board.start("mini", secret="1234")
    board.play_rows(["1234"[::-1]] * 5)
    assert board.status.secret is None
    assert len(set(board.line(0, range(4)))) == 1

    board.play_rows([last])

    assert (board.status.phase, board.status.secret) == (phase, "1234")
    assert board.line(0, range(4)) == board.line(15, range(4))[::-1]


def test_ok_is_ignored_for_400_ms(board):
    board.start("original", secret="6666")
    board.enter("1234")
    for slot in ("slot1", "slot2", "slot3"):
        board.hold(slot)

    board.quick_tap("ok")
    board.quick_tap("colour5", then_ms=319)
    board.quick_tap("ok")
    assert (len(board.status.rows), board.status.notice) == (1, "too_soon")

    board.quick_tap("ok")
    assert len(board.status.rows) == 2


def test_ok_is_ignored_for_a_second_and_a_half_after_the_end(board):
    board.start("mini", secret="1234")
    board.enter("1234")

    board.quick_tap("ok", then_ms=1469)
    board.hold("ok")
    assert board.status.phase == "won"

    board.tap("ok")
    assert (board.status.phase, board.status.rows, board.status.draft) == ("guessing", (), "....")


def test_a_row_of_kept_pegs_needs_a_hold_that_began_on_it(board):
    board.start("master-easy", secret="1234")
    board.enter("1555")
    board.hold("slot1")

    board.hold("ok")
    assert len(board.status.rows) == 1

    board.tap("ok")
    assert (len(board.status.rows), board.status.notice) == (1, "hold_to_play")

    board.hold("ok")
    assert ([row.guess for row in board.status.rows], board.status.notice) == (
        ["1555", "1..."],
        None,
    )


def test_the_empty_row_of_super_blank_needs_a_hold_and_can_win(board):
    board.start("super-blank", secret=".....")

    board.tap("ok")
    assert board.status.notice == "hold_to_play"

    board.hold("ok")
    assert (board.status.phase, board.status.secret) == ("won", ".....")


def test_ok_held_on_a_refused_row_does_not_play_it_once_it_is_filled(board):
    board.start("original")
    board.enter("123.")

    board.down("ok")
    board.tap("colour4")

    assert board.status.rows == ()


def test_confirm_incomplete_asks_for_a_hold_on_rows_with_gaps():
    board = PlayedBoard("[game]\nconfirm_incomplete = true")
    board.start(secret="1234")

    board.play_rows(["5555", "12.."])
    assert (len(board.status.rows), board.status.notice) == (1, "hold_to_play")

    board.hold("ok")
    assert len(board.status.rows) == 2


def test_keeps_and_the_highlight_end_with_the_game(board):
    board.start(secret="1234")
    board.play_rows(["5555"])
    board.enter("1234")
    board.hold("slot1")
    board.tap("copy", "ok")

    board.next_game()

    status = board.status
    assert (status.draft, status.kept, status.slot, status.highlight) == ("....", (), 1, None)


def test_after_ten_idle_minutes_the_panel_sleeps_and_a_press_only_wakes_it(board):
    board.wait(599_999)
    assert any(board.rig.panel.pixels)

    board.wait(1)
    assert not any(board.rig.panel.pixels)
    assert board.board.lights.deadline() is None

    board.hold("copy")
    assert any(board.rig.panel.pixels)
    assert board.status.notice is None


def test_a_hint_fills_the_row_without_playing_it_and_is_recorded(board):
    board.start("original", secret="6543")
    board.play_rows(["1122"])

    board.tap("hint")
    assert board.status.draft == str(
        suggest(board.board.state.level, board.board.state.position.rows)
    )
    assert (len(board.status.rows), board.status.remaining) == (1, 256)

    board.tap("ok")
    assert board.status.hinted_rows == (2,)


def test_a_hint_over_typed_pegs_needs_a_hold(board):
    board.enter("6...")

    board.tap("hint")
    assert (board.status.draft, board.status.notice) == ("6...", "hold_for_hint")

    board.hold("hint")
    assert "." not in board.status.draft


def test_play_goes_on_while_the_solver_thinks_and_late_answers_are_dropped(board):
    board.start("original", secret="6543")
    board.solver.hold()

    board.tap("hint")
    board.play_rows(["1122", "1111"])
    board.tap("hint", "colour3")
    assert board.status.remaining is None

    board.solver.release()
    board.wait(0)
    assert (board.status.draft, board.status.remaining, board.status.hinted_rows) == (
        "3...",
        256,
        (),
    )


def test_a_failing_solver_never_stops_the_game():
    failures = [MemoryError()]

    def failing_at_first(question):
        if failures:
            raise failures[0]
        return solve(question)

    board = PlayedBoard(solve=failing_at_first)
    board.start(secret="1234")

    board.tap("hint")
    assert board.status.notice == "solver_failed"

    board.play_rows(["5555"])
    assert board.status.remaining is None
    assert "solver" in board.status.health.problems[0]

    failures.clear()
    board.play_rows(["1234"])
    assert (board.status.phase, board.status.health.ok, board.status.stars) == ("won", True, 3)


def test_a_hold_of_ok_does_not_play_a_row_that_changed_under_it(board):
    board.start(secret="1234")
    board.enter("1555")
    board.hold("slot1")
    board.tap("ok")

    board.down("copy")
    board.wait(50)
    board.hold("ok")

    assert (len(board.status.rows), board.status.draft) == (1, "1555")


def test_a_refusal_shows_through_the_ending(board):
    board.start(secret="1234")
    board.play_rows(["1234"])

    board.tap("ok")

    red, green, blue = board.pixel(7, 15)
    assert board.pixel(15, 15) == (red, green, blue)
    assert red > 10 * green > blue
