"""Narrow, large and hand-wired displays, read off the simulated LEDs."""

from itertools import combinations, product

import pytest

from pegboard.config import parse_settings
from pegboard.config.presets import Preset
from pegboard.display import pictures
from pegboard.display.layouts import Grid, Large, Narrow
from pegboard.engine import LEVELS
from pegboard.errors import InputError
from pegboard.play.choices import MenuItem, Mode
from pegboard.play.menu import items
from pegboard.view.legend import legend
from pegboard.view.unplayable import unplayable
from tests.support.board import PlayedBoard
from tests.support.displays import holes, panel
from tests.support.hands import hands_for

RED, YELLOW, BLUE, ORANGE, WHITE = (2, 0, 0), (2, 2, 0), (0, 0, 2), (2, 1, 0), (2, 2, 2)
CODE = [RED, YELLOW, BLUE, ORANGE]
BUILDS = {
    "8x8": panel(8, 8),
    "16x16": panel(16, 16),
    "32x16": panel(32, 16),
    "32x32": panel(32, 32),
    "wooden": holes(10, code=True),
    "four rows": holes(4),
    "one row": holes(1),
    "entry": holes(1, entry=True),
}
on_every_build = pytest.mark.parametrize("build", BUILDS)


def started(build, **more):
    board = PlayedBoard(BUILDS[build])
    board.start("mini", **(more or {"secret": "1234"}))
    return board


def hues(board, spots):
    """Each spot's colour, whatever its brightness. One that is faint or dark is None."""
    pixels = board.rig.panel.pixels
    lights = (pixels[spot[0]].to_bytes(3) for spot in spots)
    return [tuple(round(2 * v / max(rgb)) for v in rgb) if max(rgb) > 2 else None for rgb in lights]


def places_of(board):
    return board.board.state.config.layout.places(board.board.state.level)


def rows_seen(board):
    places = places_of(board)
    lines = filter(None, (*places.lines, places.code, places.entry))
    return [hues(board, line.pegs) for line in lines]


def film(board, ms=7200):
    frames = []
    for _ in range(ms // 400):
        frames.append(tuple(board.rig.panel.pixels))
        board.wait(400)
    return frames


@pytest.mark.parametrize(
    ("leds", "layout"),
    [
        (panel(8, 8), Narrow),
        (panel(9, 16), Narrow),
        (panel(32, 8, "rotate = 90"), Narrow),
        (panel(32, 8), Grid),
        (panel(32, 16), Large),
        (panel(8, 8, 'layout = "Grid"'), Grid),
    ],
)
def test_the_size_chooses_the_layout(leds, layout):
    assert type(parse_settings(leds).painter.layout) is layout


@pytest.mark.parametrize(
    "layout",
    [Narrow(8, 8), Narrow(9, 32), Grid(10, 8), Grid(16, 16)]
    + [Large(*size) for size in ((32, 16), (32, 32), (64, 32), (64, 64), (32, 64), (128, 16))],
    ids=lambda layout: f"{layout.width}x{layout.height}",
)
def test_no_two_holes_share_an_led_and_none_is_off_the_panel(layout):
    for level in LEVELS.values():
        if not layout.why_not(level, Mode.SOLO):
            places = layout.places(level)
            lines = filter(None, (*places.lines, places.code))
            used = [p for line in lines for s in (*line.pegs, *line.keys, line.flanks) for p in s]
            assert len(used) == len(set(used))
            assert set(used).union(*places.colours) <= set(range(layout.width * layout.height))


def test_large_pegs_are_blocks_with_gaps_along_a_low_panel():
    first, second = Large(64, 32).places(LEVELS["original"]).lines[:2]

    assert {len(peg) for peg in first.pegs} == {9}
    assert len(first.keys[0]) < 9
    assert second.pegs[0][0] - first.pegs[0][0] == 5


@on_every_build
def test_a_played_row_shows_its_pegs_and_keys(build):
    board = started(build)

    board.play_rows(["1321"])

    line = places_of(board).lines[0]
    assert hues(board, line.pegs) == [RED, BLUE, YELLOW, RED]
    assert sorted(filter(None, hues(board, line.keys))) == [RED, WHITE, WHITE]


@on_every_build
def test_a_lost_game_shows_its_code_and_only_then(build):
    board = started(build)
    board.play_rows(["1111"] * 5)
    assert CODE not in rows_seen(board)

    board.play_rows(["1111"])
    board.wait(2400)

    assert CODE in rows_seen(board)


@pytest.mark.parametrize("build", ["8x8", "four rows", "one row"])
def test_a_loss_on_a_full_board_still_glows_red(build):
    board = PlayedBoard(BUILDS[build])
    board.start("original", secret="1234")
    board.play_rows(["3333"] * 10)

    board.wait(500)

    assert {hue for row in rows_seen(board) for hue in row} - {None} == {RED}


@on_every_build
def test_looking_back_reaches_the_first_row(build):
    board = started(build)
    board.play_rows(["4321", *["1111"] * 4])

    board.tap(*["copy"] * 5)

    assert CODE[::-1] in rows_seen(board)


SIGNALS = {
    "nothing": lambda board: board.tap("slot1"),
    "a refusal": lambda board: board.tap("ok"),
    "looking back": lambda board: board.tap("copy"),
    "the coach": lambda board: (board.choose("coach", "on"), board.enter("55..")),
    "no coach": lambda board: board.enter("55.."),
}


@pytest.mark.parametrize("build", ["8x8", "32x16", "wooden"])
def test_each_signal_has_a_look_of_its_own(build):
    films = {}
    for name, signal in SIGNALS.items():
        board = started(build)
        board.play_rows(["5555"])
        signal(board)
        films[name] = set(film(board, 2400))

    assert [(a, b) for a, b in combinations(films, 2) if films[a] == films[b]] == []


@pytest.mark.parametrize(
    "settings", [*BUILDS.values(), Preset("sense-hat").text], ids=[*BUILDS, "sense-hat"]
)
def test_a_hint_leaves_a_violet_mark_that_lasts(settings):
    def has_violet(board):
        lines = places_of(board).lines
        signals = {pixel for line in lines for spot in (line.marker, *line.keys) for pixel in spot}
        signals -= {pixel for spot in places_of(board).colours for pixel in spot}
        lights = {frame[pixel].to_bytes(3) for frame in film(board) for pixel in signals}
        return any(blue >= red > 3 * green for red, green, blue in lights)

    board = PlayedBoard(settings)
    board.start("mini", secret="1234")
    hands = hands_for(board)
    hands.play("1111")
    assert not has_violet(board)

    hands.use("hint")
    hands.play("2222", "1111")

    assert has_violet(board)


@pytest.mark.parametrize("build", ["8x8", "16x16", "wooden"])
@pytest.mark.parametrize("is_won", [True, False])
def test_a_finished_daily_is_covered_until_someone_peeks(build, is_won):
    board = started(build, mode="daily")
    board.win() if is_won else board.play_rows(["1111"] * 6)
    played = rows_seen(board)[0]

    board.wait(10_000)
    assert len({hue for row in rows_seen(board) for hue in row} - {None}) == 1
    assert played not in rows_seen(board)

    board.down("copy")
    board.wait(1000)
    assert played in rows_seen(board)


def test_a_repeated_daily_says_so_before_its_first_row():
    board = started("16x16", mode="daily")
    first = board.pixel(7, 15)
    board.win()

    board.start(mode="daily")

    assert board.pixel(7, 15) != first


def test_the_number_leaves_the_players_figure_alone():
    board = started("16x16")
    board.tap("menu", "slot1", "colour3")
    board.win(misses=5)
    board.wait(12_000)

    frames = film(board, 2400)

    figures = {tuple(f[16 * y + x] for x, y in product(range(12, 15), range(4))) for f in frames}
    assert [sum(map(bool, figure)) for figure in figures] == [7]
    assert len({frame[16:96] for frame in frames}) > 1


@pytest.mark.parametrize("build", ["8x8", "one row"])
def test_no_two_menu_items_look_alike(build):
    board = started(build)
    board.tap("menu")
    seen = []

    for _ in items(board.board.state):
        seen.append(tuple(board.rig.panel.pixels[:56]))
        board.tap("slot2")

    assert len(set(seen)) == len(seen)


def test_every_item_and_mode_has_a_picture_that_fits():
    assert {*pictures.ITEMS, MenuItem.LEVEL, MenuItem.MODE} == set(MenuItem)
    assert set(pictures.MODES) == set(Mode)
    for art in (*pictures.ITEMS.values(), *pictures.MODES.values()):
        assert [len(line) for line in art.split()] == [8] * 7


def test_the_status_names_the_pegs_of_a_hand_wired_menu():
    board = started("one row")

    board.tap("menu", "slot2", "copy")

    assert (board.status.menu_pegs, board.status.menu_value) == ("2", "duel")
    assert hues(board, places_of(board).lines[0].pegs) == [YELLOW, None, None, None]


@pytest.mark.parametrize("style", ["red-white", "black-white"])
def test_the_palette_outranks_the_theme_and_reaches_the_legend(style):
    leds = panel(16, 16, f'theme = "colour-blind"\nkey_style = "{style}"')
    board = PlayedBoard(leds + '[palette]\nblack_key = "#00FF00"\nred = "#0000ff"')
    board.start(secret="1234")

    board.play_rows(["1555"])

    assert (board.pixel(0, 15), board.pixel(8, 15)) == ((0, 0, 77), (0, 77, 0))
    assert legend(board.settings.painter.themes).themes["default"].keys[style].black == "#00ff00"


ROW = "[leds]\nrows = [{ pegs = [0, 1, 2, 3], keys = [4, 5, 6, 7] }]\n"
KEYS_AFTER_PEGS = [[8 * y + x if x < 8 else -1 for x in range(10)] for y in range(8)]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (ROW + "code = [8, 9, 10, 7]", r"LED 7 is named twice.*keys\) and leds.code"),
        (ROW + "count = 7", "LED 7, which is not on the chain.*leds.count"),
        (ROW.replace("7", "5000"), "LED 5000, which is not on the chain"),
        (ROW.replace(", 7", ""), r"row 1's keys\) names 3 LEDs"),
        (ROW + "rotate = 90", "Remove leds.map, tiles and rotate"),
        (ROW + 'layout = "grid"', 'Set leds.layout = "holes"'),
        ('[leds]\nlayout = "holes"', "leds.rows is missing"),
        (panel(10, 8, f"map = {KEYS_AFTER_PEGS}"), "a key has none: keys start in column 6"),
        (panel(8, 8) + '[game]\nlevel = "super"', 'leds.width allows 4.*"master-easy"'),
        (holes(3, pegs=2), "No level fits"),
        ('[palette]\nred = "green"', "palette.red must be red, green and blue"),
        ('[palette]\nblack_key = "#000000"', "brighter than an empty hole"),
    ],
)
def test_a_build_that_cannot_work_is_refused_with_the_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        parse_settings(settings)


def test_what_a_build_cannot_play_is_listed_and_not_offered():
    settings = parse_settings(holes(1, pegs=3))
    config = settings.play_config

    listed = dict(unplayable(config, settings.all_levels))

    assert config.defaults.level.id == "breaker-easy"
    assert Mode.PUZZLE not in config.modes
    assert "leds.rows allows 3" in listed["original"]
    assert "in sight at once" in listed["the mode puzzle"]
