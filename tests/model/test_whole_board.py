"""Random edges, bounce, chords, waits, restarts, slow saves and link faults, in every mode,
with every scheme on every layout.

`make soak` runs a million steps.
"""

import logging
import os
from datetime import date
from itertools import cycle, product
from random import Random

import pytest

from pegboard.play.controls import Scheme
from tests.model.family_referee import FamilyReferee
from tests.model.random_player import RandomPlayer
from tests.support.board import PlayedBoard
from tests.support.displays import holes

STEPS = int(os.environ.get("PEGBOARD_MODEL_STEPS", "6000"))
SETTINGS = """
[game]
level = "tiny"
mode = "{mode}"
sleep_minutes = 1
[levels.tiny]
pegs = 2
colours = 3
rows = 4
[levels.tiny-blank]
pegs = 3
colours = 3
rows = 18
max_repeats = 2
empty_holes = "colour"
[levels.tiny-junior]
pegs = 3
colours = 3
keys = "per-hole"
[buttons]
scheme = "{scheme}"
[leds]
driver = "{driver}"
brightness = 100
max_milliamps = 600
{layout}
"""
LAYOUTS = {
    "grid": "",
    "narrow": "width = 8\nheight = 8",
    "large": "width = 32\nheight = 16",
    "holes": holes(6, code=True).removeprefix("[leds]"),
}
MODES = ["solo", "duel", "reverse", "puzzle", "daily"]
# The kit begins in each mode. Then each scheme meets each layout, and in turn each mode.
RUNS = [
    *(("full", "grid", mode, "ws281x", 0.08) for mode in MODES),
    ("full", "grid", "duel", "serial", 0.06),
    *(
        (scheme, layout, mode, "ws281x", 0.03)
        for (scheme, layout), mode in zip(product(Scheme, LAYOUTS), cycle(MODES))
        if (scheme, layout) != ("full", "grid")
    ),
]


@pytest.mark.parametrize(("scheme", "layout", "mode", "driver", "share"), RUNS)
def test_the_board_keeps_the_rules_the_limit_and_the_secret(
    tmp_path, caplog, scheme, layout, mode, driver, share
):
    # pytest would keep every warning, and a long run has many.
    caplog.set_level(logging.ERROR, logger="pegboard")
    seed = f"{scheme} {layout} {mode} {driver}"
    settings = SETTINGS.format(scheme=scheme, layout=LAYOUTS[layout], mode=mode, driver=driver)
    board = PlayedBoard(settings, data_dir=tmp_path, seed=seed, today=date(2030, 1, 31))
    referee = FamilyReferee()
    player = RandomPlayer(board, referee, Random(seed))

    for _ in range(round(STEPS * share)):
        player.step()
    player.return_to_the_first_mode()
    for _ in range(3):
        player.answer_rightly()
    player.restart()
    board.database.close()

    print(f"\n{seed}: {dict(referee.counts)}")
    assert referee.counts["rows"] > STEPS * share / 200
    assert referee.counts[mode] > 0
