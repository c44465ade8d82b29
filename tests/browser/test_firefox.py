"""Real Firefox: one whole game, the pages that tell of it, and the frames of `/plain`."""

from contextlib import closing

from pegboard.web import plain_frame
from tests.browser import scenes
from tests.browser.firefox import ENTER, Firefox
from tests.controller.web.served import Served
from tests.support.daemon import eventually
from tests.support.programs import require


def test_a_whole_game(open_bench, cleanup, tmp_path_factory):
    bench = open_bench()
    bench.start("original", secret="1234")
    program = require("firefox-esr", "firefox")
    firefox = Firefox(program, tmp_path_factory.mktemp("firefox"), cleanup)
    firefox.open(f"{bench.web.url}/sim")
    eventually(lambda: firefox.texts("body[data-link=live]"))
    # The page times the finger, so on its own clock a loaded machine could stretch a tap.
    firefox.run("""performance.now = () => 0;
        Object.defineProperty(Event.prototype, "timeStamp", { get: () => 0 });""")

    def press(key, control, has_acted):
        firefox.tap(key)
        eventually(has_acted)
        eventually(lambda: not bench.is_down(control))

    for played, row in enumerate(("1354", "1234"), 1):
        for hole, digit in enumerate(row):
            press(digit, f"colour{digit}", lambda hole=hole: bench.status.draft[hole] != ".")
        bench.wait(1500)
        press(ENTER, "ok", lambda played=played: len(bench.status.rows) == played)

    eventually(lambda: firefox.texts(".code .peg") == ["re", "ye", "bl", "or"])
    for address, selector, text in (
        ("#live", "h1", "Code broken in 2 rows!"),
        ("#history", ".games .badge", "Solved"),
        ("#history/1", ".findings dd", "1,296 → 48"),
        ("#stats", ".chart-key .mean", "Mean 2"),
    ):
        firefox.open(f"{bench.web.url}/{address}")
        eventually(lambda selector=selector, text=text: text in firefox.texts(selector))


def test_the_plain_board_comes_back(shown, cleanup, tmp_path_factory, monkeypatch):
    monkeypatch.setattr(plain_frame, "RETRY_SECONDS", 3)
    board, web = shown()
    program = require("firefox-esr", "firefox")
    firefox = Firefox(program, tmp_path_factory.mktemp("firefox"), cleanup)
    firefox.open(f"{web.url}/plain")

    def seen():
        return firefox.run("""const holder = document.querySelector("iframe").contentDocument;
            const inner = holder?.querySelector("object");
            return (inner?.contentDocument?.body ?? inner)?.innerText ?? "";""")

    eventually(lambda: "Break the code" in seen())
    pages_visited = firefox.run("return history.length")
    web.stop()
    eventually(lambda: "out of reach" in seen())
    scenes.win(board, "mini")

    with closing(Served.board(board, web.port)):
        eventually(lambda: "Code broken" in seen())
    assert firefox.run("return history.length") == pages_visited
