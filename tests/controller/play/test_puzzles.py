import pytest

from pegboard.puzzles import ladder
from tests.support.board import PlayedBoard

DARK = (0, 0, 0)


def answer(number):
    return str(ladder()[number - 1].answer)


def solve(board):
    board.play_rows([answer(board.status.puzzle)])


def test_the_lesson_is_played_from_the_buttons_and_remembered(any_build):
    board = any_build
    board.choose("mode", "puzzle")

    for number in range(1, 5):
        status = board.status
        assert (status.puzzle, status.level.id, status.secret) == (number, "puzzle", None)
        assert status.given_rows == len(status.rows) == len(ladder()[number - 1].rows)
        solve(board)
        board.pull_plug()
        assert (board.status.phase, board.status.stars) == ("won", 3)
        board.tap("ok")

    assert board.board.state.standings.of(None).puzzle_stars == {1: 3, 2: 3, 3: 3, 4: 3}


def test_a_wrong_answer_blinks_a_row_that_it_does_not_fit_and_never_loses(board):
    board.start(puzzle=1)
    assert [(row.guess, row.black) for row in board.status.rows] == [("11", 1), ("12", 1)]
    board.enter("12")

    for _ in range(30):
        board.tap("ok")
    assert (board.status.phase, len(board.status.rows)) == ("guessing", 2)
    assert (board.status.notice, board.status.marked_rows) == ("wrong_answer", (2,))

    board.quick_tap("ok", then_ms=400)
    assert board.pixel(0, 14) == DARK != board.pixel(0, 15)

    solve(board)
    assert board.status.stars == 2


@pytest.mark.parametrize(("number", "is_taught"), [(1, True), (5, False)])
def test_a_miss_in_the_first_lessons_shows_which_peg_earned_the_key(board, number, is_taught):
    board.start(puzzle=number)
    before = board.line(15, range(2))

    board.play_rows(["23"])
    board.wait(2000)

    assert (board.line(15, range(2)) != before) == is_taught


def test_a_miss_and_a_hint_survive_a_kill(stored_board):
    board = stored_board
    board.start(puzzle=1)
    board.play_rows(["12"])
    board.pull_plug()
    solve(board)
    assert board.status.stars == 2

    board.next_game()
    board.tap("hint")
    board.pull_plug()
    solve(board)
    assert board.status.stars == 1


def test_a_slip_that_is_no_answer_costs_no_star(board):
    board.start(puzzle=1)

    board.play_rows(["1.", "11"])
    assert board.status.notice == "too_many_repeats"
    solve(board)

    assert board.status.stars == 3


@pytest.mark.parametrize("number", [9, 150, len(ladder())])
def test_each_hint_gives_one_more_hole_and_the_rows_that_settle_it(board, number):
    board.start(puzzle=number)
    code = answer(number)

    for holes in range(1, len(code) + 1):
        board.tap("hint")
        draft = board.status.draft
        assert sum(typed == peg for typed, peg in zip(draft, code, strict=True)) == holes
        assert draft.count(".") == len(code) - holes
        assert holes > 1 or all(any(board.pixel(15, 16 - row)) for row in board.status.marked_rows)
        assert holes > 1 or board.status.marked_rows

    board.tap("hint", "ok")
    assert (board.status.phase, board.status.stars) == ("won", 1)


def test_the_best_stars_stand(board):
    for presses in ([], ["hint"]):
        board.start(puzzle=2)
        board.tap(*presses)
        solve(board)

    assert board.status.stars == 1
    assert board.board.state.standings.of(None).puzzle_stars == {2: 3}


def test_each_player_has_a_place_and_may_skip_and_return(stored_board):
    board = stored_board
    board.start(mode="puzzle")
    board.open_item("give_up")
    board.hold("ok")
    assert board.status.puzzle == 2

    board.choose("player", "red")
    assert board.status.puzzle == 1
    board.choose("puzzle", 7)
    board.choose("mode", "solo")
    board.pull_plug()

    board.choose("mode", "puzzle")
    assert board.status.puzzle == 7
    board.choose("player", None)
    assert board.status.puzzle == 2


def test_choosing_a_level_leaves_the_puzzles(board):
    board.start(mode="puzzle")

    board.tap("menu", "copy", "ok")

    assert (board.status.mode, board.status.level.id) == ("solo", "master-medium")


def test_the_top_of_the_ladder_leads_back_to_its_foot(board):
    board.start(puzzle=len(ladder()))
    solve(board)

    board.next_game()

    assert board.status.puzzle == 1


@pytest.mark.parametrize(("number", "lines"), [(3, [2]), (4, [2, 3])])
def test_the_panel_shows_the_colours_and_whether_they_may_repeat(board, number, lines):
    board.start(puzzle=number)

    lit = {(x, y) for x in range(16) for y in range(1, 5) if any(board.pixel(x, y))}

    assert lit == {(x, y) for x in (0, 2, 4) for y in lines}


def test_a_build_skips_what_it_cannot_show_whole_or_type():
    board = PlayedBoard(
        '[game]\nlevel = "junior-easy"\n[leds]\nwidth = 8\nheight = 6\nlayout = "grid"'
    )
    board.start(mode="puzzle")
    seen = []

    while not seen or board.status.puzzle > seen[-1]:
        level = board.status.level
        assert level.pegs <= 3
        assert 1 + min(level.max_repeats, 2) + level.rows <= 6
        seen.append(board.status.puzzle)
        solve(board)
        board.next_game()

    assert 7 in seen
    assert 8 not in seen


@pytest.mark.parametrize(("presses", "stars"), [(["hint"], 1), (["colour1", "colour2", "ok"], 2)])
def test_leaving_a_puzzle_undoes_no_hint_or_miss(stored_board, presses, stars):
    board = stored_board
    board.start(puzzle=1)
    board.tap(*presses)

    board.choose("player", "red")
    solve(board)
    assert board.status.stars == 3
    board.pull_plug()
    board.choose("player", None)
    solve(board)

    assert (board.status.puzzle, board.status.stars) == (1, stars)


def test_taking_turns_moves_each_player_on(board):
    board.start(mode="puzzle")
    met = []

    for colour in "1212":
        board.tap("menu", "slot1", f"colour{colour}")
        met.append(board.status.puzzle)
        solve(board)

    assert met == [1, 1, 2, 2]
