"""Taking turns, and passing the daily code round, on the simulator's page."""

import re

import pytest
from playwright.sync_api import expect

from pegboard.words import ENGLISH

NAMES = '[players]\nred = "Elder"\nblue = "Younger"'


def choose(player, seat, name):
    field = player.page.get_by_role("combobox", name=seat)
    if seat != "Player":
        return field.select_option(label=name)
    with player.answered():
        return field.select_option(label=name)


def start(player, mode):
    player.page.get_by_role("radio", name=mode).check()
    with player.answered():
        player.page.get_by_role("button", name="Start").click()


def solve_daily(player):
    start(player, "Daily code")
    code = player.bench.board.state.phase.game.secret
    player.play(str(code))
    expect(player.headline).to_contain_text("Daily code broken")
    return code


def test_a_duel_has_a_list_for_the_opponent(sit):
    player = sit(NAMES)
    opponents = player.page.get_by_role("combobox", name="Opponent")
    expect(opponents).to_be_hidden()

    player.page.get_by_role("radio", name="Duel").check()
    choose(player, "Player", "Elder")
    expect(player.page.locator(".standing")).to_contain_text("Elder")
    expect(opponents).to_be_visible()
    expect(opponents.locator("[value=red]")).to_be_disabled()
    choose(player, "Opponent", "Younger")
    start(player, "Duel")

    expect(player.page.locator(".standing")).to_contain_text("Elder: 0 · Younger: 0")


def test_choosing_a_player_parks_one_game_and_brings_back_theirs(sit):
    player = sit(NAMES)
    waiting, level = (
        player.page.locator(".waiting"),
        player.page.get_by_role("combobox", name="Level"),
    )
    choose(player, "Player", "Elder")
    player.bench.start("original", secret="6666")
    player.bench.play("1122")

    choose(player, "Player", "Younger")
    expect(waiting).to_have_text("Game waiting: Elder (Solo)")
    choose(player, "Level", "Junior Easy")
    start(player, "Solo")
    player.play("123")
    choose(player, "Player", "Elder")

    expect(level).to_have_value("original")
    expect(player.page.locator(".rows li").first.locator(".peg")).to_have_text(
        ["re", "re", "ye", "ye"]
    )


@pytest.mark.parametrize("name", ["Guest", "Elder"])
def test_after_the_daily_the_form_the_menu_and_the_game_agree(sit, name):
    player = sit(NAMES)
    bench, page = player.bench, player.page
    choose(player, "Player", name)
    solve_daily(player)

    def expect_agreement():
        mode = ENGLISH.say(f"mode.{bench.status.mode}")
        player.hold("m")
        expect(page.locator(".menu [aria-current]")).to_have_text(f"Mode{mode}")
        expect(page.get_by_role("radio", name=mode)).to_be_checked()
        player.tap("m")

    expect_agreement()
    player.ok()
    assert bench.status.outcome is None
    expect_agreement()
    choose(player, "Player", "Younger")
    expect_agreement()


def test_a_second_daily_says_that_it_will_not_count_before_the_first_row(sit):
    player = sit()
    solve_daily(player)
    expect(player.page.locator(".news")).not_to_contain_text("does not count")

    start(player, "Daily code")

    expect(player.page.locator(".news")).to_contain_text("this game does not count")
    assert not player.bench.status.rows


def test_no_peg_of_a_finished_daily_is_left_on_the_page_but_copy_peeks(sit):
    player = sit()
    bench, page = player.bench, player.page
    code = solve_daily(player)
    in_words = ", ".join(map(ENGLISH.colour, code))
    expect(page.locator("#voice")).to_contain_text(in_words)

    def expect_covered():
        expect(page.locator(".code .peg")).to_have_text(["?"] * 4)
        expect(page.locator(".stage .peg:not(.covered, .empty)")).to_have_count(0)
        assert in_words not in page.content()

    bench.wait(20_000)
    expect_covered()
    expect(player.advice).to_have_text(re.compile("Covered, .* Copy, held.*peek"))

    player.down("c")
    bench.wait(1000)
    expect(page.get_by_role("img", name=f"The code: {in_words}.")).to_be_visible()
    player.up("c")
    expect_covered()
