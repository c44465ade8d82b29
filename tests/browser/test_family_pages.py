"""Players, per-hole keys, puzzles, the daily code and game numbers, on the status pages."""

import csv
import re
from html import unescape

from playwright.sync_api import expect

from pegboard.engine import LEVELS, code_numbered
from pegboard.puzzles import ladder
from pegboard.words import ENGLISH, read_code
from tests.browser import scenes
from tests.browser.looks import assert_always_in_view, assert_sound, expect_live
from tests.browser.player import Player
from tests.browser.scenes import begin

NAMES = '[players]\nred = "Rabbit"'
ANY_COLOUR = re.compile(r"\b(red|yellow|blue|orange|purple|green)\b")


def test_the_plain_game_meets_nothing_new(shown, visit):
    board, web = shown()
    scenes.win(board, "master-easy", misses=1)
    page = visit(web.url)

    for address, landmark in {"live": ".stars", "history": ".links", "stats": ".bars"}.items():
        page.goto(f"{web.url}/#{address}")
        expect(page.locator(landmark)).to_be_visible()
        expect(page.locator("main").locator(".player, select, .tabs, table")).to_have_count(0)


def test_each_key_sits_on_its_own_peg(shown, visit):
    board, web = shown()
    board.start("junior-medium", secret="1223")
    board.play_rows(["2122"])
    page = visit(web.url)
    row = page.locator(".rows li").first
    told = "white key, white key, black key, no key"

    expect(row.get_by_role("img")).to_have_accessible_name(re.compile(told))
    keys = row.locator(".peg").evaluate_all("(pegs) => pegs.map((p) => p.lastChild.className)")
    assert keys == ["key white", "key white", "key black", None]
    assert told in web.http.get("/plain").text
    assert_sound(page)

    page.goto(f"{web.url}/#rules")
    expect(page.locator(".example.per-hole")).to_have_count(2)
    for example in page.locator(".example").all():
        code, row = (
            found.get_attribute("aria-label") for found in example.get_by_role("img").all()
        )
        guess, keys = row.split(". ")
        board.start("junior-medium", secret=read_code(code))
        board.play_rows([read_code(guess)])
        assert board.status.rows[0].holes == "".join(key[0] for key in keys.split(", ")).replace(
            "n", "."
        )


def test_a_puzzle_shows_its_colours_a_row_that_an_answer_misses_and_its_stars(shown, visit):
    board, web = shown()
    puzzle = ladder()[19]
    codes = map(puzzle.level.code_at, range(puzzle.level.code_count))
    fits = {all(row.admits(code) for row in puzzle.rows): str(code) for code in codes}
    begin(board, puzzle=20)
    page = visit(web.url)
    expect(page.locator(".setting b")).to_have_text("Puzzle 20")
    expect(page.locator(".palette .peg")).to_have_count(puzzle.level.colours)

    board.play_rows([fits[False]])
    expect(page.locator(".marked b")).to_have_text([str(board.status.marked_rows[0])])
    assert_sound(page)

    board.wait(1000)
    board.play_rows([fits[True]])
    expect(page.locator("h1")).to_have_text("Puzzle solved!")
    expect(page.locator(".stars")).to_have_accessible_name("2 stars")
    page.goto(f"{web.url}/#history/1")
    expect(page.get_by_text("Given", exact=True)).to_have_count(len(puzzle.rows))


def test_the_coach_marks_the_rows_that_the_typing_contradicts(shown, visit):
    board, web = shown()
    board.open_item("coach")
    board.tap("copy", "ok", "menu")
    board.start("original", secret="1234")
    board.play_rows(["5566", "1122"])
    page = visit(web.url)

    board.enter("5")

    expect(page.locator(".marked b")).to_have_text(["1"])
    expect(page.locator(".notes .badge")).to_have_text(["Look at row 1", "The coach is on"])


def test_todays_finished_daily_is_veiled_everywhere_until_asked(shown, visit):
    board, web = shown(NAMES)
    begin(board, level="original", mode="daily", player="red")
    page = visit(web.url)
    expect_live(page)
    board.play_rows([scenes.todays_code(board)])
    board.wait(1500)

    def pegs_told():
        """The legend names every colour, and a player is one."""
        parts = page.locator(".board, .secret, .about .picture, .review, #voice").all()
        return ANY_COLOUR.findall("".join(part.inner_html() for part in parts))

    expect(page.locator("tbody tr")).to_contain_text(["Rabbit"])
    assert_always_in_view(page.locator(".rows li").first)
    assert_sound(page)
    for address, landmark in (("#live", ".veil"), ("#history", ".games"), ("#history/1", ".veil")):
        page.goto(f"{web.url}/{address}")
        expect(page.locator(landmark)).to_be_visible()
        assert pegs_told() == [], address
    page.get_by_role("button", name="Show the code").click()
    expect(page.locator(".findings")).to_be_visible()
    assert pegs_told()

    def plain_pegs(query=""):
        picture = re.search('<svg class="board".*?</svg>', web.http.get(f"/plain{query}").text)[0]
        return ANY_COLOUR.findall(picture) + re.findall('class="peg"', picture)

    link = unescape(re.search(r'href="([^"]*show=[^"]*)"', web.http.get("/plain").text)[1])
    assert plain_pegs() == []
    assert plain_pegs(link)

    begin(board, mode="daily", player="blue")
    board.play_rows([scenes.todays_code(board)])
    assert plain_pegs(link) == []


def test_an_earlier_days_game_is_not_veiled_and_its_ranking_can_be_chosen(shown, visit):
    board, web = shown()
    scenes.set_day(board, 1)
    begin(board, level="original", mode="daily")
    board.play_rows([scenes.todays_code(board)])
    scenes.set_day(board, 2)
    page = visit(f"{web.url}/#history")
    expect(page.locator(".secret [role=img]")).to_have_accessible_name(ANY_COLOUR)

    page.locator(".tabs").get_by_role("link", name="Daily code").click()
    expect(page.get_by_label("Day")).to_have_value("2026-03-02")
    expect(page.locator(".nothing")).to_be_visible()
    page.get_by_label("Day").fill("2026-03-01")

    expect(page.locator("tbody tr")).to_contain_text(["Guest"])


def test_filters_survive_a_reload_and_the_download_holds_every_game(shown, visit):
    board, web = shown(NAMES)
    for player, level in (("red", "mini"), ("blue", "mini"), ("red", "original")):
        begin(board, player=player)
        scenes.win(board, level)
    page = visit(f"{web.url}/#history")
    titles = page.locator(".what b")

    page.get_by_label("Player").select_option(label="Rabbit")
    expect(titles).to_have_text(["reRabbitOriginal", "reRabbitMini"])
    page.get_by_label("Level").select_option(label="Mini")
    page.reload()
    expect(titles).to_have_text(["reRabbitMini"])
    expect(page.get_by_label("Mode")).to_have_count(0)

    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert [game["id"] for game in csv.DictReader(file)] == ["1", "2", "3"]
    for language in ("hr", "ca", "sv", "pl"):
        translated = visit(f"{web.url}/#history", locale=language)
        link = translated.get_by_role("link", name="CSV")
        expect(link).to_have_attribute("href", "api/export?format=csv&separator=%3B")

    page.goto(f"{web.url}/#stats")
    expect(page.locator("tbody th")).to_have_text(["reRabbit", "blBlue"])
    page.get_by_label("Player", exact=True).select_option(label="Blue")
    expect(page.locator(".overall .figure").first).to_have_text("1")


def test_a_whole_match_leads_to_each_round(shown, visit):
    board, web = shown(NAMES)
    scenes.whole_match(board)
    page = visit(f"{web.url}/#history")

    page.get_by_role("link", name="Matches").click()
    expect(page.locator(".matches h2")).to_have_text(["Rabbit wins the match"])
    expect(page.locator(".players li")).to_have_text(["Rabbit2", "Blue1"])
    page.get_by_role("link", name="Round 2").click()

    expect(page.locator(".review > li")).to_have_count(1)
    expect(page.locator(".back")).to_have_attribute("href", "#history/matches")


def test_the_buttons_that_a_review_lists_start_the_same_code(shown, visit):
    board, web = shown()
    code = str(code_numbered(LEVELS["original"], 1070))
    board.start("original", secret=code)
    board.play_rows([code])
    page = visit(f"{web.url}/#history/1")
    expect(page.locator(".steps")).to_contain_text("choose the level Original")
    names = page.locator(".steps [role=img]").get_attribute("aria-label").split(", ")

    board.open_item("number")
    board.tap(*(f"colour{ENGLISH.table['colours']['names'].index(name)}" for name in names), "ok")
    board.wait(1500)
    board.play_rows([code])

    assert (board.status.number, board.status.outcome) == (1070, "won")
    assert web.json("/api/games")["games"][0]["origin"] == "number"
    expect(page.get_by_role("link", name="simulator")).to_have_count(0)


def test_under_the_simulator_a_review_links_to_its_code(open_bench, visit):
    bench = open_bench()
    code = str(code_numbered(LEVELS["mini"], 7))
    bench.start("mini", secret=code)
    Player(bench, visit(f"{bench.web.url}/sim")).play(code)
    bench.wait(1500)

    link = visit(f"{bench.web.url}/#history/1").get_by_role("link", name="simulator")

    expect(link).to_have_attribute("href", "sim?level=mini&number=7")
