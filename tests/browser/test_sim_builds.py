"""Each preset, and each scheme on another layout, on the simulator's page."""

import math

import pytest
from playwright.sync_api import expect

from pegboard.config.presets import NAMES, Preset
from pegboard.words import LANGUAGES
from tests.browser.looks import assert_fits, assert_sound, expect_in_reach
from tests.browser.player import RELEASE
from tests.support.daemon import eventually
from tests.support.displays import holes, panel
from tests.support.keypads import SCHEMES, moves_for

BUILDS = {
    **{name: Preset(name).text for name in NAMES},
    "colours-one-row": SCHEMES["colours"] + holes(1),
    "arrows-large": SCHEMES["arrows"] + panel(64, 32),
}
KEYS = {"ok": "Enter", "turn": "ArrowRight", "up": "ArrowUp", "right": "ArrowRight"}
KEYS |= {f"slot{hole}": key for hole, key in enumerate("qwer", 1)}

every_build = pytest.mark.parametrize("build", BUILDS)


def play(player, row, move):
    bench = player.bench
    for control in moves_for(bench.status.scheme, row):
        move(control)
    bench.wait(1500)
    if "ok" in bench.settings.buttons.keypad.buttons:
        move("ok")
    bench.wait(1500)


def target(player, control):
    if control == "turn":
        return player.page.get_by_role("button", name="Turn the knob clockwise")
    return player.button(control)


@every_build
def test_it_has_its_own_buttons_and_is_won_by_keys_and_mouse(sit, build):
    player = sit(BUILDS[build])
    bench, page = player.bench, player.page
    bench.start("original", secret="2121")

    def by_key(control):
        with player.answered("clicks" if control == "turn" else RELEASE):
            page.keyboard.press(KEYS.get(control, control[-1]))

    def by_mouse(control):
        with player.answered("clicks" if control == "turn" else RELEASE):
            target(player, control).click()

    drawn = page.locator("[data-control]").evaluate_all("all => all.map(b => b.dataset.control)")
    assert sorted(drawn) == sorted(bench.settings.buttons.keypad.buttons)
    play(player, "1123", by_key)
    assert_sound(page)
    play(player, "2121", by_mouse)

    expect(player.headline).to_have_text("Code broken in 2 rows!")
    assert bench.status.rows[0].guess == "1123"


@every_build
def test_it_is_won_by_touch_with_its_leds_in_view(hold_phone, build):
    player = hold_phone(settings=BUILDS[build])
    bench, page = player.bench, player.page
    bench.start("original", secret="1211")
    if build == "kit":
        page.get_by_role("button", name="Show the LEDs").click()

    def by_touch(control):
        player.touch(target(player, control), answer="clicks" if control == "turn" else RELEASE)

    play(player, "1211", by_touch)
    expect(player.headline).to_have_text("Code broken in 1 row!")

    bench.remote.toggle_menu().result(60)
    for language in LANGUAGES:
        page.select_option("#language", language)
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect_in_reach(page, "[data-control], .panel, .advice > span, .news h2")
        assert_fits(page)
        assert "undefined" not in page.content()


def test_a_wooden_board_has_a_hole_for_each_led_and_lights_it(sit):
    player = sit(BUILDS["classic"])
    player.bench.start("original", secret="1234")
    player.bench.play("1211")
    lights = player.page.locator(".hole").evaluate_all
    colours = "all => all.map(hole => getComputedStyle(hole).backgroundColor.match(/\\d+/g))"
    expect(player.page.locator(".hole")).to_have_count(84)
    expect(player.page.locator(".hole.small")).to_have_count(40)

    def strong_parts():
        """Which of red, green and blue shine in the first row's pegs."""
        return [[int(part) > 150 for part in light] for light in lights(colours)[-8:-4]]

    red, yellow = [True, False, False], [True, True, False]
    eventually(lambda: strong_parts() == [red, yellow, red, red])


def test_the_knob_is_turned_by_its_rim(sit):
    player = sit(BUILDS["knob"])
    mouse, box = player.page.mouse, player.page.locator(".dial").bounding_box()
    radius = box["width"] / 2

    def go_to(degrees):
        across, down = (0.8 * radius * part(math.radians(degrees)) for part in (math.cos, math.sin))
        mouse.move(box["x"] + radius + across, box["y"] + radius + down)

    go_to(130)
    mouse.down()
    for degrees in range(140, 240, 10):
        go_to(degrees)
    mouse.up()

    player.expect_row("bl", "", "", "")


def test_a_question_is_put_in_words_and_giving_up_needs_a_yes(sit):
    player = sit(BUILDS["breadboard"])
    player.bench.play("1122")
    player.page.keyboard.press("m")
    with player.answered():
        player.page.get_by_text("Give up", exact=True).first.click()

    player.ok()
    expect(player.headline).to_contain_text("Give up: are you sure?")
    expect(player.page.locator(".answer[aria-current]")).to_have_text("No")
    player.tap("q")
    expect(player.page.locator(".answer[aria-current]")).to_have_text("Yes")
    player.ok()

    expect(player.headline).to_have_text("Given up")


def test_what_a_build_cannot_play_is_not_offered(sit):
    page = sit(BUILDS["colours-one-row"]).page

    expect(page.locator(".choice label")).to_have_text(["Solo", "Duel", "Reverse", "Daily code"])
    levels = page.locator("[name=level] option").all_text_contents()
    assert "Original" in levels
    assert not {"Super", "Super with blanks", "Master Hard"} & set(levels)
