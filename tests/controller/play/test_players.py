import pytest

from tests.support.board import PlayedBoard

RED, BLUE = (65, 0, 0), (0, 4, 58)


def hue(pixel):
    return tuple(round(value / max(pixel)) for value in pixel)


def become(board, *colours):
    board.tap("menu", "slot1", *(f"colour{colour}" for colour in colours))


def test_three_presses_change_the_player_and_the_board_wears_the_colour(board):
    assert (board.status.player, any(board.pixel(13, 1))) == (None, False)

    become(board, 3)

    assert (board.status.player, board.status.menu) == ("blue", False)
    assert hue(board.pixel(13, 1)) == hue(board.pixel(15, 15)) == hue(BLUE)

    board.tap("menu", "slot1", "slot3")
    assert (board.status.player, any(board.pixel(13, 1))) == (None, False)


def test_the_player_survives_a_kill_and_the_guest_can_be_chosen_again(any_build):
    board = any_build
    board.tap("menu", "slot1")
    board.turn(2)
    board.tap("ok")

    board.pull_plug()
    assert board.status.player == "yellow"

    board.choose("player", None)
    board.pull_plug()
    assert board.status.player is None


def test_a_name_is_optional():
    board = PlayedBoard('[players]\nred = "Player R"')

    become(board, 1)
    assert (board.status.player, board.status.player_name) == ("red", "Player R")

    become(board, 2)
    assert (board.status.player, board.status.player_name) == ("yellow", None)


def seats(board):
    return [(player.name, player.colour) for player in board.status.match.players]


def test_a_duel_takes_two_colours_for_the_whole_match(stored_board):
    board = stored_board
    board.start("mini", mode="duel")
    assert seats(board) == [("Player 1", None), ("Player 2", None)]

    become(board, 1, 1)
    assert board.board.state.refused.notice == "colour_taken"
    board.tap("colour3")
    assert (seats(board), board.status.player) == ([("Red", "red"), ("Blue", "blue")], "blue")
    assert hue(board.pixel(7, 15)) == hue(RED)

    board.play_rows(["1234", "1234"])
    board.next_game()
    board.pull_plug()
    assert (seats(board), board.status.player) == ([("Red", "red"), ("Blue", "blue")], "red")


def test_choosing_the_opponents_colour_swaps_the_seats(board):
    board.start(mode="duel")
    become(board, 1, 3)

    become(board, 3)
    board.tap("menu")

    assert seats(board) == [("Blue", "blue"), ("Red", "red")]


def test_playing_time_runs_from_the_first_peg_and_stops_for_sleep_and_power_off(tmp_path):
    board = PlayedBoard("[game]\nsleep_minutes = 1", data_dir=tmp_path)
    board.wait(20_000)
    board.quick_tap("colour1", then_ms=9970)
    board.quick_tap("ok", then_ms=3_600_000)
    board.quick_tap("slot1", then_ms=2000)
    board.quick_tap("colour1", then_ms=2000)

    board.pull_plug()
    board.wait(5000)
    board.quick_tap("colour1")

    assert board.board.state.playing_ms == pytest.approx(10_000 + 60_000 + 2000 + 5000, abs=100)
    board.database.close()


def test_a_winning_row_that_waits_for_the_disk_is_stored_once_however_quick_the_menu(stored_board):
    board = stored_board
    board.start(mode="daily")
    board.enter(board.secret())
    board.disk.hold()

    for name in ("ok", "menu", "slot1", "colour1"):
        board.quick_tap(name)
    board.disk.release()
    board.wait(1000)

    assert [stored.outcome for stored in board.database.games(5)] == ["won"]
    assert (board.status.player, board.status.phase) == (None, "won")
