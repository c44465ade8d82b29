"""The controller's panel map against the simulator's own model of the wiring."""

from itertools import product

import pytest

from pegboard.devices.chain import ColourOrder
from pegboard.display.panel_map import Corner, Order, Tile
from tests.support.board import PlayedBoard

WIRINGS = [
    f'start = "{start}"\norder = "{order}"\nsnake = {snake}'
    for start, order, snake in product(Corner, Order, ("true", "false"))
] + [f'colour_order = "{order}"' for order in list(ColourOrder)[1:]]


def picture(settings, wiring=None):
    board = PlayedBoard(
        f"[leds]\n{settings}", wiring=None if wiring is None else f"[leds]\n{wiring}"
    )
    board.start(secret="1234")
    board.enter("1356")
    board.quick_tap("ok")
    return board.rig.panel.pixels


def test_a_snaking_tile_by_hand():
    tile = Tile(3, 2, Corner.BOTTOM_RIGHT, Order.COLUMNS, snake=True)

    assert [[tile.led_at(x, y) for x in range(3)] for y in range(2)] == [[5, 2, 1], [4, 3, 0]]


@pytest.mark.parametrize("wiring", WIRINGS)
def test_the_right_mapping_shows_the_right_picture(wiring):
    assert picture(wiring) == picture("")


@pytest.mark.parametrize("wiring", WIRINGS[1:])
def test_a_wrong_mapping_shows_a_wrong_picture(wiring):
    assert picture("", wiring) != picture("")


@pytest.mark.parametrize("tiles", ["[2, 1]", "[1, 2]", "[2, 4]"])
def test_tiles(tiles):
    tiled = f'tiles = {tiles}\nstart = "bottom-right"\norder = "columns"'

    assert picture(tiled) == picture("") != picture("", tiled)


def test_an_explicit_map_with_gaps_and_separate_key_leds():
    pegs = [[4 * y + x for x in range(4)] for y in range(16)]
    keys = [[70 + 4 * y + x for x in range(4)] for y in range(16)]
    lines = [pegs[y] + [-1] * 4 + keys[y] + [-1] * 4 for y in range(16)]

    shown, whole = picture(f"map = {lines}"), picture("")
    assert not any(pixel for place, pixel in enumerate(shown) if place % 8 >= 4)
    assert shown[-16:] == [pixel if place % 8 < 4 else 0 for place, pixel in enumerate(whole[-16:])]


@pytest.mark.parametrize("size", [(6, 6), (10, 12), (32, 8)])
def test_other_sizes_play_and_show_their_menu(size):
    board = PlayedBoard(
        '[game]\nlevel = "tiny"\n[levels.tiny]\npegs = 2\n[leds]\nwidth = {}\nheight = {}'.format(
            *size
        )
    )
    board.start(secret="12")

    board.play_rows(["11"] * 9)
    assert (77, 0, 0) in board.line(size[1] - 1, range(2, size[0]))

    board.tap("menu")
    for _ in range(10):
        board.tap("slot2")
        assert sum(map(bool, board.rig.panel.pixels)) > 6
