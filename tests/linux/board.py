"""The guest as its owner meets it: a shell, buttons, a panel and a page."""

import json
from collections import Counter
from itertools import permutations

from tests.linux import cards
from tests.linux.guest import Guest
from tests.linux.wire import SIDE

# The reference wiring, from the build guide.
PINS = {
    **{f"slot{n}": pin for n, pin in enumerate((4, 17, 27, 22, 5, 6, 13), start=1)},
    **{f"colour{n}": pin for n, pin in enumerate((19, 26, 23, 24, 25, 12, 16, 20, 21, 2), start=1)},
    "ok": 3,
    "copy": 14,
    "menu": 15,
    "hint": 18,
}
CODES = ["".join(code) for code in permutations("123456", 4)]
"""Those of the default level."""

_KEY_COLUMNS = slice(8, 12)


class Board(Guest):
    def as_owner(self, command, status=0):
        user = "setpriv --reuid maker --regid maker --init-groups --reset-env"
        return self.shell(f"cd /home/maker; {user} {command}", status)

    def install(self, *flags):
        """Puts the working tree in the checkout's place, and runs the manual's command."""
        self.write("/run/checkout.tar", cards.working_tree())
        self.shell(f"rm -r {cards.CHECKOUT}; install -d -o maker {cards.CHECKOUT}")
        self.as_owner(f"tar -xmf /run/checkout.tar -C {cards.CHECKOUT}")
        return self.as_owner(" ".join(["sudo sh", f"pegboard/{cards.INSTALL_SCRIPT}", *flags]))

    def service(self, key):
        return self.shell(f"systemctl show --value --property {key} pegboard")

    @property
    def pid(self):
        return int(self.call("read", "/sys/fs/cgroup/system.slice/pegboard.service/cgroup.procs"))

    @property
    def journal(self):
        return self.shell("journalctl --boot --unit pegboard --output cat")

    def wait_until_up(self):
        self.until(lambda: self.is_lit and self.call("get", "/api/status")[0] == 200)

    def get(self, route):
        code, body = self.call("get", route)
        assert code == 200, body
        return json.loads(body)

    @property
    def status(self):
        return self.get("/api/status")

    def tap(self, *controls, seconds=0.06):
        self.call("perform", [step for each in controls for step in press(each, seconds)])

    def type(self, code):
        self.tap(*(f"colour{peg}" for peg in code))

    def play(self, code):
        """Plays a row, and gives the keys that the LEDs then show."""
        row = len(self.status["rows"])
        self.type(code)
        self.tap("ok")
        played = self.until(lambda: self.status["rows"][row:])[0]
        assert played["guess"] == code
        self.until(lambda: keys_shown(self.wire.latest, row) == (played["black"], played["white"]))
        return keys_shown(self.wire.latest, row)

    def play_to_the_end(self):
        """Breaks the code from the keys on the LEDs, and gives the guesses."""
        possible, guesses = CODES, []
        while self.status["phase"] == "guessing":
            guesses.append(possible[0])
            keys = self.play(guesses[-1])
            possible = [code for code in possible if keys_for(guesses[-1], code) == keys]
        return guesses

    def start_the_next_game(self):
        # `ok` is ignored for a while after an ending.
        self.call("wait", 1.6)
        self.tap("ok")
        self.until(lambda: self.status["phase"] == "guessing")

    @property
    def is_lit(self):
        return bool((frame := self.wire.latest) and not frame.is_dark)


def press(control, seconds=0.06):
    return [["down", PINS[control]], seconds, ["up", PINS[control]], 0.06]


def keys_for(guess, code):
    black = sum(ours == theirs for ours, theirs in zip(guess, code, strict=True))
    return black, (Counter(guess) & Counter(code)).total() - black


def keys_shown(frame, row):
    """The red and the white keys in a row of the default level, counted from 0 at the bottom."""
    line = frame.pixels[SIDE * (SIDE - 1 - row) :][_KEY_COLUMNS]
    bright = [colour for colour in map(bytes.fromhex, line) if colour[0] >= 0x30]
    return sum(not any(each[1:]) for each in bright), sum(len(set(each)) == 1 for each in bright)
