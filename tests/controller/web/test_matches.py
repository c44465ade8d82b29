"""Which rounds belong to a match, and whether it was played to its end."""

from dataclasses import replace

from pegboard.engine import LEVELS, Match
from pegboard.history.summary import MOST_OPEN_MATCHES, Summary
from pegboard.store.summaries import read_summary, write_summary
from tests.support.history import ending, store


def duel_round(scores, first="red", second="blue", level="original", length=4):
    maker, breaker = (first, second) if len(scores) % 2 else (second, first)
    match = Match(length, scores)
    return ending("1234", level=level, mode="duel", match=match, codemaker=maker, player=breaker)


def listed(web, query="?unfinished=true"):
    found = web.json(f"/api/matches{query}")["matches"]
    return [(match["games"], match["finished"], match["winner"]) for match in found]


def play_round_1(board):
    board.start("original", mode="duel")
    board.play_rows(["1234", "1234"])
    board.next_game()


def test_a_match_that_is_left_is_unfinished_but_giving_up_ends_one(stored_board, web):
    board = stored_board
    play_round_1(board)
    board.start("mini", mode="solo")
    play_round_1(board)
    board.play_rows(["1234", "1111"])
    board.start("mini", mode="solo")
    play_round_1(board)
    board.play_rows(["1234", "1111"])
    board.open_item("give_up")
    board.hold("ok")
    board.wait(1500)

    assert listed(web) == [([4, 5], True, 1), ([2, 3], False, None), ([1], False, None)]
    assert listed(web, "") == [([4, 5], True, 1)]
    assert listed(web, "?unfinished=true&before=4&limit=1") == [([2, 3], False, None)]


def test_interleaved_matches_with_equal_scores_keep_their_own_rounds(stored_board, web):
    tables = [{}, {"first": "green", "second": None}, {"level": "mini"}]
    for scores in ((1,), (1, 1), (1, 1, 1)):
        store(stored_board.database, [duel_round(scores, **table) for table in tables])
        stored_board.database.close()

    found = web.json("/api/matches?unfinished=true")["matches"]

    assert [match["games"] for match in found] == [[3, 6, 9], [2, 5, 8], [1, 4, 7]]
    assert [player["colour"] for player in found[1]["players"]] == ["green", None]


def test_the_one_open_match_of_format_2_goes_on():
    record = write_summary(Summary()) | {"open_match": [7, 2, [1]]}
    del record["open_matches"]
    summary = read_summary(record)

    stored = summary.numbered(8, duel_round((1, 1), length=2))

    assert (stored.match_id, summary.add(stored).open_matches) == (7, ())


def test_only_the_latest_open_matches_are_remembered():
    summary = Summary()
    for game_id in range(1, 100):
        level = replace(LEVELS["mini"], id=f"own-{game_id}")
        summary = summary.add(summary.numbered(game_id, duel_round((1,), level=level)))

    assert [match.id for match in summary.open_matches] == [*range(99, 0, -1)][:MOST_OPEN_MATCHES]
