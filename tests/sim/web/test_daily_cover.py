"""No peg of a finished daily reaches the simulator's page unasked."""

from contextlib import closing

import pytest

from pegboard.play.controls import Control
from tests.sim.web.bench import Bench

FEEDS = ("/sim/events", "/sim/public")
REWARDS_MS = 20_000


def solve(bench):
    bench.start("original", mode="daily")
    code = str(bench.board.state.phase.game.secret)
    bench.play("1122", code)
    return code


def pegs(bench):
    """All the pegs that either feed carries."""
    seen = (bench.seen(feed)["status"] for feed in FEEDS)
    return {
        code for each in seen for code in (each["secret"], *(row["guess"] for row in each["rows"]))
    }


@pytest.mark.parametrize("wait_ms", [REWARDS_MS, 3_600_000], ids=["rewards", "sleep"])
def test_it_is_covered_until_copy_is_held(bench, wait_ms):
    code = solve(bench)
    assert pegs(bench) == {code, "1122"}

    bench.wait(wait_ms)
    bench.type("slot1")
    assert pegs(bench) == {"????"}

    bench.down(Control.COPY)
    bench.wait(1000)
    assert pegs(bench) == {code, "1122"}

    bench.up(Control.COPY)
    bench.wait(100)
    assert pegs(bench) == {"????"}


def test_it_stays_covered_while_a_game_number_is_typed(bench):
    solve(bench)
    bench.wait(REWARDS_MS)

    bench.type("menu", "slot1", "slot1", "colour1")

    assert (bench.status.menu_item, pegs(bench)) == ("number", {"????"})


def test_it_is_covered_after_a_restart(tmp_path):
    with closing(Bench(tmp_path)) as bench:
        solve(bench)

    with closing(Bench(tmp_path)) as bench:
        assert pegs(bench) == {"????"}
