"""Players, per-hole keys, puzzles, the daily code and game numbers, on the status pages."""

import csv
import re

from playwright.sync_api import expect

from pegboard.engine import LEVELS, code_numbered
from pegboard.puzzles import ladder
from pegboard.words import ENGLISH, read_code
from tests.browser import scenes
from tests.browser.looks import assert_sound
from tests.browser.player import Player
from tests.browser.scenes import begin
from tests.support.history import ending, store

NAMES = '[players]\nred = "Rabbit"'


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
    assert told in web.http.get("/plain?bare=true").text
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
    page.goto(f"{web.url}/#rules")
    goal = page.locator(".card:has(.palette)")
    expect(goal).to_contain_text("exactly one code fits")
    expect(goal).not_to_contain_text(re.compile(r"run out|\d rows"))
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
    rounds = ["Round 12 points to Rabbit", "Round 21 point to Blue"]
    expect(page.locator(".rounds li")).to_have_text(rounds)
    page.get_by_role("link", name="Round 1").click()
    about = page.locator(".about")
    for told in ("Round 1", "Codemaker Rabbit", "Codebreaker Blue", "2 points to Rabbit"):
        expect(about).to_contain_text(told)
    assert_sound(page)
    about.get_by_role("link", name="Round 2").click()

    expect(about).to_contain_text("Codemaker Blue")
    expect(page.locator(".review > li")).to_have_count(1)
    expect(page.locator(".back")).to_have_attribute("href", "#history/matches")


def test_a_match_that_was_left_is_listed_as_unfinished(shown, visit):
    board, web = shown()
    board.start("original", mode="duel")
    board.play_rows(["1234", "1234"])
    board.start("mini", mode="solo")

    page = visit(f"{web.url}/#history/matches")

    expect(page.locator(".matches h2")).to_have_text(["Unfinished match"])


def test_the_losers_rewards_carry_the_losers_name(shown, visit):
    board, web = shown(NAMES)
    board.start("original", mode="duel")
    board.tap("menu", "slot1", "colour1", "colour3")
    board.play_rows(["1234", "1234"])
    board.next_game()
    board.play_rows(["5566", "1122", "5566"])
    board.wait(1500)

    page = visit(web.url)

    expect(page.locator("h1")).to_have_text("Blue wins the match")
    expect(page.locator(".owner:has(+ .stars)")).to_have_text("Rabbit")
    assert "Rabbit: ★★★" in web.http.get("/plain?bare=true").text


def test_a_streak_is_its_best_players_and_aided_games_have_none(shown, visit):
    board, web = shown(NAMES)
    red, green = (ending("1234", player=player) for player in ("red", "green"))
    loss, aided = ending("1111", player="blue"), ending("1234*", player="blue")
    store(board.database, [*[red, green, loss] * 7, green, aided])

    page = visit(f"{web.url}/#stats")

    expect(page.locator(".overall .tile").last).to_have_text("Best streak8Green")
    expect(page.locator(".bars > div").last).to_have_text("Best streak8Green")
    page.get_by_label("With help").check()
    expect(page.locator(".bars dt")).to_have_text(["Played", "Won"])


def test_wrong_keys_leave_no_count_and_the_skill_is_the_boards(shown, visit):
    board, web = shown(NAMES)
    begin(board, player="red")
    scenes.wrongly_marked_game(board)

    page = visit(web.url)

    expect(page.locator(".details .tile .label")).to_have_text(["Rows left"])
    page.goto(f"{web.url}/#history/1")
    labels = ["Codemaker", "The board's skill", "The board's luck"]
    expect(page.locator(".summary .label")).to_contain_text(labels)


def test_among_players_the_guest_is_named(shown, visit):
    board, web = shown(NAMES)
    scenes.win(board, "mini")

    page = visit(f"{web.url}/#history")

    expect(page.locator(".what .player")).to_have_text("Guest")
    page.locator(".games a").click()
    expect(page.locator(".about .player")).to_have_text("Guest")


def test_every_page_of_a_simulator_leads_to_it_and_none_of_a_boards(open_bench, shown, visit):
    for web, links in ((open_bench().web, 1), (shown('board.name = "Hall"')[1], 0)):
        for address in ("#live", "#history", "#stats", "#rules", "#health", "plain?bare=1", "docs"):
            page = visit(f"{web.url}/{address}")
            if not links and "#" in address:
                expect(page).to_have_title(re.compile("Hall"))
            expect(page.locator("a[href=sim]:visible")).to_have_count(links)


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

    link = visit(f"{bench.web.url}/#history/1").get_by_role("link", name="Play it in the simulator")

    expect(link).to_have_attribute("href", "sim?level=mini&number=7")
