"""Every page, empty and full, at 360 and 1,920 pixels, light and dark, and in every language."""

import re
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from pegboard.engine import LEVELS
from pegboard.words import LANGUAGES
from tests.browser import scenes
from tests.browser.looks import (
    PHONE,
    TELEVISION,
    assert_always_in_view,
    assert_fits,
    assert_sound,
    expect_live,
)
from tests.controller.web.served import Served
from tests.support.board import PlayedBoard

# Each address, and something that is there only once the page is whole.
EMPTY = {"#live": ".board", "#history": ".nothing", "#stats": ".nothing", "#history/1": ".nothing"}
FULL = {
    "#live": ".track",
    "#history": ".games",
    "#history/9": ".findings",
    "#history/matches": ".matches",
    "#history/daily": "table",
    "#stats": ".trend",
    "#rules": ".looks",
    "#health": ".meter",
}


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    board = PlayedBoard("", tmp_path_factory.mktemp("full"))
    scenes.fill_history(board)
    scenes.family_history(board, games=4)
    board.open_item("rounds")
    board.tap("hint", "ok", "menu")
    scenes.match_in_play(board)
    with closing(board.database), closing(Served.board(board)) as web:
        yield web


def tour(page, web, stops):
    for address, landmark in stops.items():
        page.goto(f"{web.url}/{address}")
        name = address.split("/")[0]
        expect(page.locator("nav [aria-current]")).to_have_attribute("href", name)
        expect(page.locator(landmark).first).to_be_visible()
        expect_live(page)
        yield address


def test_empty_pages(shown, visit):
    _, web = shown()
    page = visit(web.url)

    for _ in tour(page, web, EMPTY):
        assert_sound(page)


def test_full_pages(full, visit):
    page = visit(full.url)

    for _ in tour(page, full, FULL):
        assert_sound(page)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_fits_a_phone_and_lacks_no_word(full, visit, language):
    page = visit(full.url, locale=language, viewport=PHONE)

    for address in tour(page, full, FULL):
        assert_fits(page)
        assert not re.search(r"undefined|NaN|null|\{\w+\}|\[object", page.content()), address
    expect(page.locator("html")).to_have_attribute("lang", language)


def test_a_television_shows_all_30_rows_and_a_match_without_scrolling(shown, visit):
    board, web = shown()
    scenes.extreme_game(board, mode="duel")
    page = visit(web.url, viewport=TELEVISION)

    expect(page.locator(".rows > li:visible")).to_have_count(30)
    assert page.evaluate("document.documentElement.scrollHeight") == TELEVISION["height"]
    assert_sound(page)

    page.set_viewport_size(PHONE)
    expect(page.locator(".rows .current")).to_be_in_viewport()


@pytest.mark.parametrize("level", ["super", "breaker-hard", "master-extreme"])
def test_the_latest_row_and_its_keys_are_in_view_on_every_screen(shown, visit, level):
    board, web = shown()
    rows = LEVELS[level].rows
    secret, *guesses = scenes.random_codes(level, Random(3), rows)
    board.start(level, secret=secret, mode="duel")
    page = visit(web.url, has_touch=True)

    for count in (1, rows // 2, rows - 1):
        board.play_rows(guesses[len(board.status.rows) : count])
        latest = page.locator(".rows li").nth(count - 1)
        expect(latest.get_by_role("img")).to_have_accessible_name(re.compile("black key"))
        assert_always_in_view(latest)


def test_the_apis_docs_list_every_route_with_no_internet(full, visit):
    page = visit(f"{full.url}/docs")

    for path in full.json("/openapi.json")["paths"]:
        expect(page.get_by_role("heading", name=f"GET {path}", exact=True)).to_be_visible()
    expect(page.locator("script")).to_have_count(0)
    expect(page.get_by_role("link", name="openapi.json")).to_have_attribute("href", "openapi.json")
    assert_sound(page)


def test_the_simulator(open_bench, visit):
    bench = open_bench()
    bench.start("master-extreme", mode="duel")
    page = visit(f"{bench.web.url}/sim")
    expect_live(page)

    page.keyboard.press("Enter")
    expect(page.locator(".refusal")).to_be_visible()
    assert_sound(page)

    page.keyboard.press("m")
    expect(page.locator("ol.menu")).to_be_visible()
    assert_sound(page)

    page.set_viewport_size(PHONE)
    for language in LANGUAGES:
        page.select_option("#language", language)
        expect(page.locator("html")).to_have_attribute("lang", language)
        assert_fits(page)
