"""A gesture stays what it was, however late the simulator's replies are."""

import pytest

from pegboard_sim.web import sequencer
from tests.browser.player import Player
from tests.support.daemon import eventually

HOLD_BACK_REPLIES = """() => {
    const [send, gate] = [fetch, new Promise((open) => (window.letRepliesIn = open))];
    window.unanswered = 0;
    window.fetch = async (...request) => {
        const reply = await send(...request);
        unanswered += 1;
        await gate;
        return reply;
    };
}"""


class Hurried(Player):
    """Waits for no reply, and gets none until `catch_up`."""

    def press(self, keys, down_ms=60, then_ms=60):
        for key in keys:
            self.page.keyboard.down(key)
            self.linger(down_ms)
            self.page.keyboard.up(key)
            self.linger(then_ms)

    def catch_up(self, edges_sent):
        """A second passes on the board, after it has taken the edges that could be sent."""
        eventually(lambda: self.page.evaluate("unanswered") >= edges_sent)
        self.bench.wait(1000)
        self.page.evaluate("letRepliesIn()")


@pytest.fixture
def player(open_bench, visit, monkeypatch):
    monkeypatch.setattr(sequencer, "TIMEOUT_SECONDS", 60)
    bench = open_bench()
    player = Hurried(bench, visit(f"{bench.web.url}/sim"))
    player.tap("1", "2")
    player.page.evaluate(HOLD_BACK_REPLIES)
    return player


def test_a_tap_stays_a_tap(player):
    player.press("34")
    player.catch_up(edges_sent=2)

    player.expect_row("re", "ye", "bl", "or")


def test_a_double_stays_a_double(player):
    player.press("qq")
    player.catch_up(edges_sent=4)

    player.expect_row("", "ye", "", "")


def test_a_backlog_keeps_its_holds_and_makes_no_double_of_two_taps(player):
    player.press("3")
    player.press("q", down_ms=800)
    player.press("ww", then_ms=400)
    player.press("r4")
    player.catch_up(edges_sent=2)

    player.expect_row("re", "ye", "bl", "or")
    assert player.bench.status.kept == (1,)


def test_each_quick_backspace_takes_a_peg(player):
    player.press("34r")
    player.press(["Backspace"] * 3)
    player.press("5")
    player.catch_up(edges_sent=2)

    player.expect_row("re", "pu", "", "")


def test_holds_take_as_long_as_the_settings_say_and_a_colours_longer(open_bench, visit):
    bench = open_bench("[game]\nhold_ms = 2000")
    player = Player(bench, visit(f"{bench.web.url}/sim"))

    for key, down_ms in (("1", 2349), ("2", 0), ("3", 2350), ("q", 1999), ("w", 2000)):
        player.down(key)
        player.linger(down_ms)
        player.up(key)

    assert (bench.status.draft, bench.status.kept) == ("12..", (2,))
