from itertools import product
from random import Random

import pytest

from tests.support.board import PlayedBoard
from tests.support.reading import shows
from tests.support.rules import keys_by_hand

SLIPS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]


@pytest.fixture(autouse=True)
def _game(board):
    board.start("original", mode="reverse")


def marks(board):
    return board.status.marks.black, board.status.marks.white


def mark_truly(board, code):
    board.give_keys(*keys_by_hand(code, board.status.draft))


@pytest.mark.parametrize(
    ("level", "code"), [("mini", "6656"), ("super-blank", "..8.1"), ("master-extreme", "0019990")]
)
def test_the_board_breaks_the_code(board, level, code):
    board.start(level, mode="reverse")

    while board.status.phase == "marking":
        assert board.status.notice is None
        mark_truly(board, code)

    assert (board.status.phase, board.status.secret) == ("won", code)


def test_slots_add_keys_and_copy_clears_them(board):
    board.double("slot1")
    board.tap("slot2", "slot2", "slot2")
    assert (marks(board), board.status.notice) == ((2, 2), "too_many_keys")

    board.tap("copy")
    assert marks(board) == (0, 0)


def test_no_keys_at_all_needs_a_hold(board):
    board.tap("ok")
    assert (board.status.rows, board.status.notice) == ((), "hold_to_play")

    board.hold("ok")
    assert len(board.status.rows) == 1


def test_keys_that_fit_no_code_are_refused_and_stay_to_be_fixed(board):
    board.give_keys(3, 1)

    assert (board.status.notice, board.status.rows, marks(board)) == ("contradiction", (), (3, 1))


def test_holding_copy_reopens_the_row_before(board):
    guess = board.status.draft
    board.give_keys(1, 2)

    board.hold("copy")

    assert (board.status.rows, board.status.draft, marks(board)) == ((), guess, (1, 2))
    assert board.status.remaining == 1296


def test_giving_up_points_out_the_row_that_was_marked_wrongly(board):
    mark_truly(board, "6543")
    truth = keys_by_hand("6543", board.status.draft)
    board.give_keys(*((1, 0) if truth != (1, 0) else (0, 1)))

    board.tap("hint")
    assert (board.status.phase, board.status.notice) == ("marking", "hold_to_give_up")
    board.hold("hint")
    assert board.status.phase == "revealing"
    board.play_rows(["6543"])
    board.wait(3000)

    assert (board.status.phase, board.status.secret, board.status.wrong_rows) == (
        "lost",
        "6543",
        (2,),
    )
    assert board.pixel(7, 14) == board.pixel(15, 14) != board.pixel(7, 15)


def test_a_board_that_runs_out_of_rows_asks_for_the_code():
    board = PlayedBoard("[levels.short]\nrows = 1")
    board.start("short", mode="reverse")

    board.give_keys(1, 0)

    assert board.status.phase == "revealing"


def test_keys_wait_for_the_boards_guess(board):
    board.solver.hold()
    board.start("mini", mode="reverse")

    board.tap("slot1")

    assert (board.status.draft, board.status.notice, marks(board)) == (None, "thinking", (0, 0))


def test_with_a_failing_solver_the_game_still_reaches_its_end():
    board = PlayedBoard(solve=lambda question: 1 / 0)
    board.start("mini", mode="reverse")

    for _ in range(6):
        mark_truly(board, "6543")

    assert board.status.phase == "revealing"


def slip_until_refused(board):
    """The player thinks of 3625, and gives the fourth row a white key too few."""
    for _ in range(3):
        mark_truly(board, "3625")
    black, white = keys_by_hand("3625", board.status.draft)
    board.give_keys(black, white - 1)
    assert (len(board.status.rows), board.status.notice) == (3, "contradiction")


def give_up_in_the_menu(board):
    board.open_item("give_up")
    board.hold("ok")


@pytest.mark.parametrize("give_up", [lambda board: board.hold("hint"), give_up_in_the_menu])
def test_a_slip_in_keys_that_were_refused_is_named(stored_board, give_up):
    board = stored_board
    board.start("original", mode="reverse")
    slip_until_refused(board)
    assert shows(board, 5, "? hold hint")
    board.tap("copy")
    board.restart()

    give_up(board)
    board.play_rows(["3625"])

    assert (board.status.phase, board.status.wrong_rows) == ("lost", (4,))


def test_copy_goes_back_from_telling_the_code_to_the_refused_keys(board):
    slip_until_refused(board)
    before = board.status

    board.hold("hint")
    board.tap("colour1", "copy")

    after = board.status
    assert (after.phase, after.rows, after.draft, after.marks) == (
        "marking",
        before.rows,
        before.draft,
        before.marks,
    )


def test_copy_goes_back_after_the_last_row_too():
    board = PlayedBoard("[levels.once]\nrows = 1")
    board.start("once", mode="reverse")
    board.give_keys(1, 0)
    assert board.status.phase == "revealing"

    board.tap("copy")

    assert (board.status.phase, board.status.rows, marks(board)) == ("marking", (), (1, 0))


@pytest.mark.parametrize("level", ["original", "breaker-easy", "junior-medium"])
def test_every_slip_of_one_key_is_named_once_the_code_is_told(board, level):
    rules, random, tried = board.settings.find_level(level), Random(level), 0
    for code in (str(rules.draw_code(random)) for _ in range(2)):
        for slip_row, (more_black, more_white) in product(range(5), SLIPS):
            board.start(level, mode="reverse")
            while len(board.status.rows) < slip_row and board.status.phase == "marking":
                mark_truly(board, code)
            if board.status.phase != "marking":
                continue
            black, white = keys_by_hand(code, board.status.draft)
            black, white = black + more_black, white + more_white
            if min(black, white) < 0 or black + white > rules.pegs or black == rules.pegs:
                continue
            board.give_keys(black, white)
            while board.status.phase == "marking" and board.status.notice is None:
                mark_truly(board, code)
            if board.status.phase == "marking":
                board.hold("hint")
            if board.status.phase == "revealing":
                board.play_rows([code])
            assert board.status.wrong_rows == (slip_row + 1,)
            tried += 1
    assert tried >= 15
