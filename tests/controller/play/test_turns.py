"""A family takes turns: each player has a level, a mode, a coach and a game of their own."""

import json
from dataclasses import asdict
from datetime import date, timedelta

import pytest

from pegboard.play.choices import Player
from pegboard.play.menu import IDLE_MS
from tests.support.board import PlayedBoard

DAY = date(2030, 1, 31)


@pytest.fixture
def board(tmp_path):
    played = PlayedBoard(data_dir=tmp_path, today=DAY)
    yield played
    played.database.close()


def become(board, player, opponent=None):
    """Chooses a player by the kit's three presses, and in a new duel the opponent too."""
    board.tap("menu", "slot1", "slot3" if player is None else f"colour{Player(player).colour}")
    if board.board.state.menu:
        board.tap(f"colour{Player(opponent).colour}" if opponent else "menu")


def on_board(board):
    status = board.status
    return status.player, status.mode, status.level.id, [row.guess for row in status.rows]


def parked(board):
    return [(game.players, game.mode, game.rows) for game in board.status.parked]


def history(board):
    games = reversed(board.database.games(50))
    return [(stored.finished.info.player, stored.outcome) for stored in games]


def start_match(board, level="mini"):
    become(board, "red")
    board.start(level, mode="duel")
    become(board, "red", "blue")


@pytest.mark.parametrize("stop", [PlayedBoard.restart, PlayedBoard.pull_plug, lambda board: None])
def test_each_player_comes_back_to_their_own_game_level_and_coach(board, stop):
    become(board, "blue")
    board.choose("level", "junior-easy")
    become(board, "red")
    board.choose("level", "master-hard")
    board.win()
    board.next_game()
    board.choose("coach", "on")
    board.play_rows(["112233"])
    board.enter("44....")
    code = board.secret()

    become(board, "blue")
    stop(board)
    assert (on_board(board), board.status.coach) == (("blue", "solo", "junior-easy", []), False)
    assert parked(board) == [(("red",), "solo", 1)]
    assert code not in json.dumps(asdict(board.status))
    board.win()
    become(board, "red")
    stop(board)

    assert on_board(board) == ("red", "solo", "master-hard", ["112233"])
    assert (board.status.draft, board.secret(), board.status.coach) == ("44....", code, True)
    assert (board.board.state.standings.of("red").streak, parked(board)) == (1, [])
    assert history(board) == [("red", "won"), ("blue", "won")]


def test_the_guest_has_a_level_and_a_game_too(board):
    board.play_rows(["1111"])
    become(board, "red")
    board.choose("level", "super")
    board.restart()

    become(board, None)
    assert on_board(board) == (None, "solo", "master-easy", ["1111"])
    board.win()
    board.restart()
    board.next_game()
    assert board.status.level.id == "master-easy"


def test_a_game_with_no_row_is_handed_over_and_not_parked(board):
    board.start("original", secret="1234")
    board.enter("12..")

    become(board, "red")

    assert (board.status.draft, board.secret(), parked(board)) == ("12..", "1234", [])


def test_a_parked_game_s_clock_stands_still(board):
    become(board, "red")
    board.play_rows(["1111"])
    become(board, "blue")
    stopped_at = board.board.state.parked[0].playing_ms

    board.play_rows(["2222", "3333"])
    board.wait(30_000)
    become(board, "red")

    assert board.board.state.playing_ms == stopped_at > 0


def test_a_half_played_daily_is_parked_and_cannot_be_begun_again(board):
    become(board, "green")
    board.choose("mode", "daily")
    board.play_rows(["1111"])

    become(board, "yellow")
    assert on_board(board) == ("yellow", "daily", "master-easy", [])
    board.win()
    board.start(mode="duel")
    become(board, "green")
    board.choose("mode", "daily")

    assert on_board(board) == ("green", "daily", "master-easy", ["1111"])
    assert history(board) == [("yellow", "won")]


@pytest.mark.parametrize("seat", ["red", "blue"])
@pytest.mark.parametrize("rows", [["1234"], ["1234", "1111"], ["1234", "1234"]], ids=str)
def test_either_seat_resumes_a_match_and_each_round_is_stored_once(board, seat, rows):
    start_match(board)
    board.play_rows(rows)
    become(board, "green")
    assert (on_board(board)[:2], parked(board)[0][1]) == (("green", "solo"), "duel")
    board.win()
    board.pull_plug()

    become(board, seat)
    if board.status.phase == "guessing":
        board.win()
        board.next_game()
    board.play_rows(["4321", "4321"])

    (match,) = board.database.matches(9)
    assert (match.seats, len(match.game_ids)) == (("red", "blue"), 2)
    assert sorted(history(board)) == [("blue", "won"), ("green", "won"), ("red", "won")]


def test_a_seat_in_a_match_costs_no_player_their_own_level_or_game(board):
    become(board, "blue")
    board.choose("level", "junior-easy")
    board.play_rows(["111"])
    start_match(board)
    board.play_rows(["1234", "1234"])
    become(board, "blue")
    board.next_game()
    board.play_rows(["1234", "1234"])

    become(board, "blue")

    assert on_board(board) == ("blue", "solo", "junior-easy", ["111"])


def test_a_hidden_code_stays_with_whoever_hid_it(board):
    start_match(board)
    board.play_rows(["1234"])

    become(board, "blue")
    board.choose("opponent", "red")
    board.play_rows(["1111", "1234"])

    assert history(board) == [("blue", "won")]
    assert [(p.colour, p.points) for p in board.status.match.players] == [("red", 2), ("blue", 0)]


def test_a_player_s_opponent_outlasts_the_others_turns(board):
    start_match(board)
    for player in ("blue", "green"):
        become(board, player)
        board.choose("mode", "daily")
        board.win()

    become(board, "red")

    assert [player.colour for player in board.status.match.players] == ["red", "blue"]


def test_a_match_that_the_build_cannot_play_waits_until_it_can(board):
    start_match(board, "super")
    board.play_rows(["12345", "12345"])
    board.next_game()
    board.play_rows(["11111", "22222"])

    board.restart("[leds]\nwidth = 10")
    assert (board.status.level.pegs, parked(board)) == (4, [(("blue", "red"), "duel", 1)])
    become(board, "blue")
    assert board.status.level.pegs == 4
    board.restart("")

    assert (on_board(board), board.status.match.round) == (("red", "duel", "super", ["22222"]), 2)
    assert history(board) == [("blue", "won")]


def test_an_edited_setting_outranks_every_player_s_earlier_choice(board):
    for player, level in ("red", "mini"), ("blue", "super"):
        become(board, player)
        board.choose("level", level)

    board.restart('[game]\nlevel = "original"')
    become(board, "red")

    assert board.status.level.id == "original"


def test_after_the_daily_the_menu_agrees_and_the_next_player_gets_the_right_game(board):
    become(board, "blue")
    board.choose("mode", "reverse")
    become(board, "red")
    board.choose("mode", "daily")
    board.win()
    board.next_game()
    board.open_item("mode")
    assert board.status.mode == board.board.state.menu.value == "solo"
    board.tap("menu")

    modes = []
    for player in ("green", "red", None, "blue"):
        become(board, player)
        modes.append(board.status.mode)
    assert modes == ["daily", "solo", "daily", "reverse"]

    board.options["today"] = DAY + timedelta(1)
    board.restart()
    become(board, "red")
    assert board.status.mode == "daily"


@pytest.mark.parametrize("control", ["hint", "ok"])
def test_a_press_meant_for_a_menu_that_has_just_timed_out_costs_nothing(board, control):
    board.enter("12.." if control == "ok" else "....")
    before = board.status.draft
    board.tap("menu")
    board.wait(IDLE_MS)

    board.tap(control)
    assert (board.status.draft, board.status.rows) == (before, ())

    board.wait(5000)
    board.tap(control)
    assert board.status.draft != before


def test_a_resized_level_starts_its_records_afresh(board):
    tiny = "[levels.tiny]\npegs = {}\ncolours = 4\nrows = 8"
    board.restart(tiny.format(4))
    board.start("tiny")
    board.win(misses=3)
    board.restart(tiny.format(2))

    records = []
    for misses in (2, 1):
        board.next_game()
        board.win(misses)
        records.append("fewest_rows" in board.status.records)
        board.restart()

    assert records == [False, True]


def test_the_first_status_of_a_win_has_its_stars_and_its_id_in_the_history(board):
    feed, seen = board.board.publisher.status, []
    feed.listeners.append(lambda: seen.append(feed.value))
    board.play_rows(["1111"])
    board.start("mini", secret="1234")
    board.solver.hold()
    board.play_rows(["1234"])
    board.solver.release()
    board.wait(0)

    won = next(status for status in seen if status.phase == "won")
    assert (won.stars, won.game_id, seen[0].game_id) == (3, 2, None)
    board.restart()
    assert str(board.database.game(board.status.game_id).finished.game.secret) == "1234"


def test_a_win_is_told_even_if_the_next_game_begins_before_its_stars_are_known(board):
    feed, seen = board.board.publisher.status, []
    feed.listeners.append(lambda: seen.append(feed.value))
    board.solver.hold()

    board.win()
    board.next_game()

    assert [(status.phase, status.stars) for status in seen[-2:]] == [
        ("won", None),
        ("guessing", None),
    ]


def test_a_typed_code_does_not_pass_to_the_other_seat(board):
    start_match(board)
    board.enter("1234")

    become(board, "blue", "red")

    assert (board.status.player, board.board.state.phase.draft.pegs.is_blank) == ("red", True)


def test_a_hint_does_not_pass_to_the_next_player(board):
    become(board, "red")
    board.tap("hint")

    become(board, "blue")
    board.win()

    assert (board.status.hinted_rows, board.status.stars) == ((), 3)
