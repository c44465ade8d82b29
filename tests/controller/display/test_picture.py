"""What the simulated panel shows."""

from itertools import pairwise, product

import pytest

from tests.support.board import PlayedBoard

FAINT, DARK = (1, 1, 1), (0, 0, 0)


def distinct_rows(count):
    return [f"{row % 5 + 1}{row // 5 + 1}00000" for row in range(count)]


def hues(pixels):
    """Tells the first six colours apart, whatever the limiter has done."""
    return [tuple(round(2 * value / max(pixel)) for value in pixel) for pixel in pixels]


def frames_of(board):
    """Collects each frame from now on, with its time."""
    frames, panel = [], board.rig.panel
    panel.on_frame = lambda: frames.append((board.clock(), panel.pixels))
    return frames


def tour(board):
    """The brightest things that the board shows, and every animation."""
    board.start("master-extreme", secret="1234567")
    board.play_rows(["9999999", "2345671"] * 8)
    board.tap("slot1", "ok")
    board.hold("colour9")
    board.play_rows(["1234567"])
    board.wait(2500)
    board.start("mini", mode="duel")
    board.play_rows(["1234", *["2222"] * 6])
    board.wait(4000)
    board.tap("menu")
    board.wait(5000)
    board.tap(*["slot2"] * 7, "ok")
    board.wait(5000)


def test_empty_holes_show_the_size_of_the_level(board):
    board.start("breaker-medium")

    lit = {(x, y) for x in range(7) for y in range(1, 16) if board.pixel(x, y) != DARK}

    colours_in_use = set(product((0, 2, 4, 6), [2]))
    assert lit == set(product(range(4), range(8, 16))) | colours_in_use


def test_the_selected_hole_pulses_at_5_frames_a_second_and_nothing_else_moves(board):
    board.play_rows(["1111"])
    frames = frames_of(board)

    board.wait(2000)

    moving = {i for (_, a), (_, b) in pairwise(frames) for i in range(256) if a[i] != b[i]}
    assert moving == {14 * 16}
    assert 9 <= len(frames) <= 11


def test_a_kept_peg_has_a_look_of_its_own(board):
    board.enter("11..")
    board.hold("slot1")
    board.tap("slot3")
    frames = frames_of(board)

    board.wait(1200)

    assert any(pixels[15 * 16] != pixels[15 * 16 + 1] for _, pixels in frames)
    assert board.pixel(0, 14) != board.pixel(1, 14) == FAINT


@pytest.mark.parametrize("style", ["red-white", "black-white"])
def test_every_key_is_a_light_that_can_be_counted(style):
    board = PlayedBoard(f'[leds]\nkey_style = "{style}"')
    board.start("super", secret="12345")

    board.play_rows(["12356"])

    *blacks, unearned, white = board.line(15, range(8, 13))
    assert blacks == [blacks[0]] * 3
    assert unearned == FAINT
    assert max(white) >= max(blacks[0]) > 20 * max(FAINT)


def test_the_gauge_counts_the_rows_left(board):
    board.play_rows(["1111"] * 3)

    assert sum(board.pixel(15, y) != DARK for y in range(16)) == 7


def test_row_30_is_in_sight_and_every_earlier_row_can_be_reached(board):
    board.start("master-extreme", secret="9998887")
    rows, pictures = distinct_rows(29), []
    for number, row in enumerate(rows):
        board.play_rows([row])
        marker = next(y for y in range(16) if board.pixel(7, y) != DARK)
        pictures.append(hues(board.line(marker + 1, range(2))))
        assert marker == max(14 - number, 1 if number == 28 else 2)
    board.enter("33.....")
    typing = hues(board.line(1, range(2)))

    for picture in reversed(pictures):
        board.tap("copy")
        highlight = next(y for y in range(2, 16) if board.pixel(7, y) != DARK)
        assert hues(board.line(highlight, range(2))) == picture
        assert hues(board.line(1, range(2))) == typing
    assert len(set(map(tuple, pictures))) == 29


def test_two_stacked_panels_show_all_30_rows():
    board = PlayedBoard("[leds]\nheight = 32\ntiles = [1, 2]")
    board.start("master-extreme")

    assert [y for y in range(1, 32) if board.pixel(6, y) != DARK] == list(range(2, 32))


def test_a_win_and_a_loss_each_get_a_short_animation_of_their_own(board):
    endings = []
    for last in ("1234", "1111"):
        board.start("mini", secret="1234")
        board.play_rows(["1111"] * 5 + [last])
        endings.append(board.line(3, range(16)))
        board.wait(4400 if board.status.stars else 2000)
        assert board.line(3, range(15)) == [DARK] * 15

    assert DARK not in endings[0] + endings[1]
    assert endings[0] != endings[1]


@pytest.mark.parametrize("limit", [277, 400, 2000])
def test_no_frame_exceeds_the_limit(limit):
    board = PlayedBoard(f"[leds]\nbrightness = 100\nmax_milliamps = {limit}")
    frames = frames_of(board)

    tour(board)

    draws = [256 + sum(sum(p.to_bytes(3)) for p in pixels) * 20 / 255 for _, pixels in frames]
    assert 0.95 * limit < max(draws) <= limit


@pytest.mark.parametrize("leds", ["brightness = 5", "max_milliamps = 277"])
def test_no_peg_key_or_empty_hole_rounds_to_dark(leds):
    board = PlayedBoard(f"[leds]\n{leds}")
    board.start("master-extreme", secret="1234567")

    board.play_rows(["1234576", "890...."])

    keys = board.line(15, range(8, 15))
    assert DARK not in keys + [board.pixel(x, y) for x in range(7) for y in range(16)]


def test_a_limited_board_does_not_pulse_with_the_selected_hole():
    board = PlayedBoard("[leds]\nbrightness = 100\nmax_milliamps = 500")
    board.play_rows(["2222"])
    frames = frames_of(board)

    board.wait(1200)

    assert len({pixels[15 * 16] for _, pixels in frames}) == 1


def test_nothing_flashes_more_than_three_times_a_second(board):
    frames = frames_of(board)

    tour(board)

    for place in range(256):
        light = [(at, max(pixels[place].to_bytes(3))) for at, pixels in frames]
        flashes = [at for (_, before), (at, now) in pairwise(light) if now > 2 * before + 8]
        assert all(
            later - first >= 1000 for first, later in zip(flashes, flashes[3:], strict=False)
        )
