"""Whole games on the simulator's page."""

import pytest
from playwright.sync_api import expect

from pegboard.engine import Code, score
from pegboard.words import ENGLISH
from tests.browser.looks import expect_live
from tests.browser.player import Player
from tests.support.daemon import eventually


@pytest.fixture
def player(open_bench, visit):
    bench = open_bench()
    return Player(bench, visit(f"{bench.web.url}/sim"))


def pick(player, level, mode):
    player.page.get_by_role("combobox", name="Level").select_option(label=level)
    player.page.get_by_role("radio", name=mode, exact=True).check()
    with player.answered():
        player.page.get_by_role("button", name="Start").click()


def test_a_whole_game_on_the_real_command_is_seen_on_the_status_page(live_sim, visit):
    sim = live_sim("--level", "original", "--secret", "1234")
    page, sofa = visit(f"{sim.url}/sim"), visit(sim.url)
    expect_live(page)

    def play(row):
        """On the real clock, a press may come too soon, or be stretched into a hold."""
        played = len(sim.status["rows"])
        for hole, digit in enumerate(row):
            while sim.status["draft"][hole] != digit:
                press(f"colour{digit}")
        press("ok")
        while sim.status["notice"] == "too_soon":
            press("ok")
        expect(sofa.locator(".rows li").nth(played).locator(".key.black").first).to_be_visible()

    def press(control):
        with page.expect_response(lambda reply: '"up"' in (reply.request.post_data or "")):
            page.locator(f"[data-control={control}]").click()

    play("1354")
    play("1234")

    expect(sofa.locator("h1")).to_have_text("Code broken in 2 rows!")
    expect(page.locator(".code .peg")).to_have_text(["re", "ye", "bl", "or"])
    sofa.get_by_role("link", name="History").click()
    expect(sofa.locator(".games li")).to_contain_text(["Solved"])
    assert sim.stop() == ""


def test_a_whole_match(player, visit):
    sofa = visit(player.bench.web.url)
    pick(player, "Breaker Easy", "Duel")
    code = player.page.locator(".code .peg")

    player.tap(*"123")
    player.bench.wait(600)
    expect(code).to_have_text(["?", "?", "?"])
    player.down("c")
    player.bench.wait(1000)
    expect(code).to_have_text(["re", "ye", "bl"])
    expect(sofa.locator("h1")).to_have_text("Player 1 is hiding a code")
    expect(sofa.locator(".code .peg")).to_have_text(["?", "?", "?"])
    player.up("c")
    player.ok()

    player.play("321", "123")
    expect(player.headline).to_have_text("Player 2 broke it in 2 rows")
    expect(player.advice).to_have_text("Press OK for the next round.")
    player.ok()
    player.play("543", "543")

    for page in (player.page, sofa):
        expect(page.get_by_role("heading", name="Player 1 wins the match")).to_be_visible()
        expect(page.locator(".players .figure")).to_have_text(["2", "1"])


def test_the_board_breaks_a_code(player):
    pick(player, "Breaker Easy", "Reverse")
    expect(player.advice).to_contain_text("Slot 1 or Slot 2QW: black or white")

    while player.bench.status.phase == "marking":
        black, white = score(Code.parse("425"), Code.parse(player.bench.status.draft))
        player.tap(*"q" * black, *"w" * white)
        expect(player.page.locator(".current .key:not(.none)")).to_have_count(black + white)
        player.ok()

    expect(player.headline).to_contain_text("The board broke it")
    expect(player.page.locator(".code .peg")).to_have_text(["or", "ye", "pu"])


def test_every_menu_item(player):
    bench, current = player.bench, player.page.locator(".menu [aria-current]")

    def open_item(item):
        if not bench.status.menu:
            player.tap("m")
        while bench.status.menu_item != item:
            player.tap("w")
        expect(current).to_contain_text(ENGLISH.say(f"menu.{item}"))

    def change(item, shown):
        open_item(item)
        player.tap("c")
        expect(current.locator("b")).to_have_text(shown)
        player.ok()
        return getattr(bench.board.state.choices, item)

    assert change("level", "Master Medium").id == "master-medium"
    assert change("mode", "Duel") == "duel"
    player.play("12345", "54321")
    assert change("rounds", "4 rounds") == 4
    assert change("brightness", "50%") == 50
    assert change("theme", "Colour-blind") == "colour-blind"
    assert change("key_style", "Black and white") == "black-white"

    open_item("give_up")
    player.ok()
    expect(player.advice).to_have_text("Hold OK to confirm.")
    player.hold("Enter")
    expect(player.headline).to_have_text("Player 2 did not break the code")

    open_item("test")
    player.ok()
    expect(player.advice).to_contain_text("Press each button")
    player.tap("0", "m")

    open_item("address")
    player.ok()
    expect(player.advice).to_have_text("This item has no value to change.")

    assert change("coach", "On") == "on"
    assert change("sound", "Off") == "off"
    open_item("number")
    player.tap("1", "0")
    expect(current.locator("b")).to_have_text("10")
    player.tap("m")
    open_item("opponent")
    expect(current.locator("b")).to_have_text("Guest")
    assert change("player", "Red") == "red"

    powered_off = []
    bench.rig.host.on_power_off = lambda: powered_off.append(True)
    open_item("power_off")
    player.hold("Enter")
    eventually(lambda: powered_off)
    expect(player.advice).to_contain_text("The board is powered off")


def test_the_arrows_and_escape_work_the_menu(player):
    current = player.page.locator(".menu [aria-current]")
    player.tap("m")
    expect(current).to_contain_text("Level")

    player.tap("ArrowDown", "ArrowDown", "ArrowUp")
    expect(current).to_contain_text("Mode")

    player.tap("Escape")
    expect(current).to_have_count(0)


def test_start_asks_before_it_ends_a_game(player):
    start, warning = (
        player.page.get_by_role("button", name="Start"),
        player.page.locator(".warning"),
    )
    player.play("1122")
    expect(player.page.locator(".game .news")).to_contain_text(
        f"Rows left: {player.bench.status.level.rows - 1}"
    )

    start.dblclick()
    expect(warning).to_contain_text("That would end this game")
    assert player.bench.status.rows

    player.linger(1000)
    with player.answered():
        start.click()
    expect(warning).to_be_empty()
    assert not player.bench.status.rows


def test_both_pages_name_the_rows_that_were_marked_wrongly(player, visit):
    player.bench.start("original", mode="reverse")
    player.tap("q")
    player.ok()
    player.hold("h")
    player.play(player.bench.status.rows[0].guess)

    for page in (player.page, visit(player.bench.web.url)):
        expect(page.locator(".news")).to_contain_text("Row 1 was marked wrongly")
