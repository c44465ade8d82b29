"""What a newcomer tries, and needs to see, on the simulator's page."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.looks import PHONE, expect_in_reach

LAPTOP = {"width": 1280, "height": 800}
SMALLEST_TEXT = """(nodes) => Math.min(...nodes.map((node) => {
    const scale = node.getBoundingClientRect().width / node.offsetWidth;
    return scale * parseFloat(getComputedStyle(node).fontSize);
}))"""

on_both_screens = pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])


def test_a_row_emptied_by_backspace_starts_at_its_first_hole(sit):
    player = sit()
    player.bench.start("original", secret="6666")
    player.tap(*"1234q5")

    for _ in range(4):
        with player.answered():
            player.page.keyboard.press("Backspace")
    player.play("1234")

    assert player.bench.status.rows[0].guess == "1234"


def test_a_tap_on_a_hole_and_at_once_a_hold_keeps_its_peg(hold_phone):
    player = hold_phone()
    hole = player.page.locator(".current .peg").nth(1)
    player.tap(*"123")
    player.expect_row("re", "ye", "bl", "")

    player.touch(hole)
    player.touch(hole, for_ms=700)

    expect(player.page.locator(".kept")).to_have_text("ye")
    player.expect_row("re", "ye", "bl", "")


@on_both_screens
def test_the_first_keys_are_explained_in_sight_with_their_lights(sit, viewport):
    player = sit('[palette]\nblack_key = "#00ff00"', viewport=viewport)
    note = player.page.locator(".key-note li")

    player.play("1234")

    expect(note).to_have_text(["Right colour, right hole", "Right colour, wrong hole"])
    expect(note.first.locator(".light")).to_have_css("--light", "#00ff00")
    expect_in_reach(player.page, ".key-note li, .rows li:first-child .keys")

    player.bench.start("junior-easy")
    expect(note).to_contain_text(["Steady", "Flashing", "Faint"])
    expect_in_reach(player.page, ".key-note li")


@on_both_screens
def test_copy_brings_its_row_and_the_row_in_play_into_sight(sit, viewport):
    player = sit(viewport=viewport)
    bench, page = player.bench, player.page
    bench.start("master-extreme", *scenes.random_codes("master-extreme", Random(3), 1))
    bench.solver.hold()
    bench.type(*["colour1", "ok"] * 22)
    expect(page.locator(".current b")).to_have_text("23")

    for scrolled_to, presses in ((0, 1), (9000, 1), (0, 20)):
        page.evaluate(f"document.querySelector('.stage').scrollTop = {scrolled_to}")
        page.evaluate(f"scrollTo(0, {scrolled_to})")
        bench.type(*["copy"] * presses)
        expect(page.locator(".highlighted b")).to_have_text(str(bench.status.highlight))
        expect_in_reach(page, ".highlighted .peg, .current .peg")


@pytest.mark.parametrize("size", [(360, 560), (844, 340)])
def test_every_label_on_a_phones_buttons_can_be_read(hold_phone, size):
    page = hold_phone(*size).page
    expect(page.locator(".cap.idle")).not_to_have_count(0)

    assert page.locator(".device button, .cap small").evaluate_all(SMALLEST_TEXT) > 11


def test_the_rules_lead_back_to_the_simulator(sit):
    page = sit().page

    page.get_by_role("link", name="Rules").click()
    page.get_by_role("link", name="Play in the simulator").click()

    expect(page.locator(".device")).to_be_visible()


def test_a_click_chooses_a_menu_item(sit):
    player = sit()
    player.tap("m")

    player.page.locator(".menu li", has_text="Brightness").click()

    expect(player.page.locator(".menu [aria-current]")).to_contain_text("Brightness")
    assert player.bench.status.menu_item == "brightness"


def test_a_colour_dragged_to_a_hole_lands_there_and_nowhere_else(sit):
    player = sit()
    holes = player.page.locator(".current .peg")

    def drag(colour, hole):
        player.button(f"colour{colour}").hover()
        with player.answered():
            player.page.mouse.down()
        holes.nth(hole - 1).hover()
        with player.answered("hole"):
            player.page.mouse.up()

    drag(2, hole=3)
    player.expect_row("", "", "ye", "")

    player.tap(*"456")
    player.expect_row("pu", "gr", "ye", "or")
    drag(1, hole=4)
    player.expect_row("pu", "gr", "ye", "re")


def test_a_finger_drags_a_colour_once_it_has_rested_on_it(hold_phone):
    player = hold_phone()
    hole = player.page.locator(".current .peg").nth(2)

    with player.answered('"down"'):
        player.finger("touchStart", player.button("colour2"))
        player.linger(300)
    player.finger("touchMove", player.button("colour2"), up_by=40)
    player.finger("touchMove", hole)
    with player.answered("hole"):
        player.finger("touchEnd")

    player.expect_row("", "", "ye", "")
    assert player.page.evaluate("scrollY") == 0
