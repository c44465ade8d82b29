from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from threading import Event

import pytest

from pegboard import solver
from pegboard.cli import main
from pegboard.engine import LEVELS, Match, code_numbered, daily_code
from pegboard.history.archive import ArchiveUnavailable
from pegboard.play.choices import Player
from pegboard.play.game_info import Origin
from pegboard.puzzles import ladder
from pegboard.view.review import review_rows
from pegboard.web import history
from tests.support.history import NOON, ending, store


def play(board, rows, secret="1234"):
    board.wait(1500)
    board.start("original", secret=secret, mode="solo")
    board.play_rows(rows)


class TroubledArchive:
    def __init__(self, trouble):
        self._trouble = trouble

    def __getattr__(self, name):
        return lambda *_: self._trouble()


@pytest.fixture(autouse=True)
def _no_remembered_reviews():
    review_rows.cache_clear()


def test_games_come_newest_first_a_page_at_a_time(stored_board, web):
    for secret in ("1111", "2222", "3333"):
        play(stored_board, [secret], secret)
    play(stored_board, ["1122"])

    newest = web.json("/api/games?limit=2")["games"]
    older = web.json(f"/api/games?before={newest[-1]['id']}")["games"]

    assert [game["secret"] for game in newest + older] == ["3333", "2222", "1111"]
    promised = {"id": 1, "level": "original", "mode": "solo", "outcome": "won"}
    assert older[0].items() >= promised.items()
    assert older[0]["rows"] == [{"guess": "1111", "black": 4, "white": 0}]


def test_a_game_is_reviewed_row_by_row(stored_board, web):
    play(stored_board, ["1122", "1122", "1234"])

    game = web.json("/api/games/1")

    first, repeated, last = game["review"]
    assert (first["before"], first["after"], first["possible"]) == (1296, 208, True)
    assert (repeated["ruled_out_by"], repeated["skill"], last["after"]) == (1, 0, 1)
    assert (first["left"], last["left"]) == ([], ["1234"])
    assert game["skill"] == pytest.approx((first["skill"] + last["skill"]) / 3, abs=0.001)
    assert game["definition"] == web.json("/api/status")["level"]


def test_a_reverse_game_names_its_wrong_rows(stored_board, web):
    stored_board.start("original", mode="reverse")
    stored_board.give_keys(0, 0)
    stored_board.hold("hint")
    stored_board.play_rows([stored_board.status.rows[0].guess])

    assert web.json("/api/games/1")["wrong_rows"] == [1]


@pytest.mark.parametrize(
    ("path", "status"),
    [("/1", 404), (f"/{2**70}", 404), ("/one", 422), ("?limit=0", 422), ("?limit=101", 422)],
)
def test_a_bad_request_is_told_why(web, path, status):
    reply = web.http.get(f"/api/games{path}")

    assert reply.status_code == status
    assert isinstance(reply.json()["detail"], str)


def test_stats_keep_hinted_games_apart(stored_board, web):
    play(stored_board, ["1234"])
    play(stored_board, ["1122", "1234"])
    play(stored_board, ["1122"])
    play(stored_board, [])
    stored_board.tap("hint", "ok")
    stored_board.play_rows(["1234"])

    (level,) = web.json("/api/stats")["levels"]

    figures = [level[name] for name in ("level", "played", "won", "streak", "best_streak")]
    assert figures == ["original", 3, 2, 0, 2]
    assert (level["rows_needed"], level["mean_rows"]) == ({"1": 1, "2": 1}, 1.5)
    assert (level["hinted"]["won"], level["reverse"]["mean_rows"]) == (1, None)
    assert 4.3 < level["par"] < 4.5


def test_a_failing_solver_costs_only_the_review(stored_board, web, monkeypatch):
    play(stored_board, ["1234"])
    monkeypatch.delattr(solver, "review")
    monkeypatch.delattr(solver, "par")

    game = web.json("/api/games/1")

    assert (game["secret"], game["review"]) == ("1234", None)
    assert web.json("/api/stats")["levels"][0]["par"] is None


def test_a_review_holds_up_nothing_but_the_next_review(stored_board, web, monkeypatch):
    play(stored_board, ["1234"])
    play(stored_board, ["1122", "1234"])
    begun, may_end, under_way = Event(), Event(), []

    def slow_review(level, rows):
        under_way.append(rows)
        begun.set()
        may_end.wait(60)
        return ()

    monkeypatch.setattr(solver, "review", slow_review)
    with ThreadPoolExecutor() as clients:
        reviews = clients.map(web.json, ["/api/games/1", "/api/games/2"])
        begun.wait(60)
        phase, games = web.json("/api/status")["phase"], web.json("/api/games")["games"]
        at_once = len(under_way)
        may_end.set()

    assert (phase, len(games), at_once) == ("won", 2, 1)
    assert [game["id"] for game in reviews] == [1, 2]


def test_an_unreadable_archive_is_a_503_and_metrics_go_on(stored_board, serve):
    def fail():
        raise ArchiveUnavailable("The disk is read-only.")

    web = serve(stored_board, archive=TroubledArchive(fail))

    for path in ("games", "games/1", "stats", "matches", "players", "daily", "export"):
        reply = web.http.get(f"/api/{path}")
        assert (reply.status_code, reply.json()["detail"]) == (503, "The disk is read-only.")
    assert "pegboard_healthy" in web.http.get("/metrics").text


def test_a_stalled_disk_is_a_503_and_does_not_hold_up_the_stop(stored_board, serve, monkeypatch):
    monkeypatch.setattr(history, "DISK_SECONDS", 0.05)
    disk_returns = Event()
    web = serve(stored_board, archive=TroubledArchive(disk_returns.wait))

    assert web.http.get("/api/games").status_code == 503
    web.stop()
    disk_returns.set()


def ids(web, query):
    return [game["id"] for game in web.json(f"/api/games?{query}")["games"]]


def test_games_can_be_filtered_by_player_level_and_mode(stored_board, web):
    store(
        stored_board.database,
        [
            ending("1234", player="red"),
            ending("1234"),
            ending("1234", player="red", level="mini"),
            ending("1234", player="red", level="mini", mode="duel"),
        ],
    )

    assert ids(web, "player=red") == [4, 3, 1]
    assert ids(web, "player=guest") == [2]
    assert ids(web, "level=mini") == [4, 3]
    assert ids(web, "player=red&level=mini&mode=solo") == [3]
    assert ids(web, "player=red&before=4&limit=1") == [3]
    assert ids(web, "player=&level=&mode=") == [4, 3, 2, 1]
    assert web.json("/api/games?level=none") == {
        "games": [],
        "played": {"levels": ["original", "mini"], "modes": ["solo", "duel"]},
    }


@pytest.mark.parametrize(
    "path",
    ["games?player=Bob", "games?mode=x", "stats?player=x", "daily?date=x", "export?format=x"],
)
def test_an_unknown_player_mode_date_or_format_is_refused(web, path):
    assert web.http.get(f"/api/{path}").status_code == 422


def test_a_game_has_its_stars_and_its_number(stored_board, web):
    misses = ["1111"] * 6
    games = [ending("1234"), ending(*misses, "1234"), ending("1234*"), ending("1111")]
    store(stored_board.database, [*games, ending("1234", mode="duel", origin=Origin.HIDDEN)])

    duel, *solos = web.json("/api/games")["games"]

    assert [game["stars"] for game in solos] == [None, 1, 2, 3]
    assert (str(code_numbered(LEVELS["original"], solos[0]["number"])), duel["number"]) == (
        "1234",
        None,
    )


def test_a_hinted_loss_ends_the_streak(stored_board, web):
    win, hinted_loss = ending("1234"), ending(*["1111"] * 9, "2222*")
    store(stored_board.database, [win, win, hinted_loss, win, win, win])

    stats = web.json("/api/stats")

    assert stats["overall"] == {"played": 6, "won": 5, "streak": 3, "best_streak": 3}
    assert (stats["levels"][0]["streak"], stats["levels"][0]["best_streak"]) == (3, 3)


def test_streaks_run_over_levels_and_apart_for_each_player(stored_board, web):
    store(
        stored_board.database,
        [
            ending("1234", player="red"),
            ending("1111", player="blue"),
            ending("1234", player="red", level="mini"),
            ending("1111", player="red", origin=Origin.NUMBER),
            ending("1234", player="red", level="master-easy"),
            ending("1234", player="blue", coached=True),
        ],
    )

    overall = [
        web.json(f"/api/stats?player={who}")["overall"] for who in ("red", "blue", "guest", "")
    ]

    assert [list(figures.values()) for figures in overall] == [
        [3, 3, 3, 3],
        [2, 1, 0, 0],
        [0, 0, 0, 0],
        [5, 4, 0, 2],
    ]


def test_progress_compares_unaided_wins_with_the_solver(stored_board, web):
    slow, quick = ending(*["1111"] * 6, "1234"), ending("1111", "1234")
    store(stored_board.database, [*[slow] * 4, ending("1111"), quick, ending("1234*")])

    stats = web.json("/api/stats")

    par = stats["levels"][0]["par"]
    assert [tuple(block.values()) for block in stats["progress"]] == [
        (5, 4, pytest.approx(7 - par, abs=0.001), "2026-03-14T12:00:00Z"),
        (2, 2, pytest.approx(2 - par, abs=0.001), "2026-03-14T12:00:00Z"),
    ]


def test_only_a_match_that_was_played_out_is_listed_and_it_is_whole(build, serve):
    board = build('[players]\nred = "Ada"')
    rounds = [
        (Match(2, (1,)), None, None),
        (Match(2, (3,)), Player.RED, "blue"),
        (Match(2, (3, 1)), Player.BLUE, "red"),
        (Match(2, (1,)), None, None),
        (Match(2, (1, 1)), None, None),
    ]
    store(
        board.database,
        [
            ending("1234", mode="duel", match=match, codemaker=maker, player=breaker)
            for match, maker, breaker in rounds
        ],
    )
    web = serve(board)

    drawn, won = web.json("/api/matches")["matches"]

    assert won == {
        "id": 2,
        "level": "original",
        "rounds": 2,
        "players": [
            {"name": "Ada", "colour": "red", "points": 3, "label": "Ada"},
            {
                "name": "Blue",
                "colour": "blue",
                "points": 1,
                "label": {"key": "player.blue", "args": {}},
            },
        ],
        "scores": [3, 1],
        "winner": 0,
        "games": [2, 3],
        "finished": True,
        "ended_at": "2026-03-14T12:00:00Z",
    }
    assert (drawn["winner"], drawn["players"][1]["name"]) == (None, "Player 2")
    assert web.json("/api/matches?before=4")["matches"] == [won]


def test_a_players_colour_is_taken_in_any_case_and_a_refusal_lists_the_guest(stored_board, web):
    store(stored_board.database, [ending("1234", player="red"), ending("1234"), ending("1234")])

    assert web.json("/api/stats?player=Red")["overall"]["played"] == 1
    assert len(web.json("/api/games?player=GUEST&mode=Solo")["games"]) == 2
    refusal = web.http.get("/api/stats?player=teal")
    assert refusal.status_code == 422
    assert refusal.json()["detail"] == f"query.player: must be one of {', '.join(Player)}, guest"


def test_a_level_has_each_players_own_streaks(stored_board, web):
    won, lost = ending("1234", player="red"), ending("1111", player="blue")
    store(stored_board.database, [won, lost, won, lost, won, ending("1111", player="red")])

    (level,) = web.json("/api/stats")["levels"]
    (own,) = web.json("/api/stats?player=blue")["levels"]

    red, blue = level["streaks"]
    assert (level["best_streak"], red) == (1, {"player": "red", "streak": 0, "best_streak": 3})
    assert own["streaks"] == [blue]


def test_players_have_their_best_stars_and_a_puzzle_has_no_review(build, serve):
    board = build('[players]\npink = "Ada"')
    solved = [(1, 3), (2, 1), (2, 2), (1, 1)]
    puzzle = partial(ending, "1234", mode="puzzle", origin=Origin.PUZZLE, player="red")
    store(board.database, [ending("1234"), *(puzzle(puzzle=n, puzzle_stars=s) for n, s in solved)])
    web = serve(board)

    red, pink, guest = web.json("/api/players")["players"]

    assert (red["played"], red["puzzles_solved"], red["stars"]) == (0, 2, 5)
    assert red["puzzle_stars"] == {"1": 3, "2": 2}
    assert (pink["name"], guest["player"], guest["won"]) == ("Ada", None, 1)
    assert [web.json("/api/games/2")[key] for key in ("stars", "review", "skill")] == [
        3,
        None,
        None,
    ]


def test_a_day_s_table_ranks_first_games_and_holds_no_code(stored_board, web):
    stored_board.rig.wall_clock = lambda: NOON
    daily = partial(ending, mode="daily", origin=Origin.DAILY, date=NOON.date(), playing_ms=5000)
    store(
        stored_board.database,
        [
            daily(*["1111"] * 10, player="red"),
            daily("1111", player="pink"),
            daily("1234*", player="yellow"),
            daily("1111", "1234", player="blue"),
            daily("1111", "1234", player="green", playing_ms=4000),
            daily("1234", player="red", origin=Origin.REPEATED_DAILY),
            daily("1234", date=date(2026, 3, 13)),
        ],
    )

    table = web.json("/api/daily")

    ranks = [(game["rank"], game["player"]) for game in table["levels"][0]["games"]]
    assert ranks == [(1, "green"), (2, "blue"), (3, "yellow"), (4, "red"), (4, "pink")]
    assert (table["date"], table["today"], "1234" in str(table)) == ("2026-03-14", True, False)
    assert web.json("/api/daily?date=2026-03-13")["today"] is False
    assert [game["today"] for game in web.json("/api/games?limit=2")["games"]] == [False, True]


def test_a_puzzle_and_a_daily_played_at_the_board_outlast_both_state_files(stored_board, serve):
    board, puzzle = stored_board, ladder()[0]
    board.rig.wall_clock = lambda: NOON
    board.start(puzzle=1, player=Player.RED)
    board.play_rows([str(puzzle.answer)])
    board.wait(5000)
    board.start("mini", mode="daily")
    board.play_rows([str(daily_code(LEVELS["mini"], NOON.date()))])
    standings = board.board.state.standings
    for path in board.data_dir.glob("*.state"):
        path.unlink()

    board.pull_plug()

    web = serve(board)
    daily, solved = web.json("/api/games?player=red")["games"]
    assert (solved["puzzle"], solved["stars"], solved["given_rows"]) == (1, 3, len(puzzle.rows))
    assert (daily["date"], daily["number"], daily["playing_ms"] > 0) == ("2026-03-14", None, True)
    assert web.json("/api/daily?date=2026-03-14")["levels"][0]["games"][0]["id"] == daily["id"]
    assert board.board.state.standings == standings


def test_a_per_hole_level_is_reviewed_by_its_holes_but_in_reverse_by_counts(stored_board, web):
    store(stored_board.database, [ending("132", "123", level="junior-easy", secret="123")])
    stored_board.start("junior-easy", mode="reverse")
    stored_board.give_keys(1, 1)
    fitting = stored_board.status.remaining
    stored_board.start(mode="solo")

    solo, reverse = web.json("/api/games/1"), web.json("/api/games/2")

    assert (solo["rows"][0]["holes"], solo["review"][0]["left"]) == ("bww", ["123"])
    assert ("holes" in reverse["rows"][0], reverse["review"][0]["after"]) == (False, fitting)


@pytest.mark.parametrize("games", [0, 250])
@pytest.mark.parametrize("kind", ["csv", "json"])
def test_the_download_is_what_the_command_prints(stored_board, web, capsysbinary, kind, games):
    store(stored_board.database, [ending("1234")] * games)

    reply = web.http.get(f"/api/export?format={kind}")

    main(["export", "--format", kind, "--data-dir", str(stored_board.data_dir)])
    assert reply.content == capsysbinary.readouterr().out
    assert reply.headers["content-disposition"].endswith(f'.{kind}"')
    assert len(reply.json()["games"] if kind == "json" else reply.text.splitlines()[1:]) == games
