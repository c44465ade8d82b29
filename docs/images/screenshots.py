"""Takes the pictures in this folder. From the top of the repository:

.venv/bin/python -m docs.images.screenshots
"""

from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from tests.browser import scenes
from tests.browser.chromium import find_chromium
from tests.browser.looks import PHONE, TELEVISION, expect_live
from tests.browser.player import Player
from tests.controller.web.served import Served
from tests.sim.web.bench import Bench
from tests.support.board import PlayedBoard

HERE = Path(__file__).parent
GAP = 24
SETTINGS = '[board]\nname = "Living room"\n[game]\nrounds = "track"'
LAPTOP = {"width": 1600, "height": 900}
OLD_TELEVISION = {"width": 1280, "height": 720}


@contextmanager
def opened(browser, url, scheme="light", locale="en-GB", viewport=TELEVISION):
    options = {"color_scheme": scheme, "locale": locale}
    with closing(browser.new_page(viewport=viewport, reduced_motion="reduce", **options)) as page:
        page.goto(url)
        expect_live(page)
        yield page


def photo(page, landmark):
    page.locator(landmark).first.wait_for()
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def side_by_side(photos):
    width, height = photos[0].size
    sheet = Image.new("RGB", ((width + GAP) * len(photos) + GAP, height + 2 * GAP), "#b9b2a3")
    for nth, found in enumerate(photos):
        sheet.paste(found, (GAP + nth * (width + GAP), GAP))
    return sheet


def save(image, name):
    """Without each channel's two lowest bits, the file is far smaller."""
    ImageOps.posterize(image, 6).save(HERE / f"{name}.png", optimize=True)


def simulator(browser, data_dir):
    with closing(Bench(data_dir, '[board]\nname = "Laptop"')) as bench:
        bench.start("master-medium", secret="41862")
        with opened(browser, f"{bench.web.url}/sim", "dark", viewport=LAPTOP) as page:
            player = Player(bench, page)
            player.play("12345", "67812", "23681", "46172", "71268")
            player.tap(*"418")
            save(photo(page, ".current .peg:nth-child(4).selected"), "sim")


def status_pages(browser, data_dir):
    board = PlayedBoard(SETTINGS, data_dir)
    scenes.fill_history(board, (("original", 24), ("breaker-medium", 9)))
    scenes.match_in_play(board, rounds=8)
    with closing(board.database), closing(Served.board(board)) as web:
        with opened(browser, web.url) as page:
            save(photo(page, ".track"), "status")
        with opened(browser, f"{web.url}/#history/36") as page:
            save(photo(page, ".findings"), "review")
        with closing(browser.new_page(viewport=OLD_TELEVISION)) as page:
            page.goto(f"{web.url}/plain?bare=true")
            save(photo(page, ".board"), "plain")
        save(side_by_side(list(phones(browser, web.url))), "phones")


def phones(browser, url):
    for address, landmark, scheme, locale in (
        ("live", ".track", "dark", "hr"),
        ("history", ".games", "light", "ca"),
        ("stats", ".histogram", "dark", "sv"),
        ("rules", ".palette", "light", "pl"),
    ):
        with opened(browser, f"{url}/#{address}", scheme, locale, PHONE) as page:
            yield photo(page, landmark)


def main():
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        simulator(browser, Path(folder, "sim"))
        status_pages(browser, Path(folder, "status"))


if __name__ == "__main__":
    main()
