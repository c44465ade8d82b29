"""The simulator's buttons and panel, by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

from pegboard.faults import Fault, FaultCode
from pegboard.play.controls import Control
from tests.browser.looks import PHONE, TELEVISION, assert_sound
from tests.support.daemon import eventually

SMALL = (
    "[buttons]\nslots = [4, 17, 27, 22]\nencoder = [19, 26]\n[leds]\nheight = 32\ntiles = [1, 2]"
)


def draft(player):
    return player.page.locator(".current .peg")


def on_screen(player):
    """Each LED's red, green and blue, as drawn."""
    values = player.page.locator("canvas.leds").evaluate(
        "(leds) => [...leds.getContext('2d').getImageData(0, 0, leds.width, leds.height).data]"
    )
    return [tuple(values[at : at + 3]) for at in range(0, len(values), 4)]


def test_the_advice_is_always_true(sit):
    player = sit()
    player.tap("9")
    expect(player.advice).to_have_text("This level does not use that colour.")

    player.bench.wait(600_000)
    expect(player.advice).to_contain_text("The board is asleep")

    player.tap("1", "1")
    expect(player.advice).to_have_text("Fill the row with colours, then press OK.")

    player.bench.start("breaker-medium", secret="1234")
    for row in [*["5"] * 7, "1"]:
        player.bench.type(f"colour{row}", "ok")
    expect(player.advice).to_have_text("The last row must be full.")


def test_a_fault_is_shown(sit):
    player = sit()
    lamp = player.page.locator(".lamp")
    green = lamp.evaluate("(lamp) => getComputedStyle(lamp).color")

    player.bench.board.other_faults.append(lambda: (Fault(FaultCode.STORAGE_FULL),))

    expect(player.page.get_by_role("link", name="The disk is full")).to_be_in_viewport()
    expect(lamp).not_to_have_css("color", green)


def test_a_list_gets_its_letters_and_escape_frees_the_focus(sit):
    player = sit()
    levels = player.page.get_by_role("combobox", name="Level")
    player.tap(*"1234")

    levels.focus()
    player.page.keyboard.type("ori")
    assert levels.input_value() != "master-easy"
    player.button("colour5").focus()
    player.page.keyboard.press("Escape")
    player.ok()

    assert [row.guess for row in player.bench.status.rows] == ["1234"]
    assert player.bench.board.publisher.vitals().counters["presses"] == 5


def test_keys_select_take_back_and_keep(sit):
    player = sit()

    player.tap("1", "2", "r", "3")
    expect(draft(player)).to_have_text(["re", "ye", "", "bl"])
    player.hold("q")
    expect(player.page.locator(".kept")).to_have_text("re")

    player.tap("e")
    player.page.keyboard.press("Backspace")
    expect(draft(player)).to_have_text(["re", "ye", "", ""])


def test_enter_and_space_press_the_button_that_has_the_focus(sit):
    player = sit()

    player.button("colour5").focus()
    player.tap("Enter", " ")

    expect(draft(player)).to_have_text(["pu", "pu", "", ""])


def test_a_screen_readers_click_is_a_tap(sit):
    player = sit()

    player.button("colour2").evaluate("(button) => button.click()")

    expect(draft(player)).to_have_text(["ye", "", "", ""])


def test_no_button_sticks(sit):
    player = sit()
    bench, page = player.bench, player.page

    player.button("colour1").hover()
    with player.answered():
        page.mouse.down()
    assert bench.is_down(Control.COLOUR1)
    page.mouse.move(0, 0)
    with player.answered():
        page.mouse.up()
    assert not bench.is_down(Control.COLOUR1)

    player.down("2")
    with player.answered():
        page.evaluate("dispatchEvent(new Event('blur'))")
    assert not bench.is_down(Control.COLOUR2)

    player.down("3")
    page.goto(bench.web.url)
    eventually(lambda: not bench.is_down(Control.COLOUR3))


def test_a_release_that_is_lost_is_sent_again(sit):
    player = sit()
    player.down("1")
    player.page.route("**/sim/input", lambda route: route.abort(), times=1)

    with player.answered():
        player.page.keyboard.up("1")

    assert not player.bench.is_down(Control.COLOUR1)


@pytest.mark.parametrize("brightness", [5, 100])
def test_every_lit_led_can_be_seen_and_no_other(sit, brightness):
    player = sit(f"[leds]\nbrightness = {brightness}")
    player.tap("1", "3")
    expect(draft(player)).to_have_text(["re", "bl", "", ""])
    lit = [pixel != "000000" for pixel in player.bench.leds.pixels]

    eventually(lambda: [max(led) > 40 for led in on_screen(player)] == lit)

    red, blue, _, empty = on_screen(player)[15 * 16 :][:4]
    assert red[0] == max(red) > 2 * max(empty)
    assert blue[2] == max(blue) > 2 * max(empty)


def test_brighter_looks_brighter_even_at_the_limit_on_current(sit):
    player = sit("[leds]\nmax_milliamps = 500")
    player.bench.type("menu", "slot2", "slot2", "slot2")
    shown, sent = [], []

    for place, percent in ((1, "5%"), (4, "30%"), (7, "100%")):
        player.tap(str(place))
        expect(player.page.locator(".menu [aria-current] b")).to_have_text(percent)
        shown.append(max(map(max, on_screen(player))))
        sent.append(max(b"".join(map(bytes.fromhex, player.bench.leds.pixels))))

    assert sent[2] < 200
    assert shown[0] < shown[1] <= shown[2]


def test_it_follows_a_smaller_build_with_a_knob_and_a_taller_panel(sit):
    player = sit(SMALL)

    expect(player.page.locator("[data-control]")).to_have_count(4 + 4)
    expect(player.page.locator("[name=level] option", has_text="Super")).to_have_count(0)
    assert len(on_screen(player)) == 16 * 32

    player.page.get_by_role("button", name="Turn the knob clockwise").click()
    player.page.keyboard.press("ArrowRight")
    expect(draft(player)).to_have_text(["ye", "", "", ""])
    assert_sound(player.page)


def test_the_self_test_shows_only_the_panel_the_buttons_and_the_prompt(sit):
    player = sit(has_game=False)

    player.bench.remote.prompt = "Press slot 1."
    player.tap("q")

    expect(player.advice).to_have_text("Press slot 1.")
    expect(player.page.locator("[data-control]")).to_have_count(21)
    expect(player.page.locator(".board, .card, nav")).to_have_count(0)
    assert_sound(player.page)


@pytest.mark.parametrize("viewport", [PHONE, TELEVISION], ids=["phone", "television"])
def test_the_self_tests_board_stays_put_under_a_long_prompt(sit, viewport):
    player = sit(has_game=False, viewport=viewport)
    before = player.button("ok").bounding_box()

    question = "Answer with 1 to 6. What colour is the whole panel?"
    player.bench.remote.prompt = question + "\n  6. white, mixed or flickering" * 6
    player.tap("q")

    expect(player.advice).to_contain_text(question)
    assert player.button("ok").bounding_box() == before


def test_on_another_machine_it_plays_on_the_public_view(sit):
    def tell_it_so(page):
        def answer(route):
            route.fulfill(json=route.fetch().json() | {"from_afar": True})

        page.route("**/sim/build", answer)
        page.route("**/sim/events", lambda route: route.fulfill(status=403))

    player = sit(before=tell_it_so)
    player.tap("1")

    expect(draft(player)).to_have_text(["re", "", "", ""])
    eventually(lambda: on_screen(player)[15 * 16][0] > 200)

    player.bench.start("original", mode="duel")
    expect(player.advice).to_contain_text("this screen cannot show it")
