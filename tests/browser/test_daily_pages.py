"""No page spoils today's code unasked."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from pegboard.engine import Code
from pegboard.play.modes import daily
from tests.browser import scenes
from tests.browser.looks import assert_always_in_view, assert_sound, expect_live, open_address
from tests.browser.scenes import begin

ANY_COLOUR = re.compile(r"\b(red|yellow|blue|orange|purple|green)\b")


def pegs_told(page):
    """The legend names every colour, and a player is one."""
    parts = page.locator(".board, .secret, .about .picture, .review, #voice").all()
    return ANY_COLOUR.findall("".join(part.inner_html() for part in parts))


def plain_pegs(web, link="plain?"):
    page = web.http.get(f"/{link}&bare=true").text
    picture = re.search('<svg class="board".*?</svg>', page)[0]
    return ANY_COLOUR.findall(picture) + re.findall('class="peg"', picture)


def plain_link(web):
    page = web.http.get("/plain?bare=true").text
    return unescape(re.search(r'href="([^"]*show=[^"]*)"', page)[1])


def test_two_codes_with_the_same_keys_look_the_same(shown, visit, monkeypatch):
    def all_that_is_seen(code, guess, typed):
        monkeypatch.setattr(daily, "daily_code", lambda *_: Code(code))
        board, web = shown()
        scenes.set_day(board, 1)
        board.open_item("coach")
        board.tap("copy", "ok", "menu")
        begin(board, "original", "daily")
        page = visit(web.url)
        expect_live(page)

        def look(address, landmark):
            open_address(page, address)
            expect(page.locator(landmark).first).to_be_visible()
            return page.content()

        board.play_rows([guess])
        board.enter(typed)
        expect(page.locator("#voice p")).to_have_count(1)
        public = board.status.remaining, board.status.marked_rows, board.status.slot
        seen = [look("#live", ".veil"), web.http.get("/plain?bare=true").text]
        look("#health", ".perishable .tile")
        assert "mA" not in page.inner_text("main")
        board.play_rows([code])
        board.wait(1500)
        seen += [
            look("#live", "table"),
            look("#history", "div:has(.games) ~ * .links"),
            look("#history/1", ".veil"),
        ]
        seen += [web.http.get("/plain?bare=true").text]
        # The playing time counts the presses, and is in the ranking.
        return public, [re.sub(r"\b0:\d\d", "", text) for text in seen]

    public, seen = all_that_is_seen("1234", "1555", "66")
    other_public, other_seen = all_that_is_seen("6612", "6345", "345")

    assert all(one != other for one, other in zip(public, other_public, strict=True))
    assert seen == other_seen


def test_asking_uncovers_one_game_until_another_daily_starts(shown, visit):
    board, web = shown()
    begin(board, "original", "daily")
    code = scenes.todays_code(board)
    page = visit(web.url)
    button = page.get_by_role("button", name="Show the code")

    # A guest's second and third games differ in nothing but their turn.
    for _ in range(3):
        expect(button).to_be_visible()
        assert pegs_told(page) == plain_pegs(web) == []
        button.click()
        link = plain_link(web)
        board.enter(code)
        expect(page.locator(".current [role=img]")).to_have_accessible_name(ANY_COLOUR)
        assert plain_pegs(web, link)
        board.tap("ok")
        board.wait(1500)
        expect(page.locator(".code [role=img]")).to_have_accessible_name(ANY_COLOUR)
        link_at_end = plain_link(web)
        assert plain_pegs(web, link_at_end)
        begin(board, mode="daily")
        board.enter("1")
        assert plain_pegs(web, link) == plain_pegs(web, link_at_end) == []
    assert_always_in_view(page.locator(".rows li").first)
    assert_sound(page)


@pytest.mark.parametrize("address", ["#history", "#history/1"])
def test_the_history_is_covered_again_too(shown, visit, address):
    board, web = shown()
    begin(board, "original", "daily", player="red")
    board.play_rows([scenes.todays_code(board)])
    board.wait(1500)
    page = visit(f"{web.url}/#history/1")
    expect_live(page)
    page.get_by_role("button", name="Show the code").click()
    open_address(page, address)
    code = page.locator(".secret [role=img], .about .picture")
    expect(code).to_have_accessible_name(ANY_COLOUR)

    begin(board, mode="daily", player="blue")

    expect(code).to_have_accessible_name(re.compile("covered"))
    assert pegs_told(page) == []


def test_a_past_days_game_is_never_covered_and_its_ranking_can_be_chosen(shown, visit):
    board, web = shown()
    scenes.set_day(board, 1)
    begin(board, "original", "daily")
    board.play_rows([scenes.todays_code(board)])
    page = visit(web.url)
    expect(page.locator(".veil")).to_be_visible()

    scenes.set_day(board, 2)

    expect(page.locator(".code [role=img]")).to_have_accessible_name(ANY_COLOUR)
    assert plain_pegs(web)
    open_address(page, "#history")
    expect(page.locator(".secret [role=img]")).to_have_accessible_name(ANY_COLOUR)
    page.locator(".tabs").get_by_role("link", name="Daily code").click()
    expect(page.get_by_label("Day")).to_have_value("2026-03-02")
    expect(page.locator(".nothing")).to_be_visible()
    page.get_by_label("Day").fill("2026-03-01")
    expect(page.locator("tbody tr")).to_contain_text(["Guest"])


def test_a_daily_that_does_not_count_says_so_before_its_first_row(shown, visit):
    board, web = shown()
    begin(board, "original", "daily")
    page = visit(web.url)
    expect(page.locator(".veil")).to_be_visible()
    assert "does not count" not in page.content() + web.http.get("/plain?bare=true").text
    board.play_rows([scenes.todays_code(board)])

    begin(board, mode="daily")

    expect(page.locator(".notes")).to_contain_text("does not count")
    assert "does not count" in web.http.get("/plain?bare=true").text
