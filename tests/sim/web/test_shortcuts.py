"""The page's shortcuts, each by way of the pins."""

import pytest

from pegboard.play import menu
from tests.support.keypads import SCHEMES


def colours(digits):
    return [f"colour{digit}" for digit in digits]


def post(bench, path, **body):
    bench.web.http.post(f"/sim/{path}", json=body).raise_for_status()
    return bench.status.draft


def backspaces(bench, count):
    return [post(bench, "backspace") for _ in range(count)]


@pytest.fixture
def played(bench):
    bench.start("original", secret="6666")
    for row in ("1234", "2345", "3451"):
        bench.type(*colours(row), "ok")
    return bench


def test_backspace_takes_typed_pegs_before_a_kept_one(bench):
    bench.type("slot4", "colour4")
    bench.web.http.post("/sim/input", json={"action": "down", "control": "slot4"})
    bench.wait(1000)
    bench.web.http.post("/sim/input", json={"action": "up", "control": "slot4"})
    bench.type(*colours("12"))
    assert (bench.status.draft, bench.status.kept) == ("12.4", (4,))

    assert backspaces(bench, 4) == ["1..4", "...4", "....", "...."]


def test_backspace_goes_back_in_the_order_typed_unless_a_peg_was_just_selected(bench):
    bench.type("slot3", *colours("3412"))
    assert backspaces(bench, 1) == ["1.34"]

    bench.type("slot3")
    assert backspaces(bench, 3) == ["1..4", "...4", "...."]


def test_backspace_takes_the_last_peg_of_a_copied_row_even_under_a_highlight(played):
    post(played, "copy", row=3)
    played.type("copy", "copy")

    assert backspaces(played, 2) == ["345.", "34.."]


def test_backspace_works_while_the_selection_is_covered(bench):
    bench.start("super-blank", mode="duel")
    bench.type(*colours("12"), "slot4", "colour4")
    assert bench.web.view("/sim/events").next()["typing_slot"] is None

    post(bench, "backspace")

    assert str(bench.board.state.phase.draft.pegs) == "12..."


def test_backspace_takes_a_digit_off_a_game_number(bench):
    bench.type("menu", "slot1", "slot1", *colours("12"))

    post(bench, "backspace")

    assert bench.board.state.menu.value == "1"


def test_any_row_is_copied_wherever_the_highlight_is(played):
    assert post(played, "copy", row=1) == "1234"

    played.type("copy", "copy", "copy")
    assert post(played, "copy", row=2) == "2345"
    assert played.status.highlight is None


def test_a_played_peg_goes_into_the_selected_hole(played):
    played.type("slot3")

    assert post(played, "copy", row=2, hole=4) == "..5."
    assert post(played, "copy", row=1, hole=1) == "..51"


def test_a_peg_is_copied_on_a_build_with_no_colour_buttons(open_bench):
    bench = open_bench("[buttons]\nslots = [4, 17, 27, 22]\nencoder = [19, 26]\ncolours = []")
    bench.type("slot2")
    post(bench, "turn", clicks=3)
    bench.type("ok")

    assert post(bench, "copy", row=1, hole=2) == "3..."


def test_a_shortcut_presses_nothing_where_it_means_nothing(played):
    def presses():
        return played.board.publisher.vitals().counters["presses"]

    before = presses()
    post(played, "copy", row=4)
    post(played, "copy", row=1, hole=5)
    played.type("menu")
    post(played, "copy", row=1)
    post(played, "backspace")

    assert presses() == before + 1


def test_a_row_emptied_by_the_back_button_starts_at_its_first_hole(open_bench):
    bench = open_bench('[buttons]\ndriver = "evdev"\ndevice = "keyboard"')
    bench.start("original")

    bench.type(*colours("1234"), "slot1", "colour5", *["back"] * 4, *colours("1234"))

    assert bench.status.draft == "1234"


def test_backspace_holds_a_colour_where_that_takes_one_back(open_bench):
    bench = open_bench(SCHEMES["colours"])
    bench.fill("123")

    assert backspaces(bench, 2) == ["12..", "1..."]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_menu_goes_to_any_item_from_any_other_and_changes_nothing(open_bench, scheme):
    bench = open_bench(SCHEMES[scheme])
    bench.fill("12")
    choices = bench.board.state.choices
    post(bench, "menu")
    items = menu.items(bench.board.state)

    for item in [*items[::-2], *items[::5]]:
        post(bench, "menu", item=item)
        assert bench.status.menu_item == item

    assert post(bench, "menu") == "12.."
    assert (bench.status.menu, bench.board.state.choices) == (False, choices)


@pytest.mark.parametrize(
    ("scheme", "item", "presses"),
    [("knob", "level", ["ok", "turn"]), ("full", "number", ["colour1"]), ("cycle", "test", ["ok"])],
)
def test_the_menu_leaves_an_item_that_has_taken_its_buttons(open_bench, scheme, item, presses):
    bench = open_bench(SCHEMES[scheme])
    level = bench.status.level
    post(bench, "menu")
    post(bench, "menu", item=item)
    bench.type(*presses)

    post(bench, "menu", item="theme")

    assert (bench.status.menu_item, bench.status.level) == ("theme", level)


@pytest.mark.parametrize("scheme", ["full", "knob", "arrows"])
def test_any_hole_is_selected_from_any_other_and_no_row_is_played(open_bench, scheme):
    bench = open_bench(SCHEMES[scheme])
    bench.fill("1234")

    for hole in (4, 2, 3, 1, 4, 1):
        bench.wait(600)
        assert (post(bench, "place", hole=hole), bench.status.slot) == ("1234", hole)
    assert not bench.status.rows


@pytest.mark.parametrize("scheme", ["cycle", "colours"])
def test_a_shortcut_that_the_buttons_cannot_make_changes_nothing(open_bench, scheme):
    bench = open_bench(SCHEMES[scheme])
    bench.play("1234")
    bench.fill("1")

    assert post(bench, "place", hole=4, colour=2) == post(bench, "copy", row=1) == "1..."
