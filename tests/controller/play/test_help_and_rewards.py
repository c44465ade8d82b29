"""Per-hole keys, stars, records, the coach, and the settings for a parent or a teacher."""

from itertools import product
from random import Random

import pytest

from pegboard.config import parse_settings
from pegboard.engine import Code, EmptyHoles, Game, KeyRule, Level
from pegboard.errors import InputError
from pegboard.play.coach import contradicted_rows
from tests.support.board import PlayedBoard

FAINT, RED, WHITE = (1, 1, 1), (77, 0, 0), (77, 77, 77)
GOLD = (77, 49, 0)


def lit_stars(board):
    return [board.pixel(x, y) for x, y in [(3, 11), (7, 3), (11, 11)]].count(GOLD)


def test_each_key_stands_in_its_pegs_place_and_the_peg_shows_it_too(any_build):
    board = any_build
    board.choose("level", "junior-medium")
    board.start(secret="1234")
    board.play_rows(["2211"])
    board.pull_plug()

    assert board.status.rows[0].holes == ".bw."
    assert board.line(15, range(8, 12)) == [FAINT, RED, WHITE, FAINT]
    none, black, white, _ = board.line(15, range(4))
    assert sum(none) < sum(black) / 5
    board.wait(1000)
    assert board.line(15, range(3)) == [none, black, WHITE] != [none, black, white]


def test_a_grouped_row_has_no_holes(board):
    board.play_rows(["1111"])

    assert not hasattr(board.status.rows[0], "holes")


@pytest.mark.parametrize(("rows", "stars"), [(1, 3), (6, 3), (7, 2), (8, 2), (9, 1)])
def test_a_win_earns_stars_by_the_solvers_mean(board, rows, stars):
    board.start("original")

    board.win(misses=rows - 1)
    board.wait(3000)

    assert board.status.stars == lit_stars(board) == stars


def test_a_hinted_win_earns_one_star_and_a_loss_none(board):
    board.tap("hint", "ok")
    board.win()
    assert board.status.stars == 1

    board.start("mini", secret="6666")
    board.play_rows(["1111"] * 6)
    assert board.status.stars is None


def test_a_level_with_no_book_has_stars_too():
    board = PlayedBoard("[levels.own]\npegs = 3\ncolours = 3")
    board.start("own")

    board.win()

    assert board.status.stars == 3


def test_a_personal_best_and_a_longer_streak_each_get_a_moment(stored_board):
    board, records = stored_board, []
    for misses in (3, 1, 2):
        board.win(misses)
        records.append(board.status.records)
        board.wait(4400)
        assert any(board.pixel(7, 3)) == bool(board.status.records)
        board.pull_plug()
        board.tap("ok")

    assert records == [(), ("fewest_rows", "longest_streak"), ("longest_streak",)]


def test_no_reward_delays_ok(board):
    board.solver.hold()
    board.win()

    board.wait(900)
    board.tap("ok")

    assert (board.status.phase, board.status.stars) == ("guessing", None)


def test_the_coach_marks_each_row_that_the_typing_contradicts(any_build):
    board = any_build
    board.start("original", secret="1234")
    board.play_rows(["5566", "1155"])
    board.enter("6...")
    assert (board.status.coach, board.status.marked_rows) == (False, ())

    board.choose("coach", "on")
    board.pull_plug()
    assert board.status.marked_rows == (1,)
    assert board.pixel(7, 15) == board.pixel(15, 15) != board.pixel(15, 14)

    board.enter("11..")
    assert board.status.marked_rows == (2,)

    board.choose("coach", "off")
    board.win()
    assert (board.status.stars, board.board.state.standings.of(None).streak) == (1, 0)


def test_a_match_has_no_coach(board):
    board.choose("coach", "on")
    board.start("mini", mode="duel", secret="1234")

    board.play_rows(["5555"])
    board.enter("5...")

    assert (board.status.coach, board.status.marked_rows) == (False, ())


@pytest.mark.parametrize(("holes", "keys"), list(product(EmptyHoles, KeyRule)))
def test_the_coach_agrees_with_trying_every_filling(holes, keys):
    level, random = Level("any", 4, 4, 9, 4, holes, keys), Random(1)
    for _ in range(300):
        guess = [random.randint(holes is EmptyHoles.REFUSED, 4) for _ in range(3)] + [1]
        rows = Game.start(level, level.draw_code(random)).play(Code(guess)).rows
        draft = Code([2, *random.choices([0, 0, 1, 2, 3, 4], k=3)])
        fillings = product(*([peg] if peg else level.symbols for peg in draft))
        fits = any(rows[0].admits(Code(filling)) for filling in fillings)

        marked = bool(contradicted_rows(level, rows, draft))

        # With per-hole keys it may miss a subtle case, but it is never wrong.
        assert not (marked and fits)
        assert marked or fits or keys is KeyRule.PER_HOLE


LISTS = '[game]\nlevels = ["junior-medium", "mini"]\nmodes = ["solo", "puzzle"]\nhints = false'


def test_the_lists_shorten_and_order_the_menu():
    board, levels = PlayedBoard(LISTS), []

    for _ in range(3):
        levels.append(board.status.level.id)
        board.tap("menu", "copy", "ok")
    board.tap("menu", "slot2", "copy", "ok")

    assert (levels, board.status.mode) == (["junior-medium", "mini", "junior-medium"], "puzzle")


@pytest.mark.parametrize("mode", ["solo", "puzzle"])
def test_hints_and_the_coach_can_be_turned_off(stored_board, mode):
    board = stored_board
    board.choose("coach", "on")
    board.start(mode=mode)

    board.restart(LISTS)
    board.tap("hint")

    assert (board.status.notice, board.status.coach) == ("hints_off", False)


def test_they_outrank_the_menu_from_the_next_game_and_leave_a_resumed_one_alone(stored_board):
    board = stored_board
    board.start("super", mode="daily")
    board.play_rows(["11111"])

    board.restart(LISTS)
    board.tap("hint")
    assert (board.status.level.id, board.status.mode, board.status.notice) == (
        "super",
        "daily",
        None,
    )

    board.win()
    board.next_game()
    assert (board.status.level.id, board.status.mode) == ("junior-medium", "solo")


def test_they_touch_neither_a_flag_nor_giving_up_in_reverse():
    board = PlayedBoard(LISTS)

    board.start("super", mode="reverse")
    board.hold("hint")

    assert (board.status.level.id, board.status.phase) == ("super", "revealing")


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("[game]\nlevels = []", "game.levels"),
        ('[game]\nlevels = ["mimi"]', "Did you mean mini"),
        ('[game]\nlevels = ["super"]\n[buttons]\nslots = [4, 17, 27, 22]', "game.levels"),
        ("[game]\nmodes = []", "game.modes"),
        ('[game]\nmodes = ["dayly"]', "daily"),
        ("[game]\nhold_ms = 100", "hold_ms"),
        ('[players]\nrde = "x"', "red"),
    ],
)
def test_a_list_with_nothing_playable_is_refused(settings, said):
    with pytest.raises(InputError, match=said):
        parse_settings(settings)


@pytest.mark.parametrize("presses", [["menu", "ok"], ["menu", "slot2", "ok"]])
@pytest.mark.parametrize("mode", ["puzzle", "daily"])
def test_no_press_in_the_menu_escapes_the_list_of_modes(mode, presses):
    board = PlayedBoard(f'[game]\nmodes = ["{mode}"]')
    if mode == "daily":
        board.win()
        board.next_game()

    board.tap(*presses)

    assert board.board.state.choices.mode == mode


def test_nor_the_list_of_levels(stored_board):
    board = stored_board
    board.play_rows(["1111"])
    board.restart(LISTS)

    board.tap("menu")
    board.hold("ok")

    assert board.status.level.id == "junior-medium"


def test_pulling_the_plug_does_not_undo_a_hint(stored_board):
    board = stored_board
    board.quick_tap("hint")

    board.pull_plug()
    board.win()

    assert board.status.stars == 1


def test_a_coach_that_was_on_only_before_the_first_row_gave_no_help(board):
    board.choose("coach", "on")
    board.tap("colour1")
    board.choose("coach", "off")

    board.win(misses=1)

    assert board.status.stars == 3


@pytest.mark.parametrize(("width", "height"), [(32, 8), (8, 32)])
def test_a_long_panel_shows_all_three_stars_at_once(width, height):
    board = PlayedBoard(
        f'[game]\nlevel = "junior-easy"\n[leds]\nwidth = {width}\nheight = {height}'
    )

    board.win()
    board.wait(3000)

    assert board.rig.panel.pixels.count(int.from_bytes(GOLD)) == 3 * 23


def test_a_press_while_a_first_row_wins_does_not_make_it_aided(board):
    board.choose("coach", "on")
    board.enter(board.secret())
    board.disk.hold()

    board.quick_tap("ok")
    board.tap("colour1")
    board.disk.release()
    board.wait(0)

    assert board.status.stars == 3
