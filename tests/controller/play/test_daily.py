import sys
import time
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from pegboard.config.presets import Preset
from pegboard.devices.hardware import local_time
from pegboard.engine import LEVELS, Code, daily_code
from pegboard.play.modes import daily
from tests.support.board import PlayedBoard
from tests.support.hands import hands_for
from tests.support.reading import shows

DAY = date(2030, 1, 31)


def code_of(day, level="master-easy"):
    return str(daily_code(LEVELS[level], day))


def set_clock(board, moment, zone="UTC"):
    """From now on the wall clock runs with virtual time, from this moment in this zone."""
    place, since_ms = ZoneInfo(zone), board.clock()
    start = datetime.fromisoformat(moment).replace(tzinfo=place).astimezone(UTC)

    def now():
        return (start + timedelta(milliseconds=board.clock() - since_ms)).astimezone(place)

    board.rig.wall_clock = now
    board.wait(0)


@pytest.fixture
def board():
    played = PlayedBoard("[game]\nsleep_minutes = 1", today=DAY)
    played.start(mode="daily")
    return played


def test_the_board_plays_the_days_code_and_shows_its_date(board):
    assert (board.status.date, board.status.secret) == ("2030-01-31", None)
    assert shows(board, 5, "31.1.2030")

    board.play_rows([code_of(DAY)])

    assert (board.status.phase, board.status.number) == ("won", None)


def test_after_the_days_game_ok_starts_a_solo_game_and_tomorrow_a_daily(board):
    board.win()

    board.next_game()
    assert (board.status.mode, board.status.date) == ("solo", None)

    set_clock(board, "2030-02-01 07:00")
    assert (board.status.mode, board.status.date) == ("daily", "2030-02-01")


def test_changing_player_clears_a_finished_daily_and_gives_the_same_code(board):
    board.win(misses=1)

    board.tap("menu", "slot1", "colour1")
    assert (board.status.mode, board.status.rows, board.status.secret) == ("daily", (), None)
    assert board.secret() == code_of(DAY)

    board.tap("menu", "slot1", "slot3")
    assert board.status.mode == "solo"


def test_only_a_players_first_game_of_it_counts(board):
    board.play_rows(["1111"])
    board.choose("mode", "solo")

    board.choose("mode", "daily")
    board.win()

    assert (board.status.mode, board.board.state.info.origin) == ("daily", "repeated_daily")
    assert board.board.state.standings.of(None).streak == 0


def test_a_game_begun_before_midnight_belongs_to_its_own_day(board):
    set_clock(board, "2030-01-31 23:59:50")
    board.play_rows(["1111"])
    board.wait(20_000)

    board.play_rows([code_of(DAY)])
    assert (board.status.phase, board.status.date) == ("won", "2030-01-31")

    board.next_game()
    assert (board.status.date, board.secret()) == ("2030-02-01", code_of(date(2030, 2, 1)))


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/Stockholm", "2030-03-31", 23),
        ("Europe/Stockholm", "2030-10-27", 25),
        ("America/Los_Angeles", "2030-03-10", 23),
        ("America/Los_Angeles", "2030-11-03", 25),
    ],
)
def test_a_day_lasts_from_midnight_to_midnight_when_the_clocks_change(board, zone, day, hours):
    set_clock(board, f"{day} 00:00", zone)
    assert board.status.date == day

    board.wait(hours * 3_600_000 - 10_000)
    assert board.status.date == day

    board.wait(20_000)
    assert board.secret() == code_of(date.fromisoformat(day) + timedelta(days=1))


@pytest.mark.parametrize(
    ("zone", "moment"),
    [("Pacific/Auckland", "2030-06-01 00:05"), ("Pacific/Honolulu", "2030-06-01 23:55")],
)
def test_the_local_date_counts_and_not_the_worlds(board, zone, moment):
    set_clock(board, moment, zone)

    assert board.secret() == code_of(date(2030, 6, 1))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no TZ")
def test_a_new_time_zone_counts_at_once(board, monkeypatch):
    board.rig.wall_clock = local_time
    dates = []

    with monkeypatch.context() as patch:
        for zone in ("<-12>12", "<+14>-14"):
            patch.setenv("TZ", zone)
            board.wait(0)
            dates.append(board.status.date)
    time.tzset()

    assert dates[0] < dates[1]


@pytest.mark.parametrize("year", [2029, 2031])
def test_a_clock_that_jumps_a_year_and_back_loses_nothing(board, year):
    board.win()
    board.next_game()

    set_clock(board, f"{year}-01-31 12:00")
    assert board.status.date == f"{year}-01-31"
    board.play_rows(["1111"])

    set_clock(board, "2030-01-31 12:00")
    board.win()
    board.next_game()

    assert board.status.mode == "solo"
    assert board.board.state.standings.of(None).streak == 2


def test_a_daily_survives_a_kill_and_is_still_had_after_another(any_build):
    board = any_build
    set_clock(board, "2030-01-31 12:00")
    board.choose("mode", "daily")
    board.play_rows(["1111"])

    board.pull_plug()
    board.play_rows([code_of(DAY)])
    assert (board.status.phase, board.status.date) == ("won", "2030-01-31")

    board.pull_plug()
    set_clock(board, "2030-01-31 18:00")
    board.tap("ok")
    assert board.status.mode == "solo"


def test_a_stray_peg_ties_nobody_to_an_old_day_or_to_a_solo_game(board):
    board.tap("colour1")
    set_clock(board, "2030-02-05 12:00")
    assert (board.status.date, board.status.draft) == ("2030-02-05", "1...")

    board.win()
    board.next_game()
    board.tap("colour2", "menu", "slot1", "colour1")

    assert (board.status.date, board.status.player) == ("2030-02-05", "red")


@pytest.mark.parametrize("preset", ["kit", "breadboard", "classic"])
@pytest.mark.parametrize("is_won", [True, False])
def test_two_codes_with_the_same_keys_leave_the_same_lights(tmp_path, monkeypatch, preset, is_won):
    def seen_by_the_next_player(code, guess):
        monkeypatch.setattr(daily, "daily_code", lambda *_: Code(code))
        board = PlayedBoard(Preset(preset).text, tmp_path / code, today=DAY)
        hands, frames = hands_for(board), []

        def look():
            for _ in range(8):
                frames.append(board.leds)
                board.wait(400)

        board.start("original", mode="daily")
        hands.play(guess)
        hands.play(code) if is_won else hands.use("give_up")
        board.wait(10_000)
        look()
        board.wait(600_000)
        hands.tap("slot1")
        look()
        hands.hold("colour1" if preset == "kit" else "slot1")
        look()
        board.restart()
        look()
        hands.become("blue")
        look()
        board.database.close()
        return frames

    assert seen_by_the_next_player("1234", "1555") == seen_by_the_next_player("6612", "6345")
