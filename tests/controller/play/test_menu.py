import pytest

from pegboard.display.font import columns
from pegboard.engine import LEVELS
from pegboard.play.menu import items
from tests.support.board import PlayedBoard
from tests.support.reading import LOWER, UPPER, lit_columns, shows

ITEMS = (
    *("level", "mode", "rounds", "brightness", "theme", "key_style"),
    *("give_up", "test", "address", "power_off", "coach", "sound", "number", "player"),
)
ROUTES = """
Local:
     |-- 127.0.0.1
        /32 host LOCAL
     |-- 192.168.1.42
        /32 host LOCAL
"""


def test_the_slots_step_through_the_items_both_ways(board):
    board.tap("menu")
    seen = []

    for slot in ["slot2"] * len(ITEMS) + ["slot1"]:
        seen.append(board.status.menu_item)
        board.tap(slot)

    assert seen == [*ITEMS, "level"]
    assert board.status.menu_item == "player"


@pytest.mark.parametrize("leave", [lambda b: b.tap("menu"), lambda b: b.wait(60_000)])
def test_leaving_the_menu_leaves_the_game_untouched(board, leave):
    board.play_rows(["1111"])
    board.enter("2...")
    before = board.status

    board.tap("menu", "copy", "colour1", "slot3", "slot2", "copy")
    assert board.status.menu
    leave(board)

    after = board.status
    assert (after.level, after.rows, after.draft, after.slot) == (
        before.level,
        before.rows,
        "2...",
        2,
    )
    assert not after.menu


@pytest.mark.parametrize(
    ("item", "title", "value"),
    [
        ("level", "level", "master-easy"),
        ("mode", "mode", "solo  copy: next"),
        ("rounds", "match", "2 rounds"),
        ("brightness", "light", "30%"),
        ("give_up", "give up", "hold ok"),
        ("address", "web page", "no network"),
    ],
)
def test_an_item_can_be_read_on_the_leds(board, item, title, value):
    board.open_item(item)

    assert shows(board, UPPER, title)
    assert shows(board, LOWER, value)
    assert not shows(board, LOWER, "banana", within_ms=5000)


def test_a_level_is_previewed_as_the_shape_of_its_board(board):
    board.tap("menu")

    board.turn(5)

    holes = {(x, y) for x in range(7) for y in range(1, 16) if any(board.pixel(x, y))}
    assert holes == {(x, y) for x in range(4) for y in (6, *range(8, 16))}


def test_a_level_starts_at_once_if_nothing_would_be_lost(board):
    board.tap("menu", "copy", "ok")

    assert (board.status.level.id, board.status.menu) == ("master-medium", False)


@pytest.mark.parametrize("item", ["level", "mode"])
def test_changing_in_mid_game_needs_a_hold(board, item):
    board.play_rows(["1111"])
    board.open_item(item)

    board.tap("copy", "ok")
    assert (board.status.notice, len(board.status.rows)) == ("hold_to_confirm", 1)

    board.hold("ok")
    assert board.status.rows == ()
    assert (board.status.level.id, board.status.mode) != ("master-easy", "solo")


def test_a_double_tap_that_closes_the_menu_plays_no_row(board):
    board.enter("1111")
    board.tap("menu")

    board.double("ok")

    assert (board.status.menu, board.status.rows) == (False, ())


def test_a_smaller_build_is_offered_only_the_levels_that_it_can_play():
    board = PlayedBoard("[buttons]\nslots = [4, 17, 27, 22]\ncolours = [19, 26, 23, 24, 25, 12]")
    offered = []

    for _ in range(7):
        board.tap("menu", "copy", "ok")
        offered.append(board.status.level.id)

    assert offered == [
        *("breaker-easy", "breaker-medium", "mini", "original"),
        *("junior-easy", "junior-medium", "master-easy"),
    ]


def test_the_match_length_reaches_the_open_match(board):
    board.start(mode="duel", secret="1234")
    board.open_item("rounds")

    board.turn(-1)
    board.tap("ok")

    assert board.status.match.rounds == "track"


@pytest.mark.parametrize(("item", "place"), [("brightness", 0), ("theme", 0), ("key_style", 8)])
def test_a_look_changes_only_once_it_is_applied(board, item, place):
    board.start(secret="1234")
    board.play_rows(["1555"])
    before = board.pixel(place, 15)

    board.open_item(item)
    board.tap("copy", "menu")
    assert board.pixel(place, 15) == before

    board.open_item(item)
    board.tap("copy", "ok", "menu")
    assert board.pixel(place, 15) != before


def test_giving_up_needs_a_hold_and_shows_the_code(board):
    board.start(secret="1234")
    board.open_item("give_up")

    board.tap("ok")
    assert board.status.secret is None

    board.hold("ok")
    assert (board.status.phase, board.status.outcome, board.status.secret) == (
        "lost",
        "abandoned",
        "1234",
    )


def test_the_test_lights_every_led_in_every_colour_and_ticks_off_buttons(board):
    board.open_item("test")
    board.tap("ok")
    for channel in range(3):
        assert all(pixel.to_bytes(3)[channel] for pixel in board.rig.panel.pixels)
        board.wait(1200)

    board.tap("slot2", "colour1", "ok")

    is_green = [green > red for red, green, _ in board.line(15, range(3))]
    assert is_green == [False, True, False]
    assert (board.status.draft, board.status.menu_item) == ("....", "test")


def test_the_address_scrolls_by(board):
    board.rig.host.files["/proc/net/fib_trie"] = ROUTES

    board.open_item("address")

    assert shows(board, LOWER, "192.168.1.42:8080")


def test_powering_off_needs_a_hold_and_shows_that_it_has_begun(board):
    board.open_item("power_off")

    board.tap("ok")
    assert not board.rig.host.powered_off

    board.hold("ok")
    assert board.rig.host.powered_off
    lit = [pixel.to_bytes(3) for pixel in board.rig.panel.pixels if pixel]
    assert lit
    assert all(red > green + blue for red, green, blue in lit)


def test_a_board_that_may_not_power_off_says_so_and_plays_on(board):
    board.rig.host.may_power_off = False
    board.open_item("power_off")

    board.hold("ok")
    board.tap("colour1", "colour2")

    assert "pegboard install" in board.status.health.problems[0]
    assert board.status.draft == "2..."


def test_the_score_is_shown_between_rounds(board):
    board.start("mini", mode="duel")

    board.play_rows(["1234", "1111", "1234"])

    assert shows(board, UPPER, "1:2")
    assert shows(board, LOWER, "2:0")


def test_a_page_bound_to_one_address_shows_that_one():
    board = PlayedBoard('[web]\nhost = "127.0.0.1"\nport = 80')
    board.rig.host.files["/proc/net/fib_trie"] = ROUTES

    board.open_item("address")

    assert shows(board, LOWER, "127.0.0.1   127")


def test_lists_go_both_ways_and_a_colour_picks_a_value(board):
    def after(*presses):
        board.tap(*presses)
        return board.board.state.menu.value.id

    assert after("menu", "hint") == "junior-medium"
    assert after("colour3") == "master-hard"
    assert after("colour3") == "junior-easy"
    assert after("colour3") == "master-hard"
    assert after("colour10") == "original"


def test_no_two_levels_have_the_same_picture(board):
    board.tap("menu")
    pictures = set()

    for _ in LEVELS:
        board.tap("copy")
        pictures.add(
            tuple(board.pixel(x, y) for x in range(7) for y in range(1, 16))
            + tuple(board.pixel(x, y) for x in range(8, 16) for y in range(1, 15))
        )

    assert len(pictures) == len(LEVELS)


@pytest.mark.parametrize("height", [16, 8])
def test_a_hold_is_asked_for_at_once(height):
    board = PlayedBoard(f"[leds]\nheight = {height}")
    board.play_rows(["1111"])
    board.tap("menu", "copy")
    board.wait(5000)

    board.quick_tap("ok")

    assert lit_columns(board, UPPER) == columns("hold")


def test_a_notice_from_the_menu_goes_when_the_menu_times_out(board):
    board.open_item("power_off")
    board.tap("ok")
    assert board.status.notice == "hold_to_confirm"

    board.wait(60_000)

    assert (board.status.menu, board.status.notice) == (False, None)


def test_each_step_of_brightness_is_brighter_and_steady(board):
    board.open_item("brightness")
    reds = []

    for step in range(1, 8):
        board.tap(f"colour{step}")
        seen = set()
        for _ in range(30):
            seen.add(board.pixel(4, 15))
            board.wait(180)
        (red,) = seen
        reds.append(red[0])

    assert reds == sorted(set(reds))


def test_scrolling_text_does_not_flicker_at_the_current_limit():
    board = PlayedBoard("[leds]\nbrightness = 100\nmax_milliamps = 600")
    board.open_item("theme")
    board.wait(2400)
    seen = set()

    for _ in range(60):
        seen.add(board.pixel(4, 15))
        board.wait(180)

    assert len(seen) == 1


def test_every_item_can_be_applied():
    """An item that is neither a declared choice nor handled by the menu would fail here."""
    for item in set(items(PlayedBoard().board.state)) - {"address", "number"}:
        board = PlayedBoard()
        board.open_item(item)
        board.hold("ok")
        assert board.status.notice is None, item
