"""What `/plain` says. How it looks is tested in a browser."""

import re
from html import unescape

import pytest

from pegboard.play.choices import Player
from pegboard.web.plain import choose_language
from pegboard.words import ENGLISH, LANGUAGES, words_for
from tests.controller.web import names


def texts(page, tag):
    return [unescape(text) for text in re.findall(rf"<{tag}\b[^>]*>(.*?)</{tag}>", page, re.S)]


def test_it_tells_each_row_and_the_code_only_at_the_end(stored_board, web):
    stored_board.start("original", secret="1234")
    stored_board.play_rows(["1354"])
    stored_board.enter("66")

    assert texts(web.http.get("/plain?bare=true").text, "title")[1:] == [
        "The code: covered.",
        "Row 1: red, blue, purple, orange. 2 black keys, 1 white key.",
        "Row 2, in play: green, green, empty, empty.",
    ]

    stored_board.play_rows(["1234"])
    page = web.http.get("/plain?bare=true").text
    assert texts(page, "title")[1] == "The code: red, yellow, blue, orange."
    assert texts(page, "h1") == ["Code broken in 2 rows!"]
    assert "<script" not in page


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_mode_in_every_language(stored_board, web, language):
    words = words_for(language)

    for mode in ENGLISH.table["mode"]:
        stored_board.start(mode=mode)
        page = web.http.get("/plain?bare=true", headers={"Accept-Language": language}).text
        told = words.table["story"][mode]
        name = words.say("match.player", number=1)
        opening = told.get(stored_board.status.phase, told["guessing"])
        assert f'<html lang="{language}">' in page
        assert texts(page, "h1") == [opening.format(name=name)]


@pytest.mark.parametrize(
    ("asked", "accepted", "chosen"),
    [
        ("", "", "en"),
        ("", "ja, sv-SE;q=0.5, pl;q=0.8", "pl"),
        ("", "HR-hr,en", "hr"),
        ("", "sv;q=0, *", "en"),
        ("", "sv;q=nan,;;,ca;q=0.1", "ca"),
        ("ca", "pl", "ca"),
        ("klingon", "pl", "pl"),
    ],
)
def test_the_language(asked, accepted, chosen):
    assert choose_language(asked, accepted) == chosen


def test_names_stay_text(build, serve):
    board = build(names.SETTINGS)
    names.play_a_round(board)

    page = serve(board, name="</title><img>").http.get("/plain?bare=true").text

    assert "<img" not in page
    assert texts(page, "h1") == [f"{names.PLAYERS[1]} broke it in 1 row"]
    assert texts(page, "p")[0] == f"{names.LEVEL} · Duel"


@pytest.mark.parametrize(
    ("settings", "player", "label", "shown"),
    [
        ("", None, {"key": "match.player", "args": {"number": 1}}, "Spelare 1"),
        ('game.players = ["Ann", "Bo"]', None, "Ann", "Ann"),
        ("", Player.RED, {"key": "player.red", "args": {}}, "Röd"),
        ('players.red = "{count}"', Player.RED, "{count}", "{count}"),
    ],
)
def test_the_status_says_the_headline_and_the_names(build, serve, settings, player, label, shown):
    board = build(settings)
    board.start("original", mode="duel", player=player)
    web = serve(board)

    status, page = web.json("/api/status"), web.http.get("/plain?bare=true&lang=sv").text

    assert status["headline"] == {"key": "story.duel.setting", "args": {"count": 0, "name": label}}
    assert status["match"]["players"][0]["label"] == label
    assert texts(page, "h1") == [words_for("sv").say("story.duel.setting", name=shown)]


def test_the_frames_keep_names_and_the_address_as_text(build, serve):
    web = serve(build(), name="</title><img>")

    for path in ("plain", "plain-blank", "plain-holder"):
        page = web.http.get(f'/{path}?lang=en&show="><img>').raise_for_status().text
        assert not re.search("<script|<img", re.sub('="[^"]*"', "", page))
