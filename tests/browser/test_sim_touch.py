"""The simulator as a game on a phone or a tablet, played by touch alone."""

from random import Random

import pytest
from playwright.sync_api import expect

from pegboard.words import LANGUAGES
from tests.browser import scenes
from tests.browser.looks import assert_fits, expect_in_reach
from tests.support.daemon import eventually

SCREENS = [(768, 1024), (844, 340), (960, 540), (360, 560)]


def expect_play_in_view(page, played):
    """The buttons, the row in play, and the latest row with its keys, all with no scrolling."""
    latest = f".rows li:nth-child({played})"
    expect(page.locator(f"{latest}:not(.ahead, .current) .key").first).to_be_attached()
    wanted = f"[data-control], .current .peg, {latest} :is(.peg, .keys), .advice"
    expect_in_reach(page, wanted)
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_a_whole_game_by_tapping_holes_pegs_and_rows(hold_phone, width, height):
    player = hold_phone(width, height)
    page, bench = player.page, player.bench
    bench.start("original", secret="1244")
    first, holes = page.locator(".rows li").first, page.locator(".current .peg")

    player.play("1234", "5566")
    expect_play_in_view(page, played=2)

    player.touch(first.locator(".copy-mark"), answer="row")
    player.expect_row("re", "ye", "bl", "or")
    player.touch(holes.nth(2))
    player.touch(first.locator(".peg").nth(3), answer="hole")
    player.expect_row("re", "ye", "or", "or")
    player.ok()

    expect(player.headline).to_have_text("Code broken in 3 rows!")
    expect(page.get_by_role("img", name="3 stars")).to_be_in_viewport()
    expect(page.locator(".standing")).to_have_text(f"Game number {bench.status.number}")
    expect_play_in_view(page, played=3)


def test_the_longest_game_stays_in_view_on_every_screen_and_in_every_language(hold_phone):
    player = hold_phone()
    page, bench = player.page, player.bench
    bench.start("master-extreme", *scenes.random_codes("master-extreme", Random(3), 1), "duel")
    # Counting ten million codes after each row is not what is tried here.
    bench.solver.hold()

    for played in (1, 15, 29):
        bench.type(*["colour1", "ok"] * (played - len(bench.status.rows)))
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            expect_play_in_view(page, played)

    for language in LANGUAGES:
        page.select_option("#language", language)
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect_play_in_view(page, played=29)
        assert_fits(page)
        assert "undefined" not in page.content()


def test_a_hole_is_its_slot_button_and_a_finger_can_hold(hold_phone):
    player = hold_phone()
    page, holes = player.page, player.page.locator(".current .peg")
    player.tap(*"123")
    player.expect_row("re", "ye", "bl", "")

    player.touch(holes.nth(0), for_ms=600)
    expect(page.locator(".kept")).to_have_text("re")
    player.touch(holes.nth(1))
    player.touch(holes.nth(1))
    player.expect_row("re", "", "bl", "")

    player.finger("touchStart", player.button("colour3"))
    player.linger(1000)
    expect(page.locator(".shaded")).to_have_text("re")
    player.finger("touchCancel")
    expect(page.locator(".shaded")).to_have_count(0)
    player.expect_row("re", "", "bl", "")


def test_a_swipe_scrolls_and_presses_nothing(hold_phone):
    player = hold_phone()
    page, bench = player.page, player.bench
    player.tap(*"1234")

    for control, rest_ms in (("ok", 500), ("hint", 500), ("colour5", 100)):
        player.finger("touchStart", player.button(control))
        player.linger(rest_ms)
        for up_by in (20, 60):
            player.finger("touchMove", player.button(control), up_by)
        eventually(lambda: page.evaluate("scrollY") > 0)
        player.finger("touchCancel")
        page.evaluate("scrollTo(0, 0)")

    # Presses arrive in order, so any from the swipes would have come before this one.
    player.tap("6")
    assert bench.board.publisher.vitals().counters["presses"] == 5
