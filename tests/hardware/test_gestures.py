"""Does what the card and the overlay say, on a simulated kit."""

import re

import pytest

from hardware.kit.drawings.overlay import STEPS
from hardware.kit.words import printed_words
from pegboard.config.presets import Preset
from pegboard.play.choices import MenuItem, Mode, Player
from tests.support.board import PlayedBoard

TEXT = printed_words("en")
KIT = Preset("kit").text
WITH_KNOB = re.sub(r"(?m)^colours = .*", "colours = []\nencoder = [19, 26]", KIT)


@pytest.mark.parametrize("rows", [[], ["1234"]], ids=["at the start", "in mid-game"])
@pytest.mark.parametrize(("colour", "mode"), list(enumerate(Mode, 1)))
class TestTheWayToEachMode:
    def test_by_its_colour(self, rows, colour, mode):
        board = PlayedBoard(KIT)
        board.play_rows(rows)

        board.hold("menu")
        board.tap(f"colour{colour}")
        board.hold("ok")

        assert TEXT["overlay"]["modes"] == "Hold MENU, press a colour, hold OK:"
        assert (board.board.state.mode, board.board.state.menu) == (mode, None)

    def test_by_the_knob(self, rows, colour, mode):
        board = PlayedBoard(WITH_KNOB)
        board.play_rows(rows)

        board.hold("menu")
        board.turn(colour - 1)
        board.hold("ok")

        assert TEXT["overlay"]["modes_by_knob"] == "Hold MENU, turn the knob, hold OK:"
        assert (board.board.state.mode, board.board.state.menu) == (mode, None)


@pytest.mark.parametrize(("control", "way"), STEPS.items())
def test_the_overlays_arrows_point_the_way_that_the_menu_steps(control, way):
    board = PlayedBoard(KIT)
    board.hold("menu")

    board.tap(control)

    assert board.board.state.menu.value is list(Mode)[way]


def test_the_cards_way_to_a_player():
    board = PlayedBoard(KIT)

    board.tap("menu", "slot1", "colour3")

    assert "MENU, slot 1, then your colour" in TEXT["more"][MenuItem.PLAYER]
    assert board.board.state.choices.player is Player.BLUE
