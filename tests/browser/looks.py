"""What must hold of every page, on every screen."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.daemon import eventually

PHONE, TELEVISION = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}
SCREENS = [(768, 1024), (844, 340), (960, 540), (360, 560), (568, 320), (1280, 720)]
# Only colours differ between the schemes, so the second needs only the rules on colour.
_SCHEMES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
# Scrolled away, or under the sticky code row, a thing is not what a finger would meet there.
_OUT_OF_REACH = """(selector) => [...document.querySelectorAll(selector)].filter((node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    const isMet = (share) => node.contains(
        document.elementFromPoint(left + width / 2, top + height * share));
    return !(isMet(0.15) && isMet(0.85));
}).map((node) => node.outerHTML)"""


def expect_live(page):
    expect(page.locator("body")).to_have_attribute("data-link", "live")


def plain_board(page):
    """The innermost frame of `/plain`, once it has loaded."""

    def innermost():
        page.wait_for_timeout(20)
        return next((frame for frame in page.frames if "bare=true" in frame.url), None)

    return eventually(innermost)


def open_address(page, address):
    """Goes to another `#page`, and waits until the last one has gone."""
    turn = """(address) => location.hash === address || new Promise((turned) => {
        addEventListener("hashchange", () => turned(), { once: true });
        location.hash = address;
    })"""
    page.evaluate(turn, address)


def assert_fits(page):
    """Nothing makes the page scroll sideways, or spills out of its own box."""
    spilling = page.evaluate("""() =>
        [...document.querySelectorAll("html, header, nav, .card, .tile, .stage, button")]
            .filter((box) => box.scrollWidth > box.clientWidth + 1)
            .map((box) => box.outerHTML.slice(0, 200))""")
    assert not spilling, spilling


def assert_always_in_view(locator):
    """On each screen, with no scrolling, all of it shows, clear of the links along the bottom."""
    is_in_view = """(node) => {
        const { top, bottom, left, right, height } = node.getBoundingClientRect();
        const links = document.querySelector("nav")?.getBoundingClientRect().top;
        const floor = links > innerHeight / 2 ? links : innerHeight;
        return height > 10 && top >= 0 && left >= 0 && right <= innerWidth && bottom <= floor;
    }"""
    for width, height in SCREENS:
        locator.page.set_viewport_size({"width": width, "height": height})
        assert locator.evaluate(is_in_view), (width, height)


def expect_in_reach(page, selector):
    """With no scrolling, all that the selector finds is on the screen, and on top."""
    expect(page.locator(selector).first).to_be_attached()
    eventually(lambda: page.evaluate(_OUT_OF_REACH, selector) == [])


def assert_sound(page):
    """At both widths, light and dark: it fits, and axe finds nothing."""
    page.evaluate(Axe().axe_script)
    for size in (PHONE, TELEVISION):
        page.set_viewport_size(size)
        assert_fits(page)
        for scheme, options in _SCHEMES.items():
            assert not (found := _violations(page, scheme, options)), found


def _violations(page, scheme, options):
    page.emulate_media(color_scheme=scheme)
    # Refreshing itself is what the plain board is for.
    options = {
        "resultTypes": ["violations"],
        "rules": {"meta-refresh": {"enabled": False}},
        **options,
    }
    found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    return [(page.url, rule["id"], node["html"]) for rule in found for node in rule["nodes"]]
