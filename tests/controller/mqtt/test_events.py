import pytest

from pegboard.mqtt.events import events_between
from pegboard.play.choices import Mode, Player
from pegboard.play.events import NewGame
from pegboard.puzzles import ladder


def follow(board):
    """Gives a list that gains each event from now on."""
    feed, events = board.board.publisher.status, []
    statuses = [feed.value]

    def note():
        statuses.append(feed.value)
        events.extend(events_between(*statuses[-2:]))

    feed.listeners.append(note)
    return events


def types(events):
    return [event["event_type"] for event in events]


def test_a_win_is_its_rows_and_then_the_win(board):
    board.start("original", secret="1234")
    events = follow(board)

    board.play_rows(["1122", "1234"])
    board.tap("copy", "menu", "menu")
    board.wait(5000)

    first, _, win = events
    assert first.items() >= {"row": 1, "guess": "1122", "black": 1, "white": 1}.items()
    assert "secret" not in first
    assert types(events) == ["row_played", "row_played", "game_won"]
    assert win.items() >= {"rows": 2, "secret": "1234", "level": "original", "mode": "solo"}.items()


def test_a_game_just_like_the_last_is_news_again(board):
    events = follow(board)

    for _ in range(2):
        board.start("original", secret="1234")
        board.play_rows(["1234"])

    assert types(events) == ["row_played", "game_won"] * 2


@pytest.mark.parametrize(("rows", "outcome"), [(6, "lost"), (1, "abandoned")])
def test_a_loss_says_whether_the_player_gave_up(board, rows, outcome):
    board.start("mini", secret="1234")
    events = follow(board)

    board.play_rows(["5555"] * rows)
    if outcome == "abandoned":
        board.open_item("give_up")
        board.hold("ok")

    assert types(events) == ["row_played"] * rows + ["game_lost"]
    assert events[-1]["outcome"] == outcome


def test_a_match_is_over_once_and_names_its_winner(board):
    board.start("original", mode="duel")
    events = follow(board)

    board.play_rows(["1234", "5555", "1234"])
    board.next_game()
    board.play_rows(["1234", "1234"])
    board.wait(5000)

    assert types(events)[2:] == ["game_won", "row_played", "game_won", "match_over"]
    assert events[-1]["winner"] == "Player 1"
    assert [player["points"] for player in events[-1]["players"]] == [2, 1]


def test_in_reverse_a_row_is_played_once_it_is_marked(board):
    board.start("original", mode="reverse")
    events = follow(board)

    board.give_keys(1, 1)
    board.give_keys(4, 0)

    assert types(events) == ["row_played", "row_played", "game_won"]


def test_a_puzzles_only_row_is_its_answer(board):
    events, puzzle = follow(board), ladder()[0]

    board.board.handle(NewGame(mode=Mode.PUZZLE, player=Player.RED))
    board.play_rows([str(puzzle.answer)])
    board.next_game()

    assert types(events) == ["row_played", "game_won"]
    assert (events[0]["row"], events[0]["player"]) == (len(puzzle.rows) + 1, "red")


def test_one_change_can_hold_several_events(board):
    board.start("original", secret="1234")
    board.play_rows(["5555"])
    before = board.status

    board.play_rows(["5555", "6666", "1234"])

    events = list(events_between(before, board.status))
    assert [event.get("row") for event in events] == [2, 3, 4, None]


def test_a_game_that_comes_back_repeats_none_of_its_rows(board):
    board.start("original", secret="1234", player=Player.RED)
    board.play_rows(["1122", "3344"])
    events = follow(board)

    for player in (Player.BLUE, Player.RED):
        board.start(player=player)
    board.play_rows(["1111"])

    assert [(event["player"], event["row"]) for event in events] == [("red", 3)]
