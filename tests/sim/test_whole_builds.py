"""Each preset and each published build plays whole games from its settings alone.

The player is told no keys: they read each row off the colours that the chain received, at LEDs
that are numbered here and not by the controller.
"""

from itertools import product
from math import dist
from pathlib import Path
from random import Random

import pytest

from pegboard.config.presets import NAMES, Preset
from pegboard.display.look import Look
from pegboard.display.theme import THEMES
from tests.support.board import PlayedBoard
from tests.support.daemon import run_script
from tests.support.hands import hands_for

PUBLISHED = Path(__file__).parents[2] / "docs/builds/published"
RED, GREEN, ORANGE, WHITE = map(Look.parse, ("#ff0000", "#00ff00", "#ff8000", "#ffffff"))


def eight_from(first):
    return list(range(first, first + 8))


def on_8x8(row):
    return eight_from(8 * (7 - row))


def on_16x16(row, snakes):
    line = list(range(16 * (15 - row), 16 * (16 - row)))
    line = line[::-1] if snakes and row % 2 == 0 else line
    return line[:4] + line[8:12]


# For each row, the LEDs of its four pegs and then of its four keys.
LEDS = {
    "kit": lambda row: on_16x16(row, snakes=True),
    "sense-hat": on_8x8,
    "wled": lambda row: on_16x16(row, snakes=False),
    "breadboard": on_8x8,
    "knob": on_8x8,
    "classic": lambda row: eight_from(8 * row)[:: -1 if row % 2 else 1],
    "naxy-dong": lambda row: eight_from(8 * row),
    "mastermino": on_8x8,
    "djairjr": lambda row: eight_from(8 * row)[::-1],
    "nicopaulb": lambda row: eight_from(0),
}
KEYS = {"naxy-dong": (GREEN, RED), "djairjr": (GREEN, ORANGE)}
PEGS = {"naxy-dong": (RED, GREEN, Look.parse("#0000ff"))}


def settings_of(build):
    return Preset(build).text if build in NAMES else (PUBLISHED / f"{build}.toml").read_text()


def nearest(light, looks, scale):
    return min(range(len(looks)), key=lambda n: dist(light, [scale * part for part in looks[n]]))


def read_row(build, chain, row, brightness):
    """A played row's pegs, and its numbers of black and white keys."""
    lights = [tuple(chain[led].to_bytes(3)) for led in LEDS[build](row)]
    colours = PEGS.get(build, THEMES["default"].pegs[1:])
    pegs = "".join(str(nearest(light, colours, 2.55 * brightness) + 1) for light in lights[:4])
    # A hole that earned no key is dark, or has the least light there is.
    earned = [light for light in lights[4:] if max(light) > (0 if build == "sense-hat" else 2)]
    keys = [nearest(light, KEYS.get(build, (RED, WHITE)), max(light)) for light in earned]
    return pegs, keys.count(0), keys.count(1)


def score(guess, code):
    black = sum(a == b for a, b in zip(guess, code, strict=True))
    return black, sum(min(guess.count(peg), code.count(peg)) for peg in set(guess)) - black


def test_every_build_is_played():
    assert set(LEDS) == {*NAMES, *(file.stem for file in PUBLISHED.iterdir())}


@pytest.mark.parametrize("seed", [0, 2])
@pytest.mark.parametrize("build", LEDS)
def test_a_player_who_sees_only_the_leds_breaks_the_code(build, seed):
    board = PlayedBoard(settings_of(build), seed=seed)
    level, hands, seen = board.status.level, hands_for(board), []
    brightness = board.settings.leds.brightness
    codes = ["".join(code) for code in product("1234567"[: level.colours], repeat=4)]
    codes = [code for code in codes if max(map(code.count, code)) <= level.max_repeats]
    Random(-seed - 7).shuffle(codes)

    while board.status.phase == "guessing":
        hands.play(guess := codes[0])
        if board.status.phase == "guessing":
            board.wait(1000)
            seen.append(read_row(build, board.rig.panel.colours, len(seen), brightness))
            codes = [code for code in codes if score(guess, code) == seen[-1][1:]]

    assert (board.status.phase, board.status.secret) == ("won", guess)
    assert seen == [(row.guess, row.black, row.white) for row in board.status.rows[:-1]] != []


def test_a_script_plays_a_preset_and_prints_its_chain():
    rows = [
        "tap slot1\n" + "tap slot2\n" * 2 + "tap slot3\n" * 3 + "tap slot4\n" * n for n in (5, 4)
    ]
    script = f"{rows[0]}tap ok\nwait 1000\nstrip\n{rows[1]}tap ok\nstatus\n"

    strip, status = run_script(script, "--preset", "classic", "--secret", "1234")

    assert read_row("classic", [int(led, 16) for led in strip], 0, 30) == ("1235", 3, 0)
    assert (len(strip), status["phase"]) == (84, "won")
