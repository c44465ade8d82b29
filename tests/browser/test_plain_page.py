"""`/plain` in a browser, and how an old browser gets there."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from pegboard.web import plain, plain_frame
from tests.browser import scenes
from tests.browser.looks import assert_always_in_view, assert_sound, plain_board
from tests.controller.web.served import Served


def old_scripts(page):
    """As a browser sees syntax that is newer than itself."""
    page.route(
        "**/feed.js", lambda route: route.fulfill(body="a ?.? b", content_type="text/javascript")
    )


def old_styles(page):
    page.add_init_script("CSS.supports = () => false")


def test_with_no_script_a_browser_gets_there_and_follows_the_game(shown, visit):
    board, web = shown()
    board.start("original", secret="1234")
    page = visit(web.url, java_script_enabled=False, locale="sv-SE")
    expect(page).to_have_url(f"{web.url}/plain")

    plain_board(page).get_by_role("link", name="English").click()
    expect(page).to_have_url(f"{web.url}/plain?lang=en")
    board.play_rows(["1354", "1234"])

    expect(plain_board(page).locator("h1")).to_have_text("Code broken in 2 rows!")


@pytest.mark.parametrize("age", [old_scripts, old_styles])
def test_a_browser_that_cannot_run_the_status_page_gets_there(shown, browser, cleanup, age):
    _, web = shown()
    page = browser.new_page()
    cleanup.callback(page.close)
    age(page)

    page.goto(web.url, wait_until="commit")

    expect(page).to_have_url(f"{web.url}/plain")
    expect(plain_board(page).locator("h1")).to_have_text("Break the code")


def test_it_comes_back_by_itself_after_the_board_was_off(shown, visit, monkeypatch):
    monkeypatch.setattr(plain_frame, "RETRY_SECONDS", 3)
    board, web = shown()
    page = visit(f"{web.url}/plain", java_script_enabled=False)
    expect(plain_board(page).locator("h1")).to_have_text("Break the code")

    web.stop()
    expect(page.frame_locator("iframe").get_by_text("out of reach")).to_be_visible()
    page.wait_for_timeout(7000)
    scenes.win(board, "mini")

    with closing(Served.board(board, web.port)):
        expect(plain_board(page).locator("h1")).to_have_text("Code broken in 1 row!")


def test_the_largest_game_fits_every_screen(shown, visit, monkeypatch):
    monkeypatch.setattr(plain, "REFRESH_SECONDS", 3600)
    board, web = shown()
    scenes.extreme_game(board, mode="duel")
    page = visit(f"{web.url}/plain?bare=true")

    assert_always_in_view(page.locator(".played").nth(28))
    assert_always_in_view(page.locator(".played").first)
    assert_sound(page)
