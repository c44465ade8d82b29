import json
import socket
from contextlib import closing
from dataclasses import asdict

import pytest
from prometheus_client.parser import text_string_to_metric_families

from pegboard import __version__
from pegboard.web.app import create_base_app
from pegboard.web.pages import PageFiles
from tests.controller.web import names
from tests.controller.web.served import Served
from tests.support.daemon import pegboard


def metrics(web):
    families = text_string_to_metric_families(web.http.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    found = {(s.name, *(s.labels[key] for key in sorted(s.labels))): s.value for s in samples}
    assert len(found) == len(samples), "a series is repeated"
    return found


def test_status_has_the_promised_fields(stored_board, web):
    stored_board.start("super", secret="11263", mode="duel")
    stored_board.play_rows(["22166"])
    stored_board.enter("1.3")

    promised = {
        "mode": "duel",
        "phase": "guessing",
        "menu": False,
        "rows": [{"guess": "22166", "black": 1, "white": 2}],
        "draft": "1.3..",
        "slot": 4,
        "kept": [],
        "marks": None,
        "notice": None,
        "secret": None,
    }
    status = web.json("/api/status")
    assert status.items() >= promised.items()
    assert status["match"]["players"][1].items() >= {"name": "Player 2", "points": 0}.items()
    assert status == json.loads(json.dumps(asdict(stored_board.status)))


def test_leds_are_what_the_panel_received(stored_board, web):
    stored_board.enter("12")

    pixels = list(stored_board.leds.pixels)
    assert web.json("/api/leds") == {"width": 16, "height": 16, "pixels": pixels}


def test_levels_are_those_of_the_command(web):
    assert web.json("/api/levels") == json.loads(pegboard("levels", "--json").stdout)


def test_healthz_gives_the_reason_and_the_fix(stored_board, web):
    assert (web.http.get("/healthz").text, web.http.head("/healthz").status_code) == ("ok\n", 200)

    stored_board.board.note_error(KeyError())
    stored_board.wait(0)

    reply = web.http.get("/healthz")
    assert reply.status_code == 503
    assert reply.text.startswith("The board met an internal error (KeyError). Play goes on.")
    assert metrics(web)["pegboard_faults", "board_failed"] == 1
    assert metrics(web)["pegboard_healthy",] == 0


def test_metrics_follow_play(stored_board, web):
    stored_board.start("original", secret="1234")
    stored_board.play_rows(["1122", "1234"])

    found, vitals = metrics(web), web.json("/api/vitals")
    assert found["pegboard_game_info", "original", "solo", "won"] == 1
    assert found["pegboard_build_info", "ws281x", __version__] == 1
    assert found["pegboard_games_won_total", "unaided", "original"] == 1
    assert found["pegboard_rows_played",] == 2
    assert found["pegboard_presses_total",] == vitals["counters"]["presses"] == 10
    assert found["pegboard_led_current_amperes",] == vitals["milliamps"] / 1000 > 0.256


def test_the_board_has_its_name_or_else_its_hosts(build, serve, web):
    named = serve(build('board.name = "Kök"'))

    assert named.json("/api/vitals")["name"] == "Kök"
    assert metrics(named)["pegboard_board_info", "Kök"] == 1
    assert socket.gethostname().startswith(web.json("/api/vitals")["name"])


def test_metrics_of_an_edited_level_are_one_series(build, serve):
    board = build("[levels.own]\nrows = 5")
    board.start("own", secret="1234")
    board.play_rows(["1234"])
    board.restart("[levels.own]\nrows = 6")
    board.start("own", secret="1234")
    board.play_rows(["1234"])

    web = serve(board)
    assert metrics(web)["pegboard_games_played_total", "unaided", "own"] == 2
    assert [level["definition"]["rows"] for level in web.json("/api/stats")["levels"]] == [5, 6]


def test_names_stay_text_in_events_and_metrics(build, serve):
    board = build(names.SETTINGS)
    names.play_a_round(board)
    web = serve(board)

    with web.http.stream("GET", "/api/events") as stream:
        lines = stream.iter_lines()
        name, data, end = next(lines), next(lines), next(lines)

    status = json.loads(data.removeprefix("data: "))
    assert (name, end) == ("event: status", "")
    assert [player["name"] for player in status["match"]["players"]] == names.PLAYERS
    assert metrics(web)["pegboard_match_points", names.PLAYERS[1], "2"] == 0
    assert metrics(web)["pegboard_games_won_total", "unaided", names.LEVEL] == 1


@pytest.mark.parametrize("path", ["/", "/static/js/main.js"])
@pytest.mark.parametrize("held", ["{}", "W/{}", '"old", {}', '"old",W/{}', "*"])
def test_a_file_that_the_browser_has_is_not_sent_again(web, path, held):
    first = web.http.get(path)
    again = web.http.get(path, headers={"If-None-Match": held.format(first.headers["ETag"])})

    assert (again.status_code, again.content) == (304, b"")
    assert first.headers["Cache-Control"] == again.headers["Cache-Control"] == "no-cache"
    assert web.http.get(path, headers={"If-None-Match": '"old"'}).content == first.content


def test_a_file_is_still_served_once_the_card_has_failed(tmp_path, cleanup):
    (script := tmp_path / "page.js").write_text("export {};")
    (app := create_base_app(1)).mount("/own", PageFiles(tmp_path))
    script.unlink()

    reply = cleanup.enter_context(closing(Served(app))).http.get("/own/page.js")

    assert reply.text == "export {};"
    assert reply.headers["Content-Type"].startswith("text/javascript")


def test_only_the_pages_own_files_are_served(web):
    assert web.http.get("/static/%2e%2e/app.py").status_code == 404


def test_an_empty_parameter_is_an_absent_one(stored_board, web):
    stored_board.start("original", secret="1234")
    stored_board.play_rows(["1234"])

    assert len(web.json("/api/games?limit=&before=")["games"]) == 1
