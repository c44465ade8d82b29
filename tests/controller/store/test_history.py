from datetime import timedelta

import pytest

from pegboard.engine import Match
from pegboard.history.games import GameFilter
from pegboard.history.summary import MOST_BLOCKS, Tally
from pegboard.play.choices import Mode, Player
from pegboard.store import files
from pegboard.store.contents import read_checkpoint
from pegboard.view.history import GameView
from tests.support.history import NOON, ending, store

YEAR = timedelta(days=365)


@pytest.fixture
def board(stored_board):
    return stored_board


def play(board, *rows):
    board.start("mini", secret="1234")
    board.play_rows(rows)


def only_level(board):
    (tallies,) = board.database.summary().everyone.levels.values()
    return tallies


def test_only_ended_games_are_listed_newest_first(board):
    play(board, "1111", "1234")
    play(board, *["2222"] * 6)
    play(board)
    play(board, "3333")
    play(board, "4444")

    games = [GameView.of(stored) for stored in board.database.games(10)]

    assert [(game.id, game.outcome, game.secret, len(game.rows)) for game in games] == [
        (3, "abandoned", "1234", 1),
        (2, "lost", "1234", 6),
        (1, "won", "1234", 2),
    ]


def test_pages_and_single_games(board):
    for _ in range(5):
        play(board, "1234")

    assert [stored.id for stored in board.database.games(2, before=4)] == [3, 2]
    assert board.database.game(4).id == 4
    assert [board.database.game(absent) for absent in (0, 6, -1, 10**30)] == [None] * 4


def test_hinted_and_reverse_games_are_tallied_apart(board):
    for rows in (["1234"], ["1111", "1234"], ["2222"] * 6, ["1234"]):
        play(board, *rows)
    play(board)
    board.tap("hint", "ok")
    board.play_rows(["1234"])
    board.start(mode="reverse")
    board.give_keys(4, 0)

    tallies = only_level(board)

    assert tallies.unaided == Tally(
        played=4, won=3, streak=0, best_streak=2, rows_needed={1: 2, 2: 1}
    )
    assert (tallies.hinted.rows_needed, tallies.reverse.rows_needed) == ({2: 1}, {1: 1})


@pytest.mark.parametrize("jump", [YEAR, -YEAR])
def test_the_wall_clock_jumping_changes_no_timeout_order_or_streak(board, jump):
    board.rig.wall_clock = lambda: NOON
    play(board, *["2222"] * 6)
    play(board, "1234")
    play(board, "1111")
    board.tap("menu")

    board.rig.wall_clock = lambda: NOON + jump
    board.wait(1000)
    assert (board.status.menu, board.status.asleep) == (True, False)
    board.tap("menu")
    board.play_rows(["1234"])

    newest, middle, _ = games = board.database.games(10)
    assert [len(stored.finished.game.rows) for stored in games] == [2, 1, 6]
    assert (middle.ended_at, newest.ended_at) == (NOON, NOON + jump)
    assert only_level(board).unaided.streak == 2


def test_a_game_is_dated_when_it_ends_and_not_when_the_disk_takes_it(board):
    board.rig.wall_clock = lambda: NOON
    board.disk.hold()
    play(board, "1234")
    board.rig.wall_clock = lambda: NOON + timedelta(hours=1)
    board.disk.release()
    board.wait(0)

    assert board.database.game(1).ended_at == NOON


def test_the_summary_and_the_standings_survive_a_restart(board):
    store(board.database, [ending("1234", player="red"), ending("1111*", "1234"), ending("1111")])
    before = board.database.summary()

    board.pull_plug()

    assert board.database.summary() == before
    assert board.board.state.standings.of(Player.RED).best_streak == 1


def test_the_state_file_stops_growing_and_progress_covers_every_game(board):
    sizes = []
    for games in (400, 1200):
        store(board.database, [ending("1234")] * games)
        board.play_rows(["1111"])
        assert read_checkpoint(board.data_dir).pending == ()
        sizes.append((board.data_dir / "pegboard.state").stat().st_size)

    progress = board.database.summary().everyone.progress
    assert [block.games for block in progress] == [80] * MOST_BLOCKS
    assert sizes[1] < sizes[0] + 100


def test_no_query_takes_more_steps_in_a_longer_history(board, monkeypatch):
    database, connect, steps = board.database, files.connect, []

    def counting(path, options):
        connection = connect(path, options)
        connection.set_progress_handler(lambda: steps.append(1), 1)
        return connection

    def steps_of_queries():
        steps.clear()
        for player in (None, "guest", Player.RED):
            for level in (None, "original", "mini"):
                for mode in (None, Mode.SOLO, Mode.DUEL):
                    database.games(5, only=GameFilter(player, level, mode))
        database.game(3), database.matches(5), database.dailies(NOON.date())
        database.matches(5, unfinished=True)
        return len(steps)

    monkeypatch.setattr(files, "connect", counting)
    rounds = [ending("1234", mode="duel", match=Match(2, s)) for s in ((1,), (1, 1), (1,))]
    store(database, [*rounds, ending("1234")] * 10)
    with_few = steps_of_queries()
    store(database, [*rounds, ending("1234")] * 150)

    assert 0 < steps_of_queries() <= with_few
