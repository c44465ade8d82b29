"""A recipe, from a new card to a won game."""

from itertools import product

from tests.linux import cards
from tests.linux.board import keys_for
from tests.linux.firmware import PI_4

SIDE = 8
BLACK_KEY, WHITE_KEY = "0b0000", "0b0b0b"


def test_the_breadboard_recipe_leads_to_a_won_game(start):
    pi = start(PI_4, cards.new_card())

    assert "Run sudo reboot" in pi.install("--preset", "breadboard")
    pi.reboot()
    pi.until(lambda: pi.wire.latest and pi.call("get", "/api/status")[0] == 200)
    assert "No faults found" in pi.as_owner("sudo pegboard doctor")

    # The middle guess wins before the panel has to scroll.
    possible = ["".join(code) for code in product("123456", repeat=4)]
    while pi.status["phase"] == "guessing":
        guess = possible[len(possible) // 2]
        keys = play(pi, guess)
        possible = [code for code in possible if keys_for(guess, code) == keys]
    assert keys == (4, 0)


def play(pi, code):
    """Steps each hole to its colour, plays the row, and gives the keys that the LEDs then show."""
    row = len(pi.status["rows"])
    pi.tap(*(f"slot{n}" for n, peg in enumerate(code, start=1) for _ in range(int(peg))), "ok")
    played = pi.until(lambda: pi.status["rows"][row:])[0]
    assert played["guess"] == code
    pi.until(lambda: keys_shown(pi.wire.latest, row) == (played["black"], played["white"]))
    return played["black"], played["white"]


def keys_shown(frame, row):
    """The preset's rows do not snake, and its keys are in the right half."""
    assert len(frame.strip) == SIDE * SIDE
    line = frame.strip[SIDE * (SIDE - 1 - row) :][SIDE // 2 : SIDE]
    return line.count(BLACK_KEY), line.count(WHITE_KEY)
