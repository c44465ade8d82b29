import re
from contextlib import closing

from playwright.sync_api import expect

from pegboard.display.theme import THEMES
from pegboard.engine import Code, score
from pegboard.play.choices import ThemeName
from pegboard.web import sse
from pegboard.words import ENGLISH, LANGUAGES, words_for
from tests.browser import scenes
from tests.browser.looks import assert_sound, expect_live
from tests.controller.web import names
from tests.controller.web.served import Served

OUT_OF_REACH = re.compile("out of reach")


def labels(locator):
    expect(locator.first).to_be_attached()
    return [found.get_attribute("aria-label") for found in locator.all()]


def test_a_screen_reader_hears_each_row_and_the_end(shown, visit):
    board, web = shown()
    board.start("original", secret="1234")
    page = visit(web.url)
    expect_live(page)

    board.play_rows(["1354", "1234"])

    expect(page.locator("[aria-live] p")).to_have_text(
        [
            "Row 1: red, blue, purple, orange. 2 black keys, 1 white key.",
            "Row 2: red, yellow, blue, orange. 4 black keys, 0 white keys.",
            "Code broken in 2 rows!",
            "The code: red, yellow, blue, orange.",
        ]
    )
    expect(page.locator(".code .peg")).to_have_text(["re", "ye", "bl", "or"])


def test_the_figures_are_the_engines_on_every_level(shown, visit):
    board, web = shown()
    page = visit(web.url)

    for level in board.settings.all_levels:
        board.start(level.id)
        figures = [f"{level.rows} of {level.rows}", f"{level.code_count:,} of {level.code_count:,}"]
        expect(page.locator(".setting b")).to_contain_text(ENGLISH.table["levels"][level.id])
        expect(page.locator(".tiles .figure")).to_have_text(figures)


def test_a_match_stands_on_its_track(shown, visit):
    board, web = shown('[game]\nrounds = "track"')
    scenes.match_in_play(board)
    page = visit(web.url)

    expect(page.locator("h1")).to_have_text("Player 2 is breaking the code")
    expect(page.locator(".players [aria-current] b")).to_have_text("Player 2")
    for index, player in enumerate(board.status.match.players):
        expect(page.locator(f".track .player{index} > *")).to_have_count(71)
        expect(page.locator(f".track .player{index} .passed")).to_have_count(player.points - 1)


def test_the_legend_follows_the_boards_theme(shown, visit):
    board, web = shown()
    page = visit(web.url)
    red = page.locator(".legend .led").first
    expect(red).to_have_css("--light", str(THEMES[ThemeName.DEFAULT].pegs[1]))

    board.open_item("theme")
    board.tap("copy", "ok")

    expect(red).to_have_css("--light", str(THEMES[ThemeName.COLOUR_BLIND].pegs[1]))


def test_the_rules_examples_are_the_engines_and_say_what_is_ours(shown, visit):
    _, web = shown()
    page = visit(f"{web.url}/#rules")
    colours = ENGLISH.table["colours"]["names"]

    def code(text):
        return Code(map(colours.index, text.split(". ")[0].split(", ")))

    told = labels(page.locator(".example [role=img]"))
    for secret, row in zip(told[::2], told[1::2], strict=True):
        assert score(code(secret), code(row)) == tuple(map(int, re.findall(r"\d", row)))
    assert str(code(told[-2])) == "11263"
    expect(page.get_by_text("House rule", exact=True)).to_have_count(3)
    expect(page.get_by_text("the last row must be full")).to_be_visible()


def test_health_names_a_fault_and_its_fix_in_the_pages_language(shown, visit):
    board, web = shown()
    page = visit(web.url, locale="sv-SE")

    board.down("colour3")
    board.wait(60_000)
    page.locator(".notes a").click()

    fault = words_for("sv").table["fault"]["stuck_button"]
    expect(page.locator(".verdict")).to_have_text(f"{fault['problem']}Färg 3: blå{fault['fix']}")
    assert_sound(page)


def test_without_its_pico_neither_the_leds_nor_the_buttons_work(shown, visit):
    board, web = shown('[leds]\ndriver = "serial"')
    board.rig.pico.unplug()
    board.wait(10_000)

    states = visit(f"{web.url}/#health").locator(".tile .badge")

    expect(states).to_have_text(["Has a fault", "Has a fault", "Working", "Working"])


def test_with_the_board_gone_its_health_is_unknown(shown, visit):
    _, web = shown()
    page = visit(f"{web.url}/#health")
    expect(page.locator(".verdict h2")).to_have_text("All is well")

    web.stop()

    expect(page.locator(".verdict h2")).to_have_text("Unknown")
    expect(page.locator(".tile .badge")).to_have_text(["Unknown"] * 4)


def test_in_reverse_the_player_is_told_to_act_and_that_keys_were_refused(shown, visit):
    board, web = shown()
    board.start("original", mode="reverse")
    page = visit(web.url)
    expect(page.locator("h1")).to_have_text("Your turn: give the keys")
    expect(page.locator(".notes")).to_contain_text("Slot 1 or Slot 2: Adds a black key")

    board.give_keys(3, 1)

    expect(page.locator(".notes")).to_have_text(ENGLISH.say("notice.contradiction"))
    expect(page.locator("[aria-live] p").last).to_have_text(ENGLISH.say("notice.contradiction"))


def test_the_boards_name_titles_the_pages(shown, visit):
    _, web = shown(name="Kitchen <b>")

    for address, title in {"": "Board", "docs": "HTTP API", "plain": "Board"}.items():
        expect(visit(f"{web.url}/{address}")).to_have_title(f"{title} · Kitchen <b>")


def test_the_browsers_language_is_the_default_and_a_choice_is_remembered(shown, visit):
    _, web = shown()
    expect(visit(web.url, locale="ja-JP").locator("h1")).to_have_text("Break the code")
    page = visit(web.url, locale="pl-PL")
    expect(page.locator("h1")).to_have_text("Złam kod")

    page.select_option("#language", "hr")
    expect(page.locator("#language")).to_be_focused()
    page.reload()

    expect(page.locator("h1")).to_have_text("Razbij tajni kod")


def test_the_pages_and_the_leds_choose_the_same_plurals(shown, visit):
    page = visit(shown()[1].url)
    say = """async (language) => {
        const { chooseLanguage, say } = await import("./static/js/words.js");
        await chooseLanguage(language);
        return Array.from({ length: 130 }, (_, count) => say("count.black", { count }));
    }"""

    for language in LANGUAGES:
        said = [words_for(language).say("count.black", count=count) for count in range(130)]
        assert page.evaluate(say, language) == said


def test_names_stay_text(shown, visit):
    board, web = shown(names.SETTINGS)
    names.play_a_round(board)
    page = visit(web.url)

    expect(page.locator(".who b")).to_have_count(2)
    assert page.locator(".who b").all_text_contents() == names.PLAYERS
    assert page.locator("h1").text_content() == f"{names.PLAYERS[1]} broke it in 1 row"
    for address in ("#live", "#history", "#history/1", "#stats", "#rules"):
        page.goto(f"{web.url}/{address}")
        expect(page.locator("main")).to_contain_text(names.LEVEL)
        expect(page.locator("main img")).to_have_count(0)


def test_reduced_motion_is_honoured(shown, visit):
    page = visit(shown()[1].url, reduced_motion="no-preference")
    expect(page.locator(".selected")).to_be_visible()
    assert page.evaluate("document.getAnimations().length") > 0

    page.emulate_media(reduced_motion="reduce")

    assert page.evaluate("document.getAnimations().length") == 0


def test_it_says_when_the_board_is_gone_and_recovers_after_a_restart(shown, visit):
    board, web = shown()
    page = visit(web.url)
    expect_live(page)

    web.stop()
    expect(page.get_by_role("alert")).to_have_text(OUT_OF_REACH)
    expect(page.locator(".live")).to_have_css("filter", re.compile("grayscale"))
    assert_sound(page)

    board.start("super")
    with closing(Served.board(board, web.port)):
        expect(page.locator(".setting b")).to_have_text("Super · Solo")
        expect(page.locator(".live")).to_have_css("filter", "none")
        expect(page.locator(".alert")).to_be_empty()


def test_silence_counts_as_out_of_reach(shown, visit, monkeypatch):
    """As when the board loses its power, or the phone has slept: nothing closes the stream."""
    monkeypatch.setattr(sse, "HEARTBEAT_SECONDS", 3600)
    page = visit(shown()[1].url, before=lambda page: page.clock.install(time=0))
    expect_live(page)

    page.clock.pause_at(3600)
    expect(page.get_by_role("alert")).to_have_text(OUT_OF_REACH)

    page.clock.resume()
    expect_live(page)


def test_a_viewer_past_the_limit_is_told_so(shown, visit):
    _, web = shown(max_viewers=1)
    web.view()

    expect(visit(web.url).get_by_role("alert")).to_contain_text("too many viewers")
