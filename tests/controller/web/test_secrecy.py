"""The code never leaves the board before the game ends."""

import logging
import re

import pytest

from pegboard.engine import Code, score
from pegboard_sim import switches
from tests.controller.web.contract import addresses, is_stream, operations

CODES = ("1234", "2143")
GUESSES = ("1122", "5566", "3344")
SERIAL = '[leds]\ndriver = "serial"'

_TIMES_AND_PROCESS_FIGURES = re.compile(
    r'^process_.*|^pegboard_uptime_seconds .*|"uptime_seconds":[^,]*|\d{4}-\d\d-\d\d[T ][\d:]+Z?',
    re.M,
)


class Onlooker:
    """Sees all that anyone on the network, or reading the log, could."""

    def __init__(self, board, web, caplog):
        self._board, self._web, self._caplog = board, web, caplog
        self._addresses = addresses(web)
        streams = [path for _, path, operation in operations(web) if is_stream(operation)]
        self._viewers = [web.view(path) for path in streams]
        self._revision = None
        caplog.set_level(logging.DEBUG, "pegboard")
        caplog.clear()

    def look(self):
        """The replies as they are now, and the events and log lines since the last look."""
        seen = {address: self._reply(address) for address in self._addresses}
        seen |= {"events": self._events(), "log": list(self._caplog.messages)}
        self._caplog.clear()
        return seen

    def _reply(self, address):
        reply = self._web.http.get(address)
        headers = {k: v for k, v in reply.headers.items() if k not in ("content-length", "date")}
        return reply.status_code, headers, _TIMES_AND_PROCESS_FIGURES.sub("", reply.text)

    def _events(self):
        before, self._revision = self._revision, self._board.status.revision
        if before == self._revision:
            return []
        return [v.until(lambda status: status["revision"] == self._revision) for v in self._viewers]


@pytest.fixture
def watched(build, serve, caplog):
    """A board with one game in its history and another begun, and someone watching it."""

    def start(settings="", **game):
        board = build(settings)
        board.start("original", secret="6666")
        board.play_rows(["6666"])
        board.wait(1500)
        board.start("original", **game)
        return board, Onlooker(board, serve(board), caplog)

    return start


def guess_and_give_up(board, onlooker):
    looks = [onlooker.look()]
    for guess in GUESSES:
        board.play_rows([guess])
        looks.append(onlooker.look())
    for control in ("ok", "colour9", "hint", "copy", "menu", "menu"):
        board.tap(control)
        looks.append(onlooker.look())
    board.open_item("give_up")
    looks.append(onlooker.look())
    board.hold("ok")
    return looks, onlooker.look()


def assert_alike_until_the_end(first, second):
    (first_looks, first_end), (second_looks, second_end) = first, second
    for one, other in zip(first_looks, second_looks, strict=True):
        for name in one:
            assert one[name] == other[name], name
    telling = {name for name in first_end if first_end[name] != second_end[name]}
    assert telling >= {"/api/status", "/api/games", "/api/games/2", "events"}


def test_the_two_codes_earn_the_same_keys():
    for guess in map(Code.parse, GUESSES):
        assert len({score(Code.parse(code), guess) for code in CODES}) == 1


def test_a_drawn_code_changes_nothing_public_until_the_game_ends(watched):
    assert_alike_until_the_end(*(guess_and_give_up(*watched(secret=code)) for code in CODES))


@pytest.mark.parametrize("settings", ["", SERIAL], ids=["pins", "pico"])
def test_nor_does_a_typed_code_or_the_way_that_it_was_typed(watched, settings, monkeypatch):
    # More presses would leave the seeded bounce at another place, and so shift later frames.
    monkeypatch.setattr(switches, "BOUNCE_MS", 0)

    def play(code, fumbles):
        board, onlooker = watched(settings, mode="duel")
        began_ms = board.clock()
        board.tap(*fumbles)
        board.enter(code)
        board.wait(began_ms + 12_000 - board.clock())
        board.tap("ok")
        return guess_and_give_up(board, onlooker)

    fumbles = ["colour5", "ok", "colour6", "colour9", "slot1"]
    assert_alike_until_the_end(play(CODES[0], []), play(CODES[1], fumbles))


@pytest.mark.parametrize("settings", ["", SERIAL], ids=["pins", "pico"])
def test_while_a_code_is_hidden_no_press_changes_anything_public(watched, settings):
    board, onlooker = watched(settings, mode="duel")
    frozen = onlooker.look() | {"events": []}
    presses = [
        lambda: board.quick_tap("colour3"),
        lambda: board.tap("ok", "hint", "colour9"),
        lambda: board.double("slot1"),
        lambda: board.turn(2),
        lambda: (board.down("copy"), board.wait(1000)),
        lambda: board.up("copy"),
        lambda: board.tap("menu"),
        lambda: board.tap("menu"),
        lambda: (board.down("colour2"), board.wait(40_000)),
        lambda: board.up("colour2"),
    ]

    for press in presses:
        state = board.board.state
        press()
        assert board.board.state != state
        assert onlooker.look() == frozen

    board.play_rows(["1234"])
    ((handover, *_),) = onlooker.look()["events"]
    assert handover["phase"] == "guessing"
