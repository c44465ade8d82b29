"""kill -9 at random moments, on the real daemon and the real clock. `make kill-test` runs 200.

Of every three kills, the second has a card whose sync takes 400 ms. So has the third, which starts
with a different game spoiled in each database, and so is often killed during their repair.
"""

import os
import shutil
import time
from contextlib import closing, suppress
from itertools import pairwise
from random import Random
from threading import Timer

import httpx

from pegboard.config import Settings
from pegboard.store.database import Database
from tests.controller.store.disks import FILES, spoil_game, with_syncs_of
from tests.support.daemon import PEGBOARD
from tests.support.history import ending, fill

KILLS = int(os.environ.get("PEGBOARD_KILLS", "3"))
# How old the stored typing gets depends on the machine's load, so only the long run judges it.
IS_TIMED = "PEGBOARD_KILLS" in os.environ
# With three rows a game, kills land on endings and new games too.
SETTINGS = '[game]\nlevel = "short"\n[levels.short]\npegs = 5\ncolours = 9\nrows = 3'


def play_until_killed(sim, random):
    """Each status that was seen, with the time just after; and the last button pressed."""
    seen = [(time.monotonic(), sim.status)]
    Timer(random.uniform(0.1, 3.5), sim.process.kill).start()
    ok_chance, control = random.choice([0, 0.1, 0.5]), None
    with suppress(httpx.TransportError):
        while True:
            is_over = seen[-1][1]["draft"] is None
            wants_ok = is_over or random.random() < ok_chance
            sim.send("down", control := "ok" if wants_ok else f"colour{random.randint(1, 9)}")
            status = sim.status
            seen.append((time.monotonic(), status))
            sim.send("up", control)
    sim.stop()
    return seen, control


def rows_shown(statuses):
    """How many rows got their keys during the run."""
    counts = [len(status["rows"]) for status in statuses]
    return sum(max(0, after - before) for before, after in pairwise(counts))


def stored(data_dir):
    """Every row on disk, oldest first, and the half-typed one. It reads and repairs a copy."""
    shutil.rmtree(copy := data_dir.with_name("copy"), ignore_errors=True)
    with closing(Database(shutil.copytree(data_dir, copy))) as database:
        phase = database.load(Settings().play_config).phase
        assert database.maintain() is None
        games = [found.finished.game for found in reversed(database.games(10_000))]
    games += [] if phase.game.is_over else [phase.game]
    draft = str(phase.draft.pegs) if hasattr(phase, "draft") else None
    return [str(row.guess) for game in games for row in game.rows], draft


def test_no_shown_row_is_lost_and_the_typing_is_never_two_seconds_old(live_sim, tmp_path):
    (config := tmp_path / "short.toml").write_text(SETTINGS)
    data = fill(tmp_path / "data", [ending("1234")] * KILLS)
    random, (rows, _), oldest, in_repair = Random(1), stored(data), 0.0, 0

    for number in range(KILLS):
        is_slow, is_spoiled = number % 3 > 0, number % 3 == 2
        for name, game_id in zip(FILES, (number, number - 1) * is_spoiled, strict=False):
            if (data / name).exists():
                spoil_game(data / name, game_id)
        sim = live_sim("--config", config, program=with_syncs_of(0.4) if is_slow else PEGBOARD)
        seen, last_press = play_until_killed(sim, random)
        statuses, before = [status for _, status in seen], rows
        in_repair += any(data.glob("*.db.new"))
        rows, draft = stored(data)

        assert rows[: len(before)] == before
        shown = len(before) + rows_shown(statuses)
        last_rows = [row["guess"] for row in statuses[-1]["rows"]]
        assert rows[shown - len(last_rows) : shown] == last_rows
        assert shown <= len(rows) <= shown + 1
        # A last `ok` can be saved and never seen, and its new row looks like any old empty one.
        if not (is_slow or (last_press == "ok" and draft in (None, "....."))):
            oldest = max(oldest, staleness(seen, draft))
        assert oldest < 2 or not IS_TIMED
        assert not any(data.glob("*damaged*.state"))

    print(f"\n{KILLS} kills, {in_repair} in a repair; {len(rows) - KILLS} rows played, none lost")
    print(f"On the quick card, the stored typing was at most {oldest:.2f} s old")


def staleness(seen, draft):
    """How long before the last sight the stored draft was overtaken. One never seen is newer."""
    matches = [index for index, (_, status) in enumerate(seen) if status["draft"] == draft]
    if not matches:
        return 0.0
    overtaken_at, _ = seen[min(matches[-1] + 1, len(seen) - 1)]
    return seen[-1][0] - overtaken_at
