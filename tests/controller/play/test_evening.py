"""Long scripts on the presets: all that one player can do, and a family's evening."""

from datetime import date

import pytest

from pegboard.config.presets import Preset
from pegboard.engine import Code, score
from pegboard.puzzles import ladder
from pegboard.view.stats import daily_levels, players_of
from tests.support.board import PlayedBoard
from tests.support.hands import hands_for

DAY = date(2030, 1, 31)


@pytest.fixture
def board(preset, tmp_path):
    played = PlayedBoard(Preset(preset).text, tmp_path, today=DAY)
    yield played
    played.database.close()


def history(board):
    games = (stored.finished for stored in reversed(board.database.games(50)))
    return [(g.info.player, g.info.mode, g.game.outcome, len(g.game.rows)) for g in games]


def miss(hands, rows=1):
    """Plays rows that cannot be the code."""
    code = hands.board.secret()
    hands.play(*[("2" if code[0] == "1" else "1") + code[1:]] * rows)


def win(hands):
    hands.play(hands.board.secret())


@pytest.mark.parametrize("preset", ["breadboard", "knob", "sense-hat"])
def test_one_player_does_everything(board):
    hands = hands_for(board)

    hands.type("6513")
    hands.type("6543")
    hands.send()
    hands.use("hint")
    hands.play(board.status.draft)
    assert (board.status.rows[0].guess, board.status.hinted_rows) == ("6543", (2,))
    hands.use("give_up")

    hands.become("green")
    hands.choose("mode", "duel")
    for code in "1122", "3456":
        hands.play(code, code)
        hands.next_game()

    hands.choose("mode", "reverse")
    while board.status.phase == "marking":
        hands.give_keys(*score(Code.parse("2525"), Code.parse(board.status.draft)))
    guesses = len(board.status.rows)

    hands.choose("mode", "puzzle")
    hands.play(str(ladder()[0].answer))
    given = board.status.given_rows

    hands.choose("mode", "daily")
    win(hands)
    hands.use("power_off")

    assert hands.state.powering_off
    assert history(board) == [
        (None, "solo", "abandoned", 2),
        (None, "duel", "won", 1),
        ("green", "duel", "won", 1),
        ("green", "reverse", "won", guesses),
        ("green", "puzzle", "won", given + 1),
        ("green", "daily", "won", 1),
    ]


@pytest.mark.parametrize("preset", ["kit", "breadboard"])
def test_a_familys_evening(board):
    hands = hands_for(board)
    levels = {"red": "original", "blue": "junior-easy", "green": "mini"}

    def cut_the_power():
        board.wait(2000)
        board.pull_plug()

    # Each begins on a level of their own, and hands over in mid-row.
    codes = {}
    for player, level in levels.items():
        hands.become(player)
        hands.choose("level", level)
        miss(hands)
        hands.type("32")
        codes[player] = board.secret()
    cut_the_power()
    for player, level in levels.items():
        hands.become(player)
        status = board.status
        assert (status.level.id, board.secret(), status.draft[:2]) == (level, codes[player], "32")
        hands.use("give_up") if player == "green" else win(hands)

    # Red and Green leave their match in its first round, while Blue does a puzzle.
    hands.become("red")
    hands.choose("mode", "duel")
    hands.become("red", "green")
    hands.play("4455")
    miss(hands, 2)
    hands.become("blue")
    hands.choose("mode", "puzzle")
    cut_the_power()
    assert [(game.players, game.rows) for game in board.status.parked] == [(("red", "green"), 2)]
    hands.play(str(ladder()[0].answer))
    puzzle_rows = len(board.status.rows)
    hands.become("green")
    win(hands)
    hands.next_game()
    hands.play("6611")
    miss(hands)
    win(hands)
    match = board.status.match
    assert [(seat.colour, seat.points) for seat in match.players] == [("red", 3), ("green", 2)]

    # All take the daily on one level. Red leaves it half played, and finishes last.
    for player, misses in ("red", 1), ("green", 2), ("blue", 1):
        hands.become(player)
        hands.choose("mode", "solo")
        hands.choose("level", "original")
        hands.choose("mode", "daily")
        miss(hands, misses)
        if player != "red":
            hands.use("give_up") if player == "blue" else win(hands)
    hands.become("red")
    win(hands)

    assert history(board) == [
        ("red", "solo", "won", 2),
        ("blue", "solo", "won", 2),
        ("green", "solo", "abandoned", 1),
        ("blue", "puzzle", "won", puzzle_rows),
        ("green", "duel", "won", 3),
        ("red", "duel", "won", 2),
        ("green", "daily", "won", 3),
        ("blue", "daily", "abandoned", 1),
        ("red", "daily", "won", 2),
    ]
    streaks = [
        (p.player, p.streak, p.best_streak) for p in players_of(board.database.summary(), {})
    ]
    assert streaks == [("red", 3, 3), ("blue", 0, 1), ("green", 2, 2)]
    (table,) = daily_levels(board.database.dailies(DAY), {})
    assert [(game.rank, game.player) for game in table.games] == [
        (1, "red"),
        (2, "green"),
        (3, "blue"),
    ]
    assert board.status.parked == ()
