from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import find_chromium
from tests.browser.looks import PHONE
from tests.browser.player import Player, TouchPlayer
from tests.controller.web.served import Served
from tests.sim.web.bench import Bench
from tests.support.board import PlayedBoard
from tests.support.programs import missing

# This only ends a hang: it is no measure of speed.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running on the main thread, which other modules must not meet.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if (path := find_chromium(playwright)) is None:
            missing("no Chromium: put chromium on PATH, or run `playwright install chromium`")
        with closing(playwright.chromium.launch(executable_path=path)) as browser:
            yield browser


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def visit(browser, cleanup):
    """Opens a page. The test fails if a script does, or if anything is asked of another site."""
    faults = []

    def open_page(url, before=lambda page: None, **options):
        # Without animations, a browser that has no graphics card draws only when something changes.
        options = {"locale": "en-GB", "reduced_motion": "reduce", **options}
        page = cleanup.enter_context(closing(browser.new_context(**options))).new_page()
        site = "/".join(url.split("/")[:3])
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line))
        page.on("request", lambda sent: sent.url.startswith(site) or faults.append(sent.url))
        before(page)
        page.goto(url)
        expect(page.locator("h1, iframe")).to_be_attached()
        return page

    yield open_page
    assert faults == []


@pytest.fixture
def shown(cleanup, tmp_path_factory):
    """Makes a board from the text of a settings file, and serves its public pages."""

    def serve(settings="", **changes):
        board = PlayedBoard(settings, tmp_path_factory.mktemp("data"))
        cleanup.callback(board.database.close)
        return board, cleanup.enter_context(closing(Served.board(board, **changes)))

    return serve


@pytest.fixture
def open_bench(cleanup, tmp_path):
    return lambda *args, **more: cleanup.enter_context(closing(Bench(tmp_path, *args, **more)))


@pytest.fixture
def sit(open_bench, visit):
    """Opens `/sim` on a build, for someone with keys and a mouse."""

    def sit_down(settings="", has_game=True, **options):
        bench = open_bench(settings, has_game)
        return Player(bench, visit(f"{bench.web.url}/sim", **options))

    return sit_down


@pytest.fixture
def hold_phone(open_bench, visit):
    """Opens `/sim` on a build, for someone with one finger."""

    def pick_up(width=PHONE["width"], height=560, settings=""):
        bench, size = open_bench(settings), {"width": width, "height": height}
        page = visit(f"{bench.web.url}/sim", viewport=size, has_touch=True, is_mobile=True)
        return TouchPlayer(bench, page)

    return pick_up
