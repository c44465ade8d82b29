"""Every page at 360 pixels in every language, with six long names and games of every mode.

With PEGBOARD_SCREENSHOTS set to a folder, a picture of each is saved there.
"""

import os
import re
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from pegboard.config.presets import Preset
from pegboard.engine import LEVELS, Outcome
from pegboard.play.choices import GUEST, Mode, Player
from pegboard.play.events import NewGame
from pegboard.play.game_info import Origin
from pegboard.web import plain
from pegboard.words import LANGUAGES, words_for
from tests.browser import scenes
from tests.browser.looks import PHONE, assert_fits, expect_in_reach, expect_live, open_address
from tests.browser.scenes import begin
from tests.controller.web.served import Served
from tests.support.board import PlayedBoard

NAMES = {
    "red": "Maximiliana Brzęczyszczykiewicz",
    "yellow": "Wolfeschlegelsteinhausenbergerdorff",
    "blue": "Maria Montserrat Puigdomènech i Vilallonga",
    "orange": "Krešimir Dragutinović-Šimunović",
    "purple": "Farmor Gunnhild Åkerströmsdotter",
    "green": "Great-grandfather Bartholomew the Unbeaten of Upper Wombwell",
}
IDS = {*LEVELS, *Mode, *Outcome, *Origin, *Player, GUEST, "unaided", "hinted"}
CODE_WORD = re.compile(r"\b[a-z]+[_.][a-z_]{2,}\b|undefined|NaN|null|false|\{\w+\}|\[object")
SCRIPT = Path(__file__).with_name("legibility.js").read_text("utf-8")


def strings_in(table):
    if isinstance(table, str | int):
        return {table}
    return set().union(*map(strings_in, table if isinstance(table, list) else table.values()))


def faults_of(page, language):
    """An id is raw where it stands alone, unless the language has that very word."""
    found, raw = page.evaluate(SCRIPT), IDS - strings_in(words_for(language).table)
    parts = {part for text in found["said"] for part in re.split(r" · |: ", text)}
    return found["faults"] + [f"raw: {p}" for p in parts if p in raw or CODE_WORD.search(p)]


def save_picture(page, name):
    if folder := os.environ.get("PEGBOARD_SCREENSHOTS"):
        page.screenshot(path=Path(folder, re.sub(r"\W+", "-", name) + ".png"), full_page=True)


@pytest.fixture(scope="module")
def household(tmp_path_factory):
    settings = "".join(f'players.{colour} = "{name}"\n' for colour, name in NAMES.items())
    board = PlayedBoard(f'board.name = "Hall"\n{settings}', tmp_path_factory.mktemp("household"))
    random = Random(7)
    scenes.set_day(board, 28)
    scenes.win(board, "super-blank")
    for player in NAMES:
        for mode in ("solo", "daily"):
            begin(board, "breaker-easy", mode, player=player)
            if (player, mode) == ("blue", "daily"):
                board.tap("hint", "ok")
            scenes.break_code(board, random)
            board.wait(1500)
    with closing(board.database), closing(Served.board(board, is_simulator=True)) as web:
        yield board, web


def games_of_every_mode(board):
    """Leaves each on the board in turn."""
    begin(board, puzzle=1)
    board.tap("hint", "hint", "ok")
    yield "puzzle"
    scenes.wrongly_marked_game(board)
    yield "reverse"
    scenes.whole_match(board)
    yield "duel"
    board.next_game()
    board.play_rows(["1234", "1122"])
    begin(board, "breaker-easy", "daily", player="green")
    begin(board, mode="daily")
    yield "daily"
    board.play_rows([scenes.todays_code(board)])
    scenes.extreme_game(board, rows=2)
    yield "solo"


def test_every_page_can_be_read(household, visit, monkeypatch):
    monkeypatch.setattr(plain, "REFRESH_SECONDS", 3600)
    (board, web), faults = household, []
    pages = {code: visit(web.url, locale=code, viewport=PHONE) for code in LANGUAGES}
    plain_page = visit(f"{web.url}/plain?bare=true", viewport=PHONE)

    def inspect(page, language, name):
        faults.extend(f"{language} {name}: {fault}" for fault in faults_of(page, language))
        save_picture(page, f"{language} {name}")

    def tour(stops, scene=""):
        for language, page in pages.items():
            for address, landmark in stops.items():
                open_address(page, address)
                expect(page.locator(landmark).first).to_be_visible()
                inspect(page, language, f"{address} {scene}")
                assert_fits(page)

    for mode in games_of_every_mode(board):
        board.wait(1500)
        for language, page in pages.items():
            open_address(page, "#live")
            headline = words_for(language).translate(board.status.headline)
            expect(page.locator("h1")).to_have_text(headline)
            plain_page.goto(f"{web.url}/plain?bare=true&lang={language}")
            inspect(plain_page, language, f"plain {mode}")
        rules = {"#rules": ".palette"} if mode in ("puzzle", "solo") else {}
        tour({"#live": ".board", **rules}, mode)

    latest = {game["mode"]: game["id"] for game in web.json("/api/games")["games"]}
    assert latest.keys() == set(Mode)
    tour({f"#history/{game_id}": ".about" for game_id in latest.values()})
    tour(
        {
            "#history": ".games .player",
            "#history?level=puzzle&mode=puzzle": ".filters ~ * .games .player",
            "#history/matches": ".rounds",
            "#history/daily": "table",
            "#stats": ".histogram",
            "#stats?player=guest": ".histogram",
            "#health": ".perishable .tile",
        }
    )
    assert faults == []


@pytest.mark.parametrize("preset", ["kit", "wled", "classic"])
def test_the_simulator_can_be_read(open_bench, visit, preset):
    names = "".join(f'{colour} = "{name}"\n' for colour, name in NAMES.items())
    bench, faults = (
        open_bench(f'{Preset(preset).text}[board]\nname = "Hall"\n[players]\n{names}'),
        [],
    )
    bench.remote.start(NewGame(LEVELS["original"], player=Player.GREEN)).result(60)
    bench.play("1111")
    bench.remote.start(
        NewGame(mode=Mode.DUEL, player=Player.ORANGE, opponent=Player.PURPLE)
    ).result(60)

    for language in LANGUAGES:
        page = visit(f"{bench.web.url}/sim", locale=language, viewport=PHONE, has_touch=True)
        expect_live(page)
        page.locator("summary").click()
        expect(page.locator(".gestures")).to_be_visible()
        page.evaluate("scrollTo(0, 0)")
        faults += [f"{language}: {fault}" for fault in faults_of(page, language)]
        save_picture(page, f"{language} sim {preset}")
        assert_fits(page)
        expect_in_reach(page, "[data-control], .advice > span")
    assert faults == []


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        ("$('h1').style = 'width: 3em; overflow: hidden; white-space: nowrap'", "clipped"),
        ("$('#player').style.maxWidth = '4em'", "clipped: Wszyscy"),
        ("$('.lead').style.marginTop = '-2em'", "overlapping"),
        ("$('path.mean').setAttribute('d', `M${$('.count').getAttribute('x')} 0V150`)", "struck"),
        ("$('option').text = 'puzzle'", "raw: puzzle"),
        ("$('h2').textContent = 'Solo · breaker-easy'", "raw: breaker-easy"),
        ("$('h2').ariaLabel = 'stats.best_streak'", "raw: stats.best_streak"),
    ],
)
def test_each_kind_of_fault_is_found(household, visit, spoil, fault):
    page = visit(f"{household[1].url}/#stats", locale="pl", viewport=PHONE)
    expect(page.locator(".histogram").first).to_be_visible()
    assert faults_of(page, "pl") == []

    page.evaluate(f"() => {{ const $ = (s) => document.querySelector(s); {spoil} }}")

    assert any(found.startswith(fault) for found in faults_of(page, "pl"))
