"""The status pages say only what is true of the build."""

import pytest
from playwright.sync_api import expect

from pegboard.play.choices import MenuItem
from tests.browser.looks import assert_sound, plain_board
from tests.support.displays import holes, panel
from tests.support.keypads import SCHEMES


@pytest.mark.parametrize(
    ("scheme", "leds", "on_keys", "on_layout"),
    [
        ("cycle", holes(1), "A slot: Steps that key", "pegs stand for the items"),
        ("knob", panel(8, 8), "Turn the knob: Steps the selected key", "gather at the right edge"),
        ("colours", panel(16, 16), "Red or Yellow or Blue: Fills the next", "fill from the left"),
        ("arrows", panel(64, 32), "Down or Up: Steps the selected key", "Pegs are blocks"),
    ],
    ids=["holes", "narrow", "grid", "large"],
)
def test_the_board_the_plain_board_and_the_rules(
    open_bench, visit, scheme, leds, on_keys, on_layout
):
    bench = open_bench(SCHEMES[scheme] + leds)
    bench.start("original", mode="reverse")

    expect(visit(bench.web.url).locator(".notes")).to_contain_text(on_keys)
    expect(plain_board(visit(f"{bench.web.url}/plain")).locator("main")).to_contain_text(on_keys)

    rules = visit(f"{bench.web.url}/#rules").locator("main")
    expect(rules).to_contain_text(on_layout)
    expect(rules).to_contain_text("Giving keys, in reverse")
    text = rules.inner_text()
    assert "Copy" not in text
    assert ("OK" in text, "lot " in text) == (scheme != "colours", scheme == "cycle")
    assert ("Some rows are given" in text) == (scheme != "cycle")


def test_a_hand_wired_menu_and_its_question_are_put_in_words(open_bench, visit):
    bench = open_bench(SCHEMES["cycle"] + holes(10) + '[players]\nred = "Elder"')
    page = visit(bench.web.url)

    def expect_on_both(text):
        expect(page.locator(".notes")).to_contain_text(text)
        assert text in bench.web.http.get("/plain?bare=true").text

    bench.play("1122")
    bench.remote.toggle_menu().result(60)
    bench.remote.go_to_item(MenuItem.PLAYER).result(60)
    bench.type("slot4")
    expect_on_both("Player: Elder")

    bench.remote.go_to_item(MenuItem.GIVE_UP).result(60)
    bench.wait(600)
    bench.type("ok")
    expect_on_both("Give up: are you sure? No")
    assert_sound(page)


def test_the_legend_follows_the_palette(open_bench, visit):
    bench = open_bench('[palette]\nblack_key = "#00ff00"\norange = "#ff6000"')

    for address in ("/", "/#rules", "/sim"):
        entries = visit(bench.web.url + address).locator(".legend li")
        for name, light in ("black key", "#00ff00"), ("orange", "#ff6000"):
            expect(entries.filter(has_text=name).first.locator(".led")).to_have_css(
                "--light", light
            )


def test_a_review_says_how_this_build_types_a_games_number(open_bench, visit):
    bench = open_bench(SCHEMES["knob"])
    bench.start("original")
    bench.play(str(bench.board.state.phase.game.secret))

    card = visit(f"{bench.web.url}/#history/1").locator(".card", has_text="Play this code")

    expect(card.locator("dt")).to_have_text(["OK", "Turn the knob"])
