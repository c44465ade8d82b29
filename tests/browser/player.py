"""Someone at the simulator's page. Each move waits for its answer, and time is the bench's."""

from playwright.sync_api import expect

from tests.browser.looks import expect_live
from tests.support.daemon import eventually

# The page times the finger, so on its own clock a loaded machine could stretch a tap into a hold.
_STOP_THE_CLOCK = """() => {
    window.fingerMs = 0;
    performance.now = () => fingerMs;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => fingerMs });
}"""
RELEASE = '"action":"up"'


class Player:
    def __init__(self, bench, page):
        self.bench, self.page = bench, page
        self.advice, self.headline = page.locator(".advice"), page.locator(".game .news h2")
        expect_live(page)
        page.evaluate(_STOP_THE_CLOCK)

    def answered(self, containing=""):
        """Waits for the reply to a post, or to the one whose body has this in it."""
        return self.page.expect_response(
            lambda reply: (
                reply.request.method == "POST" and containing in (reply.request.post_data or "")
            )
        )

    def linger(self, milliseconds):
        """Lets time pass for the finger alone."""
        self.page.evaluate(f"fingerMs += {milliseconds}")

    def down(self, key):
        with self.answered():
            self.page.keyboard.down(key)

    def up(self, key):
        with self.answered(RELEASE):
            self.page.keyboard.up(key)

    def tap(self, *keys):
        for key in keys:
            self.down(key)
            self.up(key)

    def hold(self, key):
        self.bench.wait(600)
        self.down(key)
        self.linger(1000)
        self.up(key)

    def ok(self):
        """After long enough for OK to listen, even at the end of a game."""
        self.bench.wait(1500)
        self.tap("Enter")

    def play(self, *rows):
        for row in rows:
            self.tap(*row)
            self.ok()

    def expect_row(self, *pegs):
        expect(self.page.locator(".current .peg")).to_have_text(list(pegs))

    def button(self, control):
        return self.page.locator(f"[data-control={control}]")


class TouchPlayer(Player):
    """Plays with one finger, at the place where a thing is on the screen. Nothing scrolls to it."""

    def __init__(self, bench, page):
        super().__init__(bench, page)
        self._screen = page.context.new_cdp_session(page)

    def finger(self, kind, target=None, up_by=0):
        points = []
        if target:
            # The board is drawn afresh at each change, and a hole that has gone has no place.
            box = eventually(target.bounding_box)
            points = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2 - up_by}]
        self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def touch(self, target, for_ms=0, answer=RELEASE):
        with self.answered(answer):
            self.finger("touchStart", target)
            self.linger(for_ms)
            self.finger("touchEnd")

    def tap(self, *keys):
        for key in keys:
            self.touch(self.button("ok" if key == "Enter" else f"colour{key}"))
